//! The shell's grammar, as dash has it. Every rule about a command stands on this one reading.
//!
//! Nothing is run or expanded. Whether a test holds is left to the caller.

mod flow;
mod lexer;
mod parser;
mod pattern;
mod script;
mod test;

pub(crate) use flow::Condition;
pub(crate) use parser::is_name;
pub(crate) use pattern::Pattern;
pub(crate) use script::{Redirect, Script, Simple};
pub(crate) use test::Primary;

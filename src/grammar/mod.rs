//! The one grammar of cron's fields: reading them into a calendar, and writing them back.
//!
//! It knows no scheduler. Each of those configures it with a `Grammar`.

mod choices;
mod error;
mod fields;
mod hash;
mod item;
mod line;
mod parser;
mod reader;
mod write;

pub(crate) use choices::*;
pub(crate) use error::{ErrorKind, SyntaxError};
pub(crate) use hash::Draws;
pub(crate) use item::{Item, Term};
pub(crate) use line::Line;
pub(crate) use parser::Parser;
pub(crate) use write::{
    Inexpressible, Written, check_fields, edit_field, write_calendar, write_named, write_values,
};

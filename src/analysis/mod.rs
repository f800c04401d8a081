//! The one analysis behind every command: a document becomes jobs, each with its findings and with
//! what becomes of it.

mod file;
mod job;
mod placing;
mod suppress;

pub(crate) use file::{Analysis, Omission};
pub(crate) use job::{Consequence, Job};

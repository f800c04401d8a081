//! The one analysis behind every command: a document becomes jobs, each with its findings and with
//! what becomes of it.

mod batches;
mod file;
mod job;
mod placing;
mod suppress;

pub(crate) use batches::{BATCH, in_batches};
pub(crate) use file::{Analysis, Omission};
pub(crate) use job::{Consequence, Job};

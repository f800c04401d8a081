//! Output: one file for each screen or format. Whatever a user wrote is made printable here.

pub(crate) mod agenda;
pub(crate) mod calendar;
pub(crate) mod changes;
pub(crate) mod check;
pub(crate) mod convert;
pub(crate) mod diff;
pub(crate) mod explain;
pub(crate) mod github;
pub(crate) mod json;
pub(crate) mod listing;
pub(crate) mod patch;
pub(crate) mod reference;
pub(crate) mod sarif;
pub(crate) mod why;
pub(crate) mod write;

mod paint;
mod phrases;
mod snippet;
mod spool;
mod summary;
mod table;

pub(crate) use paint::Paint;
pub(crate) use phrases::why_no_runs;
pub(crate) use spool::Spool;
pub(crate) use summary::summary;

//! cronx explains cron schedules, lists when they really fire, and lints them.
//!
//! This library exists to serve the `cronx` binary, and its interface may change in any release.
//! `docs/architecture.md` shows how the modules fit together.

pub mod agenda;
pub mod check;
pub mod cli;
pub mod comparison;
pub mod convert;
pub mod describe;
pub mod dialect;
pub mod finding;
pub mod fire;
pub mod inquiry;
pub mod limits;
pub mod lint;
pub mod report;
pub mod scan;
pub mod schedule;
pub mod source;
pub mod text;
pub mod zone;

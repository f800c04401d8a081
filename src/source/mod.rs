//! Finds the schedules in files and in pasted text.
//!
//! `formats` reads YAML, JSON and the like, and knows nothing of schedules. `platforms` knows where
//! each platform keeps them, and fills in a `Document`.

mod comments;
pub(crate) mod crontab;
mod document;
mod entry;
mod file;
mod formats;
mod manifest;
pub(crate) mod pasted;
mod platforms;
mod templates;
mod timer;

pub(crate) use comments::{IgnoreComment, ignore_comments, is_comment};
pub(crate) use document::{Document, ZoneNote};
pub(crate) use entry::Entry;
pub(crate) use file::{Deployment, File, Location};
pub(crate) use platforms::{
    is_settings_file, is_surely_wanted, is_worth_opening, may_hold_schedules, read,
};

//! Finds the schedules in files and in pasted text.
//!
//! `formats` reads YAML, source code and the like, and knows nothing of schedules. `platforms` has
//! the readers of platforms that need one of their own, `discovery` finds the rest, and `references`
//! follows variables. `reading` puts them together, to fill in a `Document`.

mod comments;
pub(crate) mod crontab;
mod discovery;
mod document;
mod entry;
mod file;
mod formats;
mod installation;
mod kind;
mod location;
mod manifest;
mod mentions;
mod namesakes;
pub(crate) mod pasted;
mod platforms;
mod reading;
mod recognise;
mod references;
mod role;
mod roots;
mod shape;
mod surroundings;
mod templates;
mod timer;

pub(crate) use comments::{
    IgnoreComment, comment_above, ignore_comments, is_comment, trailing_comment,
};
pub(crate) use document::{Document, ZoneNote};
pub(crate) use entry::Entry;
pub(crate) use file::{Deployment, Disk, File};
pub(crate) use formats::unit;
pub(crate) use installation::{Installed, SetupFault};
pub(crate) use location::{Location, is_env_file};
pub(crate) use namesakes::Namesakes;
pub(crate) use platforms::{is_no_script, is_settings_file};
pub(crate) use reading::{
    is_surely_wanted, is_worth_opening, largest_size, may_be_consulted, may_hold_schedules, read,
    read_crontab,
};
pub(crate) use recognise::is_only_variables;
pub(crate) use references::Links;

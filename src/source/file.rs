//! A file to read, and what is known of it from outside.

use std::path::{Path, PathBuf};

use super::location::Location;
use super::namesakes::Namesakes;
use crate::dialect::{Dialect, VIXIE};
use crate::zone::Zone;

/// Where a file will run, as far as the command line and `cronx.toml` say.
#[derive(Clone, Copy)]
pub(crate) struct Deployment {
    /// The dialect of crontabs.
    pub dialect: &'static Dialect,
    /// The zone of the machine, for schedulers that follow a machine's clock.
    pub host: Option<Zone>,
    /// What an override gives this file in particular. These settle what would otherwise be assumed.
    pub own_dialect: Option<&'static Dialect>,
    pub own_zone: Option<Zone>,
    /// Whether a crontab has a user column, if that is not left to its path.
    pub is_system: Option<bool>,
}

impl Deployment {
    /// The dialect of crontab lines that other files write.
    pub(crate) fn daemon(&self) -> &'static Dialect {
        if self.dialect.daemon.is_some() { self.dialect } else { &VIXIE }
    }
}

/// How to reach the files that another refers to.
#[derive(Clone, Copy)]
pub(crate) struct Disk {
    /// The text of a regular file, if it can be read.
    pub read: fn(&Path) -> Option<String>,
    /// The files in a folder, down to a depth, in order.
    pub list: fn(&Path, usize) -> Vec<PathBuf>,
}

#[derive(Clone, Copy)]
pub(crate) struct File<'a> {
    pub location: Location<'a>,
    /// The last part of its path.
    pub name: &'a str,
    pub text: &'a str,
    /// The encoding that its byte order mark names, if it has one.
    pub marked_encoding: Option<&'static str>,
    pub deployment: Deployment,
    pub namesakes: Option<&'a Namesakes>,
    pub disk: Disk,
}

impl File<'_> {
    pub(crate) fn read_beside(&self, name: &str) -> Option<String> {
        (self.disk.read)(&self.location.path.with_file_name(Path::new(name).file_name()?))
    }
}

//! Finds the schedules in files. Each kind of file has a reader, and an entry in `KINDS`.

mod aws;
mod code;
mod comments;
mod cron_js;
mod cronhoster;
pub mod crontab;
mod document;
mod github;
mod jenkinsfile;
mod kubernetes;
mod serverless;
mod spring;
mod terraform;
mod tree;

pub use comments::{IgnoreComment, ignore_comments, is_comment};
pub use cronhoster::is_settings_file;
pub use document::{Document, Entry};

use std::path::Path;

use crate::dialect::Dialect;
use crate::zone::Zone;

/// Where several kinds claim a name, each is tried.
static KINDS: [&Kind; 9] = [
    &cron_js::KIND,
    &cronhoster::KIND,
    &github::KIND,
    &kubernetes::KIND,
    &aws::KIND,
    &serverless::KIND,
    &terraform::KIND,
    &jenkinsfile::KIND,
    &spring::KIND,
];

struct Kind {
    /// Whether a file could be of this kind, going by its path.
    claims: fn(&Location) -> bool,
    /// A file is parsed only if it holds one of these, or if there are none.
    clues: &'static [&'static str],
    read: for<'a> fn(&File<'a>, &mut Document<'a>),
}

/// A file's path, and how it came to be read.
#[derive(Clone, Copy)]
pub struct Location<'a> {
    pub path: &'a Path,
    /// The path from the directory that was walked, or `None` for a file that was named.
    pub below_root: Option<&'a Path>,
}

impl<'a> Location<'a> {
    pub fn name(&self) -> &'a str {
        self.path.file_name().and_then(|name| name.to_str()).unwrap_or_default()
    }

    fn has_ending(&self, endings: &[&str]) -> bool {
        let name = self.path.as_os_str().as_encoded_bytes();
        let tail = |length| name.get(name.len().wrapping_sub(length)..);
        endings.iter().any(|end| {
            tail(end.len()).is_some_and(|tail| tail.eq_ignore_ascii_case(end.as_bytes()))
        })
    }

    /// Whether the file is directly in `folder`, even if the path as given does not say so.
    fn is_in(&self, folder: &str) -> bool {
        let path = std::path::absolute(self.path).unwrap_or_default();
        path.parent().is_some_and(|parent| parent.ends_with(folder))
    }

    /// Whether it was asked for by name, or is named as a crontab.
    pub fn is_surely_wanted(&self) -> bool {
        self.below_root.is_none() || crontab::claims(self)
    }

    pub fn is_worth_opening(&self) -> bool {
        self.kinds().next().is_some() || self.is_surely_wanted()
    }

    fn kinds(&self) -> impl Iterator<Item = &'static Kind> {
        KINDS.into_iter().filter(|kind| (kind.claims)(self))
    }
}

/// What the command line and `cronx.toml` say about a file.
#[derive(Clone, Copy)]
pub struct Settings {
    /// The dialect of crontabs.
    pub dialect: &'static Dialect,
    /// The zone of the machine that runs crontabs, Jenkins or Spring.
    pub host: Option<Zone>,
    /// The zone of the Kubernetes controller.
    pub controller: Option<Zone>,
    /// Whether a crontab has a user column, if that is not left to its path.
    pub is_system: Option<bool>,
}

pub struct File<'a> {
    pub location: Location<'a>,
    pub text: &'a str,
    /// The encoding that its byte order mark names, if it has one.
    pub marked_encoding: Option<&'static str>,
    pub settings: Settings,
    /// The `.cron.js` names that share its folder and base name, its own included.
    pub namesakes: &'a [String],
}

impl Kind {
    fn is_suggested_by(&self, bytes: &[u8]) -> bool {
        let holds = |clue: &&str| memchr::memmem::find(bytes, clue.as_bytes()).is_some();
        self.clues.is_empty() || self.clues.iter().any(holds)
    }
}

/// A cheap test on a file's bytes, which spares most files from being decoded.
pub fn may_hold_schedules(location: &Location, bytes: &[u8]) -> bool {
    // Clues would not be found in UTF-16.
    let is_marked = encoding_rs::Encoding::for_bom(bytes).is_some();
    is_marked
        || location.kinds().any(|kind| kind.is_suggested_by(bytes))
        || location.kinds().next().is_none()
}

pub fn read<'a>(file: &File<'a>) -> Document<'a> {
    let mut document = Document::new(file);
    if file.location.kinds().next().is_none() {
        crontab::read(file, &mut document);
        return document;
    }
    for kind in file.location.kinds().filter(|kind| kind.is_suggested_by(file.text.as_bytes())) {
        (kind.read)(file, &mut document);
    }
    document.entries.sort_by_key(|entry| entry.offset_in_file(0));
    // Each kind that claims a file meets the same faults in it.
    document.errors.sort_by_key(|error| error.span.start());
    document.errors.dedup();
    document
}

//! A file to read, and what is known of it from outside.

use std::borrow::Cow;
use std::path::Path;

use crate::dialect::Dialect;
use crate::zone::Zone;

/// A file's path, and how it came to be read.
#[derive(Clone, Copy)]
pub(crate) struct Location<'a> {
    pub path: &'a Path,
    /// The path from the directory that was walked, or `None` for a file that was named.
    pub below_root: Option<&'a Path>,
}

impl<'a> Location<'a> {
    pub(crate) fn name(&self) -> Cow<'a, str> {
        self.path.file_name().unwrap_or_default().to_string_lossy()
    }

    pub(crate) fn has_ending(&self, endings: &[&str]) -> bool {
        let name = self.path.as_os_str().as_encoded_bytes();
        let tail = |length| name.get(name.len().wrapping_sub(length)..);
        endings.iter().any(|end| {
            tail(end.len()).is_some_and(|tail| tail.eq_ignore_ascii_case(end.as_bytes()))
        })
    }

    /// Whether it has one of these endings, or is a template for a file that has.
    pub(crate) fn is_or_makes(&self, endings: &[&str]) -> bool {
        self.has_ending(endings)
            || self.is_template()
                && Location { path: &self.path.with_extension(""), ..*self }.has_ending(endings)
    }

    pub(crate) fn is_template(&self) -> bool {
        self.has_ending(&[
            ".j2",
            ".jinja",
            ".jinja2",
            ".erb",
            ".epp",
            ".tpl",
            ".tmpl",
            ".tftpl",
            ".template",
            ".in",
        ])
    }

    /// Whether the file is directly in `folder`, even if the path as given does not say so.
    pub(crate) fn is_in(&self, folder: &str) -> bool {
        let path = std::path::absolute(self.path).unwrap_or_default();
        path.parent().is_some_and(|parent| parent.ends_with(folder))
    }
}

/// Where a file will run, as far as the command line and `cronx.toml` say.
#[derive(Clone, Copy)]
pub(crate) struct Deployment {
    /// The dialect of crontabs.
    pub dialect: &'static Dialect,
    /// The zone of the machine that runs crontabs, Jenkins or Spring.
    pub host: Option<Zone>,
    /// The zone of the Kubernetes controller.
    pub controller: Option<Zone>,
    /// Whether a crontab has a user column, if that is not left to its path.
    pub is_system: Option<bool>,
}

pub(crate) struct File<'a> {
    pub location: Location<'a>,
    /// The last part of its path.
    pub name: &'a str,
    pub text: &'a str,
    /// The encoding that its byte order mark names, if it has one.
    pub marked_encoding: Option<&'static str>,
    pub deployment: Deployment,
    /// The `.cron.js` names that share its folder and base name, its own included.
    pub namesakes: &'a [String],
    /// Reads another file that this one refers to, if there is a readable one at that path.
    pub read_other: fn(&Path) -> Option<String>,
}

impl File<'_> {
    pub(crate) fn read_beside(&self, name: &str) -> Option<String> {
        (self.read_other)(&self.location.path.with_file_name(Path::new(name).file_name()?))
    }
}

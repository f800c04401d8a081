//! How a row describes the place where a platform keeps schedules.

use super::fields::FieldKeys;
use crate::dialect::{Dialect, ZoneSetting};
use crate::source::formats::{Node, Trail};
use crate::source::location::Location;
use crate::source::mentions::Haystack;
use crate::source::references::Resolver;
use crate::text::after_each;

/// An empty list or text in a row means any.
#[derive(Clone, Copy)]
pub(crate) struct Site {
    /// Patterns for the file's name.
    pub files: &'static [&'static str],
    /// The file holds one of these, such as an import.
    pub clues: &'static [&'static str],
    /// The ends of the paths to the value. A call's arguments are `0`, `1` and so on.
    pub keys: &'static [&'static str],
    /// A key around it begins with this, or a map around it has this `kind` or `type`.
    pub within: &'static str,
    /// A key beside it.
    pub beside: &'static str,
    /// Which texts the row is for.
    pub only: fn(&str) -> bool,
    /// Any other test of the place, given the file's text.
    pub when: fn(&Trail, &str) -> bool,
    /// Whether something other than a key beside the schedule switches the job off.
    pub is_off: fn(&Trail, &str) -> bool,
    /// The expression that one of its library's constants stands for.
    pub constant: fn(&str) -> Option<String>,
    pub zone: ZoneSource,
    pub reading: Reading,
    /// Whether the rest of the row shows the file to be the platform's, so that a broken one is an error.
    pub must_parse: bool,
}

#[derive(Clone, Copy)]
pub(crate) enum ZoneSource {
    /// A key beside the schedule, or else the dialect's default.
    Beside,
    /// The same, or else the zone of this name.
    BesideOr(&'static str),
    OfJob(fn(&Trail, &Resolver) -> ZoneSetting),
    /// One setting for all the jobs in the file.
    OfApp(fn(&Resolver) -> ZoneSetting),
    /// The same, or else the machine's clock, whatever the dialect's default.
    OfAppOrMachine(fn(&Resolver) -> ZoneSetting),
}

#[derive(Clone, Copy)]
pub(crate) enum Reading {
    Known(&'static Dialect),
    /// The platform's own dialect is not modelled, and this is nearest.
    Near(&'static Dialect),
    Fields(&'static FieldKeys),
    /// CDK's `Schedule.rate(Duration.minutes(5))`.
    Rate,
    /// It is a schedule that cronx does not read, for this reason.
    Unread(&'static str),
    /// It looks like a schedule, and starts nothing.
    Ignored,
}

impl Site {
    pub(crate) const fn new(keys: &'static [&'static str], reading: Reading) -> Self {
        Self {
            files: &[],
            clues: &[],
            keys,
            within: "",
            beside: "",
            only: |_| true,
            when: |_, _| true,
            is_off: |_, _| false,
            constant: |_| None,
            zone: ZoneSource::Beside,
            reading,
            must_parse: false,
        }
    }

    pub(crate) const fn files(self, files: &'static [&'static str]) -> Self {
        Self { files, ..self }
    }

    pub(crate) const fn clues(self, clues: &'static [&'static str]) -> Self {
        Self { clues, ..self }
    }

    pub(crate) const fn within(self, within: &'static str) -> Self {
        Self { within, ..self }
    }

    pub(crate) const fn beside(self, beside: &'static str) -> Self {
        Self { beside, ..self }
    }

    pub(crate) const fn only(self, only: fn(&str) -> bool) -> Self {
        Self { only, ..self }
    }

    pub(crate) const fn when(self, when: fn(&Trail, &str) -> bool) -> Self {
        Self { when, ..self }
    }

    pub(crate) const fn off(self, is_off: fn(&Trail, &str) -> bool) -> Self {
        Self { is_off, ..self }
    }

    pub(crate) const fn zone(self, zone: ZoneSource) -> Self {
        Self { zone, ..self }
    }

    pub(crate) const fn must_parse(self) -> Self {
        Self { must_parse: true, ..self }
    }

    pub(crate) fn is_for(&self, location: &Location) -> bool {
        self.files.is_empty() || location.is_called(self.files)
    }

    /// Whether a document of a file is worth searching for it.
    pub(crate) fn may_be_in(&self, document: &Haystack) -> bool {
        // After a key comes its value. After a call that has no brackets, that may begin with anything.
        let has_value = |rest: &str| {
            rest.starts_with([':', '=', '(', '{', '>', '.', '['])
                || self.files.iter().any(|name| name.ends_with(".rb"))
        };
        let is_set = |key: &str| after_each(document.lines_for(key), key).any(has_value);
        let has_keys = |path: &&str| {
            let mut names = path.rsplit('.').filter(|key| key.len() > 1);
            names.next().is_some_and(is_set) && names.all(|name| document.holds(name))
        };
        self.keys.iter().any(has_keys)
            && document.holds(self.within)
            && (self.beside.is_empty() || is_set(self.beside))
    }

    pub(crate) fn has_clue(&self, file: &Haystack) -> bool {
        self.clues.is_empty() || self.clues.iter().any(|clue| file.holds(clue))
    }

    pub(crate) fn is_at(&self, trail: &Trail, file: &str) -> bool {
        let is_of_kind = |outer: &Trail| {
            ["kind", "type"]
                .iter()
                .any(|key| outer.sibling(key).and_then(Node::text) == Some(self.within))
        };
        let encloses =
            |outer: &Trail| outer.member.key.starts_with(self.within) || is_of_kind(outer);
        self.keys.iter().any(|path| trail.ends_with(path))
            && trail.outwards().any(encloses)
            && (self.beside.is_empty() || trail.sibling(self.beside).is_some())
            && trail.member.value.text().is_none_or(self.only)
            && (self.when)(trail, file)
    }
}

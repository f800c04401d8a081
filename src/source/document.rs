//! What a reader finds in one file.

use super::crontab::{Assignment, Crontab};
use super::entry::Entry;
use super::templates::is_templated;
use super::timer::Timer;
use crate::dialect::{BadLine, DefaultZone, Detection, Dialect, ParseContext, ZoneSetting};
use crate::grammar::SyntaxError;
use crate::limits;
use crate::text::english::grouped;
use crate::text::{Edit, Span};
use crate::zone::{Surprise, UnknownZone, Zone};

pub(crate) struct Document<'a> {
    /// The last part of the file's path.
    pub name: &'a str,
    pub text: &'a str,
    /// In order of place.
    pub entries: Vec<Entry<'a>>,
    /// What the platform refuses, outside any expression.
    pub errors: Vec<SyntaxError>,
    /// What one such error, or one bad expression, costs.
    pub bad_line: BadLine,
    pub zone_notes: Vec<(Span, ZoneNote)>,
    pub unchecked: Vec<Unchecked>,
    pub crontab: Option<Crontab<'a>>,
    /// Set for a systemd timer, whose entries are all triggers of one job.
    pub timer: Option<Timer>,
    /// Set if the text came from an argument or a line of a pipe.
    pub pasting: Option<Pasting<'a>>,
    pub namesakes: &'a [String],
}

/// What is known of a pasted expression, beyond its text.
pub(crate) struct Pasting<'a> {
    /// How the dialect was chosen, if it was not given.
    pub detection: Option<Detection>,
    /// The `CRON_TZ=` and `TZ=` lines before it.
    pub zone_lines: Vec<Assignment<'a>>,
}

/// A zone setting that the platform accepts, but that does not do what it seems to.
pub(crate) enum ZoneNote {
    /// It is under a key that is not read. This one is.
    WrongKey(&'static str),
    AlwaysUtc(&'static Dialect),
    Surprising(Surprise),
    /// It names no zone, and the platform quietly uses UTC.
    TakenAsUtc(UnknownZone),
}

/// A place where a schedule is computed, templated, or in a form that cronx does not read.
#[derive(Clone, Copy)]
pub(crate) struct Unchecked {
    pub at: usize,
    pub reason: &'static str,
}

impl<'a> Document<'a> {
    pub(super) fn new(name: &'a str, text: &'a str) -> Self {
        Self {
            name,
            text,
            entries: Vec::new(),
            errors: Vec::new(),
            bad_line: BadLine::StopsLine,
            zone_notes: Vec::new(),
            unchecked: Vec::new(),
            crontab: None,
            timer: None,
            pasting: None,
            namesakes: &[],
        }
    }

    /// Whether there is nothing to report about the file.
    pub(crate) fn is_empty(&self) -> bool {
        self.entries.is_empty()
            && self.errors.is_empty()
            && self.unchecked.is_empty()
            && self.crontab.is_none()
    }

    /// The assignments of a crontab or before a pasted expression, and the dialect that reads them.
    pub(crate) fn assignments(&self) -> Option<(&'static Dialect, &[Assignment<'a>])> {
        match &self.crontab {
            Some(crontab) => Some((crontab.dialect, &crontab.assignments)),
            None => Some((self.entries.first()?.dialect, &self.pasting.as_ref()?.zone_lines)),
        }
    }

    /// Puts schedules that follow a machine's clock on `zone`, where that machine's is not known.
    pub(crate) fn assume_host(&mut self, zone: Zone) {
        for entry in &mut self.entries {
            if entry.dialect.timekeeping.default_zone == DefaultZone::Host {
                entry.zones.host.get_or_insert(zone);
            }
        }
    }

    /// Refuses text that is too large to parse whole.
    pub(super) fn refuses_to_parse(&mut self, part: Span) -> bool {
        let is_too_large = part.len() > limits::PARSED_BYTES;
        if is_too_large {
            let limit = grouped(limits::PARSED_BYTES);
            self.fault(
                Span::at(part.start()),
                format!("this document is over the limit of {limit} bytes"),
            );
        }
        is_too_large
    }

    pub(super) fn fault(&mut self, span: Span, message: impl Into<String>) {
        self.errors.push(SyntaxError::new(span, message).certain());
    }

    pub(super) fn pass_over(&mut self, span: Span, reason: &'static str) {
        self.unchecked.push(Unchecked { at: span.start(), reason });
    }

    /// Moves each entry that its scheduler takes, and cronx does not model, to those that are unchecked.
    pub(super) fn pass_over_unmodelled(&mut self) {
        let is_unmodelled = |entry: &mut Entry| {
            (entry.dialect.syntax.is_unmodelled)(&entry.text)
                && entry.dialect.parse(&entry.text, &ParseContext::default()).is_unmodelled()
        };
        let places =
            self.entries.extract_if(.., is_unmodelled).map(|entry| entry.offset_in_file(0));
        self.unchecked.extend(
            places.map(|at| Unchecked { at, reason: "it is in a form that cronx does not model" }),
        );
    }

    /// Adds the literal at `span`, unless it is templated.
    pub(super) fn add(
        &mut self,
        span: Span,
        value: &str,
        dialect: &'static Dialect,
    ) -> Option<&mut Entry<'a>> {
        // No schedule is one word with an underscore, whatever its case.
        let is_placeholder = value.contains('_') && !value.contains([' ', '@']);
        if is_templated(value) || is_placeholder {
            self.pass_over(span, TEMPLATED);
            return None;
        }
        self.entries.push(Entry::of_literal(self.text, span, value, dialect));
        self.entries.last_mut()
    }

    /// The zone that the literal at `span` names. `name` is `None` if the setting is computed.
    pub(super) fn zone_setting(
        &mut self,
        span: Span,
        name: Option<&str>,
        find: fn(&str) -> Result<Zone, UnknownZone>,
    ) -> ZoneSetting {
        let Some(name) = name.filter(|name| !is_templated(name)) else {
            return ZoneSetting::Unknown;
        };
        let unknown = match find(name) {
            Ok(zone) => return ZoneSetting::Set(zone),
            Err(unknown) => unknown,
        };
        let mut error = SyntaxError::of_zone(span, name, &unknown);
        // The edit is inside any quotes.
        let inner =
            span.of(self.text).find(name).map(|at| Span::all(name).shifted(span.start() + at));
        error.edit = inner.zip(unknown.suggestion).map(|(inner, meant)| Edit::new(inner, meant));
        self.errors.push(error);
        ZoneSetting::Unknown
    }
}

pub(crate) const TEMPLATED: &str = "it is filled in by a template";
pub(crate) const COMPUTED: &str = "it is computed";

//! What a reader finds in one file.

use std::borrow::Cow;

use super::File;
use super::crontab::Crontab;
use crate::dialect::{Clock, DefaultZone, Dialect, ErrorKind, SyntaxError};
use crate::limits;
use crate::schedule::{Moment, OverlapPolicy};
use crate::text::Span;
use crate::text::english::grouped;
use crate::zone::Zone;

pub struct Document<'a> {
    pub name: &'a str,
    pub text: &'a str,
    pub entries: Vec<Entry<'a>>,
    /// Faults outside any expression, placed in the file.
    pub errors: Vec<SyntaxError>,
    /// Zone settings that the platform does not act on, each with the key that it does, if any.
    pub idle_zones: Vec<(Span, Option<&'static str>)>,
    /// Schedules that are templated or computed.
    pub not_checked: usize,
    pub crontab: Option<Crontab<'a>>,
    pub namesakes: &'a [String],
}

/// One expression, or one spec of several lines, and what the file says about it.
pub struct Entry<'a> {
    pub text: Cow<'a, str>,
    pub dialect: &'static Dialect,
    pub clock: Clock,
    pub name: Cow<'a, str>,
    pub overlap: Option<OverlapPolicy>,
    pub start: Option<Moment>,
    pub end: Option<Moment>,
    pub is_suspended: bool,
    /// Whether the fields are known to be the wrong ones, so that linting them would mislead.
    pub is_misaligned: bool,
    /// Where the call or annotation around it begins, for an ignore comment above that.
    pub anchor: usize,
    origin: Origin,
}

enum Origin {
    FileName,
    Verbatim(usize),
    /// Offsets in the text and in the file, at each place where escapes move them apart.
    Shifted(Box<[(usize, usize)]>),
}

impl<'a> Entry<'a> {
    fn with_origin(text: Cow<'a, str>, dialect: &'static Dialect, origin: Origin) -> Self {
        let mut entry = Self {
            text,
            dialect,
            clock: Clock::default(),
            name: Cow::Borrowed(""),
            overlap: None,
            start: None,
            end: None,
            is_suspended: false,
            is_misaligned: false,
            anchor: 0,
            origin,
        };
        entry.anchor = entry.offset_in_file(0);
        entry
    }

    pub fn of_file_name(name: &'a str, dialect: &'static Dialect) -> Self {
        Self::with_origin(name.into(), dialect, Origin::FileName)
    }

    pub fn verbatim(file: &'a str, span: Span, dialect: &'static Dialect) -> Self {
        Self::with_origin(span.of(file).into(), dialect, Origin::Verbatim(span.start()))
    }

    /// `value` is what the literal at `span` stands for, without its quotes and escapes.
    pub fn of_literal(file: &'a str, span: Span, value: &str, dialect: &'static Dialect) -> Self {
        match span.of(file).find(value) {
            Some(at) => Self::verbatim(
                file,
                Span::new(span.start() + at, span.start() + at + value.len()),
                dialect,
            ),
            None => Self::with_origin(value.to_owned().into(), dialect, align(file, span, value)),
        }
    }

    pub fn is_file_name(&self) -> bool {
        matches!(self.origin, Origin::FileName)
    }

    pub fn offset_in_file(&self, offset: usize) -> usize {
        match &self.origin {
            Origin::FileName => 0,
            Origin::Verbatim(start) => start + offset,
            Origin::Shifted(shifts) => {
                let (in_text, in_file) =
                    shifts[shifts.partition_point(|&(at, _)| at <= offset) - 1];
                in_file + offset - in_text
            }
        }
    }

    pub fn span_in_file(&self, span: Span) -> Span {
        let start = self.offset_in_file(span.start());
        match span.end().checked_sub(1).filter(|_| !span.is_empty() && !self.is_file_name()) {
            Some(last) => Span::new(start, self.offset_in_file(last) + 1),
            None => Span::new(start, start),
        }
    }
}

/// Pairs each character of `value` with the next place in the literal that could stand for it.
fn align(file: &str, literal: Span, value: &str) -> Origin {
    let mut shifts = vec![(0, literal.start())];
    let mut rest = literal.of(file);
    for (offset, wanted) in value.char_indices() {
        let width = |ahead: &str| match (ahead.as_bytes(), wanted) {
            ([b'\\', b'n', ..], '\n') | ([b'\\', b't', ..], '\t') | ([b'\\', b'r', ..], '\r') => {
                Some(2)
            }
            ([b'\\', b'u', ..], _) if wanted != '\\' => ahead.is_char_boundary(6).then_some(6),
            ([b'\n', ..], ' ') => Some(1),
            _ => ahead.starts_with(wanted).then_some(wanted.len_utf8()),
        };
        let Some((at, width)) =
            rest.char_indices().find_map(|(at, _)| Some((at, width(&rest[at..])?)))
        else {
            break;
        };
        shifts.push((offset, Span::locate(&rest[at..], file).start()));
        rest = &rest[at + width..];
    }
    Origin::Shifted(shifts.into())
}

/// Whether a value is filled in later, by a template engine or a build.
pub fn is_templated(value: &str) -> bool {
    let is_constant_name = |text: &str| {
        text.contains(char::is_alphabetic)
            && text.contains(['_', '%', '<'])
            && text.chars().all(|c| c.is_ascii_alphanumeric() || "_@%<>-".contains(c))
            && !text.starts_with("@every")
    };
    let is_variable =
        |rest: &str| rest.starts_with(|c: char| c.is_ascii_uppercase() || "{(".contains(c));
    ["{{", "{%", "<%", "#{", "%{"].iter().any(|opening| value.contains(opening))
        || value.split('$').skip(1).any(is_variable)
        || is_constant_name(value)
}

impl<'a> Document<'a> {
    pub(super) fn new(file: &File<'a>) -> Self {
        Self {
            name: file.location.name(),
            text: file.text,
            entries: Vec::new(),
            errors: Vec::new(),
            idle_zones: Vec::new(),
            not_checked: 0,
            crontab: None,
            namesakes: file.namesakes,
        }
    }

    /// Whether there is nothing to report about the file.
    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
            && self.errors.is_empty()
            && self.not_checked == 0
            && self.crontab.is_none()
    }

    /// Puts schedules that follow a machine's clock on `zone`, where that machine's is not known.
    pub fn assume_host(&mut self, zone: Zone) {
        for entry in self
            .entries
            .iter_mut()
            .filter(|entry| entry.dialect.clock.default_zone == DefaultZone::Host)
        {
            entry.clock.host.get_or_insert(zone);
        }
    }

    /// Refuses text that is too large to parse whole.
    pub(super) fn refuses_to_parse(&mut self, part: Span) -> bool {
        let is_too_large = part.len() > limits::PARSED_BYTES;
        if is_too_large {
            let message = format!(
                "this document is over the limit of {} bytes",
                grouped(limits::PARSED_BYTES)
            );
            self.fault(Span::new(part.start(), part.start()), message);
        }
        is_too_large
    }

    pub(super) fn fault(&mut self, span: Span, message: impl Into<String>) {
        self.errors.push(SyntaxError::new(span, message).certain());
    }

    /// Adds the literal at `span`, unless it is templated.
    pub(super) fn add(
        &mut self,
        span: Span,
        value: &str,
        dialect: &'static Dialect,
    ) -> Option<&mut Entry<'a>> {
        if is_templated(value) {
            self.not_checked += 1;
            return None;
        }
        self.entries.push(Entry::of_literal(self.text, span, value, dialect));
        self.entries.last_mut()
    }

    /// The clock that a zone setting gives. `name` is `None` if the setting is computed.
    pub(super) fn clock_set_to(&mut self, span: Span, name: Option<&str>) -> Clock {
        let setting = name.filter(|name| !is_templated(name)).and_then(|name| {
            let report = |unknown: crate::zone::UnknownZone| {
                let error = SyntaxError::new(span, &unknown.problem).help(unknown.advice());
                self.errors.push(error.of_kind(ErrorKind::UnknownZone));
            };
            Zone::spelled(name).map_err(report).ok()
        });
        Clock { host: None, setting, has_unreadable_setting: setting.is_none() }
    }
}

//! One schedule's text, its place in a file, and what the file says about it.

use std::borrow::Cow;

use super::crontab::Crontab;
use super::installation::Installed;
use super::role::Role;
use crate::dialect::{Dialect, Zones};
use crate::schedule::{Moment, OverlapPolicy};
use crate::text::{Edit, Span};

/// One expression, or one spec of several lines.
pub(crate) struct Entry<'a> {
    pub text: Cow<'a, str>,
    pub dialect: &'static Dialect,
    pub zones: Zones,
    /// The job's name, or its command.
    pub name: Cow<'a, str>,
    pub is_suspended: bool,
    /// The line, call or resource that it belongs to. A fault anywhere in that is the job's.
    pub extent: Span,
    /// Where the call or annotation around it begins, for an ignore comment above that.
    pub anchor: usize,
    /// Whether it is YAML without quotes, which some texts would need.
    pub is_unquoted: bool,
    /// Whether its dialect is only the likeliest.
    pub is_assumed: bool,

    /// Whether its zone is unknown only for as long as its machine's is.
    pub(super) follows_machine: bool,
    origin: Origin,
    extras: Option<Box<Extras<'a>>>,
}

/// What few entries have. It is kept apart, since a crontab may have a million.
#[derive(Default)]
pub(crate) struct Extras<'a> {
    pub namespace: String,
    /// Other places in the file that repeat its text, and must change with it.
    pub echoes: Vec<Span>,
    pub overlap: Option<OverlapPolicy>,
    pub start: Option<Moment>,
    pub end: Option<Moment>,
    /// Set if it was found on a machine.
    pub installed: Option<Box<Installed>>,
    /// The crontab that a script or a task writes it into, with this job alone.
    pub written_into: Option<Box<Crontab<'a>>>,
}

static NO_EXTRAS: Extras = Extras {
    namespace: String::new(),
    echoes: Vec::new(),
    overlap: None,
    start: None,
    end: None,
    installed: None,
    written_into: None,
};

enum Origin {
    FileName,
    Verbatim(usize),
    /// The offset of each character in the text, and what stands for it in the file.
    Escaped(Places),
    /// The same, for a text that is put together from several keys, and so cannot be edited.
    Assembled(Places),
}

type Places = Box<[(usize, Span)]>;

impl<'a> Entry<'a> {
    fn new(text: Cow<'a, str>, dialect: &'static Dialect, extent: Span, origin: Origin) -> Self {
        Self {
            text,
            dialect,
            zones: Zones::default(),
            name: Cow::Borrowed(""),
            is_suspended: false,
            extent,
            anchor: extent.start(),
            is_unquoted: false,
            is_assumed: false,
            extras: None,
            follows_machine: false,
            origin,
        }
    }

    pub(crate) fn of_file_name(name: &'a str, dialect: &'static Dialect) -> Self {
        Self::new(name.into(), dialect, Span::default(), Origin::FileName)
    }

    pub(crate) fn verbatim(file: &'a str, span: Span, dialect: &'static Dialect) -> Self {
        Self::new(span.of(file).into(), dialect, span, Origin::Verbatim(span.start()))
    }

    /// `value` is what the literal at `span` stands for, without its quotes and escapes.
    pub(crate) fn of_literal(
        file: &'a str,
        span: Span,
        value: &str,
        dialect: &'static Dialect,
    ) -> Self {
        match span.of(file).find(value) {
            Some(at) => Self::verbatim(file, Span::all(value).shifted(span.start() + at), dialect),
            None => Self::of_pieces(file, &[(span, value)], dialect),
        }
    }

    /// Several literals, joined.
    pub(crate) fn of_pieces(
        file: &'a str,
        pieces: &[(Span, &str)],
        dialect: &'static Dialect,
    ) -> Self {
        let (mut text, mut places) = (String::new(), Vec::new());
        for &(span, value) in pieces {
            places.extend(
                align(file, span, value).into_iter().map(|(at, place)| (text.len() + at, place)),
            );
            text.push_str(value);
        }
        let extent = pieces.iter().map(|(span, _)| *span).reduce(Span::through).unwrap_or_default();
        Self::new(text.into(), dialect, extent, Origin::Escaped(places.into()))
    }

    /// A text that the file does not have. Each piece of it stands for something at a span.
    pub(crate) fn assembled(
        pieces: &[(Span, String)],
        extent: Span,
        dialect: &'static Dialect,
    ) -> Self {
        let (mut text, mut places) = (String::new(), Vec::new());
        for (span, piece) in pieces {
            places.extend(piece.char_indices().map(|(at, _)| (text.len() + at, *span)));
            text.push_str(piece);
        }
        Self::new(text.into(), dialect, extent, Origin::Assembled(places.into()))
    }

    /// Leaves only these parts of its text.
    pub(crate) fn keep(&mut self, parts: &[Span]) {
        let (mut text, mut places) = (String::new(), Vec::new());
        for part in parts {
            for (at, character) in part.of(&self.text).char_indices() {
                let span = Span::new(at, at + character.len_utf8()).shifted(part.start());
                places.push((text.len(), self.span_in_file(span)));
                text.push(character);
            }
        }
        (self.text, self.origin) = (text.into(), Origin::Escaped(places.into()));
    }

    pub(crate) fn cast_as(&mut self, role: &Role) {
        (self.dialect, self.is_assumed, self.zones) = (role.dialect, role.is_assumed, role.zones);
        (self.name, self.is_suspended) = (role.name.clone().into(), role.is_suspended);
        self.follows_machine = role.follows_machine;
        let extras = self.extras_mut();
        extras.namespace.clone_from(&role.namespace);
        (extras.overlap, extras.start, extras.end) = (role.overlap, role.start, role.end);
    }

    pub(crate) fn extras(&self) -> &Extras<'a> {
        self.extras.as_deref().unwrap_or(&NO_EXTRAS)
    }

    pub(crate) fn extras_mut(&mut self) -> &mut Extras<'a> {
        self.extras.get_or_insert_default()
    }

    pub(crate) fn is_file_name(&self) -> bool {
        matches!(self.origin, Origin::FileName)
    }

    pub(crate) fn offset_in_file(&self, offset: usize) -> usize {
        self.span_in_file(Span::at(offset)).start()
    }

    pub(crate) fn span_in_file(&self, span: Span) -> Span {
        match &self.origin {
            Origin::FileName => Span::default(),
            Origin::Verbatim(start) => span.shifted(*start),
            Origin::Escaped(places) | Origin::Assembled(places) => {
                let [first, end] = [span.start(), span.end()]
                    .map(|offset| places.partition_point(|&(at, _)| at < offset));
                match (places.get(first), places[..end].last()) {
                    (Some((_, first)), Some((_, last))) if !span.is_empty() => first.through(*last),
                    (Some((_, next)), _) => Span::at(next.start()),
                    (None, last) => Span::at(last.map_or(self.anchor, |(_, last)| last.end())),
                }
            }
        }
    }

    /// The edits to the file that make `edit` to the text.
    pub(crate) fn edits_in_file(&self, edit: &Edit, file: &str) -> Vec<Edit> {
        let mut edits = self.own_edits(edit, file);
        if !edits.is_empty() {
            edits.extend(
                self.extras().echoes.iter().map(|&echo| Edit::new(echo, edit.apply(&self.text))),
            );
            edits.sort_by_key(|edit| edit.span.start());
        }
        edits
    }

    fn own_edits(&self, edit: &Edit, file: &str) -> Vec<Edit> {
        if matches!(self.origin, Origin::FileName | Origin::Assembled(_)) {
            return Vec::new();
        }
        let fixed = if self.is_unquoted { edit.apply(&self.text) } else { String::new() };
        // YAML takes a leading `*` for an alias, and in braces a comma ends the value.
        if fixed.starts_with(['*', '@', '?']) || self.is_unquoted && edit.with.contains(',') {
            return vec![Edit::new(
                self.span_in_file(Span::all(&self.text)),
                format!("\"{fixed}\""),
            )];
        }
        let edit = edit.narrowed(&self.text);
        let span = self.span_in_file(edit.span);
        // An edit that runs over an escape or a join would take that with it.
        if span.of(file) == edit.span.of(&self.text) {
            vec![Edit::new(span, edit.with)]
        } else {
            Vec::new()
        }
    }
}

/// Pairs each character of `value` with the next place in the literal that could stand for it.
fn align(file: &str, literal: Span, value: &str) -> Vec<(usize, Span)> {
    let mut places = Vec::new();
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
        places.push((offset, Span::locate(&rest[at..at + width], file)));
        rest = &rest[at + width..];
    }
    places
}

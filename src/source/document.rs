//! What a reader finds in one file.

use std::collections::HashMap;
use std::path::PathBuf;

use super::crontab::{Assignment, Columns, Crontab};
use super::entry::Entry;
use super::formats::Node;
use super::installation::SetupFault;
use super::namesakes::Namesakes;
use super::role::Role;
use super::templates::is_templated;
use super::timer::Timer;
use crate::dialect::{BadLine, DefaultZone, Detection, Dialect, ParseContext, ZoneSetting};
use crate::grammar::SyntaxError;
use crate::limits;
use crate::text::english::grouped;
use crate::text::{Edit, Places, Span, lines};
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
    pub setup_faults: Vec<(Span, SetupFault)>,
    pub unchecked: Vec<Unchecked>,
    /// Each value here that a variable stands for, and the absolute path and line that use it.
    pub uses: Vec<(Span, (PathBuf, usize))>,
    pub crontab: Option<Crontab<'a>>,
    /// Set for a systemd timer, whose entries are all triggers of one job.
    pub timer: Option<Timer>,
    /// Set if the text came from an argument or a line of a pipe.
    pub pasting: Option<Pasting<'a>>,
    pub namesakes: Option<&'a Namesakes>,
    /// Set for a file that was named, and is of no kind that cronx reads.
    pub is_foreign: bool,
    /// The places that a platform has accounted for, so that no guess is made at them.
    pub(super) settled: Places,
    /// The entry for the literal at each offset, since several places may refer to one.
    literals: HashMap<usize, usize>,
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
    pub span: Span,
    pub reason: &'static str,
}

impl<'a> Document<'a> {
    pub(crate) fn new(name: &'a str, text: &'a str) -> Self {
        Self {
            name,
            text,
            entries: Vec::new(),
            errors: Vec::new(),
            bad_line: BadLine::StopsLine,
            zone_notes: Vec::new(),
            setup_faults: Vec::new(),
            unchecked: Vec::new(),
            uses: Vec::new(),
            crontab: None,
            timer: None,
            pasting: None,
            namesakes: None,
            is_foreign: false,
            settled: Places::default(),
            literals: HashMap::new(),
        }
    }

    /// Whether there is nothing to report about the file.
    pub(crate) fn is_empty(&self) -> bool {
        self.entries.is_empty()
            && self.errors.is_empty()
            && self.unchecked.is_empty()
            && self.setup_faults.is_empty()
            && self.crontab.is_none()
            && !self.is_foreign
    }

    /// The assignments of a crontab or before a pasted expression, and the dialect that reads them.
    pub(crate) fn assignments(&self) -> Option<(&'static Dialect, &[Assignment<'a>])> {
        match &self.crontab {
            Some(crontab) => Some((crontab.dialect, &crontab.assignments)),
            None => Some((self.entries.first()?.dialect, &self.pasting.as_ref()?.zone_lines)),
        }
    }

    /// The crontab that an entry is a line of, here or once it is written out, and its columns.
    pub(crate) fn crontab_line(&self, index: usize) -> Option<(&Crontab<'a>, &Columns)> {
        match &self.crontab {
            Some(crontab) => Some((crontab, crontab.jobs.get(index)?)),
            None => {
                let crontab = self.entries.get(index)?.extras().written_into.as_deref()?;
                Some((crontab, crontab.jobs.first()?))
            }
        }
    }

    /// Puts schedules that follow a machine's clock on `zone`, where that machine's is not known.
    pub(crate) fn assume_host(&mut self, zone: Zone) {
        for entry in &mut self.entries {
            if entry.dialect.timekeeping.default_zone == DefaultZone::Host {
                entry.zones.host.get_or_insert(zone);
            } else if entry.follows_machine && entry.zones.setting == ZoneSetting::Unknown {
                entry.zones.setting = ZoneSetting::Set(zone);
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
        self.unchecked.push(Unchecked { span, reason });
    }

    /// Puts what the readers found in order, and each thing once.
    pub(super) fn finish(&mut self) {
        self.entries.sort_by_key(|entry| entry.offset_in_file(0));
        self.errors.sort_by_key(|error| error.span.start());
        self.errors.dedup_by(|later, earlier| {
            (later.span, &later.message) == (earlier.span, &earlier.message)
        });
        let entries = &self.entries;
        // A computed value with a literal in it has been read after all.
        self.unchecked.retain(|place| {
            let first =
                entries.partition_point(|entry| entry.offset_in_file(0) < place.span.start());
            entries.get(first).is_none_or(|entry| entry.offset_in_file(0) >= place.span.end())
        });
        let is_unmodelled = |entry: &mut Entry| {
            (entry.dialect.syntax.is_unmodelled)(&entry.text)
                && entry.dialect.parse(&entry.text, &ParseContext::default()).is_unmodelled()
        };
        let places = self
            .entries
            .extract_if(.., is_unmodelled)
            .map(|entry| Span::at(entry.offset_in_file(0)));
        self.unchecked.extend(places.map(|span| Unchecked { span, reason: UNMODELLED }));
        self.unchecked.sort_by_key(|place| place.span.start());
        self.unchecked.dedup_by(|later, earlier| earlier.span.covers(Span::at(later.span.start())));
    }

    /// Whether the literal at `span` has been added.
    pub(super) fn has_literal(&self, span: Span) -> bool {
        self.literals.contains_key(&span.start())
    }

    pub(super) fn add_literal(&mut self, node: &Node, role: &Role) -> Option<&mut Entry<'a>> {
        let mut pieces: Vec<_> =
            node.pieces().iter().filter_map(|piece| Some((piece.span, piece.text()?))).collect();
        if let Some(function) = role.function {
            let [start, end] = [node.span.start(), node.span.end()].map(Span::at);
            pieces.splice(..0, [(start, function), (start, "(")]);
            pieces.push((end, ")"));
        }
        let mut entry = match pieces[..] {
            [(span, value)] => Entry::of_literal(self.text, span, value, role.dialect),
            _ => Entry::of_pieces(self.text, &pieces, role.dialect),
        };
        entry.is_unquoted = node.is_unquoted() && role.function.is_none();
        self.add(node.span, entry, role)
    }

    pub(super) fn add_verbatim(&mut self, span: Span, role: &Role) -> Option<&mut Entry<'a>> {
        self.add(span, Entry::verbatim(self.text, span, role.dialect), role)
    }

    /// Adds a text that is put together from what stands at each piece's place.
    pub(super) fn add_assembled(
        &mut self,
        pieces: &[(Span, String)],
        extent: Span,
        role: &Role,
    ) -> Option<&mut Entry<'a>> {
        self.add(extent, Entry::assembled(pieces, extent, role.dialect), role)
    }

    /// Adds the entry for what is written at `place`, unless there is one.
    fn add(&mut self, place: Span, mut entry: Entry<'a>, role: &Role) -> Option<&mut Entry<'a>> {
        if let Some(&index) = self.literals.get(&place.start()) {
            // It runs if any job that refers to it does.
            if self.entries[index].is_suspended && !role.is_suspended && !role.is_assumed {
                self.entries[index].cast_as(role);
            }
            return None;
        }
        entry.cast_as(role);
        if role.has_parameters {
            entry.keep(&without_parameters(&entry.text));
        }
        self.literals
            .extend([place.start(), entry.offset_in_file(0)].map(|at| (at, self.entries.len())));
        self.entries.push(entry);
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

/// The parts of a spec that are left without each `%NAME=value`. The plugin takes `TZ=` after comments
/// and blank lines, so those go too.
fn without_parameters(spec: &str) -> Vec<Span> {
    let is_idle = |line: &&str| line.trim().is_empty() || line.trim_start().starts_with('#');
    let parts = lines(spec).skip_while(is_idle).flat_map(|line| {
        let end = Span::locate(line, spec).end();
        let ending = spec[end..].find('\n').map(|at| Span::new(end + at, end + at + 1));
        [Span::locate(line.split('%').next().unwrap_or(line), spec)].into_iter().chain(ending)
    });
    parts.collect()
}

pub(crate) const UNMODELLED: &str = "it is in a form that cronx does not read";
pub(crate) const TEMPLATED: &str = "it is filled in by a template";
pub(crate) const COMPUTED: &str = "it is computed";
pub(crate) const INTERVAL: &str = "it is an interval in a form that cronx does not read";

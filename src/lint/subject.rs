//! What the rules are given to look at.

use std::ops::Deref;

use smallvec::SmallVec;

use crate::dialect::{Clock, Detection, Dialect, Grammar, Item, Line, Options, Spec};
use crate::fire::{ALWAYS, Lifetime, Timetable, Track};
use crate::schedule::{Bits, Calendar, Days, Field, Moment, Month, OverlapPolicy, Schedule};
use crate::source::crontab::ZoneVariable;
use crate::text::{Edit, Span};

/// Where an expression was found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Setting {
    Alone,
    Crontab,
    FileName,
    OtherFile,
}

/// An expression or spec, parsed, with all that bears on it.
#[derive(Clone, Copy)]
pub struct Subject<'a> {
    pub text: &'a str,
    pub dialect: &'static Dialect,
    pub spec: &'a Spec,
    pub options: Options<'a>,
    pub setting: Setting,
    /// How the dialect was chosen, if it was not given.
    pub detection: Option<Detection>,
    pub clock: Clock,
    /// A zone line that came before it on the command line or in a pipe.
    pub zone_line: Option<(ZoneVariable, &'a str)>,
    /// Whether a command came after it there.
    pub has_command: bool,
    /// Now, and twelve months on.
    pub year: (Moment, Moment),
    /// When an interval began.
    pub start: Option<Moment>,
    /// The start and end dates that a file gives it.
    pub lifetime: Lifetime,
    /// How long one run takes, in milliseconds.
    pub duration: Option<i64>,
    pub overlap: OverlapPolicy,
}

impl<'a> Subject<'a> {
    /// An expression by itself, with no zone.
    pub fn new(
        text: &'a str,
        dialect: &'static Dialect,
        spec: &'a Spec,
        year: (Moment, Moment),
    ) -> Self {
        Self {
            text,
            dialect,
            spec,
            options: Options::default(),
            setting: Setting::Alone,
            detection: None,
            clock: Clock::default(),
            zone_line: None,
            has_command: false,
            year,
            start: None,
            lifetime: ALWAYS,
            duration: None,
            overlap: spec.overlap.unwrap_or(dialect.overlap),
        }
    }

    pub fn timetable(&self) -> Timetable {
        // A one-off takes no notice of start and end dates.
        let is_one_off =
            self.spec.lines.iter().any(|line| matches!(line.schedule, Schedule::Once(_)));
        let lifetime = if is_one_off { ALWAYS } else { self.lifetime };
        Timetable { lifetime, ..self.spec.timetable(self.dialect, self.clock, self.start) }
    }

    /// The one schedule that `edit` touches, with the edit made.
    pub fn fixed_schedule(&self, edit: &Edit) -> String {
        let whole =
            if self.dialect.syntax.is_multi_line { edit.span } else { Span::all(self.text) };
        edit.apply_within(
            self.spec.line_around(edit.span).map_or(whole, |line| line.span),
            self.text,
        )
    }

    /// The whole text with the edit made, unless that is too long to repeat in every finding.
    pub fn fixed_text(&self, edit: &Edit) -> String {
        if self.text.len() > crate::limits::EXPRESSION_BYTES {
            self.fixed_schedule(edit)
        } else {
            edit.apply(self.text)
        }
    }

    pub(super) fn lines(&'a self) -> impl Iterator<Item = LineSubject<'a>> {
        self.spec.lines.iter().filter_map(|line| {
            let mut items = SmallVec::new();
            for &field in self.dialect.grammar.fields {
                line.items(self.dialect, self.text, field)
                    .for_each(|item| items.push((field, item)));
            }
            Some(LineSubject { job: self, line, calendar: line.schedule.calendar()?, items })
        })
    }
}

/// One calendar of a subject.
pub struct LineSubject<'a> {
    job: &'a Subject<'a>,
    pub line: &'a Line,
    pub calendar: &'a Calendar,
    /// Empty for a macro.
    pub items: SmallVec<[(Field, Item); 12]>,
}

impl<'a> Deref for LineSubject<'a> {
    type Target = Subject<'a>;
    fn deref(&self) -> &Subject<'a> {
        self.job
    }
}

impl LineSubject<'_> {
    pub fn grammar(&self) -> &'static Grammar {
        &self.dialect.grammar
    }

    pub fn items_of(&self, field: Field) -> impl Iterator<Item = &Item> + Clone {
        self.items.iter().filter(move |(owner, _)| *owner == field).map(|(_, item)| item)
    }

    /// Where a field is written, or the whole line if it is not.
    pub fn place(&self, field: Field) -> Span {
        self.line.field(field).unwrap_or(self.line.span)
    }

    pub fn written(&self, field: Field) -> &str {
        self.place(field).of(self.text)
    }

    /// One edit that replaces several spans, given in order.
    pub fn rewrite(&self, replacements: impl IntoIterator<Item = (Span, String)>) -> Option<Edit> {
        let edits = replacements.into_iter().map(|(span, with)| Edit::new(span, with));
        edits.reduce(|joined, next| {
            let between = &self.text[joined.span.end()..next.span.start()];
            Edit::new(joined.span.through(next.span), [&joined.with, between, &next.with].concat())
        })
    }

    pub fn track(&self) -> Track {
        self.line.track(self.dialect, self.clock, None)
    }

    /// Whether a leading star is used on purpose, to pick a weekday in one week of the month.
    pub fn is_nth_weekday_idiom(&self) -> bool {
        self.grammar().has_star_rule() && !self.calendar.simplified().days.weekdays.is_plain()
    }

    /// On how many days of the next twelve months the calendar would match with these `days`.
    pub fn days_in_year(&self, days: Days) -> u32 {
        let zone = self.track().zone;
        let (first, last) = (zone.wall_at(self.year.0).day() + 1, zone.wall_at(self.year.1).day());
        let calendar = Calendar { days, ..*self.calendar };
        let months =
            std::iter::successors(Some(Month::containing(first)), |month| Some(month.next()));
        let count = |month: Month| {
            let in_year =
                Bits::range(month.date_of(first).unwrap_or(1), month.date_of(last).unwrap_or(31));
            (calendar.dates_in(month) & in_year).len()
        };
        months.take_while(|month| month.first_day <= last).map(count).sum()
    }
}

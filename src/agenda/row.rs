//! A schedule as an agenda keeps it. There may be a million, so each holds only what sets it apart.

use crate::analysis::Consequence;
use crate::describe::{self, Clause};
use crate::fire::{Timetable, Track};
use crate::schedule::{Bits, Calendar, Duration, OverlapPolicy, Period, Schedule};
use crate::text::Span;

pub(super) struct File {
    pub path: String,
    /// The names and users of its rows.
    pub words: String,
    pub shapes: Vec<Shape>,
}

pub(super) struct Row {
    /// Equal for schedules that share one overlap policy: a Jenkins spec's, a timer's, a base name's.
    pub job: u32,
    /// Its file's place among the agenda's, and its shape's among the file's.
    pub file: u32,
    pub shape: u32,
    pub line: u32,
    pub name: Span,
    pub user: Span,
    pub fields: Fields,
}

/// The plain values of a calendar's five usual fields, which is where schedules mostly differ.
#[derive(Clone, Copy, Default)]
pub(super) struct Fields {
    minutes: u64,
    hours: u32,
    dates: u32,
    months: u16,
    weekdays: u8,
}

/// All that a schedule is likely to have in common with others.
#[derive(PartialEq)]
pub(crate) struct Shape {
    /// Without the row's `Fields`.
    pub(super) track: Track,
    pub(super) coalesces: bool,
    pub(super) lifetime: Period,
    pub(super) overlap: OverlapPolicy,
    pub(super) absence: Option<Absence>,
    /// Its sentence, if that does not follow from its track.
    pub(super) description: Option<String>,
    /// The scripts that it starts one after another, if that is all that it does.
    pub(super) scripts: Vec<String>,
    pub is_stand_in: bool,
    /// Whether its scheduler is only the likeliest.
    pub is_assumed: bool,
    /// Whether its command tests the date in a way that was not read.
    pub may_skip: bool,
    pub has_broken_command: bool,
    /// How long after its time a run may start.
    pub lateness: Option<Duration>,
    pub consequence: Consequence,
}

/// Why a schedule has no runs to list.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Absence {
    /// Its consequence says why.
    Stopped,
    AtStartUp,
    OnEvent,
    NeedsStart,
}

/// Where a schedule is written, and what it is.
#[derive(Clone, Copy)]
pub(crate) struct Place<'a> {
    pub path: &'a str,
    pub line: u32,
    pub name: &'a str,
    pub user: Option<&'a str>,
    pub shape: &'a Shape,
    fields: &'a Fields,
}

impl Fields {
    /// Takes them out of a schedule, if it is a calendar.
    pub(super) fn take(schedule: &mut Schedule) -> Self {
        let Schedule::Calendar(calendar) = schedule else { return Self::default() };
        let fields = Self {
            minutes: calendar.times.minutes.0,
            hours: calendar.times.hours.0 as u32,
            dates: calendar.days.dates.fixed.0 as u32,
            months: calendar.months.0 as u16,
            weekdays: calendar.days.weekdays.every.0 as u8,
        };
        Self::default().put_in(calendar);
        fields
    }

    fn put_in(&self, calendar: &mut Calendar) {
        calendar.times.minutes = Bits(self.minutes);
        calendar.times.hours = Bits(self.hours.into());
        calendar.days.dates.fixed = Bits(self.dates.into());
        calendar.months = Bits(self.months.into());
        calendar.days.weekdays.every = Bits(self.weekdays.into());
    }
}

impl File {
    pub(super) fn place<'a>(&'a self, row: &'a Row) -> Place<'a> {
        Place {
            path: &self.path,
            line: row.line,
            name: row.name.of(&self.words),
            user: (!row.user.is_empty()).then(|| row.user.of(&self.words)),
            shape: &self.shapes[row.shape as usize],
            fields: &row.fields,
        }
    }
}

impl<'a> Place<'a> {
    pub(super) fn track(&self) -> Track {
        let mut track = self.shape.track;
        if let Schedule::Calendar(calendar) = &mut track.schedule {
            self.fields.put_in(calendar);
        }
        track
    }

    /// The runs of this schedule alone.
    pub(super) fn timetable(&self) -> Timetable {
        let (coalesces, lifetime) = (self.shape.coalesces, self.shape.lifetime);
        Timetable { tracks: [self.track()].into(), coalesces, lifetime }
    }

    pub(crate) fn description(&self) -> String {
        let of_track = || {
            describe::job([Clause { schedule: &self.track().schedule, drawn: None, zone: None }])
        };
        self.shape.description.clone().unwrap_or_else(of_track)
    }

    /// The same place under the name of each script that it starts, or else as it is.
    pub(super) fn by_script(self) -> impl Iterator<Item = Place<'a>> {
        let scripts = &self.shape.scripts;
        let each = scripts.iter().map(move |name| Self { name, ..self });
        each.chain(scripts.is_empty().then_some(self))
    }
}

//! A parsed text: its schedules, where each came from, and its errors.

use smallvec::SmallVec;

use super::{DefaultZone, Dialect, Draws, Item, SyntaxError, fields, item};
use crate::describe;
use crate::fire::{Timetable, Track};
use crate::schedule::{
    Calendar, ClockPolicy, Field, FoldPolicy, GapPolicy, Moment, OverlapPolicy, Schedule, StandIn,
};
use crate::text::Span;
use crate::zone::Zone;

#[derive(Clone, Debug, Default)]
pub struct Spec {
    pub lines: SmallVec<[Line; 1]>,
    /// Any error makes the whole spec invalid, though its other lines are still read.
    pub errors: Vec<SyntaxError>,
    /// The overlap policy, if the text sets its own.
    pub overlap: Option<OverlapPolicy>,
}

/// One schedule and its place in the text.
#[derive(Clone, Debug)]
pub struct Line {
    pub schedule: Schedule,
    pub span: Span,
    /// Indexed by `Field`; empty for a field that was not written.
    pub(super) fields: [Span; 7],
    /// The fields that a macro stands for.
    pub expansion: Option<&'static str>,
    /// The zone that the text gives it.
    pub zone: Option<Zone>,
    pub stand_in: Option<StandIn>,
    /// Its own name, if the text gives one.
    pub name: Option<Span>,
}

/// The zones that apply to a schedule from outside its text. `None` is unknown or not given.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Clock {
    /// That of the scheduler itself.
    pub host: Option<Zone>,
    /// One set for this job, such as by `CRON_TZ` or `timeZone`.
    pub setting: Option<Zone>,
    /// Whether a zone is set for this job, but templated or misspelt.
    pub has_unreadable_setting: bool,
}

impl Clock {
    pub fn of_host(zone: Zone) -> Self {
        Self { host: Some(zone), ..Self::default() }
    }

    /// The zone of a schedule whose text names none.
    pub fn zone(self, dialect: &Dialect) -> Option<Zone> {
        match dialect.clock.default_zone {
            DefaultZone::AlwaysUtc => Some(Zone::UTC),
            _ if self.has_unreadable_setting => None,
            DefaultZone::Host => self.setting.or(self.host),
            DefaultZone::Controller | DefaultZone::Utc => {
                self.setting.or(self.host).or(Some(Zone::UTC))
            }
        }
    }
}

impl Spec {
    pub fn is_valid(&self) -> bool {
        self.errors.is_empty()
    }

    #[inline]
    pub(super) fn add(&mut self, parsed: Result<Line, SyntaxError>) {
        match parsed {
            Ok(line) => self.lines.push(line),
            Err(error) => self.errors.push(error),
        }
    }

    pub fn line_around(&self, span: Span) -> Option<&Line> {
        self.lines.iter().find(|line| line.span.covers(span))
    }

    pub fn stand_in(&self) -> Option<StandIn> {
        self.lines.iter().find_map(|line| line.stand_in)
    }

    pub fn describe(&self) -> String {
        let clauses = self.lines.iter().map(|line| (&line.schedule, line.zone.map(Zone::name)));
        describe::job(clauses, self.stand_in())
    }

    /// When it runs. An invalid spec never does; an unknown zone counts as UTC.
    pub fn timetable(&self, dialect: &Dialect, clock: Clock, start: Option<Moment>) -> Timetable {
        let lines = if self.is_valid() { &self.lines[..] } else { &[] };
        Timetable::coalescing(lines.iter().map(|line| line.track(dialect, clock, start)))
    }
}

impl Line {
    #[inline]
    pub(super) fn new(schedule: Schedule, span: Span) -> Self {
        let fields = [Span::default(); 7];
        Self { schedule, span, fields, expansion: None, zone: None, stand_in: None, name: None }
    }

    pub fn describe(&self) -> String {
        describe::job([(&self.schedule, None)], self.stand_in)
    }

    /// Where a field is written, if it is.
    pub fn field(&self, field: Field) -> Option<Span> {
        Some(self.fields[field as usize]).filter(|span| !span.is_empty())
    }

    /// The items of a field, read again from the text that this line came from.
    pub fn items<'a>(
        &self,
        dialect: &'a Dialect,
        text: &'a str,
        field: Field,
    ) -> impl Iterator<Item = Item> + use<'a> {
        let mut items = self.field(field).map(|span| item::items(dialect, field, text, span));
        std::iter::from_fn(move || items.as_mut()?.next()?.ok())
    }

    /// The calendar of every time that this line could have, whatever is drawn for `H` or `~`.
    pub fn widest(&self, dialect: &Dialect, text: &str) -> Option<Calendar> {
        if self.stand_in.is_none() {
            return self.schedule.calendar().copied();
        }
        let line = fields::parse(dialect, text, self.span, &mut Draws::Every).ok()?;
        line.schedule.calendar().copied()
    }

    pub fn zone_on(&self, dialect: &Dialect, clock: Clock) -> Option<Zone> {
        self.zone.or(clock.zone(dialect))
    }

    pub fn track(&self, dialect: &Dialect, clock: Clock, start: Option<Moment>) -> Track {
        let zone = self.zone_on(dialect, clock).unwrap_or(Zone::UTC);
        let mut track = Track { start, ..Track::new(self.schedule, zone) };
        // Under `CRON_TZ`, cronie still makes its allowances by the host's clock, not the job's.
        if let Schedule::Calendar(calendar) = &mut track.schedule
            && calendar.clock == ClockPolicy::COMPENSATE
            && clock.setting.is_some()
            && dialect.daemon.is_some_and(|daemon| daemon.compensates_by_host_clock)
        {
            let is_host_zone = clock.host == clock.setting;
            let fold = if is_host_zone { FoldPolicy::First } else { FoldPolicy::Both };
            calendar.clock = ClockPolicy { gap: GapPolicy::Skip, fold };
            track.paused_by = clock.host.filter(|_| !is_host_zone);
        }
        track
    }
}

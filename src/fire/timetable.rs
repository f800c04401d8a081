//! Schedules on their clocks, and the runs that they have together.

use smallvec::SmallVec;

use super::interval::IntervalRuns;
use super::merge::Merge;
use super::zoned::CalendarRuns;
use crate::schedule::{Calendar, Direction, Moment, Period, Schedule};
use crate::zone::{Pass, Zone};

/// A schedule on a clock.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Track {
    pub schedule: Schedule,
    pub zone: Zone,
    /// Another zone, in whose repeated hour nothing starts: cronie's own, under `CRON_TZ`.
    pub paused_by: Option<Zone>,
    /// When an interval began. Without it an interval has no runs to list.
    pub start: Option<Moment>,
}

impl Track {
    pub(crate) fn new(schedule: Schedule, zone: Zone) -> Self {
        Self { schedule, zone, paused_by: None, start: None }
    }

    /// Whether its runs can be told from what is known.
    pub(crate) fn is_datable(&self) -> bool {
        match self.schedule {
            Schedule::Calendar(_) | Schedule::Once(_) => true,
            Schedule::Interval(_) => self.start.is_some(),
            Schedule::After(..) => false,
        }
    }

    /// The runs strictly after `from`, or strictly before it and latest first.
    pub(crate) fn runs(&self, from: Moment, direction: Direction) -> impl Iterator<Item = Moment> {
        let calendar = self.schedule.calendar();
        let mut by_clock =
            calendar.map(|calendar| CalendarRuns::new(calendar, self.zone, from, direction));
        let mut spaced = match (self.schedule, self.start) {
            (Schedule::Interval(interval), Some(start)) => {
                Some(IntervalRuns::new(interval, start, from, direction))
            }
            _ => None,
        };
        let is_unpaused = |run: &Moment| {
            self.paused_by.is_none_or(|host| host.stretch_at(run.seconds()).pass != Pass::Second)
        };
        std::iter::from_fn(move || match &mut by_clock {
            Some(runs) => runs.find(is_unpaused),
            None => spaced.as_mut()?.next(),
        })
    }
}

/// All the schedules of one job.
#[derive(Clone, Debug)]
pub(crate) struct Timetable {
    pub tracks: SmallVec<[Track; 1]>,
    /// Whether tracks that fire at one instant start one run between them, as a Jenkins spec's do.
    pub coalesces: bool,
    /// When it may run at all.
    pub lifetime: Period,
}

impl Timetable {
    /// Tracks that together start at most one run at an instant.
    pub(crate) fn coalescing(tracks: impl IntoIterator<Item = Track>) -> Self {
        Self { tracks: tracks.into_iter().collect(), coalesces: true, lifetime: Period::ALWAYS }
    }

    /// Tracks that each start their own runs.
    pub(crate) fn independent(tracks: impl IntoIterator<Item = Track>) -> Self {
        Self { coalesces: false, ..Self::coalescing(tracks) }
    }

    pub(crate) fn is_datable(&self) -> bool {
        self.tracks.iter().all(Track::is_datable)
    }

    /// The runs strictly after `from`, or strictly before it and latest first.
    pub(crate) fn runs(&self, from: Moment, direction: Direction) -> impl Iterator<Item = Moment> {
        self.runs_by_track(from, direction).map(|(moment, _)| moment)
    }

    pub(crate) fn after(&self, from: Moment) -> impl Iterator<Item = Moment> {
        self.runs(from, Direction::Forward)
    }

    pub(crate) fn next_after(&self, from: Moment) -> Option<Moment> {
        self.after(from).next()
    }

    pub(crate) fn within(&self, period: Period) -> impl Iterator<Item = Moment> {
        self.after(period.from).take_while(move |&run| run <= period.to)
    }

    /// The same schedules on one clock that never changes.
    pub(crate) fn on_steady_clock(&self, zone: Zone) -> Self {
        let tracks = self.tracks.iter().map(|track| Track { zone, paused_by: None, ..*track });
        Self { tracks: tracks.collect(), ..*self }
    }

    /// As `runs`, with the index of the track that each comes from.
    pub(crate) fn runs_by_track(
        &self,
        from: Moment,
        direction: Direction,
    ) -> impl Iterator<Item = (Moment, usize)> {
        match self.only_calendar() {
            Some((calendar, zone)) => {
                JobRuns::Plain(CalendarRuns::new(calendar, zone, from, direction))
            }
            None => JobRuns::General(self.merged_runs(from, direction)),
        }
    }

    pub(super) fn only_calendar(&self) -> Option<(&Calendar, Zone)> {
        match &self.tracks[..] {
            [Track { schedule: Schedule::Calendar(calendar), zone, paused_by: None, .. }]
                if self.lifetime == Period::ALWAYS =>
            {
                Some((calendar, *zone))
            }
            _ => None,
        }
    }

    fn merged_runs(
        &self,
        from: Moment,
        direction: Direction,
    ) -> Box<dyn Iterator<Item = (Moment, usize)> + '_> {
        let lifetime = self.lifetime;
        let from = direction.pick(from.max(lifetime.from), from.min(lifetime.to.just_after()));
        let timed =
            self.tracks.iter().map(|track| track.runs(from, direction).map(|moment| (moment, ())));
        let mut latest = None;
        let is_own_start = move |&(moment, track): &(Moment, usize)| {
            let is_repeat = latest.is_some_and(|(at, by)| at == moment && by != track);
            latest = if is_repeat { latest } else { Some((moment, track)) };
            !(self.coalesces && is_repeat)
        };
        let runs = Merge::new(timed, direction).map(|(moment, track, ())| (moment, track));
        Box::new(
            runs.filter(is_own_start).take_while(move |&(moment, _)| lifetime.contains(moment)),
        )
    }
}

/// Nearly every job is one calendar, which needs no merging and no allocation.
enum JobRuns<'a> {
    Plain(CalendarRuns<'a>),
    General(Box<dyn Iterator<Item = (Moment, usize)> + 'a>),
}

impl Iterator for JobRuns<'_> {
    type Item = (Moment, usize);

    fn next(&mut self) -> Option<Self::Item> {
        match self {
            Self::Plain(runs) => Some((runs.next()?, 0)),
            Self::General(runs) => runs.next(),
        }
    }
}

//! When schedules fire: run by run, counted over a period, and compared.

mod compare;
mod frequency;
mod interval;
mod merge;
mod overlap;
mod survey;
mod wall;
mod zoned;

pub use compare::{
    Difference, Unshared, differences_between, first_differences, first_shared_run, have_same_runs,
};
pub use frequency::{Frequency, shortest_gap};
pub use merge::Merge;
pub use overlap::{Outcome, Play, most_at_once};
pub use wall::{WallSearch, first_reading};
pub use zoned::{CalendarRuns, starts_after_gap};

use smallvec::SmallVec;

use crate::schedule::{Calendar, Direction, Moment, Schedule, Wall};
use crate::zone::{Pass, Zone};
use interval::IntervalRuns;

/// A schedule on a clock.
#[derive(Clone, Copy, Debug)]
pub struct Track {
    pub schedule: Schedule,
    pub zone: Zone,
    /// Another zone, in whose repeated hour nothing starts: cronie's own, under `CRON_TZ`.
    pub paused_by: Option<Zone>,
    /// When an interval began. Without it an interval has no runs to list.
    pub start: Option<Moment>,
}

impl Track {
    pub fn new(schedule: Schedule, zone: Zone) -> Self {
        Self { schedule, zone, paused_by: None, start: None }
    }

    /// Whether its runs can be told from what is known.
    pub fn is_datable(&self) -> bool {
        match self.schedule {
            Schedule::Calendar(_) | Schedule::Once(_) => true,
            Schedule::Interval(_) => self.start.is_some(),
            Schedule::AtBoot => false,
        }
    }

    /// The runs strictly after `from`, or strictly before it and latest first.
    pub fn runs(&self, from: Moment, direction: Direction) -> impl Iterator<Item = Moment> {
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

pub type Lifetime = (Moment, Moment);

pub const ALWAYS: Lifetime = (Moment(i64::MIN / 2), Moment(i64::MAX / 2));

/// All the schedules of one job.
#[derive(Clone, Debug)]
pub struct Timetable {
    pub tracks: SmallVec<[Track; 1]>,
    /// Whether tracks that fire at one instant start one run between them, as a Jenkins spec's do.
    pub coalesces: bool,
    /// The first and last instant at which it may run.
    pub lifetime: Lifetime,
}

impl Timetable {
    /// Tracks that together start at most one run at an instant.
    pub fn coalescing(tracks: impl IntoIterator<Item = Track>) -> Self {
        Self { tracks: tracks.into_iter().collect(), coalesces: true, lifetime: ALWAYS }
    }

    /// Tracks that each start their own runs.
    pub fn independent(tracks: impl IntoIterator<Item = Track>) -> Self {
        Self { coalesces: false, ..Self::coalescing(tracks) }
    }

    pub fn is_datable(&self) -> bool {
        self.tracks.iter().all(Track::is_datable)
    }

    /// The runs strictly after `from`, or strictly before it and latest first.
    #[inline]
    pub fn runs(&self, from: Moment, direction: Direction) -> impl Iterator<Item = Moment> {
        self.runs_by_track(from, direction).map(|(moment, _)| moment)
    }

    #[inline]
    pub fn after(&self, from: Moment) -> impl Iterator<Item = Moment> {
        self.runs(from, Direction::Forward)
    }

    /// The one run after `from`. On a clock that never changes, that needs no iterator.
    #[inline]
    pub fn next_after(&self, from: Moment) -> Option<Moment> {
        match self
            .only_calendar()
            .and_then(|(calendar, zone)| Some((calendar, zone.fixed_offset()?)))
        {
            Some((calendar, offset)) => {
                let wall = WallSearch::new(calendar, Direction::Forward)
                    .seek(Wall(from.seconds() + 1 + offset))?;
                Some(Moment::from_seconds(wall.0 - offset))
            }
            None => self.after(from).next(),
        }
    }

    /// The runs after `from`, up to and including `to`.
    #[inline]
    pub fn between(&self, from: Moment, to: Moment) -> impl Iterator<Item = Moment> {
        self.after(from).take_while(move |&run| run <= to)
    }

    /// As `runs`, with the index of the track that each comes from.
    #[inline(always)]
    pub fn runs_by_track(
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

    #[inline(always)]
    fn only_calendar(&self) -> Option<(&Calendar, Zone)> {
        match &self.tracks[..] {
            [Track { schedule: Schedule::Calendar(calendar), zone, paused_by: None, .. }]
                if self.lifetime == ALWAYS =>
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
        let (first, last) = self.lifetime;
        let from = direction.pick(from.max(first.plus_millis(-1)), from.min(last.plus_millis(1)));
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
            runs.filter(is_own_start)
                .take_while(move |(moment, _)| (first..=last).contains(moment)),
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

    #[inline(always)]
    fn next(&mut self) -> Option<Self::Item> {
        match self {
            Self::Plain(runs) => Some((runs.next()?, 0)),
            Self::General(runs) => runs.next(),
        }
    }
}

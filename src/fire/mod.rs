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
pub use wall::WallSearch;
pub use zoned::{CalendarRuns, starts_after_gap};

use smallvec::SmallVec;

use crate::schedule::{Direction, Moment, Schedule};
use crate::zone::Zone;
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
    #[inline]
    pub fn runs(&self, from: Moment, direction: Direction) -> TrackRuns<'_> {
        match (&self.schedule, self.start) {
            (Schedule::Calendar(calendar) | Schedule::Once(calendar), _) => TrackRuns::Calendar(
                CalendarRuns::new(calendar, self.zone, from, direction).paused_by(self.paused_by),
            ),
            (Schedule::Interval(interval), Some(start)) => {
                TrackRuns::Interval(IntervalRuns::new(*interval, start, from, direction))
            }
            (Schedule::Interval(_), None) | (Schedule::AtBoot, _) => TrackRuns::Unknown,
        }
    }
}

pub enum TrackRuns<'a> {
    Calendar(CalendarRuns<'a>),
    Interval(IntervalRuns),
    Unknown,
}

impl Iterator for TrackRuns<'_> {
    type Item = Moment;

    #[inline]
    fn next(&mut self) -> Option<Moment> {
        match self {
            Self::Calendar(runs) => runs.next(),
            Self::Interval(runs) => runs.next(),
            Self::Unknown => None,
        }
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
    pub fn runs(&self, from: Moment, direction: Direction) -> impl Iterator<Item = Moment> {
        self.runs_by_track(from, direction).map(|(moment, _)| moment)
    }

    pub fn after(&self, from: Moment) -> impl Iterator<Item = Moment> {
        self.runs(from, Direction::Forward)
    }

    /// The runs after `from`, up to and including `to`.
    pub fn between(&self, from: Moment, to: Moment) -> impl Iterator<Item = Moment> {
        self.after(from).take_while(move |&run| run <= to)
    }

    /// As `runs`, with the index of the track that each comes from.
    pub fn runs_by_track(
        &self,
        from: Moment,
        direction: Direction,
    ) -> impl Iterator<Item = (Moment, usize)> {
        let (first, last) = self.lifetime;
        let from = direction.pick(from.max(first.plus_millis(-1)), from.min(last.plus_millis(1)));
        let runs = |track| Track::runs(track, from, direction);
        let mut single = (self.tracks.len() == 1).then(|| runs(&self.tracks[0]));
        let several = if single.is_some() { &[] } else { &self.tracks[..] };
        let timed = several.iter().map(|track| runs(track).map(|moment| (moment, ())));
        let mut merged = Merge::new(timed, direction);
        let mut latest = None;
        std::iter::from_fn(move || {
            if let Some(runs) = &mut single {
                return Some((runs.next()?, 0));
            }
            let is_repeat =
                |moment, track| latest.is_some_and(|(at, by)| at == moment && by != track);
            let (moment, track, ()) = merged
                .find(|&(moment, track, ())| !(self.coalesces && is_repeat(moment, track)))?;
            latest = Some((moment, track));
            latest
        })
        .take_while(move |(moment, _)| (first..=last).contains(moment))
    }
}

//! How often a job runs in a period.

use super::survey::{Summary, Survey};
use super::{Timetable, Track, interval};
use crate::schedule::{Moment, Schedule};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Frequency {
    pub runs: u64,
    /// The shortest and longest time between neighbouring runs, in milliseconds.
    pub gaps: Option<(i64, i64)>,
    /// Where the first and last run lie.
    ends: Option<(i64, i64)>,
}

impl Frequency {
    /// Counts the runs after `from`, up to and including `to`.
    pub fn of(timetable: &Timetable, from: Moment, to: Moment) -> Self {
        let (from, to) =
            (from.max(timetable.lifetime.0.plus_millis(-1)), to.min(timetable.lifetime.1));
        if let [Track { schedule: Schedule::Interval(spacing), start: Some(start), .. }] =
            timetable.tracks[..]
        {
            let up_to = |end: Moment| interval::count_up_to(spacing, start, end.min(Moment::LAST));
            let runs = (up_to(to) - up_to(from)).max(0) as u64;
            let gaps = (runs > 1).then_some((spacing.millis, spacing.millis));
            return Self { runs, gaps, ends: None };
        }
        let one_run = Self { runs: 1, gaps: None, ends: Some((0, 0)) };
        let measure = |start: Moment, end: Moment| {
            let mut total = Self::default();
            for run in timetable.between(start.plus_millis(-1), end.plus_millis(-1)) {
                total.append(&one_run, run.0 - start.0);
            }
            total
        };
        Survey::new(&timetable.tracks, measure).summarize(from.plus_millis(1), to.plus_millis(1))
    }

    fn note_gaps(&mut self, (shortest, longest): (i64, i64)) {
        let (least, most) = self.gaps.unwrap_or((shortest, longest));
        self.gaps = Some((least.min(shortest), most.max(longest)));
    }
}

impl Summary for Frequency {
    fn append(&mut self, later: &Self, distance: i64) {
        let Some((first, last)) = later.ends else { return };
        let (first, last) = (first + distance, last + distance);
        if let Some((_, previous)) = self.ends {
            self.note_gaps((first - previous, first - previous));
        }
        if let Some(gaps) = later.gaps {
            self.note_gaps(gaps);
        }
        self.runs += later.runs;
        self.ends = Some((self.ends.map_or(first, |(first, _)| first), last));
    }
}

/// The least time between two runs in the year from the next one, or else between the next two.
pub fn shortest_gap(timetable: &Timetable, from: Moment) -> Option<i64> {
    let mut runs = timetable.after(from);
    let (first, second) = (runs.next()?, runs.next()?);
    let gaps = Frequency::of(timetable, first.plus_millis(-1), first.a_year_later()).gaps;
    Some(gaps.map_or(second.0 - first.0, |(shortest, _)| shortest))
}

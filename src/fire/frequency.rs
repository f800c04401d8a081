//! How often a job runs in a period.

use super::interval;
use super::survey::{Summary, Survey};
use super::timetable::{Timetable, Track};
use crate::schedule::{Duration, Moment, Period, Schedule};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Frequency {
    pub runs: u64,
    /// The shortest and longest time between neighbouring runs.
    pub gaps: Option<(Duration, Duration)>,
    /// Where the first and last run lie.
    ends: Option<(Duration, Duration)>,
}

impl Frequency {
    pub(crate) fn of(timetable: &Timetable, period: Period) -> Self {
        let period = period.clipped_to(timetable.lifetime);
        if let [Track { schedule: Schedule::Interval(spacing), start: Some(start), .. }] =
            timetable.tracks[..]
        {
            let up_to = |end: Moment| interval::count_up_to(spacing, start, end.min(Moment::LAST));
            let runs = (up_to(period.to) - up_to(period.from)).max(0) as u64;
            let gaps = (runs > 1).then_some((spacing.length, spacing.length));
            return Self { runs, gaps, ends: None };
        }
        let one_run = Self { runs: 1, gaps: None, ends: Some((Duration::ZERO, Duration::ZERO)) };
        let measure = |start: Moment, end: Moment| {
            let mut total = Self::default();
            for run in timetable.within(Period::starting(start, end)) {
                total.append(&one_run, run - start);
            }
            total
        };
        Survey::new(&timetable.tracks, measure).summarize(period)
    }

    fn note_gaps(&mut self, (shortest, longest): (Duration, Duration)) {
        let (least, most) = self.gaps.unwrap_or((shortest, longest));
        self.gaps = Some((least.min(shortest), most.max(longest)));
    }
}

impl Summary for Frequency {
    fn append(&mut self, later: &Self, distance: Duration) {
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
pub(crate) fn shortest_gap(timetable: &Timetable, from: Moment) -> Option<Duration> {
    let mut runs = timetable.after(from);
    let (first, second) = (runs.next()?, runs.next()?);
    let gaps =
        Frequency::of(timetable, Period::new(first.just_before(), first.a_year_later())).gaps;
    Some(gaps.map_or(second - first, |(shortest, _)| shortest))
}

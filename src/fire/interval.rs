//! The runs of an interval whose start is known.

use crate::schedule::{Direction, Duration, Interval, Moment};

pub(crate) struct IntervalRuns {
    first: Moment,
    next: Moment,
    stride: Duration,
}

impl IntervalRuns {
    pub(crate) fn new(
        interval: Interval,
        start: Moment,
        from: Moment,
        direction: Direction,
    ) -> Self {
        let first = first_run(interval, start);
        let passed = count_up_to(interval, start, direction.pick(from, from.just_before()));
        let index = passed - direction.pick(0, 1);
        let next = first + interval.length * index;
        Self { first, next, stride: interval.length * direction.sign() }
    }
}

fn first_run(interval: Interval, start: Moment) -> Moment {
    if interval.runs_at_start { start } else { start + interval.length }
}

/// How many runs there are up to and including `end`.
pub(crate) fn count_up_to(interval: Interval, start: Moment, end: Moment) -> i64 {
    let first = first_run(interval, start);
    if end < first { 0 } else { (end - first).whole(interval.length) + 1 }
}

impl Iterator for IntervalRuns {
    type Item = Moment;

    fn next(&mut self) -> Option<Moment> {
        let run = Some(self.next).filter(|run| (self.first..=Moment::LAST).contains(run))?;
        self.next = run + self.stride;
        Some(run)
    }
}

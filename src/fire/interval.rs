//! The runs of an interval whose start is known.

use crate::schedule::{Direction, Interval, Moment};

pub struct IntervalRuns {
    first: Moment,
    next: Moment,
    stride: i64,
}

impl IntervalRuns {
    pub fn new(interval: Interval, start: Moment, from: Moment, direction: Direction) -> Self {
        let first = first_run(interval, start);
        let passed = count_up_to(interval, start, from.plus_millis(direction.pick(0, -1)));
        let index = passed - direction.pick(0, 1);
        let next = first.plus_millis(index.saturating_mul(interval.millis));
        Self { first, next, stride: direction.sign() * interval.millis }
    }
}

fn first_run(interval: Interval, start: Moment) -> Moment {
    start.plus_millis(if interval.runs_at_start { 0 } else { interval.millis })
}

/// How many runs there are up to and including `end`.
pub fn count_up_to(interval: Interval, start: Moment, end: Moment) -> i64 {
    let first = first_run(interval, start);
    if end < first { 0 } else { (end.0 - first.0) / interval.millis + 1 }
}

impl Iterator for IntervalRuns {
    type Item = Moment;

    fn next(&mut self) -> Option<Moment> {
        let run = Some(self.next).filter(|run| (self.first..=Moment::LAST).contains(run))?;
        self.next = run.plus_millis(self.stride);
        Some(run)
    }
}

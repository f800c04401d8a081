//! Plays runs of a known length through a scheduler's overlap policy.

use std::collections::VecDeque;
use std::iter::Peekable;

use super::frequency::Frequency;
use super::timetable::Timetable;
use crate::schedule::{Duration, Moment, OverlapPolicy, Period};

/// What becomes of a run when it falls due.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Outcome {
    /// It starts on time, making this many at once.
    Starts {
        at_once: usize,
    },
    Waits {
        until: Moment,
    },
    Skipped,
    /// It starts on time, and the run that was going is stopped.
    Replaces,
}

/// Adds the outcome to each of a job's runs. Nothing is running before the first.
pub(crate) struct Play<I: Iterator> {
    runs: Peekable<I>,
    policy: OverlapPolicy,
    length: Duration,
    running: Running,
}

impl<T, I: Iterator<Item = (Moment, T)>> Play<I> {
    pub(crate) fn new(runs: I, policy: OverlapPolicy, length: Duration) -> Self {
        Self { runs: runs.peekable(), policy, length, running: Running::default() }
    }
}

impl<T, I: Iterator<Item = (Moment, T)>> Iterator for Play<I> {
    type Item = (Moment, (T, Outcome));

    fn next(&mut self) -> Option<Self::Item> {
        let (due, details) = self.runs.next()?;
        let following = || self.runs.peek().map(|(next, _)| *next);
        Some((due, (details, self.running.admit(due, self.policy, self.length, following))))
    }
}

/// The runs of one job that have started, or are sure to.
#[derive(Default)]
pub(crate) struct Running {
    ends: VecDeque<Moment>,
}

impl Running {
    /// Takes the job's runs in order. `following` gives the one after `due`.
    pub(crate) fn admit(
        &mut self,
        due: Moment,
        policy: OverlapPolicy,
        length: Duration,
        following: impl FnOnce() -> Option<Moment>,
    ) -> Outcome {
        while self.ends.front().is_some_and(|&end| end <= due) {
            self.ends.pop_front();
        }
        let outcome = self.outcome(due, policy, following);
        match outcome {
            Outcome::Starts { .. } => self.ends.push_back(due + length),
            Outcome::Waits { until } => self.ends.push_back(until + length),
            Outcome::Replaces => self.ends[0] = due + length,
            Outcome::Skipped => {}
        }
        outcome
    }

    fn outcome(
        &self,
        due: Moment,
        policy: OverlapPolicy,
        following: impl FnOnce() -> Option<Moment>,
    ) -> Outcome {
        let Some(&free) = self.ends.back() else { return Outcome::Starts { at_once: 1 } };
        let going = self.ends.len();
        match policy {
            OverlapPolicy::Skip { ceiling } if going >= ceiling as usize => Outcome::Skipped,
            OverlapPolicy::Skip { .. } | OverlapPolicy::PileUp => {
                Outcome::Starts { at_once: going + 1 }
            }
            OverlapPolicy::Queue if going > 1 => Outcome::Skipped,
            OverlapPolicy::Queue => Outcome::Waits { until: free },
            OverlapPolicy::Owe { deadline } => {
                let is_superseded = following().is_some_and(|next| next <= free);
                let is_too_late = deadline.is_some_and(|limit| free - due > limit);
                if is_superseded || is_too_late {
                    Outcome::Skipped
                } else {
                    Outcome::Waits { until: free }
                }
            }
            OverlapPolicy::Replace => Outcome::Replaces,
        }
    }
}

/// The most runs going at once if none is held back, over the first runs of the year after `from`.
pub(crate) fn most_at_once(timetable: &Timetable, from: Moment, length: Duration) -> u64 {
    // More than a day of runs every second, and more than two months of runs every minute.
    const RUNS_EXAMINED: usize = 100_000;
    let Some(first) = timetable.next_after(from) else { return 0 };
    let last_moment = |run: Moment| (run + length).just_before().min(Moment::LAST);
    let mut going = Frequency::of(timetable, Period::new(from, last_moment(first))).runs;
    let mut joining = timetable.after(last_moment(first)).peekable();
    let mut most = going;
    for run in timetable.within(Period::new(from, first.a_year_later())).skip(1).take(RUNS_EXAMINED)
    {
        while joining.next_if(|&later| later <= last_moment(run)).is_some() {
            going += 1;
        }
        going -= 1;
        most = most.max(going);
    }
    most
}

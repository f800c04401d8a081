//! What a scheduler does when the clocks change, and when runs overlap.

use super::{Bits, Duration, Field, HOUR, Wall};

/// What becomes of times that a forward change skips.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum GapPolicy {
    Skip,
    /// Each skipped run starts as the gap ends.
    RunEachAfter,
    /// One run starts as the gap ends, for all that were skipped.
    RunOnceAfter,
    /// The first skipped run is moved by the length of the gap, and stands for all up to then.
    ShiftFirst,
}

/// Which pass runs, of the times that a backward change repeats.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum FoldPolicy {
    First,
    Second,
    Both,
}

/// The jobs that run in both passes of a fold, whatever the policy for the others.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum FoldException {
    /// Those that list all 24 hours.
    EveryHour,
    /// Those that list the hour after the repeated one.
    NextHour,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct ClockPolicy {
    pub gap: GapPolicy,
    pub fold: FoldPolicy,
    pub exception: Option<FoldException>,
}

impl ClockPolicy {
    /// Runs whenever the wall clock matches.
    pub(crate) const FOLLOW_CLOCK: Self = Self::new(GapPolicy::Skip, FoldPolicy::Both);
    /// What the Vixie daemons do for a job at fixed times.
    pub(crate) const COMPENSATE: Self = Self::new(GapPolicy::RunEachAfter, FoldPolicy::First);

    pub(crate) const fn new(gap: GapPolicy, fold: FoldPolicy) -> Self {
        Self { gap, fold, exception: None }
    }

    pub(crate) const fn except(self, exception: FoldException) -> Self {
        Self { exception: Some(exception), ..self }
    }

    /// The policy in force for a job at `hours`, in a change of `shift` seconds. `resumed` is the first
    /// reading after those that are skipped or repeated.
    pub(crate) fn in_force(self, hours: Bits, shift: i64, resumed: Wall) -> Self {
        // The daemons take a larger jump for someone setting the clock, and start afresh.
        if self == Self::COMPENSATE && shift.abs() > 3 * HOUR {
            return Self::FOLLOW_CLOCK;
        }
        let is_excepted = self.exception.is_some_and(|exception| match exception {
            FoldException::EveryHour => hours == Field::Hour.all(),
            FoldException::NextHour => hours.contains(resumed.second_of_day() / HOUR as u32),
        });
        Self::new(self.gap, if is_excepted { FoldPolicy::Both } else { self.fold })
    }
}

/// What happens to a run that falls due while earlier ones are still going.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum OverlapPolicy {
    /// It starts beside them.
    PileUp,
    /// It is dropped if `ceiling` are going.
    Skip { ceiling: u32 },
    /// It waits, and later ones merge into it.
    Queue,
    /// It starts late, unless a later one falls due or the deadline passes first.
    Owe { deadline: Option<Duration> },
    /// It stops the one that is going.
    Replace,
}

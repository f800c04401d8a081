//! What a scheduler does when the clocks change, and when runs overlap.

use super::{Duration, HOUR};

/// What becomes of times that a forward change skips.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum GapPolicy {
    Skip,
    /// Each skipped run starts as the gap ends.
    RunEachAfter,
    /// One run starts as the gap ends, for all that were skipped.
    RunOnceAfter,
}

/// Which pass runs, of the times that a backward change repeats.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum FoldPolicy {
    First,
    Second,
    Both,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct ClockPolicy {
    pub gap: GapPolicy,
    pub fold: FoldPolicy,
}

impl ClockPolicy {
    /// Runs whenever the wall clock matches.
    pub(crate) const FOLLOW_CLOCK: Self = Self { gap: GapPolicy::Skip, fold: FoldPolicy::Both };
    /// What the Vixie daemons do for a job at fixed times.
    pub(crate) const COMPENSATE: Self =
        Self { gap: GapPolicy::RunEachAfter, fold: FoldPolicy::First };

    /// The policy in force for a change of `shift` seconds.
    pub(crate) fn for_shift(self, shift: i64) -> Self {
        // The daemons take a larger jump for someone setting the clock, and start afresh.
        let starts_afresh = self == Self::COMPENSATE && shift.abs() > 3 * HOUR;
        if starts_afresh { Self::FOLLOW_CLOCK } else { self }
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

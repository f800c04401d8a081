//! Stretches of time between two instants.

use super::moment::Moment;

/// The time after `from`, up to and including `to`. Runs are counted this way everywhere, so that
/// "the next run" is never the present one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Period {
    pub from: Moment,
    pub to: Moment,
}

impl Period {
    pub(crate) const ALWAYS: Self = Self::new(Moment(i64::MIN / 2), Moment(i64::MAX / 2));

    pub(crate) const fn new(from: Moment, to: Moment) -> Self {
        Self { from, to }
    }

    /// The twelve months after `now`.
    pub(crate) fn year_after(now: Moment) -> Self {
        Self::new(now, now.a_year_later())
    }

    /// From `first` up to but not including `end`.
    pub(crate) fn starting(first: Moment, end: Moment) -> Self {
        Self::new(first.just_before(), end.just_before())
    }

    pub(crate) fn instant(moment: Moment) -> Self {
        Self::new(moment.just_before(), moment)
    }

    pub(crate) fn contains(self, moment: Moment) -> bool {
        self.from < moment && moment <= self.to
    }

    /// The part that also lies in `other`.
    pub(crate) fn clipped_to(self, other: Self) -> Self {
        Self::new(self.from.max(other.from), self.to.min(other.to))
    }
}

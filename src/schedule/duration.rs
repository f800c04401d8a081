//! Lengths of elapsed time.

use std::ops::{Add, Mul, Neg, Sub};

/// A length of elapsed time, to the millisecond. Arithmetic on it saturates.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Duration {
    millis: i64,
}

impl Duration {
    pub(crate) const ZERO: Self = Self::from_millis(0);
    pub(crate) const MILLISECOND: Self = Self::from_millis(1);
    pub(crate) const SECOND: Self = Self::from_seconds(1);
    pub(crate) const MINUTE: Self = Self::from_seconds(60);
    pub(crate) const HOUR: Self = Self::from_seconds(3_600);
    pub(crate) const DAY: Self = Self::from_seconds(86_400);

    pub(crate) const fn from_millis(millis: i64) -> Self {
        Self { millis }
    }

    pub(crate) const fn from_seconds(seconds: i64) -> Self {
        Self::from_millis(seconds.saturating_mul(1_000))
    }

    pub(crate) const fn millis(self) -> i64 {
        self.millis
    }

    /// How many whole `unit`s it holds.
    pub(crate) const fn whole(self, unit: Self) -> i64 {
        self.millis / unit.millis
    }

    pub(crate) const fn is_multiple_of(self, unit: Self) -> bool {
        self.millis % unit.millis == 0
    }

    pub(crate) const fn abs(self) -> Self {
        Self::from_millis(self.millis.saturating_abs())
    }
}

impl Add for Duration {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self::from_millis(self.millis.saturating_add(other.millis))
    }
}

impl Sub for Duration {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self::from_millis(self.millis.saturating_sub(other.millis))
    }
}

impl Mul<i64> for Duration {
    type Output = Self;
    fn mul(self, times: i64) -> Self {
        Self::from_millis(self.millis.saturating_mul(times))
    }
}

impl Neg for Duration {
    type Output = Self;
    fn neg(self) -> Self {
        Self::from_millis(self.millis.saturating_neg())
    }
}

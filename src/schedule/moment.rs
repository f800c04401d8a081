//! Instants, and readings of a wall clock.

use std::ops::{Add, Sub};

use chrono::{DateTime, Datelike, Months, NaiveDateTime, Utc};

use super::duration::Duration;

// Seconds, for arithmetic on wall clocks and offsets.
const MINUTE: i64 = 60;
pub(crate) const HOUR: i64 = 60 * MINUTE;
pub(crate) const DAY: i64 = 24 * HOUR;

/// An instant, in milliseconds since 1970 began in UTC.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Moment(pub(crate) i64);

impl Moment {
    /// The start of year 1.
    pub(crate) const FIRST: Self = Self::from_seconds(-62_135_596_800);
    /// The end of year 9999.
    pub(crate) const LAST: Self = Self(253_402_300_799_999);

    /// The instant this many seconds after 1970 began in UTC.
    pub const fn from_seconds(seconds: i64) -> Self {
        Self(seconds * 1_000)
    }

    /// Whole seconds, rounded towards the past.
    pub const fn seconds(self) -> i64 {
        self.0.div_euclid(1_000)
    }

    pub(crate) fn just_before(self) -> Self {
        self - Duration::MILLISECOND
    }

    pub(crate) fn just_after(self) -> Self {
        self + Duration::MILLISECOND
    }

    /// The start of the UTC minute, hour or day that holds it.
    pub(crate) fn rounded_down(self, unit: Duration) -> Self {
        Self(self.0 - self.0.rem_euclid(unit.millis()))
    }

    pub(crate) fn year(self) -> i32 {
        Wall(self.seconds()).civil().year()
    }

    /// The same date and time twelve months on, in UTC.
    pub(crate) fn a_year_later(self) -> Self {
        DateTime::from_timestamp_millis(self.0)
            .and_then(|time| time.checked_add_months(Months::new(12)))
            .map_or(Self::LAST, Self::from)
    }
}

impl Add<Duration> for Moment {
    type Output = Self;
    fn add(self, length: Duration) -> Self {
        Self(self.0.saturating_add(length.millis()))
    }
}

impl Sub<Duration> for Moment {
    type Output = Self;
    fn sub(self, length: Duration) -> Self {
        self + -length
    }
}

impl Sub for Moment {
    type Output = Duration;
    fn sub(self, earlier: Self) -> Duration {
        Duration::from_millis(self.0.saturating_sub(earlier.0))
    }
}

impl From<DateTime<Utc>> for Moment {
    fn from(time: DateTime<Utc>) -> Self {
        Self(time.timestamp_millis())
    }
}

/// What a wall clock reads, in seconds since it read 1970-01-01 00:00.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Wall(pub i64);

impl Wall {
    /// Days since 1970-01-01.
    pub(crate) const fn day(self) -> i64 {
        self.0.div_euclid(DAY)
    }

    pub(crate) const fn second_of_day(self) -> u32 {
        self.0.rem_euclid(DAY) as u32
    }

    pub(crate) fn civil(self) -> NaiveDateTime {
        DateTime::from_timestamp(self.0, 0).map_or(NaiveDateTime::MAX, |time| time.naive_utc())
    }
}

impl From<NaiveDateTime> for Wall {
    fn from(time: NaiveDateTime) -> Self {
        Self(time.and_utc().timestamp())
    }
}

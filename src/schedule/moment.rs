//! Instants, and readings of a wall clock.

use chrono::{DateTime, Datelike, Months, NaiveDateTime, Utc};

pub const MINUTE: i64 = 60;
pub const HOUR: i64 = 60 * MINUTE;
pub const DAY: i64 = 24 * HOUR;

/// An instant, in milliseconds since 1970 began in UTC.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Moment(pub i64);

impl Moment {
    /// The start of year 1.
    pub const FIRST: Self = Self::from_seconds(-62_135_596_800);
    /// The end of year 9999.
    pub const LAST: Self = Self(253_402_300_799_999);

    pub const fn from_seconds(seconds: i64) -> Self {
        Self(seconds * 1_000)
    }

    /// Whole seconds, rounded towards the past.
    pub const fn seconds(self) -> i64 {
        self.0.div_euclid(1_000)
    }

    pub const fn plus_millis(self, millis: i64) -> Self {
        Self(self.0.saturating_add(millis))
    }

    pub fn year(self) -> i32 {
        Wall(self.seconds()).civil().year()
    }

    /// The same date and time twelve months on, in UTC.
    pub fn a_year_later(self) -> Self {
        DateTime::from_timestamp_millis(self.0)
            .and_then(|time| time.checked_add_months(Months::new(12)))
            .map_or(Self::LAST, Self::from)
    }
}

impl From<DateTime<Utc>> for Moment {
    fn from(time: DateTime<Utc>) -> Self {
        Self(time.timestamp_millis())
    }
}

/// What a wall clock reads, in seconds since it read 1970-01-01 00:00.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Wall(pub i64);

impl Wall {
    /// Days since 1970-01-01.
    pub const fn day(self) -> i64 {
        self.0.div_euclid(DAY)
    }

    pub const fn second_of_day(self) -> u32 {
        self.0.rem_euclid(DAY) as u32
    }

    pub fn civil(self) -> NaiveDateTime {
        DateTime::from_timestamp(self.0, 0).map_or(NaiveDateTime::MAX, |time| time.naive_utc())
    }
}

impl From<NaiveDateTime> for Wall {
    fn from(time: NaiveDateTime) -> Self {
        Self(time.and_utc().timestamp())
    }
}

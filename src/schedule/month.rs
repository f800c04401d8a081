//! One month of one year, placed among the days since 1970.

use chrono::{Datelike, NaiveDate};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Month {
    pub year: i32,
    /// From 1.
    pub number: u32,
    /// The day of the 1st, counted from 1970-01-01.
    pub first_day: i64,
    pub length: u32,
}

impl Month {
    pub(crate) fn new(year: i32, number: u32) -> Self {
        let first = NaiveDate::from_ymd_opt(year, number, 1).unwrap_or(NaiveDate::MAX);
        let length = Self::length_of(number, first.leap_year());
        Self { year, number, first_day: first.to_epoch_days().into(), length }
    }

    /// The month that holds `day`, counted from 1970-01-01.
    pub(crate) fn containing(day: i64) -> Self {
        let date = i32::try_from(day).ok().and_then(NaiveDate::from_epoch_days);
        let date = date.unwrap_or(NaiveDate::MAX);
        let number = date.month();
        let length = Self::length_of(number, date.leap_year());
        Self { year: date.year(), number, first_day: day - i64::from(date.day0()), length }
    }

    pub(crate) fn length_of(number: u32, is_leap_year: bool) -> u32 {
        const LENGTHS: [u32; 12] = [31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31];
        LENGTHS[number as usize - 1] + u32::from(number == 2 && is_leap_year)
    }

    /// The lengths that a month can have.
    pub(crate) fn lengths_of(number: u32) -> std::ops::RangeInclusive<u32> {
        Self::length_of(number, false)..=Self::length_of(number, true)
    }

    /// The weekday of `day`, with Sunday as 0.
    pub(crate) fn weekday_of(day: i64) -> u32 {
        const THURSDAY: i64 = 4;
        (day + THURSDAY).rem_euclid(7) as u32
    }

    pub(crate) fn first_weekday(self) -> u32 {
        Self::weekday_of(self.first_day)
    }

    /// The date of `day`, if it lies in this month.
    pub(crate) fn date_of(self, day: i64) -> Option<u32> {
        let past = day - self.first_day;
        (0..i64::from(self.length)).contains(&past).then(|| past as u32 + 1)
    }

    pub(crate) fn day_of(self, date: u32) -> i64 {
        self.first_day + i64::from(date) - 1
    }

    pub(crate) fn next(self) -> Self {
        Self::containing(self.day_of(self.length + 1))
    }
}

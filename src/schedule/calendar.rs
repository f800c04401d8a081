//! A pattern over the wall clock.

use chrono::{Datelike, NaiveDateTime, Timelike};

use super::{Bits, ClockPolicy, Dates, Days, Field, Month, Times, Wall, Weekdays, Years};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Calendar {
    pub times: Times,
    pub days: Days,
    pub months: Bits,
    pub years: Years,
    pub clock: ClockPolicy,
}

impl Calendar {
    pub(crate) const fn daily(times: Times) -> Self {
        let clock = ClockPolicy::FOLLOW_CLOCK;
        Self { times, days: Days::ALL, months: Field::Month.all(), years: Years::All, clock }
    }

    /// The calendar that matches `time` and nothing else.
    pub(crate) fn only_at(time: NaiveDateTime, clock: ClockPolicy) -> Self {
        Self {
            times: Times::at(time.hour(), time.minute(), time.second()),
            days: Days::both(Dates::fixed(Bits::one(time.day())), Weekdays::ALL),
            months: Bits::one(time.month()),
            years: Years::listed([time.year()].into_iter()),
            clock,
        }
    }

    /// The plain values of a field: no `L`, `W` or `#` items, and no years.
    pub(crate) fn values(&self, field: Field) -> Bits {
        match field {
            Field::Second => self.times.seconds,
            Field::Minute => self.times.minutes,
            Field::Hour => self.times.hours,
            Field::Date => self.days.dates.fixed,
            Field::Month => self.months,
            Field::Weekday => self.days.weekdays.every,
            Field::Year => Bits::EMPTY,
        }
    }

    /// Replaces what `values` returns.
    pub(crate) fn set(&mut self, field: Field, values: Bits) {
        match field {
            Field::Second => self.times.seconds = values,
            Field::Minute => self.times.minutes = values,
            Field::Hour => self.times.hours = values,
            Field::Date => self.days.dates.fixed = values,
            Field::Month => self.months = values,
            Field::Weekday => self.days.weekdays.every = values,
            Field::Year => {}
        }
    }

    /// Whether a field allows every value.
    pub(crate) fn is_open(&self, field: Field) -> bool {
        match field {
            Field::Year => self.years == Years::All,
            _ => self.values(field) == field.all(),
        }
    }

    pub(crate) fn dates_in(&self, month: Month) -> Bits {
        if self.months.contains(month.number) && self.years.contains(month.year) {
            self.days.in_month(month.length, month.first_weekday())
        } else {
            Bits::EMPTY
        }
    }

    /// Whether `day`, counted from 1970-01-01, is chosen.
    pub(crate) fn matches_day(&self, day: i64) -> bool {
        let month = Month::containing(day);
        month.date_of(day).is_some_and(|date| self.dates_in(month).contains(date))
    }

    pub(crate) fn matches(&self, wall: Wall) -> bool {
        self.times.contains(wall.second_of_day()) && self.matches_day(wall.day())
    }

    /// Whether one field, taken alone, allows `wall`.
    pub(crate) fn field_matches(&self, field: Field, wall: Wall) -> bool {
        let (time, month) = (wall.civil(), Month::containing(wall.day()));
        let (length, first_weekday) = (month.length, month.first_weekday());
        match field {
            Field::Second => self.times.seconds.contains(time.second()),
            Field::Minute => self.times.minutes.contains(time.minute()),
            Field::Hour => self.times.hours.contains(time.hour()),
            Field::Date => self.days.dates.in_month(length, first_weekday).contains(time.day()),
            Field::Month => self.months.contains(month.number),
            Field::Weekday => {
                self.days.weekdays.in_month(length, first_weekday).contains(time.day())
            }
            Field::Year => self.years.contains(month.year),
        }
    }

    /// How many readings match from `start` up to but not including `end`.
    pub(crate) fn count_between(&self, start: Wall, end: Wall) -> u32 {
        let on_day = |day| {
            let first = if day == start.day() { start.second_of_day() } else { 0 };
            let last = if day == end.day() { end.second_of_day() } else { super::DAY as u32 };
            let count = self.times.count_before(last) - self.times.count_before(first);
            if count > 0 && self.matches_day(day) { count } else { 0 }
        };
        (start.day()..=end.day()).map(on_day).sum()
    }

    /// Whether a month of `length` days can hold a chosen day.
    pub(crate) fn fits_length(&self, length: u32) -> bool {
        (0..7).any(|first_weekday| !self.days.in_month(length, first_weekday).is_empty())
    }

    /// Whether no reading ever matches. Exact: every month starts on every weekday in some year.
    pub(crate) fn is_empty(&self) -> bool {
        let has_day_in = |year| {
            self.months.iter().any(|number| !self.dates_in(Month::new(year, number)).is_empty())
        };
        self.times.is_empty()
            || !match self.years {
                Years::All => {
                    self.months.iter().flat_map(Month::lengths_of).any(|n| self.fits_length(n))
                }
                Years::Listed { .. } => self.years.iter().any(has_day_in),
            }
    }

    /// The same calendar with its days in their plainest form, and without listed months that are
    /// too short to hold any of them.
    pub(crate) fn simplified(&self) -> Self {
        let fits = |month: &u32| Month::lengths_of(*month).any(|length| self.fits_length(length));
        let is_kept = self.is_open(Field::Month) || self.months.len() == 1 || self.fits_length(28);
        let months = if is_kept { self.months } else { self.months.iter().filter(fits).collect() };
        Self { days: self.days.simplified(months), months, ..*self }
    }
}

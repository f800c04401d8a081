//! Finds the wall-clock readings that a calendar matches. Zones play no part here.

use crate::schedule::{Bits, Calendar, DAY, Direction, Moment, Month, Wall};

/// Eight years can pass between leap days, so a longer wait is worth a proof that it will end.
const BARREN_MONTHS_BEFORE_PROOF: u32 = 9;

/// A search in one direction that remembers the month it is in.
pub(crate) struct WallSearch<'a> {
    pub calendar: &'a Calendar,
    pub direction: Direction,
    month: Month,
    dates: Bits,
}

impl<'a> WallSearch<'a> {
    pub(crate) fn new(calendar: &'a Calendar, direction: Direction) -> Self {
        Self { calendar, direction, month: Month::default(), dates: Bits::EMPTY }
    }

    /// The nearest match, `from` included.
    pub(crate) fn seek(&mut self, from: Wall) -> Option<Wall> {
        let (times, direction) = (&self.calendar.times, self.direction);
        if times.is_empty() {
            return None;
        }
        let date = self.enter(from.day());
        let later_today = if self.dates.contains(date) {
            times.seek(from.second_of_day(), direction)
        } else {
            None
        };
        let (day, time) = match later_today {
            Some(time) => (from.day(), time),
            None => (self.day_beyond(date)?, times.edge(direction)),
        };
        Some(Wall(day * DAY + i64::from(time)))
    }

    /// The nearest chosen day beyond a date of the current month.
    fn day_beyond(&mut self, date: u32) -> Option<i64> {
        let date = match self.dates.beyond(date, self.direction) {
            Some(date) => date,
            None => {
                (self.month, self.dates) =
                    next_month_with_dates(self.calendar, self.month, self.direction)?;
                self.dates.edge(self.direction)
            }
        };
        Some(self.month.day_of(date))
    }

    pub(crate) fn matches_day(&mut self, day: i64) -> bool {
        let date = self.enter(day);
        self.dates.contains(date)
    }

    /// Makes the month of `day` current, and returns the date.
    fn enter(&mut self, day: i64) -> u32 {
        self.month.date_of(day).unwrap_or_else(|| {
            self.month = Month::containing(day);
            self.dates = self.calendar.dates_in(self.month);
            (day - self.month.first_day) as u32 + 1
        })
    }
}

/// The earliest reading that a calendar matches, which for a one-off is its only one.
pub(crate) fn first_reading(calendar: &Calendar) -> Option<Wall> {
    WallSearch::new(calendar, Direction::Forward).seek(Wall(Moment::FIRST.seconds()))
}

/// The nearest month beyond `from` that has chosen dates, and those dates.
fn next_month_with_dates(
    calendar: &Calendar,
    from: Month,
    direction: Direction,
) -> Option<(Month, Bits)> {
    let Calendar { days, months, years, .. } = calendar;
    let (mut year, mut number) = (from.year, from.number);
    for barren in 0.. {
        if months.is_empty() || barren == BARREN_MONTHS_BEFORE_PROOF && calendar.is_empty() {
            break;
        }
        (year, number) = match months.beyond(number, direction) {
            Some(number) if years.contains(year) => (year, number),
            _ => (years.beyond(year, direction)?, months.edge(direction)),
        };
        let month = Month::new(year, number);
        let dates = days.in_month(month.length, month.first_weekday());
        if !dates.is_empty() {
            return Some((month, dates));
        }
    }
    None
}

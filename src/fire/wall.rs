//! Finds the wall-clock readings that a calendar matches. Zones play no part here.

use crate::schedule::{Bits, Calendar, DAY, Direction, Month, Wall};

/// Eight years can pass between leap days, so a longer wait is worth a proof that it will end.
const BARREN_MONTHS_BEFORE_PROOF: u32 = 9;

/// A search in one direction that remembers the month it is in.
pub struct WallSearch<'a> {
    pub calendar: &'a Calendar,
    pub direction: Direction,
    month: Month,
    dates: Bits,
}

impl<'a> WallSearch<'a> {
    #[inline]
    pub fn new(calendar: &'a Calendar, direction: Direction) -> Self {
        Self { calendar, direction, month: Month::default(), dates: Bits::EMPTY }
    }

    /// The nearest match, `from` included.
    #[inline]
    pub fn seek(&mut self, from: Wall) -> Option<Wall> {
        let (times, direction) = (&self.calendar.times, self.direction);
        if times.is_empty() {
            return None;
        }
        let today = from.day();
        let date = self.enter(today);
        if self.dates.contains(date)
            && let Some(time) = times.seek((from.0 - today * DAY) as u32, direction)
        {
            return Some(Wall(today * DAY + i64::from(time)));
        }
        let date = match self.dates.beyond(date, direction) {
            Some(date) => date,
            None => self.enter_next_month_with_dates()?,
        };
        Some(Wall(self.month.day_of(date) * DAY + i64::from(times.edge(direction))))
    }

    pub fn matches_day(&mut self, day: i64) -> bool {
        let date = self.enter(day);
        self.dates.contains(date)
    }

    /// Makes the month of `day` current, and returns the date.
    #[inline]
    fn enter(&mut self, day: i64) -> u32 {
        self.month.date_of(day).unwrap_or_else(|| {
            self.month = Month::containing(day);
            self.dates = self.calendar.dates_in(self.month);
            (day - self.month.first_day) as u32 + 1
        })
    }

    /// Returns the date met first there.
    fn enter_next_month_with_dates(&mut self) -> Option<u32> {
        let (calendar, direction) = (self.calendar, self.direction);
        if calendar.months.is_empty() {
            return None;
        }
        let (mut year, mut number) = (self.month.year, self.month.number);
        for barren in 0.. {
            (year, number) = match calendar.months.beyond(number, direction) {
                Some(number) if calendar.years.contains(year) => (year, number),
                _ => (calendar.years.beyond(year, direction)?, calendar.months.edge(direction)),
            };
            let month = Month::new(year, number);
            let dates = calendar.days.in_month(month.length, month.first_weekday());
            if !dates.is_empty() {
                (self.month, self.dates) = (month, dates);
                return Some(dates.edge(direction));
            }
            if barren == BARREN_MONTHS_BEFORE_PROOF && calendar.is_empty() {
                break;
            }
        }
        None
    }
}

//! Finds the wall-clock readings that a calendar matches. Zones play no part here.

use crate::schedule::{Bits, Calendar, DAY, Direction, Moment, Month, Wall};

/// Eight years can pass between leap days, so a longer wait is worth a proof that it will end.
const BARREN_MONTHS_BEFORE_PROOF: u32 = 9;

const FIRST_DAY: i64 = Wall(Moment::FIRST.seconds()).day();
const LAST_DAY: i64 = Wall(Moment::LAST.seconds()).day();

/// A search in one direction that remembers the month it is in.
pub struct WallSearch<'a> {
    pub calendar: &'a Calendar,
    pub direction: Direction,
    /// Taken by the first search; after that it pays to know the month.
    weekly: Option<Bits>,
    /// The day of the last match, where the next search usually begins.
    day: i64,
    month: Month,
    dates: Bits,
}

impl<'a> WallSearch<'a> {
    #[inline]
    pub fn new(calendar: &'a Calendar, direction: Direction) -> Self {
        Self {
            calendar,
            direction,
            weekly: calendar.weekly(),
            day: 0,
            month: Month::default(),
            dates: Bits::EMPTY,
        }
    }

    /// The nearest match, `from` included.
    #[inline(always)]
    pub fn seek(&mut self, from: Wall) -> Option<Wall> {
        let (times, direction) = (&self.calendar.times, self.direction);
        if times.is_empty() {
            return None;
        }
        let today =
            if (0..DAY).contains(&(from.0 - self.day * DAY)) { self.day } else { from.day() };
        let later_today = || times.seek((from.0 - today * DAY) as u32, direction);
        let (day, time) = match self.weekly.take() {
            // Most schedules repeat weekly, so a first search need not work out the date.
            Some(weekdays) if (FIRST_DAY + 7..LAST_DAY - 7).contains(&today) => {
                let weekday = Month::weekday_of(today);
                match weekdays.contains(weekday).then(later_today).flatten() {
                    Some(time) => (today, time),
                    None => {
                        let three_weeks = Bits(weekdays.0 * (1 | 1 << 7 | 1 << 14));
                        let found = three_weeks.beyond(weekday + 7, direction)?;
                        (today + i64::from(found) - i64::from(weekday + 7), times.edge(direction))
                    }
                }
            }
            _ => {
                let date = self.enter(today);
                match self.dates.contains(date).then(later_today).flatten() {
                    Some(time) => (today, time),
                    None => (self.day_beyond(date)?, times.edge(direction)),
                }
            }
        };
        self.day = day;
        Some(Wall(day * DAY + i64::from(time)))
    }

    /// The nearest chosen day beyond a date of the current month.
    #[inline(always)]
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

    pub fn matches_day(&mut self, day: i64) -> bool {
        let date = self.enter(day);
        self.dates.contains(date)
    }

    /// Makes the month of `day` current, and returns the date.
    #[inline(always)]
    fn enter(&mut self, day: i64) -> u32 {
        self.month.date_of(day).unwrap_or_else(|| {
            self.month = Month::containing(day);
            self.dates = self.calendar.dates_in(self.month);
            (day - self.month.first_day) as u32 + 1
        })
    }
}

/// The earliest reading that a calendar matches, which for a one-off is its only one.
pub fn first_reading(calendar: &Calendar) -> Option<Wall> {
    WallSearch::new(calendar, Direction::Forward).seek(Wall(FIRST_DAY * DAY))
}

/// The nearest month beyond `from` that has chosen dates, and those dates.
#[inline(always)]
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
        // A month that is too short can be passed over without placing it in the week.
        if days.may_fit(Month::length_in(year, number)) {
            let month = Month::new(year, number);
            let dates = days.in_month(month.length, month.first_weekday());
            if !dates.is_empty() {
                return Some((month, dates));
            }
        }
    }
    None
}

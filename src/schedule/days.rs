//! The days of a month that the two day fields choose.

use super::{Bits, Field};

/// How the two day fields combine.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum DayRule {
    Both,
    Either,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Days {
    pub dates: Dates,
    pub weekdays: Weekdays,
    pub rule: DayRule,
}

impl Days {
    pub(crate) const ALL: Self = Self::both(Dates::ALL, Weekdays::ALL);

    pub(crate) const fn both(dates: Dates, weekdays: Weekdays) -> Self {
        Self { dates, weekdays, rule: DayRule::Both }
    }

    /// The chosen dates of a month. Its length and first weekday are all that they depend on.
    pub(crate) fn in_month(&self, length: u32, first_weekday: u32) -> Bits {
        let dates = self.dates.in_month(length, first_weekday);
        if self.weekdays.is_all() && self.rule == DayRule::Both {
            return dates;
        }
        let weekdays = self.weekdays.in_month(length, first_weekday);
        match self.rule {
            DayRule::Both => dates & weekdays,
            DayRule::Either => dates | weekdays,
        }
    }
}

/// The day-of-month field: the union of four kinds of item.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Dates {
    pub fixed: Bits,
    /// Days before the last of the month: `L` is 0 and `L-2` is 2.
    pub from_end: Bits,
    /// `15W`: the Monday-to-Friday day nearest each of these dates.
    pub nearest: Bits,
    /// `LW` and `L-2W`, counted like `from_end`.
    pub nearest_from_end: Bits,
}

impl Dates {
    pub(crate) const ALL: Self = Self::fixed(Field::Date.all());

    pub(crate) const fn fixed(fixed: Bits) -> Self {
        Self { fixed, from_end: Bits::EMPTY, nearest: Bits::EMPTY, nearest_from_end: Bits::EMPTY }
    }

    pub(crate) fn is_all(&self) -> bool {
        self.fixed == Field::Date.all()
    }

    pub(crate) fn or(self, other: Self) -> Self {
        Self {
            fixed: self.fixed | other.fixed,
            from_end: self.from_end | other.from_end,
            nearest: self.nearest | other.nearest,
            nearest_from_end: self.nearest_from_end | other.nearest_from_end,
        }
    }

    /// Whether there are only fixed dates.
    pub(crate) fn is_plain(&self) -> bool {
        (self.from_end | self.nearest | self.nearest_from_end).is_empty()
    }

    pub(crate) fn len(&self) -> u32 {
        self.fixed.len() + self.from_end.len() + self.nearest.len() + self.nearest_from_end.len()
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.fixed.is_empty() && self.is_plain()
    }

    pub(crate) fn in_month(&self, length: u32, first_weekday: u32) -> Bits {
        let fixed = self.fixed & Bits::range(1, length);
        if self.is_plain() { fixed } else { fixed | self.movable_in_month(length, first_weekday) }
    }

    fn movable_in_month(&self, length: u32, first_weekday: u32) -> Bits {
        let month = Bits::range(1, length);
        let counted_back = |offsets: Bits| Bits(offsets.0.reverse_bits() >> (63 - length));
        let targets = (self.nearest | counted_back(self.nearest_from_end)) & month;
        let nearest = targets.iter().map(|date| nearest_weekday(date, length, first_weekday));
        (counted_back(self.from_end) | nearest.collect()) & month
    }
}

/// A weekend date moves to the closer weekday, but never out of its month.
fn nearest_weekday(date: u32, length: u32, first_weekday: u32) -> u32 {
    match (first_weekday + date - 1) % 7 {
        6 if date == 1 => 3,
        6 => date - 1,
        0 if date == length => date - 2,
        0 => date + 1,
        _ => date,
    }
}

/// The day-of-week field, with Sunday as 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Weekdays {
    pub every: Bits,
    /// One byte of weekdays for each week of the month.
    by_week: u64,
}

impl Weekdays {
    pub(crate) const ALL: Self = Self::every(Field::Weekday.all());
    /// Stands for the last seven days of a month, after weeks 1 to 5.
    pub(crate) const LAST_WEEK: u32 = 6;

    pub(crate) const fn every(every: Bits) -> Self {
        Self { every, by_week: 0 }
    }

    pub(crate) fn is_all(&self) -> bool {
        self.every == Field::Weekday.all()
    }

    pub(crate) fn or(self, other: Self) -> Self {
        Self { every: self.every | other.every, by_week: self.by_week | other.by_week }
    }

    /// Whether there is no `#` or `L` item.
    pub(crate) fn is_plain(&self) -> bool {
        self.by_week == 0
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.every.is_empty() && self.is_plain()
    }

    pub(crate) fn with_week(self, week: u32, weekdays: Bits) -> Self {
        Self { by_week: self.by_week | weekdays.0 << (8 * week), ..self }
    }

    pub(crate) fn in_week(&self, week: u32) -> Bits {
        Bits(self.by_week >> (8 * week)) & Field::Weekday.all()
    }

    /// The week and weekday of each `#` and `L` item.
    pub(crate) fn placed(&self) -> impl Iterator<Item = (u32, u32)> + use<> {
        Bits(self.by_week).iter().map(|bit| (bit / 8, bit % 8))
    }

    /// The dates that make up `week` in a month of `length` days.
    pub(crate) fn dates_of_week(week: u32, length: u32) -> Bits {
        let last = if week == Self::LAST_WEEK { length } else { 7 * week };
        Bits::range(last - 6, last.min(length))
    }

    pub(crate) fn in_month(&self, length: u32, first_weekday: u32) -> Bits {
        const FIVE_WEEKS: u64 = 1 << 1 | 1 << 8 | 1 << 15 | 1 << 22 | 1 << 29;
        let dates = |weekdays: Bits| {
            let first_week = (weekdays.0 << 7 | weekdays.0) >> first_weekday & 0x7f;
            Bits(first_week * FIVE_WEEKS)
        };
        let mut chosen = dates(self.every) & Bits::range(1, length);
        for (week, weekday) in self.placed() {
            chosen |= dates(Bits::one(weekday)) & Self::dates_of_week(week, length);
        }
        chosen
    }
}

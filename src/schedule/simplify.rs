//! Rewrites a choice of days in its plainest form, which is the one to say and to convert.

use super::{Bits, Dates, DayRule, Days, Field, Month, Weekdays};

impl Days {
    /// The same days in `months`, without whatever has no effect there.
    ///
    /// The result is `Either` only if both fields add something, and has week numbers in place of
    /// a whole week of dates.
    pub(crate) fn simplified(&self, months: Bits) -> Self {
        if *self == Self::ALL {
            return *self;
        }
        let longest = longest_month(months);
        let (dates, weekdays) = (self.dates.pruned(longest), self.weekdays.pruned());
        match self.rule {
            DayRule::Either if dates.is_all() || weekdays.is_all() => Self::ALL,
            DayRule::Either if dates.is_empty() => Self::both(Dates::ALL, weekdays),
            DayRule::Either if weekdays.is_empty() => Self::both(dates, Weekdays::ALL),
            DayRule::Either => Self { dates, weekdays, rule: DayRule::Either },
            DayRule::Both => match as_weeks(&dates, &weekdays, months) {
                Some(weekdays) => Self::both(Dates::ALL, weekdays),
                None => Self::both(dates, weekdays),
            },
        }
    }
}

fn longest_month(months: Bits) -> u32 {
    const LONG: Bits = Bits(1 << 1 | 1 << 3 | 1 << 5 | 1 << 7 | 1 << 8 | 1 << 10 | 1 << 12);
    match months.only() {
        _ if months.meets(LONG) => 31,
        Some(2) => 29,
        _ => 30,
    }
}

impl Dates {
    fn pruned(&self, longest: u32) -> Self {
        let (dates, offsets) = (Bits::range(1, longest), Bits::range(0, longest - 1));
        if self.fixed.covers(dates) || self.from_end.covers(offsets) {
            return Self::ALL;
        }
        Self {
            fixed: self.fixed & dates,
            from_end: self.from_end & offsets,
            nearest: self.nearest & dates,
            nearest_from_end: self.nearest_from_end & offsets,
        }
    }
}

impl Weekdays {
    fn pruned(&self) -> Self {
        if self.is_plain() {
            return *self;
        }
        let first_four = (1..=4).fold(Field::Weekday.all(), |days, week| days & self.in_week(week));
        let every = self.every | first_four & (self.in_week(5) | self.in_week(Self::LAST_WEEK));
        (1..=Self::LAST_WEEK)
            .fold(Self::every(every), |kept, week| kept.with_week(week, self.in_week(week) - every))
    }
}

/// `1-7` with Sunday is the first Sunday, and the last seven days with Friday the last Friday.
fn as_weeks(dates: &Dates, weekdays: &Weekdays, months: Bits) -> Option<Weekdays> {
    let has_nearest = !(dates.nearest | dates.nearest_from_end).is_empty();
    if months.is_empty()
        || dates.is_all()
        || has_nearest
        || weekdays.is_all()
        || !weekdays.is_plain()
    {
        return None;
    }
    let lengths: Bits = months.iter().flat_map(Month::lengths_of).collect();
    let chosen = |length| dates.in_month(length, 0);
    let weeks: Bits = (1..=Weekdays::LAST_WEEK)
        .filter(|&week| lengths.iter().all(|n| chosen(n).covers(Weekdays::dates_of_week(week, n))))
        .filter(|&week| week != 5 || lengths.last() > 28)
        .collect();
    let covered = |weeks: Bits, length| {
        weeks.iter().fold(Bits::EMPTY, |all, week| all | Weekdays::dates_of_week(week, length))
    };
    let is_exact =
        |weeks: &Bits| !weeks.is_empty() && lengths.iter().all(|n| covered(*weeks, n) == chosen(n));
    // The last week overlaps the fourth and holds the fifth, so it is used only if it must be.
    let weeks = [weeks - Bits::one(Weekdays::LAST_WEEK), weeks - Bits::one(5)]
        .into_iter()
        .find(is_exact)?;
    Some(
        weeks
            .iter()
            .fold(Weekdays::default(), |placed, week| placed.with_week(week, weekdays.every)),
    )
}

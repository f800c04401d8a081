//! The days that a test of the date lets through, and what that leaves of a calendar.

use crate::schedule::{Bits, Calendar, Dates, DayRule, Days, Weekdays};

#[derive(Clone, Copy)]
pub(crate) enum Restriction {
    Weekdays(Bits),
    Dates(Bits),
    /// Days before the last of the month.
    FromEnd(Bits),
    Months(Bits),
}

impl Restriction {
    /// The calendar's runs that pass, if one calendar can hold them.
    pub(crate) fn narrow(self, calendar: &Calendar) -> Option<Calendar> {
        let Days { dates, weekdays, rule } = calendar.simplified().days;
        let (dates, weekdays) = if weekdays.is_plain() {
            (dates, weekdays)
        } else {
            (calendar.days.dates, calendar.days.weekdays)
        };
        let days = match (self, rule) {
            (Self::Months(months), _) => {
                return Some(Calendar { months: calendar.months & months, ..*calendar });
            }
            (Self::Weekdays(days), DayRule::Both) => {
                Days::both(dates, Weekdays::every(weekdays.every & days))
            }
            (Self::Weekdays(days), DayRule::Either) if weekdays.every.covers(days) => {
                Days::both(Dates::ALL, Weekdays::every(days))
            }
            (Self::Dates(passing), DayRule::Both) if dates.is_plain() => {
                Days::both(Dates::fixed(dates.fixed & passing), weekdays)
            }
            (Self::Dates(passing), DayRule::Either) if dates.fixed.covers(passing) => {
                Days::both(Dates::fixed(passing), Weekdays::ALL)
            }
            (Self::FromEnd(offsets), DayRule::Both) if dates.is_plain() => {
                let lengths: Bits =
                    calendar.months.iter().flat_map(crate::schedule::Month::lengths_of).collect();
                let falls_on = |offset: u32| Bits(lengths.0 >> offset);
                let kept: Bits =
                    offsets.iter().filter(|&offset| dates.fixed.meets(falls_on(offset))).collect();
                if !kept.iter().all(|offset| dates.fixed.covers(falls_on(offset))) {
                    return None;
                }
                Days::both(Dates { from_end: kept, ..Dates::default() }, weekdays)
            }
            _ => return None,
        };
        Some(Calendar { days, ..*calendar })
    }
}

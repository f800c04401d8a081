//! A set of days, independent of how it was written, and the ways to cut it into calendars.
//!
//! This is where idioms meet: `SUN#1` and `1-7` with Sunday are the same set.

use std::sync::LazyLock;

use super::grouping::group;
use crate::schedule::{Bits, Calendar, Dates, DayRule, Days, Field, Month, Times, Weekdays, Years};

/// 28 years in a row hold every kind of year, and the last leads round to the first.
static MONTHS: LazyLock<Vec<Month>> = LazyLock::new(|| {
    std::iter::successors(Some(Month::new(2001, 1)), |month| Some(month.next()))
        .take(28 * 12)
        .collect()
});

/// The chosen dates in each of `MONTHS`.
#[derive(Clone, PartialEq, Eq)]
pub(crate) struct DaySet(Vec<Bits>);

/// Slots 1 to 31 are dates, and those from `FROM_END` count back from the last day.
const FROM_END: u32 = 32;

/// For some months: the weekdays on which each slot is chosen, or `None` if they lack that slot.
type Table = [Option<Bits>; 64];

impl DaySet {
    pub(crate) fn of(calendar: &Calendar) -> Self {
        let calendar = Calendar { years: Years::All, ..*calendar };
        Self(MONTHS.iter().map(|&month| calendar.dates_in(month)).collect())
    }

    pub(crate) fn union<'a>(sets: impl Iterator<Item = &'a Self>) -> Self {
        let mut all = vec![Bits::EMPTY; MONTHS.len()];
        sets.for_each(|set| all.iter_mut().zip(&set.0).for_each(|(all, &dates)| *all |= dates));
        Self(all)
    }

    /// Every day moved `days` later, which is at most two either way.
    pub(crate) fn shifted(&self, days: i64) -> Self {
        if days == 0 {
            return self.clone();
        }
        let count = MONTHS.len();
        let mut moved = vec![Bits::EMPTY; count];
        for (index, dates) in self.0.iter().enumerate() {
            let (before, after, length) =
                ((index + count - 1) % count, (index + 1) % count, i64::from(MONTHS[index].length));
            for date in dates.iter().map(|date| i64::from(date) + days) {
                let (index, date) = match date {
                    ..=0 => (before, date + i64::from(MONTHS[before].length)),
                    _ if date > length => (after, date - length),
                    _ => (index, date),
                };
                moved[index] |= Bits::one(date as u32);
            }
        }
        Self(moved)
    }

    /// Splits a set that was moved by `days` into the days that stayed in their year, and the rest.
    pub(crate) fn split_at_new_year(&self, days: i64) -> [Self; 2] {
        let (month, dates) = if days > 0 {
            (1, Bits::range(1, days as u32))
        } else {
            (12, Bits::range((32 + days) as u32, 31))
        };
        let crossed = |(of, &chosen): (&Month, &Bits)| {
            if of.number == month { chosen & dates } else { Bits::EMPTY }
        };
        let crossed: Vec<_> = MONTHS.iter().zip(&self.0).map(crossed).collect();
        [Self(self.0.iter().zip(&crossed).map(|(&all, &gone)| all - gone).collect()), Self(crossed)]
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.0.iter().all(|dates| dates.is_empty())
    }

    /// Lists of calendars that each make up exactly this set, with no day twice. Only their days
    /// and months mean anything.
    pub(crate) fn cuts(&self) -> Vec<Vec<Calendar>> {
        let mut cuts: Vec<Vec<Calendar>> = Vec::new();
        let kinds = self.by_kind_of_month();
        for counted_back in [0, 31, 1, 2, 3, 4, 5, 6, 7] {
            let Some(tables) = tables(&kinds, counted_back) else { continue };
            for method in [by_date, by_weekday, as_either, dates_then_weekdays] {
                let pieces = tables.iter().flat_map(|(table, months)| {
                    method(table).into_iter().map(|days| Calendar {
                        days,
                        months: *months,
                        ..Calendar::daily(Times::ALL)
                    })
                });
                let cut: Vec<_> = pieces.collect();
                if !cuts.contains(&cut) && self.is_cut_into(&cut) {
                    cuts.push(cut);
                }
            }
            // Nothing could be plainer than one calendar of weekdays.
            let is_weekly = |days: Days| days.dates.is_all() && days.weekdays.is_plain();
            if cuts.iter().any(|cut| cut.len() == 1 && is_weekly(cut[0].days)) {
                break;
            }
        }
        cuts
    }

    fn is_cut_into(&self, pieces: &[Calendar]) -> bool {
        MONTHS.iter().zip(&self.0).all(|(&month, &dates)| {
            let join = |seen: Bits, piece: &Calendar| {
                Some(piece.dates_in(month)).filter(|more| !more.meets(seen)).map(|more| more | seen)
            };
            pieces.iter().try_fold(Bits::EMPTY, join) == Some(dates)
        })
    }

    fn by_kind_of_month(&self) -> Vec<MonthKind> {
        let kinds = (1..=12)
            .flat_map(|number| Month::lengths_of(number).map(move |length| (number, length)));
        let summed = |(number, length)| {
            let mut kind = MonthKind { number, length, dates: [[Bits::EMPTY; 7]; 2] };
            let years = MONTHS.iter().zip(&self.0).skip(number as usize - 1).step_by(12);
            for (month, &chosen) in years.filter(|(month, _)| month.length == length) {
                for weekday in 0..7 {
                    let alike = Weekdays::every(Bits::one(weekday as u32))
                        .in_month(length, month.first_weekday());
                    kind.dates[0][weekday] |= alike - chosen;
                    kind.dates[1][weekday] |= alike & chosen;
                }
            }
            kind
        };
        kinds.map(summed).collect()
    }
}

/// One month of the year at one length.
struct MonthKind {
    number: u32,
    length: u32,
    /// By weekday, the dates that are left out in some year, and those that are chosen in some.
    dates: [[Bits; 7]; 2],
}

/// A table for each group of like months, with the last `counted_back` days counted from the end.
/// `None` if a slot and weekday are chosen in one year and not in another.
fn tables(kinds: &[MonthKind], counted_back: u32) -> Option<Vec<(Table, Bits)>> {
    let mut seen = [[[Bits::EMPTY; 7]; 2]; 12];
    for kind in kinds {
        let kept = Bits::range(1, kind.length.saturating_sub(counted_back));
        let slots = seen[kind.number as usize - 1].as_flattened_mut();
        for (slots, &dates) in slots.iter_mut().zip(kind.dates.as_flattened()) {
            let from_end = (dates - kept).0.reverse_bits() >> (63 - kind.length);
            *slots |= (dates & kept) | Bits(from_end << FROM_END);
        }
    }
    let mut groups: Vec<(Table, Bits)> = Vec::new();
    for (number, slots @ [off, on]) in (1..).zip(seen) {
        if off.iter().zip(on).any(|(off, on)| off.meets(on)) {
            return None;
        }
        let all = slots.as_flattened().iter().fold(Bits::EMPTY, |all, &more| all | more);
        let weekdays_of =
            |slot| (0..7).filter(|&weekday| on[weekday as usize].contains(slot)).collect();
        let table: Table =
            std::array::from_fn(|slot| all.contains(slot as u32).then(|| weekdays_of(slot as u32)));
        let agrees = |known: &Table| {
            known
                .iter()
                .zip(table)
                .all(|(known, own)| known.zip(own).is_none_or(|(known, own)| known == own))
        };
        match groups.iter_mut().find(|(known, _)| agrees(known)) {
            Some((known, months)) => {
                known.iter_mut().zip(table).for_each(|(known, own)| *known = known.or(own));
                *months |= Bits::one(number);
            }
            None => groups.push((table, Bits::one(number))),
        }
    }
    Some(groups)
}

fn slots_where(table: &Table, test: impl Fn(Bits) -> bool) -> Bits {
    (0..64).filter(|&slot| table[slot as usize].is_some_and(&test)).collect()
}

fn days(table: &Table, slots: Bits, weekdays: Bits) -> Days {
    let dates = if slots == slots_where(table, |_| true) {
        Dates::ALL
    } else {
        Dates { from_end: Bits(slots.0 >> FROM_END), ..Dates::fixed(slots & Field::Date.all()) }
    };
    Days::both(dates, Weekdays::every(weekdays))
}

fn by_date(table: &Table) -> Vec<Days> {
    let chosen = (0..64).filter_map(|slot| {
        Some((table[slot as usize].filter(|weekdays| !weekdays.is_empty())?, slot))
    });
    group(chosen).into_iter().map(|(weekdays, slots)| days(table, slots, weekdays)).collect()
}

fn by_weekday(table: &Table) -> Vec<Days> {
    by_weekday_without(table, Bits::EMPTY)
}

fn by_weekday_without(table: &Table, taken: Bits) -> Vec<Days> {
    let chosen = (0..7).map(|weekday| {
        (slots_where(table, |weekdays| weekdays.contains(weekday)) - taken, weekday)
    });
    let groups = group(chosen.filter(|(slots, _)| !slots.is_empty()));
    groups.into_iter().map(|(slots, weekdays)| days(table, slots, weekdays)).collect()
}

/// Whole dates first, and then what is left of each weekday.
fn dates_then_weekdays(table: &Table) -> Vec<Days> {
    let whole = slots_where(table, |weekdays| weekdays == Field::Weekday.all());
    let dates = (!whole.is_empty()).then(|| days(table, whole, Field::Weekday.all()));
    dates.into_iter().chain(by_weekday_without(table, whole)).collect()
}

/// Whole dates or whole weekdays, where there are both.
fn as_either(table: &Table) -> Vec<Days> {
    let dates = slots_where(table, |weekdays| weekdays == Field::Weekday.all());
    let weekdays =
        table.iter().flatten().fold(Field::Weekday.all(), |all, &weekdays| all & weekdays);
    if dates.is_empty() || weekdays.is_empty() {
        return by_date(table);
    }
    vec![Days { rule: DayRule::Either, ..days(table, dates, weekdays) }]
}

//! Gathers values, and calendars, that have something in common.

use crate::schedule::{Bits, Calendar, DayRule, Field};

/// The values that share each key, in order of their first value.
pub(crate) fn group<K: PartialEq>(values: impl Iterator<Item = (K, u32)>) -> Vec<(K, Bits)> {
    let mut groups: Vec<(K, Bits)> = Vec::new();
    for (key, value) in values {
        match groups.iter_mut().find(|(known, _)| *known == key) {
            Some((_, members)) => *members |= Bits::one(value),
            None => groups.push((key, Bits::one(value))),
        }
    }
    groups
}

/// Joins calendars that differ in only one field.
pub(crate) fn merged(mut calendars: Vec<Calendar>) -> Vec<Calendar> {
    for field in
        [Field::Second, Field::Minute, Field::Hour, Field::Date, Field::Weekday, Field::Month]
    {
        let mut kept: Vec<Calendar> = Vec::new();
        for calendar in calendars {
            let with_values_of = |other: &Calendar| {
                let mut probe = Calendar { clock: other.clock, ..calendar };
                probe.set(field, other.values(field));
                probe
            };
            let may_join = calendar.days.rule == DayRule::Both || !field.is_day();
            match kept.iter_mut().find(|other| may_join && with_values_of(other) == **other) {
                Some(other) => other.set(field, other.values(field) | calendar.values(field)),
                None => kept.push(calendar),
            }
        }
        calendars = kept;
    }
    calendars
}

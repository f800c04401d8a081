//! What one field means by itself, for the field table.

use super::days::{Months, push_dates, push_weekdays, push_year_values};
use super::sets::{push_every, push_moments, push_pieces};
use super::times::{minute_label, push_second_values};
use crate::schedule::{Calendar, Field};
use crate::text::english::push_two_digits;

pub(crate) fn field(calendar: &Calendar, field: Field) -> String {
    let (values, days) = (calendar.values(field), &calendar.days);
    let mut meaning = String::new();
    let out = &mut meaning;
    match field {
        Field::Date | Field::Weekday if calendar.is_open(field) => out.push_str("any"),
        _ if calendar.is_open(field) => push_every(out, 1, field.unit()),
        Field::Year => push_year_values(out, &calendar.years),
        Field::Date if !days.dates.is_empty() => push_dates(out, &days.dates),
        Field::Weekday if !days.weekdays.is_empty() => push_weekdays(out, &days.weekdays, " and "),
        Field::Date | Field::Weekday => out.push_str("none"),
        _ if values.is_empty() => out.push_str("none"),
        Field::Second => push_second_values(out, values),
        Field::Minute => push_moments(out, values, ("minute", 60), "at ", minute_label),
        Field::Hour => push_pieces(out, values, push_two_digits),
        Field::Month => Months { set: values, is_every_year: false }.push_names(out),
    }
    meaning
}

/// What a field means whose values are drawn from those of `widest`.
pub(crate) fn drawn_field(widest: &Calendar, drawn: Field) -> String {
    let values = widest.values(drawn);
    let mut meaning = String::from("drawn from ");
    match drawn {
        _ if widest.is_open(drawn) => meaning.extend(["every ", drawn.unit()]),
        Field::Minute => push_pieces(&mut meaning, values, minute_label),
        _ => meaning.push_str(&field(widest, drawn)),
    }
    meaning
}

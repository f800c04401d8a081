//! Holds one schedule against a time, field by field.

use chrono::{Datelike, Timelike};

use crate::describe;
use crate::dialect::Dialect;
use crate::schedule::{Calendar, DayRule, Field, Wall};
use crate::text::english;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Fit {
    Matches,
    /// It matches if the right value is drawn.
    MayMatch,
    Differs,
}

pub(crate) struct FieldVerdict {
    pub field: Field,
    /// The time's own value in this field.
    pub value: String,
    pub allowed: String,
    pub fit: Fit,
}

/// `widest` is the same as `calendar`, unless that holds stand-ins.
pub(crate) fn judge(
    field: Field,
    calendar: &Calendar,
    widest: &Calendar,
    wall: Wall,
) -> FieldVerdict {
    let is_drawn = calendar.values(field) != widest.values(field);
    let fit = match (widest.field_matches(field, wall), is_drawn) {
        (false, _) => Fit::Differs,
        (true, true) => Fit::MayMatch,
        (true, false) => Fit::Matches,
    };
    let allowed = if is_drawn {
        describe::drawn_field(widest, field)
    } else {
        describe::field(calendar, field)
    };
    FieldVerdict { field, value: value_of(field, wall), allowed, fit }
}

fn value_of(field: Field, wall: Wall) -> String {
    let time = wall.civil();
    match field {
        Field::Second => format!("{:02}", time.second()),
        Field::Minute => format!(":{:02}", time.minute()),
        Field::Hour => format!("{:02}", time.hour()),
        Field::Date => english::ordinal(time.day()),
        Field::Month => english::month(time.month()).into(),
        Field::Weekday => english::weekday(time.weekday().num_days_from_sunday()).into(),
        Field::Year => time.year().to_string(),
    }
}

pub(crate) fn day_rule(dialect: &Dialect, calendar: &Calendar) -> String {
    match (calendar.days.rule, calendar.is_open(Field::Date), calendar.is_open(Field::Weekday)) {
        (DayRule::Either, ..) => "Either day field is enough, because both are restricted.".into(),
        (_, true, true) => "Neither day field is restricted.".into(),
        (_, true, false) => "Only the day of week is restricted, so it must match.".into(),
        (_, false, true) => "Only the day of month is restricted, so it must match.".into(),
        _ if dialect.grammar.has_star_rule() => {
            "Both day fields must match, because one begins with a star.".into()
        }
        _ => format!("Both day fields must match, as always on {}.", dialect.scheduler),
    }
}

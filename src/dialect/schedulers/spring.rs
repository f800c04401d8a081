//! Spring's `CronExpression`, as used by `@Scheduled`.

use crate::dialect::definition::{Dialect, Family, Syntax};
use crate::dialect::timekeeping::{DefaultZone, Timekeeping};
use crate::grammar::{
    BareStep, CalendarItems, DayTest, Grammar, Misreading, Numbering, QuestionMark, SECONDS_FIRST,
    Separator,
};
use crate::schedule::{ClockPolicy, Field, OverlapPolicy};

pub(crate) static SPRING: Dialect = Dialect {
    name: "spring",
    aliases: &[],
    family: Family::Library,
    scheduler: "Spring",
    summary: "Spring's `@Scheduled`: seconds first, and both day fields must match",
    example: "0 0 9 * * MON-FRI",
    grammar: Grammar {
        fields: SECONDS_FIRST,
        separator: Separator::Spaces,
        numbering: Numbering::MondayFirst,
        question_mark: QuestionMark::AnyDayField,
        day_test: DayTest::AlwaysBoth,
        bare_step: BareStep::ToTop,
        calendar_items: CalendarItems::USUAL,
        seven_starts_ranges: true,
        macros: &[&[
            ("@yearly", "0 0 0 1 1 *"),
            ("@annually", "0 0 0 1 1 *"),
            ("@monthly", "0 0 0 1 * *"),
            ("@weekly", "0 0 0 * * 0"),
            ("@daily", "0 0 0 * * *"),
            ("@midnight", "0 0 0 * * *"),
            ("@hourly", "0 0 * * * *"),
        ]],
        macros_in_any_case: true,
        misread,
        ..Grammar::PLAIN
    },
    syntax: Syntax::FIELDS,
    timekeeping: Timekeeping::uniform(DefaultZone::Host, ClockPolicy::FOLLOW_CLOCK)
        .set_by("`zone = \"ZONE\"` in the annotation"),
    overlap: OverlapPolicy::Skip { ceiling: 1 },
    conduct: "missed runs are lost; a run is skipped while the last is going",
    shortest_gap: None,
    daemon: None,
};

fn misread(field: Field, text: &str) -> Option<Misreading> {
    let is_sunday = |end: &str| end == "7" || end.eq_ignore_ascii_case("SUN");
    let is_whole_week = |item: &str| {
        item.split_once('-').is_some_and(|(first, last)| is_sunday(first) && is_sunday(last))
    };
    match text.split_once('#').map(|(_, week)| week.parse::<u32>()) {
        _ if field == Field::Weekday && is_whole_week(text) => Some(Misreading::As("*".into())),
        _ if text.contains('+') => Some(Misreading::As(text.replace('+', ""))),
        Some(Ok(6..)) if field == Field::Weekday && !text.contains(',') => {
            Some(Misreading::Nothing)
        }
        _ => None,
    }
}

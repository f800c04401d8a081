//! Spring's `CronExpression`, as used by `@Scheduled`.

use super::grammar::{
    BareStep, CalendarItems, DayTest, Misreading, Numbering, QuestionMark, SECONDS_FIRST, Separator,
};
use super::{Clocks, DefaultZone, Dialect, Grammar, Syntax};
use crate::schedule::{ClockPolicy, Field, OverlapPolicy};

pub static SPRING: Dialect = Dialect {
    name: "spring",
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
        calendar_items: CalendarItems::Spring,
        seven_starts_ranges: true,
        macros: &[
            ("@yearly", "0 0 0 1 1 *"),
            ("@annually", "0 0 0 1 1 *"),
            ("@monthly", "0 0 0 1 * *"),
            ("@weekly", "0 0 0 * * 0"),
            ("@daily", "0 0 0 * * *"),
            ("@midnight", "0 0 0 * * *"),
            ("@hourly", "0 0 * * * *"),
        ],
        macros_in_any_case: true,
        misread,
        ..Grammar::PLAIN
    },
    syntax: Syntax::FIELDS,
    clock: Clocks::uniform(DefaultZone::Host, ClockPolicy::FOLLOW_CLOCK)
        .set_by("`zone = \"ZONE\"` in the annotation"),
    overlap: OverlapPolicy::Skip { ceiling: 1 },
    conduct: "missed runs are lost; a run is skipped while the last is going",
    shortest_gap: None,
    daemon: None,
};

fn misread(field: Field, text: &str) -> Option<Misreading> {
    match text.split_once('#').map(|(_, week)| week.parse::<u32>()) {
        _ if text.contains('+') => Some(Misreading::As(text.replace('+', ""))),
        Some(Ok(6..)) if field == Field::Weekday && !text.contains(',') => {
            Some(Misreading::Nothing)
        }
        _ => None,
    }
}

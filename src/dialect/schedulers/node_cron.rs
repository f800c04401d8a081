//! The node-cron package.

use super::library;
use crate::dialect::definition::Dialect;
use crate::dialect::timekeeping::{DefaultZone, Timekeeping};
use crate::grammar::{
    BareStep, CalendarItems, DayTest, Grammar, Names, QuestionMark, Reversed, Separator,
};
use crate::schedule::{ClockPolicy, FoldPolicy, GapPolicy};

pub(crate) static NODE_CRON: Dialect = Dialect {
    name: "node-cron",
    scheduler: "node-cron",
    summary: "Node's node-cron: both day fields must match, and no `5/15`",
    grammar: Grammar {
        separator: Separator::Spaces,
        names: Names::InFull,
        question_mark: QuestionMark::AnyDayField,
        day_test: DayTest::AlwaysBoth,
        reversed: Reversed::Wraps,
        bare_step: BareStep::Refused,
        refuses_never: true,
        macros_in_any_case: true,
        calendar_items: CalendarItems { dates_in_any_case: true, ..CalendarItems::USUAL },
        ..library::GRAMMAR
    },
    timekeeping: Timekeeping::uniform(
        DefaultZone::Host,
        ClockPolicy::new(GapPolicy::Skip, FoldPolicy::First),
    )
    .set_by("the option `timezone: \"ZONE\"`"),
    ..library::BASE
};

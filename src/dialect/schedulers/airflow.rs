//! Apache Airflow's DAG schedules, which use croniter.

use super::library;
use crate::dialect::definition::{Dialect, Syntax};
use crate::dialect::timekeeping::{DefaultZone, Timekeeping};
use crate::grammar::{
    CalendarItems, DayTest, FIVE_FIELDS, Grammar, Item, LastWeekday, Numbering, QuestionMark,
    Reversed, STANDARD_MACROS, Term,
};
use crate::schedule::{ClockPolicy, FoldException, FoldPolicy, GapPolicy};
use crate::text::words;

pub(crate) static AIRFLOW: Dialect = Dialect {
    name: "airflow",
    scheduler: "Airflow",
    summary: "Apache Airflow: `L` and `#`, and `9-9` is every hour",
    example: "0 6 L * *",
    grammar: Grammar {
        fields: FIVE_FIELDS,
        optional: None,
        numbering: Numbering::SevenAlone,
        question_mark: QuestionMark::AnyDayField,
        day_test: DayTest::StarOrPlaced,
        reversed: Reversed::Wraps,
        equal_range_is_all: true,
        calendar_items: CalendarItems {
            last_date: true,
            nearest: true,
            nearest_falls_back: true,
            nth_weekday: true,
            nth_of_range: true,
            last_weekday: Some(LastWeekday::Prefix),
            lists_weekdays: true,
            dates_in_any_case: true,
            ..CalendarItems::NONE
        },
        macros: &[STANDARD_MACROS, &[("@quarterly", "0 0 1 */3 *")]],
        objection,
        ..library::GRAMMAR
    },
    syntax: Syntax { is_unmodelled, ..Syntax::FIELDS },
    timekeeping: Timekeeping::uniform(
        DefaultZone::Utc,
        ClockPolicy::new(GapPolicy::ShiftFirst, FoldPolicy::Second)
            .except(FoldException::EveryHour),
    )
    .set_by("a `start_date` in ZONE"),
    conduct: "the latest missed run starts late; runs may overlap",
    ..library::BASE
};

fn objection(items: &[Item], _: &str) -> Option<&'static str> {
    let is_in_week = |item: &Item| matches!(item.term, Term::InWeek { .. });
    let is_nearest =
        |item: &Item| matches!(item.term, Term::Nearest(_) | Term::FromEnd { nearest: true, .. });
    if items.iter().any(is_in_week) && !items.iter().all(is_in_week) {
        Some("mixes plain weekdays with `#` or `L`, which Airflow refuses")
    } else if items.len() > 1 && items.iter().any(is_nearest) {
        Some("has `W` in a list, which Airflow refuses")
    } else {
        matches!(items[0].term, Term::Nearest(29 | 30))
            .then_some("moves to another date in February")
    }
}

/// Seconds last, random values, ranges that end in `L`, and a `W` that falls back only in February.
fn is_unmodelled(text: &str) -> bool {
    let is_rare = |word: &str| {
        word.starts_with(['R', 'W']) && !word.starts_with("WED")
            || word.ends_with("-L")
            || ["29W", "30W"].contains(&word)
    };
    let has_seconds = (6..=7).contains(&words(text).count())
        && AIRFLOW.accepts(&words(text).take(5).collect::<Vec<_>>().join(" "));
    ["@once", "@continuous"].contains(&text) || has_seconds || words(text).any(is_rare)
}

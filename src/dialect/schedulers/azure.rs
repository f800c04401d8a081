//! Azure Functions' timer triggers and Azure Pipelines, which use NCrontab.

use super::library;
use crate::dialect::definition::{Dialect, Family, Syntax};
use crate::dialect::timekeeping::{DefaultZone, Timekeeping};
use crate::grammar::{DayTest, Grammar, Line, Names, Numbering, Reversed, Separator};
use crate::schedule::{
    ClockPolicy, Duration, FoldException, FoldPolicy, GapPolicy, Interval, OverlapPolicy, Schedule,
};
use crate::text::{Span, is_number};

pub(crate) static AZURE: Dialect = Dialect {
    name: "azure",
    family: Family::Hosted,
    scheduler: "Azure",
    summary: "Azure Functions and Pipelines: both day fields must match",
    example: "0 30 9 * * 1-5",
    grammar: Grammar {
        separator: Separator::Spaces,
        numbering: Numbering::ZeroToSix,
        names: Names::InFull,
        day_test: DayTest::AlwaysBoth,
        reversed: Reversed::Swapped,
        macros: &[],
        ..library::GRAMMAR
    },
    syntax: Syntax {
        parse: |dialect, text, context| match time_span(text) {
            Some(length) => Ok(Line::new(
                Schedule::Interval(Interval { length, runs_at_start: false }),
                Span::all(text),
            ))
            .into(),
            None => (Syntax::FIELDS.parse)(dialect, text, context),
        },
        // A bare number is a count of days.
        is_unmodelled: is_number,
        ..Syntax::FIELDS
    },
    timekeeping: Timekeeping::uniform(
        DefaultZone::Utc,
        ClockPolicy::new(GapPolicy::ShiftFirst, FoldPolicy::First).except(FoldException::NextHour),
    )
    .set_by("the app setting `WEBSITE_TIME_ZONE` for ZONE (Functions only)"),
    overlap: OverlapPolicy::Queue,
    conduct: "one run makes up for missed ones; a run waits for a slow one",
    ..library::BASE
};

/// .NET's `hh:mm:ss`, perhaps after `days.`.
fn time_span(text: &str) -> Option<Duration> {
    let (days, time) = text.split_once('.').unwrap_or(("0", text));
    let parts = [days]
        .into_iter()
        .chain(time.split(':'))
        .map(|part| if is_number(part) { part.parse::<u16>().ok() } else { None });
    let [days, hours @ ..24, minutes @ ..60, seconds @ ..60] =
        parts.collect::<Option<Vec<_>>>()?[..]
    else {
        return None;
    };
    let seconds = ((i64::from(days) * 24 + i64::from(hours)) * 60 + i64::from(minutes)) * 60
        + i64::from(seconds);
    (seconds > 0).then(|| Duration::from_seconds(seconds))
}

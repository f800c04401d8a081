//! Plain words. `phrase` reads them, and `describe` writes them.

use super::library;
use crate::describe::every;
use crate::dialect::definition::{Dialect, Family, Syntax};
use crate::dialect::spec::Spec;
use crate::dialect::timekeeping::{DefaultZone, Timekeeping};
use crate::grammar::{Grammar, Inexpressible, Line, SyntaxError};
use crate::phrase::{self, Cycle, Reading, Unclear};
use crate::schedule::{Calendar, ClockPolicy, Field, Interval, Schedule};
use crate::text::Span;

pub(crate) static ENGLISH: Dialect = Dialect {
    name: "english",
    family: Family::Words,
    scheduler: "plain English",
    summary: "A phrase such as `weekdays at 9am`; `cronx write` makes it an expression",
    example: "every weekday at 9am",
    grammar: Grammar { fields: &[], ..Grammar::PLAIN },
    syntax: Syntax {
        parse: |_, text, _| match phrase::read(text) {
            Ok(reading) => spec_of(&reading, text),
            Err(unclear) => Err(error_of(unclear)).into(),
        },
        write: |_, schedule, _| match schedule {
            Schedule::Interval(interval) => Ok(vec![every(interval.length)]),
            Schedule::Calendar(_) | Schedule::Once(_) => {
                Ok(vec![Line::new(*schedule, Span::default()).describe()])
            }
            _ if *schedule == Schedule::AT_BOOT => Ok(vec!["at boot".into()]),
            Schedule::After(..) => Err(Inexpressible::kind_of(schedule)),
        },
        ..Syntax::FIELDS
    },
    timekeeping: Timekeeping {
        fixed: ClockPolicy::COMPENSATE,
        ..Timekeeping::uniform(DefaultZone::Host, ClockPolicy::FOLLOW_CLOCK)
    }
    .set_by("`ZONE` in the phrase"),
    conduct: "that depends on the scheduler; clock changes are shown as in a crontab",
    ..library::BASE
};

fn error_of(Unclear { span, problem, advice }: Unclear) -> SyntaxError {
    SyntaxError::new(span, problem).help(advice).certain()
}

fn spec_of(reading: &Reading, text: &str) -> Spec {
    let line = |schedule| Line { zone: reading.zone, ..Line::new(schedule, Span::all(text)) };
    match reading.cycle {
        Some(Cycle { length, is_plain: true, .. }) => {
            Ok(line(Schedule::Interval(Interval { length, runs_at_start: false }))).into()
        }
        Some(cycle) => {
            let error = SyntaxError::new(
                Span::all(text),
                format!("no calendar can run {}", cycle.in_words()),
            );
            Err(error
                .help("`cronx write` gives the nearest expression, and a test that makes it exact")
                .certain())
            .into()
        }
        None if reading.is_at_boot => Ok(line(Schedule::AT_BOOT)).into(),
        None => calendars_of(reading, text),
    }
}

/// A phrase's calendars, without any cycle that picks from their runs.
pub(crate) fn calendars_of(reading: &Reading, text: &str) -> Spec {
    let line = |calendar: &Calendar| {
        let schedule = Schedule::Calendar(Calendar { clock: usual_policy(calendar), ..*calendar });
        Line { zone: reading.zone, ..Line::new(schedule, Span::all(text)) }
    };
    Spec { lines: reading.calendars.iter().map(line).collect(), ..Spec::default() }
}

/// That of the crontab line that people would write for it, which has a star if it runs all day.
fn usual_policy(calendar: &Calendar) -> ClockPolicy {
    let is_starred = |field: Field| {
        calendar.values(field).contains(0)
            && calendar.values(field).cyclic_step(field.size()).is_some()
            && calendar.values(field).len() > 2
    };
    if is_starred(Field::Minute) || is_starred(Field::Hour) {
        ENGLISH.timekeeping.wildcard
    } else {
        ENGLISH.timekeeping.fixed
    }
}

//! systemd's timers: `OnCalendar=` expressions, and the triggers that take a time span.

mod calendar;
mod faults;
mod span;
mod write;

pub(crate) use span::time_span;

use crate::dialect::definition::{Dialect, Family, Form, Syntax};
use crate::dialect::timekeeping::{DefaultZone, Timekeeping};
use crate::grammar::{BareStep, DayTest, Grammar, Line, SyntaxError};
use crate::schedule::{
    ClockPolicy, Duration, Event, Field, FoldPolicy, GapPolicy, Interval, OverlapPolicy, Schedule,
};
use crate::text::Span;

pub(crate) static SYSTEMD: Dialect = Dialect {
    name: "systemd",
    aliases: &[],
    family: Family::Machine,
    scheduler: "systemd",
    summary: "systemd timers: `OnCalendar=`, where weekday and date must both match",
    example: "Mon..Fri *-*-* 09:00",
    grammar: Grammar {
        fields: &[
            Field::Weekday,
            Field::Year,
            Field::Month,
            Field::Date,
            Field::Hour,
            Field::Minute,
            Field::Second,
        ],
        day_test: DayTest::AlwaysBoth,
        bare_step: BareStep::ToTop,
        misses_runs_on_open_steps: true,
        ..Grammar::PLAIN
    },
    syntax: Syntax {
        parse: |dialect, text, _| {
            parse(dialect, text).map_err(|error| faults::explain(dialect, text, error)).into()
        },
        write: write::schedule,
        edit_field: write::edit_field,
        is_unmodelled: calendar::has_fraction,
        interval_remark: Some(
            "Add `OnActiveSec=` with the same span, or the timer never gives a first run.",
        ),
        form: Form::Expression,
    },
    timekeeping: Timekeeping::uniform(
        DefaultZone::Host,
        ClockPolicy::new(GapPolicy::Skip, FoldPolicy::First),
    )
    .set_by("`ZONE` after the time"),
    overlap: OverlapPolicy::Queue,
    conduct: "missed runs are lost without Persistent=; a run waits for a slow one",
    shortest_gap: None,
    daemon: None,
};

/// The keys that take a time span, and what each counts from. `None` is the start of the last run.
pub(crate) const SPAN_TRIGGERS: [(&str, Option<Event>); 5] = [
    ("OnBootSec", Some(Event::Boot)),
    ("OnStartupSec", Some(Event::ManagerStart)),
    ("OnActiveSec", Some(Event::TimerStart)),
    ("OnUnitActiveSec", None),
    ("OnUnitInactiveSec", Some(Event::RunEnd)),
];

/// The keys that are triggers when they are true.
pub(crate) const FLAG_TRIGGERS: [(&str, Event); 2] =
    [("OnClockChange", Event::ClockSet), ("OnTimezoneChange", Event::ZoneSet)];

/// Whether the text is a trigger that is given with its key, since its value alone would not say when.
pub(crate) fn is_keyed_trigger(text: &str) -> bool {
    let key = text.split('=').next().unwrap_or(text).trim_end();
    SPAN_TRIGGERS.iter().any(|(name, _)| *name == key)
        || FLAG_TRIGGERS.iter().any(|(name, _)| *name == key)
}

/// Whether the text has the shape of a calendar expression, valid or not.
pub(crate) fn looks_like_calendar(text: &str) -> bool {
    let words: Vec<_> = text.split(' ').filter(|word| !word.is_empty()).collect();
    let is_numeric =
        |word: &str| word.bytes().all(|byte| byte.is_ascii_digit() || b"*,./:~-".contains(&byte));
    let is_time_or_date =
        |word: &&str| is_numeric(word) && (word.contains(':') || word.starts_with("*-"));
    words.len() <= 4
        && (words.iter().any(is_time_or_date) && !words.contains(&"*") || SYSTEMD.accepts(text))
}

fn parse(dialect: &Dialect, text: &str) -> Result<Line, SyntaxError> {
    let Some((key, value)) = text.split_once('=').filter(|(key, _)| is_keyed_trigger(key)) else {
        return calendar::parse(dialect.parser(), text);
    };
    let (key, value) = (key.trim_end(), value.trim_start());
    let schedule = match SPAN_TRIGGERS.iter().find(|(name, _)| *name == key) {
        Some((_, event)) => match (event, time_span(value, Span::locate(value, text))?) {
            (Some(event), delay) => Schedule::After(*event, delay),
            (None, Duration::ZERO) => Schedule::After(Event::RunEnd, Duration::ZERO),
            (None, length) => Schedule::Interval(Interval { length, runs_at_start: false }),
        },
        None => {
            let event =
                FLAG_TRIGGERS.iter().find(|(name, _)| *name == key && boolean(value) == Some(true));
            let (_, event) = event.ok_or_else(|| {
                SyntaxError::new(
                    Span::locate(value, text),
                    "this is a trigger only if it is `true`",
                )
                .certain()
            })?;
            Schedule::After(*event, Duration::ZERO)
        }
    };
    Ok(Line::new(schedule, Span::all(text)))
}

pub(crate) fn boolean(value: &str) -> Option<bool> {
    match value.to_ascii_lowercase().as_str() {
        "1" | "yes" | "y" | "true" | "t" | "on" => Some(true),
        "0" | "no" | "n" | "false" | "f" | "off" => Some(false),
        _ => None,
    }
}

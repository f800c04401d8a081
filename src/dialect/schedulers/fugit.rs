//! Ruby's fugit, behind GitLab, sidekiq-cron and Solid Queue.

use super::library;
use crate::describe;
use crate::dialect::definition::{Dialect, Syntax};
use crate::dialect::timekeeping::{DefaultZone, Timekeeping};
use crate::grammar::{
    CalendarItems, DayTest, Draws, Grammar, Item, LastWeekday, Line, Misreading, Numbering,
    Reversed, STANDARD_MACROS, SyntaxError, Term,
};
use crate::schedule::{Calendar, ClockPolicy, DayRule, Days, Field, Schedule, Weekdays};
use crate::text::{Span, is_number, words};
use crate::zone::{Zone, looks_like_zone};

pub(crate) static FUGIT: Dialect = Dialect {
    name: "fugit",
    aliases: &["gitlab", "sidekiq"],
    scheduler: "fugit",
    summary: "GitLab, sidekiq-cron and Solid Queue: a zone may follow the fields",
    example: "0 9 * * MON-FRI Europe/Paris",
    grammar: Grammar {
        numbering: Numbering::SevenAlone,
        day_test: DayTest::AllDatesOrLoneStar,
        reversed: Reversed::Wraps,
        allows_lone_step: true,
        largest_step: |_, _| 99,
        has_hour_24: true,
        refuses_never: true,
        calendar_items: CalendarItems {
            last_date: true,
            nth_weekday: true,
            last_weekday: Some(LastWeekday::AsWeek),
            lists_weekdays: true,
            dates_in_any_case: true,
            ..CalendarItems::NONE
        },
        macros: &[STANDARD_MACROS, &[("@noon", "0 12 * * *")]],
        objection,
        misread,
        ..library::GRAMMAR
    },
    syntax: Syntax {
        parse: |dialect, text, _| parse(dialect, text).into(),
        is_unmodelled,
        ..Syntax::FIELDS
    },
    timekeeping: Timekeeping::uniform(DefaultZone::Utc, ClockPolicy::FOLLOW_CLOCK)
        .set_by("`ZONE` after the fields"),
    conduct: "missed runs are lost, except on GitLab; runs may overlap",
    ..library::BASE
};

fn parse(dialect: &Dialect, text: &str) -> Result<Line, SyntaxError> {
    let name = trailing_zone(text);
    let zone = name.map(|name| match Zone::java_offset(&format!("GMT{name}")) {
        Some(zone) => Ok(zone),
        None => Zone::spelled(name)
            .map_err(|unknown| SyntaxError::of_zone(Span::locate(name, text), name, &unknown)),
    });
    let end = name.map_or(text.len(), |name| Span::locate(name, text).start());
    // `&` after a day field makes both required. A blank in its place keeps every span.
    let fields = text[..end].replace("& ", "  ");
    let fields = fields.strip_suffix('&').unwrap_or(&fields);
    let mut line = dialect.parser().parse(fields, Span::all(fields), &mut Draws::Lowest)?;
    if let (Schedule::Calendar(calendar), true) = (&mut line.schedule, text.contains('&')) {
        calendar.days.rule = DayRule::Both;
    }
    if let Some(calendar) = line.schedule.calendar() {
        // The dates are tested by themselves, though a weekday would give it runs.
        let dates = Calendar { days: Days::both(calendar.days.dates, Weekdays::ALL), ..*calendar };
        if let (true, Some(span)) = (dates.is_empty(), line.field(Field::Date)) {
            return Err(SyntaxError::new(
                span,
                format!("fugit refuses this, because {}", describe::why_never(&dates)),
            )
            .certain());
        }
    }
    Ok(Line { zone: zone.transpose()?, ..line })
}

fn objection(items: &[Item], text: &str) -> Option<&'static str> {
    items.iter().filter(|item| item.field == Field::Weekday).find_map(|item| match item.term {
        Term::Value(_) if item.step.is_some() => {
            Some("has a step after one weekday, which fugit ignores")
        }
        Term::Star if items.len() > 1 => Some("has `*` in a list of weekdays, which fugit ignores"),
        _ if matches!(item.span.of(text).as_bytes(), [b'0', b'0'..=b'9', ..]) => {
            Some("has a leading zero, which fugit refuses in a weekday")
        }
        _ => None,
    })
}

/// What is left of a list of weekdays without what fugit ignores.
fn misread(field: Field, text: &str) -> Option<Misreading> {
    let kept = text.split(',').filter(|item| *item != "*").map(|item| match item.split_once('/') {
        Some((day, step)) if !day.contains(['*', '-']) && is_number(step) => day,
        _ => item,
    });
    (field == Field::Weekday).then(|| Misreading::As(kept.collect::<Vec<_>>().join(",")))
}

/// The last word, if it follows the fields and is meant as a zone.
pub(crate) fn trailing_zone(text: &str) -> Option<&str> {
    let fields = if text.starts_with('@') { 1 } else { 5 };
    let last = words(text).next_back()?;
    let is_offset = last.starts_with(['+', '-']) && last.contains(':');
    let is_zone = is_offset || looks_like_zone(last);
    (is_zone && words(text).count() > fields).then_some(last)
}

/// Alternate weeks, random values, days counted back, and phrases in English.
fn is_unmodelled(text: &str) -> bool {
    let is_rare = |word: &str| {
        word.contains(['%', '~'])
            || word.contains("#-")
            || word.starts_with('-')
            || word.ends_with("-L")
            || word == "last"
    };
    text.starts_with(char::is_alphabetic) || words(text).any(is_rare)
}

//! Cloudflare Workers' cron triggers, which use saffron.

use super::library;
use crate::dialect::definition::{Dialect, Family, Syntax};
use crate::dialect::timekeeping::{DefaultZone, Timekeeping};
use crate::grammar::{
    CalendarItems, FIVE_FIELDS, Grammar, Misreading, Numbering, Reversed, SyntaxError, Term,
};
use crate::schedule::{ClockPolicy, Field};
use crate::text::Span;

const GRAMMAR: Grammar = Grammar {
    fields: FIVE_FIELDS,
    optional: None,
    numbering: Numbering::OneToSeven,
    reversed: Reversed::RefusedUnlessStepped,
    largest_step: |lowest, highest| highest - lowest,
    calendar_items: CalendarItems {
        nearest_counted_back: true,
        lone_last_weekday: true,
        lists_weekdays: false,
        lists_dates: false,
        ..CalendarItems::USUAL
    },
    macros: &[],
    objection: |items, _| {
        let has_star = items.len() > 1
            && items.iter().any(|item| item.term == Term::Star && item.step.is_none());
        has_star.then_some("has `*` in a list, where Cloudflare does not take it for every value")
    },
    misread,

    ..library::GRAMMAR
};

pub(crate) static CLOUDFLARE: Dialect = Dialect {
    name: "cloudflare",
    family: Family::Hosted,
    scheduler: "Cloudflare",
    summary: "Cloudflare Workers: Sunday is 1, and always UTC",
    grammar: GRAMMAR,
    syntax: Syntax {
        parse: |dialect, text, context| match text.trim_ascii() {
            trimmed if trimmed == text => (Syntax::FIELDS.parse)(dialect, text, context),
            trimmed => Err(SyntaxError::new(
                Span::all(text),
                "Cloudflare refuses a space before or after the fields",
            )
            .replace(trimmed))
            .into(),
        },
        ..Syntax::FIELDS
    },
    timekeeping: Timekeeping::uniform(DefaultZone::AlwaysUtc, ClockPolicy::FOLLOW_CLOCK),
    conduct: "what becomes of missed and overlapping runs is not documented",
    ..library::BASE
};

/// A backward range wraps, but starts one value early.
fn misread(field: Field, text: &str) -> Option<Misreading> {
    let (low, high) = GRAMMAR.bounds(field);
    let item = |item: &str| match item
        .split_once('-')
        .and_then(|(first, last)| GRAMMAR.number(field, first).zip(GRAMMAR.number(field, last)))
    {
        Some((first, last)) if first > last => format!("{}-{high},{low}-{last}", first - 1),
        _ => item.into(),
    };
    Some(Misreading::As(text.split(',').map(item).collect::<Vec<_>>().join(",")))
}

//! The cron-parser package, behind BullMQ, pg-boss and node-schedule.

use super::jenkins::has_hash;
use super::library;
use crate::dialect::definition::{Dialect, Syntax};
use crate::dialect::timekeeping::{DefaultZone, Timekeeping};
use crate::grammar::{
    CalendarItems, Draws, Grammar, Line, QuestionMark, Reversed, STANDARD_MACROS, SyntaxError, Term,
};
use crate::schedule::{Bits, ClockPolicy, FoldException, FoldPolicy, GapPolicy};
use crate::text::{Span, quote};

pub(crate) static CRON_PARSER: Dialect = Dialect {
    name: "cron-parser",
    aliases: &["bullmq"],
    scheduler: "cron-parser",
    summary: "BullMQ, pg-boss and node-schedule: no value may be listed twice",
    grammar: Grammar {
        question_mark: QuestionMark::SameAsStar,
        reversed: Reversed::RefusedUnlessToSunday,
        refuses_never: true,
        calendar_items: CalendarItems {
            least_offset: None,
            nearest: false,
            ..CalendarItems::USUAL
        },
        macros: &[STANDARD_MACROS, library::NODE_MACROS],
        objection: |items, _| {
            let has_week =
                items.iter().any(|item| matches!(item.term, Term::InWeek { week: 1..=5, .. }));
            (has_week && items.len() > 1).then_some("has `#` in a list, which cron-parser refuses")
        },
        ..library::GRAMMAR
    },
    syntax: Syntax {
        parse: |dialect, text, _| parse(dialect, text).into(),
        // `H` is drawn anew at each parse.
        is_unmodelled: has_hash,
        ..Syntax::FIELDS
    },
    timekeeping: Timekeeping::uniform(
        DefaultZone::Host,
        ClockPolicy::new(GapPolicy::ShiftFirst, FoldPolicy::First).except(FoldException::EveryHour),
    )
    .set_by("the option `tz: \"ZONE\"`"),
    ..library::BASE
};

fn parse(dialect: &Dialect, text: &str) -> Result<Line, SyntaxError> {
    let line = dialect.parser().parse(text, Span::all(text), &mut Draws::Lowest)?;
    for items in line.items.chunk_by(|item, next| item.field == next.field) {
        let mut seen = Bits::EMPTY;
        for item in items {
            let values = item.values(&dialect.grammar);
            if values.meets(seen) {
                let message = format!(
                    "{} repeats a value, which cron-parser refuses",
                    quote(item.span.of(text))
                );
                return Err(SyntaxError::new(item.span, message));
            }
            seen |= values;
        }
    }
    Ok(line)
}

//! Reads a macro or a row of fields.

mod faults;

use super::choices::{DayTest, Misreading, QuestionMark, Separator};
use super::error::SyntaxError;
use super::hash::Draws;
use super::item::{Item, Term};
use super::line::Line;
use super::parser::Parser;
use crate::describe;
use crate::schedule::{Bits, DayRule, Field, Schedule};
use crate::text::{Span, quote};

type Parsed<T> = Result<T, SyntaxError>;

impl Parser<'_> {
    /// Reads the part of `text` at `span`.
    pub(crate) fn parse(self, text: &str, span: Span, draws: &mut Draws) -> Parsed<Line> {
        let written = span.of(text).trim_ascii();
        let span = Span::locate(written, text);
        if written.starts_with('@') {
            return self.parse_macro(text, span, draws);
        }
        let grammar = self.grammar;
        let is_separator = |character: char| match grammar.separator {
            Separator::Blanks => character == ' ' || character == '\t',
            Separator::Spaces => character == ' ',
            Separator::AnyWhitespace => character.is_whitespace(),
        };
        let words = written.split(is_separator).filter(|word| !word.is_empty());
        let found = words.clone().count();
        let left_out = match grammar.fields.len().checked_sub(found) {
            Some(0) => None,
            Some(1) if grammar.optional.is_some() => grammar.optional,
            _ => return Err(self.wrong_count(text, span, found)),
        };
        let fields = grammar.fields.iter().copied().filter(|&field| Some(field) != left_out);
        self.parse_fields(text, span, fields.zip(words.map(|word| Span::locate(word, text))), draws)
    }

    /// Reads fields that have been found already, wherever they are in the text.
    ///
    /// Where the scheduler would take a faulty field after all, the reading goes on as the
    /// scheduler's does, and the error carries the schedule that results.
    pub(crate) fn parse_fields(
        self,
        text: &str,
        span: Span,
        places: impl Iterator<Item = (Field, Span)>,
        draws: &mut Draws,
    ) -> Parsed<Line> {
        let mut items = Vec::with_capacity(8);
        let mut accident = None;
        for (field, place) in places {
            let read = items.len();
            let Err(error) = self.read_items(field, text, place, &mut items) else { continue };
            items.truncate(read);
            match (self.grammar.misread)(field, place.of(text)) {
                None => return Err(error),
                Some(Misreading::Dropped) => {
                    return Err(error.accident("the line is dropped without a word", None));
                }
                Some(Misreading::Nothing) => {
                    items.push(Item {
                        field,
                        span: place,
                        term: Term::Nothing,
                        step: None,
                        has_digits: false,
                    });
                    accident.get_or_insert((
                        error,
                        format!("it is accepted all the same, and matches no {}", field.name()),
                    ));
                }
                Some(Misreading::As(taken)) => {
                    let Some((misread, outcome)) = self.read_as(field, &taken) else {
                        return Err(error);
                    };
                    items.extend(misread.into_iter().map(|item| Item { span: place, ..item }));
                    accident.get_or_insert((error, outcome));
                }
            }
        }
        let line = self.assemble(span, items, draws);
        if self.grammar.question_mark == QuestionMark::OneDayField {
            let [date, weekday] =
                [Field::Date, Field::Weekday].map(|field| line.field(field).unwrap_or(span));
            if date.of(text).starts_with('?') == weekday.of(text).starts_with('?') {
                return Err(self.day_field_clash(text, date, weekday));
            }
        }
        if self.grammar.day_test == DayTest::OneMustBeStar
            && line
                .schedule
                .calendar()
                .is_some_and(|calendar| calendar.days.rule == DayRule::Either)
        {
            let message = format!("{} needs `*` in one of the day fields", self.scheduler);
            return Err(SyntaxError::new(line.field(Field::Weekday).unwrap_or(span), message));
        }
        if self.grammar.refuses_never
            && let Some(calendar) = line.schedule.calendar().filter(|calendar| calendar.is_empty())
        {
            let message = format!(
                "{} refuses this, because {}",
                self.scheduler,
                describe::why_never(calendar)
            );
            return Err(
                SyntaxError::new(line.field(Field::Date).unwrap_or(span), message).certain()
            );
        }
        match accident {
            None => Ok(line),
            Some((error, outcome)) => Err(error.accident(outcome, Some(line))),
        }
    }

    /// The items of what a faulty field is taken for, and a clause that says so.
    fn read_as(self, field: Field, taken: &str) -> Option<(Vec<Item>, String)> {
        let mut items = Vec::new();
        self.read_items(field, taken, Span::all(taken), &mut items).ok()?;
        let meaning =
            describe::field(&self.calendar(&items, |_, (first, _)| Bits::one(first)), field);
        Some((items, format!("it runs all the same, taking this as {} ({meaning})", quote(taken))))
    }

    fn parse_macro(self, text: &str, span: Span, draws: &mut Draws) -> Parsed<Line> {
        let (grammar, written) = (self.grammar, span.of(text));
        if grammar.has_reboot && written == "@reboot" {
            return Ok(Line::new(Schedule::AT_BOOT, span));
        }
        let is_written = |name: &str| {
            name == written || grammar.macros_in_any_case && name.eq_ignore_ascii_case(written)
        };
        let Some(&(_, expansion)) = grammar.each_macro().find(|(name, _)| is_written(name)) else {
            return Err(self.unknown_macro(text, span));
        };
        let Line { schedule, drawn, .. } = self.parse(expansion, Span::all(expansion), draws)?;
        Ok(Line { expansion: Some(expansion), drawn, ..Line::new(schedule, span) })
    }
}

//! A place among a phrase's tokens, and the small readers that the others are made of.

use super::part::Unit;
use super::tokens::Token;
use super::vocabulary::Kind;
use crate::text::Span;

#[derive(Clone, Copy)]
pub(super) struct Cursor<'a> {
    pub text: &'a str,
    pub tokens: &'a [Token],
    pub at: usize,
    /// Whether it is in a comment, where a doubtful part is given its likelier reading.
    pub is_prose: bool,
}

impl Cursor<'_> {
    pub(super) fn peek(&self) -> Option<Kind> {
        self.tokens.get(self.at).map(|token| token.kind)
    }

    pub(super) fn behind(&self, distance: usize) -> Option<Kind> {
        Some(self.tokens[self.at.checked_sub(distance)?].kind)
    }

    pub(super) fn is_at(&self, words: &[&str]) -> bool {
        matches!(self.peek(), Some(Kind::Word(word)) if words.contains(&word))
    }

    pub(super) fn follows(&self, words: &[&str]) -> bool {
        matches!(self.behind(1), Some(Kind::Word(word)) if words.contains(&word))
    }

    /// The tokens from `start` up to here.
    pub(super) fn since(&self, start: usize) -> Span {
        self.tokens[start].span.through(self.tokens[self.at.max(start + 1) - 1].span)
    }

    /// Stays where it was if `read` fails.
    pub(super) fn attempt<T>(&mut self, read: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let mut ahead = *self;
        let value = read(&mut ahead)?;
        *self = ahead;
        Some(value)
    }

    pub(super) fn take<T>(&mut self, read: impl FnOnce(Kind) -> Option<T>) -> Option<T> {
        let value = read(self.peek()?)?;
        self.at += 1;
        Some(value)
    }

    /// Takes one of these words, if it is next.
    pub(super) fn eat(&mut self, words: &[&str]) -> bool {
        let is_next = self.is_at(words);
        self.at += usize::from(is_next);
        is_next
    }

    pub(super) fn need(&mut self, words: &[&str]) -> Option<()> {
        self.eat(words).then_some(())
    }

    /// Takes all of these words in turn, or none.
    pub(super) fn eat_all(&mut self, words: &[&str]) -> bool {
        self.attempt(|cursor| words.iter().try_for_each(|word| cursor.need(&[word]))).is_some()
    }

    pub(super) fn unit(&mut self) -> Option<Unit> {
        self.take(|kind| match kind {
            Kind::Unit(unit) => Some(unit),
            Kind::Word("second") => Some(Unit::Second),
            _ => None,
        })
    }

    pub(super) fn eat_unit(&mut self, wanted: Unit) -> bool {
        self.attempt(|cursor| cursor.unit().filter(|unit| *unit == wanted)).is_some()
    }

    pub(super) fn need_unit(&mut self, wanted: Unit) -> Option<()> {
        self.eat_unit(wanted).then_some(())
    }

    pub(super) fn number(&mut self) -> Option<u32> {
        self.take(|kind| if let Kind::Number(value, _) = kind { Some(value) } else { None })
    }

    /// A number that counts nothing, and is no time of day.
    pub(super) fn lone_number(&mut self) -> Option<u32> {
        self.attempt(|cursor| {
            let value = cursor.number()?;
            (!matches!(
                cursor.peek(),
                Some(Kind::Unit(_) | Kind::Word("am" | "pm" | "oclock" | "times" | "second"))
            ))
            .then_some(value)
        })
    }

    pub(super) fn ordinal(&mut self) -> Option<u32> {
        self.take(|kind| match kind {
            Kind::Ordinal(value, _) => Some(value),
            Kind::Word("second") => Some(2),
            _ => None,
        })
    }

    /// One or more items, with commas, `and` or `or` between them.
    pub(super) fn list<T>(&mut self, item: impl Fn(&mut Self) -> Option<T>) -> Option<Vec<T>> {
        let mut items = vec![self.attempt(&item)?];
        let next = |cursor: &mut Self| {
            if cursor.eat(&[","]) | cursor.eat(&["and", "or"]) { item(cursor) } else { None }
        };
        while let Some(next) = self.attempt(next) {
            items.push(next);
        }
        Some(items)
    }

    /// `from a to b`, `a-b` or `between a and b`.
    pub(super) fn range<T>(&mut self, item: impl Fn(&mut Self) -> Option<T>) -> Option<(T, T)> {
        self.attempt(|cursor| {
            let is_between = cursor.eat(&["between"]);
            cursor.eat(&["from"]);
            let first = item(cursor)?;
            cursor.need(if is_between { &["and", "to", "-"] } else { &["to", "until", "-"] })?;
            let last = item(cursor)?;
            cursor.eat(&["inclusive"]);
            Some((first, last))
        })
    }

    /// A range, or one item as both of its ends.
    pub(super) fn range_or_one<T: Copy>(
        &mut self,
        item: impl Fn(&mut Self) -> Option<T>,
    ) -> Option<(T, T)> {
        self.range(&item).or_else(|| self.attempt(&item).map(|only| (only, only)))
    }
}

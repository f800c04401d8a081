//! One comma-separated item of a field, and the values that it stands for.

use super::choices::{Grammar, Reversed};
use crate::schedule::{Bits, Field};
use crate::text::Span;

/// Numbers in a term are as written: weekdays are in the dialect's own numbering.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Term {
    Star,
    /// Matches nothing: what is left of a field that a daemon could not read.
    Nothing,
    Value(u32),
    Range(u32, u32),
    /// `H` or `~`, with the range that it is drawn from.
    Drawn(u32, u32),
    /// `L`, `L-2`, `LW` and `L-2W`.
    FromEnd {
        offset: u32,
        nearest: bool,
    },
    /// `15W`.
    Nearest(u32),
    /// `6#3`, and `6L` as `Weekdays::LAST_WEEK`.
    InWeek {
        weekday: u32,
        week: u32,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Item {
    pub field: Field,
    pub span: Span,
    pub term: Term,
    pub step: Option<u32>,
    /// Whether a value, other than the step or week, is written in digits.
    pub has_digits: bool,
}

impl Item {
    pub(crate) fn is_plain_star(&self) -> bool {
        self.term == Term::Star && self.step.is_none_or(|step| step == 1)
    }

    /// The first and last number, as written, that the item runs over. None for a calendar item.
    pub(crate) fn range(&self, grammar: &Grammar) -> Option<(u32, u32)> {
        match self.term {
            Term::Star => Some(grammar.star(self.field)),
            Term::Value(value) if self.step.is_some() => {
                Some((value, grammar.star(self.field).1.max(value)))
            }
            Term::Value(value) => Some((value, value)),
            Term::Range(first, last) | Term::Drawn(first, last) => Some((first, last)),
            _ => None,
        }
    }

    /// The model's values for an item of any field but the year, counting from the range's start.
    pub(crate) fn values(&self, grammar: &Grammar) -> Bits {
        match self.range(grammar) {
            Some((first, last)) if first > last && grammar.reversed == Reversed::Swapped => {
                range_values(grammar, self.field, (last, first), self.step.unwrap_or(1))
            }
            Some(_) if self.goes_right_round(grammar) => {
                range_values(grammar, self.field, grammar.star(self.field), self.step.unwrap_or(1))
            }
            Some((first, last))
                if first <= last
                    || grammar.wraps_ranges()
                    || grammar.reversed == Reversed::RefusedUnlessStepped =>
            {
                range_values(grammar, self.field, (first, last), self.step.unwrap_or(1))
            }
            _ => Bits::EMPTY,
        }
    }

    pub(crate) fn goes_right_round(&self, grammar: &Grammar) -> bool {
        grammar.equal_range_is_all && matches!(self.term, Term::Range(first, last) if first == last)
    }

    /// The values that it would have if a backward range wrapped.
    pub(crate) fn wrapped_values(&self, grammar: &Grammar) -> Bits {
        let range = self.range(grammar);
        range.map_or(Bits::EMPTY, |range| {
            range_values(grammar, self.field, range, self.step.unwrap_or(1))
        })
    }
}

/// The model's values for a range as written. A backward one wraps round the field.
pub(crate) fn range_values(
    grammar: &Grammar,
    field: Field,
    (first, last): (u32, u32),
    step: u32,
) -> Bits {
    let written = if first > last {
        wrapped(grammar, field, (first, last), step)
    } else if step == 1 {
        Bits::range(first, last)
    } else {
        Bits::stepped(first, last, step)
    };
    if field == Field::Hour && written.contains(24) {
        return written & field.all() | Bits::one(0);
    }
    if field != Field::Weekday {
        return written;
    }
    let from_sunday = written.0 >> grammar.sunday();
    Bits(from_sunday | from_sunday >> 7) & Field::Weekday.all()
}

fn wrapped(grammar: &Grammar, field: Field, (first, last): (u32, u32), step: u32) -> Bits {
    let (low, high) = if field == Field::Weekday {
        (grammar.sunday(), grammar.sunday() + 6)
    } else {
        grammar.star(field)
    };
    let size = high - low + 1;
    (first..=last + size).step_by(step as usize).map(|value| low + (value - low) % size).collect()
}

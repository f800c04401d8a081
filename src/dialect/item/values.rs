//! The values that an item stands for.

use super::{Item, Term};
use crate::dialect::Grammar;
use crate::schedule::{Bits, Field};

impl Item {
    /// The first and last number, as written, that the item runs over. None for a calendar item.
    #[inline]
    pub fn range(&self, grammar: &Grammar, field: Field) -> Option<(u32, u32)> {
        match self.term {
            Term::Star => Some(grammar.star(field)),
            Term::Value(value) if self.step.is_some() => Some((value, grammar.bounds(field).1)),
            Term::Value(value) => Some((value, value)),
            Term::Range(first, last) | Term::Drawn(first, last) => Some((first, last)),
            _ => None,
        }
    }

    /// The model's values for an item of any field but the year, counting from the range's start.
    #[inline(always)]
    pub fn values(&self, grammar: &Grammar, field: Field) -> Bits {
        match self.range(grammar, field) {
            Some((first, last)) if first <= last || grammar.wraps_ranges() => {
                range_values(grammar, field, (first, last), self.step.unwrap_or(1))
            }
            _ => Bits::EMPTY,
        }
    }

    /// The values that it would have if a backward range wrapped.
    pub fn wrapped_values(&self, grammar: &Grammar, field: Field) -> Bits {
        let range = self.range(grammar, field);
        range.map_or(Bits::EMPTY, |range| {
            range_values(grammar, field, range, self.step.unwrap_or(1))
        })
    }
}

/// The model's values for a range as written. A backward one wraps round the field.
#[inline(always)]
pub fn range_values(grammar: &Grammar, field: Field, (first, last): (u32, u32), step: u32) -> Bits {
    let written = if first > last {
        wrapped(grammar, field, (first, last), step)
    } else if step == 1 {
        Bits::range(first, last)
    } else {
        Bits::stepped(first, last, step)
    };
    if field != Field::Weekday {
        return written;
    }
    let from_sunday = written.0 >> grammar.sunday();
    Bits(from_sunday | from_sunday >> 7) & Field::Weekday.all()
}

#[cold]
fn wrapped(grammar: &Grammar, field: Field, (first, last): (u32, u32), step: u32) -> Bits {
    let (low, high) = if field == Field::Weekday {
        (grammar.sunday(), grammar.sunday() + 6)
    } else {
        grammar.star(field)
    };
    let size = high - low + 1;
    (first..=last + size).step_by(step as usize).map(|value| low + (value - low) % size).collect()
}

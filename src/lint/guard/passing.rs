//! The weekdays, dates or months for which one condition holds.

use super::{Restriction, Setting, date_call};
use crate::dialect::Shell;
use crate::schedule::{Bits, Field};
use crate::shell::{Condition, Pattern, Primary, Script};
use crate::text::{Span, english};

/// What a condition asks `date` for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Quantity {
    pub field: Field,
    days_ahead: u32,
}

/// What a condition is about and the values for which it holds, if that is understood.
pub(super) fn read(
    script: &Script,
    condition: &Condition,
    setting: &Setting,
) -> Option<(Quantity, Bits)> {
    let shell = setting.job.shell;
    match *condition {
        Condition::Test(Primary::Binary(left, operator, right)) => {
            let (operator, keeps_blanks) = (script.at(operator), is_quoted(script, left, right));
            match (script.literal(left), script.literal(right)) {
                (None, Some(value)) => values(script, left, keeps_blanks, setting, |printed| {
                    compare(printed, operator, &value, shell)
                }),
                (Some(value), None) => values(script, right, keeps_blanks, setting, |printed| {
                    compare(&value, operator, printed, shell)
                }),
                _ => None,
            }
        }
        Condition::Arm(word, patterns) => {
            let patterns: Vec<Pattern> =
                patterns.iter().map(|word| script.pattern(*word)).collect::<Option<_>>()?;
            values(script, word, true, setting, |printed| {
                Some(patterns.iter().any(|pattern| pattern.matches(printed)))
            })
        }
        Condition::Test(Primary::Unary(..)) | Condition::Programs(_) => None,
    }
}

/// Whether the operand that is expanded is in quotes.
fn is_quoted(script: &Script, left: Span, right: Span) -> bool {
    [left, right]
        .iter()
        .any(|word| script.at(*word).starts_with('"') && script.literal(*word).is_none())
}

/// The values for which `holds` is true of what the word `call` prints.
fn values(
    script: &Script,
    call: Span,
    keeps_blanks: bool,
    setting: &Setting,
    holds: impl Fn(&str) -> Option<bool>,
) -> Option<(Quantity, Bits)> {
    let (format, days_ahead) = date_call::read(script, call, setting)?;
    let (field, print): (Field, fn(u32) -> String) = match &*format {
        "w" => (Field::Weekday, |day| day.to_string()),
        "u" => (Field::Weekday, |day| ((day + 6) % 7 + 1).to_string()),
        "a" => (Field::Weekday, |day| english::weekday(day)[..3].into()),
        "A" => (Field::Weekday, |day| english::weekday(day).into()),
        "d" => (Field::Date, |date| format!("{date:02}")),
        "e" if keeps_blanks => (Field::Date, |date| format!("{date:2}")),
        "-d" | "e" => (Field::Date, |date| date.to_string()),
        "m" => (Field::Month, |month| format!("{month:02}")),
        "-m" => (Field::Month, |month| month.to_string()),
        _ => return None,
    };
    let mut passing = Bits::EMPTY;
    for value in field.all().iter() {
        if holds(&print(value))? {
            passing |= Bits::one(value);
        }
    }
    Some(match field {
        Field::Weekday => (
            Quantity { field, days_ahead: 0 },
            passing.iter().map(|day| (day + 7 - days_ahead % 7) % 7).collect(),
        ),
        _ => (Quantity { field, days_ahead }, passing),
    })
}

fn compare(left: &str, operator: &str, right: &str, shell: Shell) -> Option<bool> {
    let order = || Some(left.trim().parse::<i64>().ok()?.cmp(&right.trim().parse().ok()?));
    Some(match operator {
        // In `[[` this would be a pattern.
        _ if right.contains(['*', '?', '[']) => return None,
        "=" => left == right,
        "==" if shell != Shell::Dash => left == right,
        "!=" => left != right,
        "-eq" => order()?.is_eq(),
        "-ne" => order()?.is_ne(),
        "-lt" => order()?.is_lt(),
        "-le" => order()?.is_le(),
        "-gt" => order()?.is_gt(),
        "-ge" => order()?.is_ge(),
        _ => return None,
    })
}

impl Quantity {
    /// The days on which it has one of these values.
    pub(super) fn restriction(self, values: Bits) -> Option<Restriction> {
        match (self.field, self.days_ahead) {
            (Field::Weekday, _) => Some(Restriction::Weekdays(values)),
            (Field::Date, 0) => Some(Restriction::Dates(values)),
            // So few days ahead, a date this low is in the next month.
            (Field::Date, ahead @ ..=27) if Bits::range(1, ahead).covers(values) => {
                Some(Restriction::FromEnd(values.iter().map(|date| ahead - date).collect()))
            }
            (Field::Month, 0) => Some(Restriction::Months(values)),
            _ => None,
        }
    }
}

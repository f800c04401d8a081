//! Reads the parts that say how often.

use super::clock_parts::{field_of, minute_mark, values};
use super::cursor::Cursor;
use super::day_parts::year;
use super::part::{Part, Unit};
use super::vocabulary::Kind;
use crate::schedule::{Bits, Years};
use crate::text::english::ordinal;

/// `every 5 minutes`, `twice a day`, `hourly`.
pub(super) fn frequency(cursor: &mut Cursor) -> Option<Part> {
    let is_scope = cursor.follows(&["of", "in"]);
    if cursor.eat(&["biweekly"]) {
        return Some(Part::unclear(
            "this can mean twice in a period, or once in two",
            "name the days, or write `every 2 weeks` or `every 2 months`",
        ));
    } else if cursor.eat(&["semiannually"]) {
        return Some(Part::Period(6, Unit::Month));
    } else if cursor.attempt(all_week).is_some() {
        return Some(Part::Period(1, Unit::Day));
    } else if let Some(count) = cursor.attempt(count) {
        return Some(count);
    }
    let is_once_in = cursor.eat(&["once"]) && cursor.eat(&["in"]);
    let is_every = cursor.eat(&["every"]) || is_once_in;
    if cursor.eat(&["fortnight"]) {
        return Some(Part::Period(2, Unit::Week));
    } else if let Some(length) = cursor.attempt(|cursor| fraction_of_hour(cursor, is_every)) {
        return Some(Part::Step(length, Unit::Minute));
    } else if let Some(unit) =
        cursor.take(|kind| if let Kind::Adverb(unit) = kind { Some(unit) } else { None })
    {
        return repeating(1, unit);
    } else if let Some(values) = cursor.attempt(parity) {
        return Some(values);
    } else if !is_every && !cursor.is_at(&["alternate"]) {
        return None;
    }
    if let Some(length) = cursor.attempt(mixed_length) {
        return repeating(length, Unit::Minute);
    }
    let (count, is_ordinal, unit) = cursor
        .attempt(|cursor| {
            let ordinal = cursor.ordinal();
            let count = ordinal
                .or_else(|| cursor.number())
                .or_else(|| cursor.eat(&["other", "alternate"]).then_some(2))?;
            Some((count, ordinal.is_some(), cursor.unit()?))
        })
        .or_else(|| Some((1, false, cursor.unit()?)))?;
    match unit {
        // In `every second Tuesday` it is no unit.
        Unit::Second
            if cursor.follows(&["second"])
                && (matches!(cursor.peek(), Some(Kind::Weekday(..)))
                    || cursor.is_at(&["weekday", "weekend", "night", "morning", "afternoon"])) =>
        {
            None
        }
        Unit::Day if is_ordinal && cursor.is_at(&["of"]) => date_or_step(count),
        Unit::Year if cursor.is_at(&["from"]) => {
            let (first, last) = cursor.range(year)?;
            Some(Part::Years(Years::listed((first..=last).step_by(count.max(1) as usize))))
        }
        Unit::Week | Unit::Month | Unit::Quarter | Unit::Year if is_scope && count == 1 => {
            Some(Part::Scope(unit))
        }
        _ => cursor
            .attempt(|cursor| stepped_values(cursor, count, unit))
            .or_else(|| repeating(count, unit)),
    }
}

/// `every 1st day of the month` is read as a date.
fn date_or_step(count: u32) -> Option<Part> {
    let problem =
        format!("this can mean the {} of the month, or one day in {count}", ordinal(count));
    (count > 1).then(|| {
        Part::unclear(problem, format!("write `on the {}` or `every {count} days`", ordinal(count)))
    })
}

fn repeating(count: u32, unit: Unit) -> Option<Part> {
    Some(match unit.seconds().map(|seconds| seconds.checked_mul(count)) {
        _ if count == 0 => return None,
        Some(None) => return None,
        Some(Some(length)) if length % 604_800 == 0 => Part::Period(length / 604_800, Unit::Week),
        Some(Some(length)) if length % 86_400 == 0 => Part::Period(length / 86_400, Unit::Day),
        Some(Some(length)) if length % 3_600 == 0 => Part::Step(length, Unit::Hour),
        Some(Some(length)) if length % 60 == 0 => Part::Step(length, Unit::Minute),
        Some(Some(length)) => Part::Step(length, Unit::Second),
        None => Part::Period(count, unit),
    })
}

/// `7 days a week`.
fn all_week(cursor: &mut Cursor) -> Option<()> {
    cursor.number().filter(|count| *count == 7)?;
    (cursor.eat_unit(Unit::Day) && cursor.eat(&["a"]) && cursor.eat_unit(Unit::Week)).then_some(())
}

/// `once a day`, `3 times per week`, `twice daily`.
fn count(cursor: &mut Cursor) -> Option<Part> {
    let spelled = ["once", "twice", "thrice"]
        .iter()
        .position(|word| cursor.eat(&[word]))
        .map(|index| index as u32 + 1);
    let count = spelled.or_else(|| {
        cursor.number().zip(cursor.need(&["times", "time"])).map(|(count, ())| count)
    })?;
    let unit = cursor.take(|kind| if let Kind::Adverb(unit) = kind { Some(unit) } else { None });
    let unit = unit.or_else(|| cursor.need(&["a", "every"]).and_then(|()| cursor.unit()))?;
    if count == 1 { repeating(1, unit) } else { Some(Part::Count(count, unit)) }
}

/// `every half an hour`, `quarter-hourly`, in seconds.
fn fraction_of_hour(cursor: &mut Cursor, is_every: bool) -> Option<u32> {
    let length = if cursor.eat(&["half"]) {
        1_800
    } else {
        cursor.need_unit(Unit::Quarter).map(|()| 900)?
    };
    _ = (cursor.eat(&["of"]), cursor.eat(&["a"]));
    cursor.take(|kind| {
        (kind == Kind::Adverb(Unit::Hour) || is_every && kind == Kind::Unit(Unit::Hour))
            .then_some(length)
    })
}

/// `1.5 hours`, `hour and a half`, `1h30m`, in minutes.
fn mixed_length(cursor: &mut Cursor) -> Option<u32> {
    if let Some(whole) =
        cursor.take(|kind| if let Kind::AndAHalf(whole) = kind { Some(whole) } else { None })
    {
        return cursor.need_unit(Unit::Hour).map(|()| whole * 60 + 30);
    }
    let counted = cursor.number();
    let (hours, has_unit) = (counted.unwrap_or(1), cursor.eat_unit(Unit::Hour));
    if cursor.eat_all(&["and", "a", "half"]) {
        return (has_unit || cursor.eat_unit(Unit::Hour)).then_some(hours * 60 + 30);
    }
    cursor.eat(&["and"]);
    let minutes = cursor.number()?;
    (has_unit
        && counted.is_some()
        && cursor.eat_unit(Unit::Minute)
        && !cursor.is_at(&["past", "to", "before"]))
    .then_some(hours * 60 + minutes)
}

/// `odd minutes`, `even-numbered hours`.
fn parity(cursor: &mut Cursor) -> Option<Part> {
    let first = u32::from(cursor.is_at(&["odd"]));
    _ = (cursor.need(&["odd", "even"])?, cursor.eat(&["numbered"]));
    match cursor.unit()? {
        Unit::Month => Some(Part::Months(Bits::stepped(2 - first, 12, 2))),
        unit => field_of(unit)
            .map(|field| Part::Values(field, Bits::stepped(first, field.bounds().1, 2))),
    }
}

/// The rest of `every 5 minutes from :10 to :40`, or the same for seconds.
fn stepped_values(cursor: &mut Cursor, step: u32, unit: Unit) -> Option<Part> {
    let end = |cursor: &mut Cursor| match unit {
        Unit::Minute => minute_mark(cursor),
        Unit::Second => cursor.need(&["second"]).and_then(|()| cursor.number()),
        _ => None,
    };
    let ranges = cursor.list(|cursor| cursor.range(end))?;
    values(field_of(unit)?, &ranges, step)
}

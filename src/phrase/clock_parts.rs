//! Reads the parts that say at what times of day.

use super::cursor::Cursor;
use super::part::{ClockTime, DayPart, Form, Part, Unit};
use super::vocabulary::Kind;
use crate::schedule::{Bits, Field};

const HALF_DAY: u32 = 43_200;

pub(super) fn field_of(unit: Unit) -> Option<Field> {
    [Field::Second, Field::Minute, Field::Hour].get(unit as usize).copied()
}

pub(super) fn values(field: Field, ranges: &[(u32, u32)], step: u32) -> Option<Part> {
    let each = ranges.iter().map(|&(first, last)| {
        (step > 0 && first <= last && last <= field.bounds().1)
            .then(|| Bits::stepped(first, last, step))
    });
    Some(Part::Values(
        field,
        each.collect::<Option<Vec<_>>>()?.into_iter().fold(Bits::EMPTY, |all, more| all | more),
    ))
}

pub(super) fn minute_mark(cursor: &mut Cursor) -> Option<u32> {
    cursor.take(|kind| if let Kind::Past(minute) = kind { Some(minute) } else { None })
}

/// `:05 and :35`, `minute 23`, `seconds 5 and 20`, `the hours starting 09:00 to 17:00`.
pub(super) fn listed_values(cursor: &mut Cursor) -> Option<Part> {
    let is_on_the_hour = cursor.follows(&["the"]) && cursor.behind(2) == Some(Kind::Word("on"))
        || cursor.eat_all(&["top", "of"]) && cursor.eat(&["the", "every"]);
    if is_on_the_hour
        && let Some(minute) = cursor.attempt(|cursor| {
            let minute = if cursor.eat(&["half"]) { 30 } else { 0 };
            cursor.eat_unit(Unit::Hour).then_some(minute)
        })
    {
        return values(Field::Minute, &[(minute, minute)], 1);
    }
    if let Some((ordinals, unit)) = cursor.attempt(|cursor| {
        cursor
            .list(|cursor| cursor.ordinal().map(|value| (value, value)))
            .zip(cursor.unit().filter(|unit| *unit == Unit::Minute))
    }) {
        return values(field_of(unit)?, &ordinals, 1);
    }
    let named = cursor.unit().map(field_of);
    let field = named.unwrap_or(Some(Field::Minute))?;
    let is_by_start = field == Field::Hour && cursor.eat(&["starting"]);
    let value = |cursor: &mut Cursor| match cursor.peek()? {
        Kind::Past(_) if field == Field::Minute => minute_mark(cursor),
        Kind::Clock(second, _) if is_by_start && second % 3_600 == 0 => {
            cursor.take(|_| Some(second / 3_600))
        }
        Kind::Word("second") if field == Field::Second => {
            cursor.need(&["second"]).and_then(|()| cursor.number())
        }
        _ if named.is_some() && !is_by_start => cursor.lone_number(),
        _ => None,
    };
    values(field, &cursor.list(|cursor| cursor.range_or_one(value))?, 1)
}

/// `17 minutes past the hour`, `half past`, `quarter to 6pm`, `10 seconds past the minute`.
pub(super) fn offset(cursor: &mut Cursor) -> Option<Part> {
    let is_after_at = cursor.follows(&["at"]);
    let amount = |cursor: &mut Cursor| {
        let named = if cursor.eat(&["half"]) {
            Some(30)
        } else {
            cursor
                .attempt(|cursor| (cursor.eat(&["a"]), cursor.need_unit(Unit::Quarter)).1)
                .map(|()| 15)
        };
        named.map(|minutes| (minutes, true)).or_else(|| Some((cursor.number()?, false)))
    };
    let amounts = cursor.list(amount)?;
    let unit = cursor.unit();
    let field = field_of(unit.unwrap_or(Unit::Minute)).filter(|field| *field != Field::Hour)?;
    // `9 to 5` is a window.
    let is_spelled =
        matches!(cursor.behind(1), Some(Kind::Number(5 | 10 | 20 | 25, 0))) && is_after_at;
    let is_to_the_hour = { *cursor }.eat_all(&["to", "the"]);
    let is_before = (unit.is_some() || amounts[0].1 || is_spelled || is_to_the_hour)
        && cursor.eat(&["to", "before"]);
    let has_seconds_next = matches!(
        (cursor.peek(), cursor.tokens.get(cursor.at + 1).map(|token| token.kind)),
        (Some(Kind::Number(..)), Some(Kind::Unit(Unit::Second) | Kind::Word("second")))
    );
    let is_past = is_before || cursor.eat(&["past"]);
    if !(is_past || unit.is_some() && (is_after_at || has_seconds_next))
        || amounts.iter().any(|(amount, _)| *amount > 59)
    {
        return None;
    }
    if is_past
        && field == Field::Minute
        && let Some(time) = cursor.attempt(|cursor| clock_time(cursor, true))
    {
        let moved = |&(minutes, _): &(u32, bool)| ClockTime {
            second: (time.second + if is_before { 86_400 - minutes * 60 } else { minutes * 60 })
                % 86_400,
            ..time
        };
        return Some(Part::Times(amounts.iter().map(moved).collect()));
    }
    cursor.attempt(|cursor| {
        cursor.need(&["the"]).and_then(|()| {
            cursor.need_unit(if field == Field::Second { Unit::Minute } else { Unit::Hour })
        })
    });
    Some(Part::Values(
        field,
        amounts
            .iter()
            .map(|&(amount, _)| if is_before { (60 - amount) % 60 } else { amount })
            .collect(),
    ))
}

/// A bare number counts only if `may_be_bare`.
fn clock_time(cursor: &mut Cursor, may_be_bare: bool) -> Option<ClockTime> {
    let start = cursor.at;
    let (mut second, mut form) = cursor.take(|kind| match kind {
        Kind::Word("noon") => Some((HALF_DAY, Form::Certain)),
        Kind::Word("midnight") => Some((0, Form::Certain)),
        Kind::Clock(second, is_padded) => {
            Some((second, if is_padded || second < 3_600 { Form::Certain } else { Form::Unpadded }))
        }
        Kind::Number(value, 3 | 4) if value % 100 < 60 && value <= 2_400 => {
            Some((value / 100 * 3_600 + value % 100 * 60, Form::Bare))
        }
        Kind::Number(hour @ ..=24, ..=2) => Some((hour * 3_600, Form::Bare)),
        _ => None,
    })?;
    let written = cursor.since(start).of(cursor.text);
    // `at 18h30`.
    if may_be_bare
        && form == Form::Bare
        && cursor.text[cursor.since(start).end()..].starts_with('h')
        && cursor.eat_unit(Unit::Hour)
    {
        let minutes = cursor.take(|kind| {
            if let Kind::Number(minutes @ ..60, 2) = kind { Some(minutes) } else { None }
        });
        return Some(ClockTime {
            second: second + 60 * minutes.unwrap_or(0),
            form: Form::Certain,
            span: cursor.since(start),
        });
    }
    // `10:30` has two digits by chance.
    if form == Form::Certain
        && (10 * 3_600..13 * 3_600).contains(&second)
        && written.starts_with('1')
    {
        form = Form::Unpadded;
    }
    let is_military = form == Form::Bare && written.len() == 4 && crate::text::is_number(written);
    let is_on_the_hour = cursor.eat(&["oclock"]);
    let has_unit = (is_military || form != Form::Bare) && cursor.eat_unit(Unit::Hour);
    let half = ["am", "pm", "midnight", "noon"]
        .iter()
        .position(|word| (word.len() == 2 || second == HALF_DAY) && cursor.eat(&[word]));
    match half {
        Some(half) if half % 2 == 0 && second >= 13 * 3_600 || half == 1 && second < 3_600 => {
            return None;
        }
        Some(half) => {
            (second, form) = (second % HALF_DAY + half as u32 % 2 * HALF_DAY, Form::WithHalf)
        }
        None if form == Form::Bare => {
            let has_zone = matches!(cursor.peek(), Some(Kind::Zone(_)));
            let is_sure = may_be_bare
                || is_on_the_hour
                || has_unit
                || has_zone
                || is_military && written.starts_with('0');
            if !is_sure
                || matches!(
                    cursor.peek(),
                    Some(Kind::Unit(_) | Kind::Month(_) | Kind::Word("times" | "past"))
                )
            {
                return None;
            }
            let is_in_utc = cursor.peek() == Some(Kind::Zone(crate::zone::Zone::UTC));
            if is_military
                || is_in_utc
                || written.starts_with('0')
                || !(3_600..13 * 3_600).contains(&second)
            {
                form = Form::Certain;
            }
        }
        None => {}
    }
    let span = cursor.since(start);
    cursor.eat(&["sharp"]);
    Some(ClockTime { second, form, span })
}

pub(super) fn times(cursor: &mut Cursor) -> Option<Part> {
    let may_be_bare = cursor.follows(&["at"]);
    let times = cursor.list(|cursor| {
        let is_window = { *cursor }.range(|cursor| clock_time(cursor, true)).is_some();
        if is_window { None } else { clock_time(cursor, may_be_bare) }
    })?;
    Some(Part::Times(times))
}

/// `between 9am and 5pm`, `starting at 2pm`, `until 18:00`.
pub(super) fn window(cursor: &mut Cursor) -> Option<Part> {
    let end = |cursor: &mut Cursor| clock_time(cursor, true);
    let is_introduced = cursor.is_at(&["from", "between"]);
    let has_word_before = cursor.behind(1).is_some_and(|last| !matches!(last, Kind::Number(..)));
    if let Some(windows) = cursor.list(|cursor| cursor.range(end)) {
        // Without a word before it, `1-5` could be anything.
        let is_plain = is_introduced
            || has_word_before
            || [windows[0].0, windows[0].1].iter().any(|end| end.form != Form::Bare);
        return is_plain.then_some(Part::Windows(windows));
    }
    let is_start = cursor.eat(&["starting"]) | cursor.eat(&["from"]);
    let is_end = !is_start
        && (cursor.eat(&["ending", "until"])
            || cursor.behind(1) == Some(Kind::Word("run")) && cursor.eat(&["to"]));
    if !is_start && !is_end {
        return None;
    }
    cursor.eat(&["at"]);
    if is_start
        && let Some(minute) = cursor.attempt(|cursor| {
            minute_mark(cursor)
                .or_else(|| cursor.need_unit(Unit::Minute).and_then(|()| cursor.number()))
        })
    {
        return values(Field::Minute, &[(minute, minute)], 1);
    } else if is_start && let Some(minutes @ Part::Values(..)) = cursor.attempt(offset) {
        return Some(minutes);
    } else if is_start && let Some(window) = cursor.range(end) {
        return Some(Part::Windows(vec![window]));
    }
    end(cursor).map(if is_start { Part::Start } else { Part::End })
}

/// `every night`, `in the morning`, `business hours`.
pub(super) fn part_of_day(cursor: &mut Cursor) -> Option<Part> {
    if cursor.eat(&["working"]) {
        return cursor.need_unit(Unit::Hour).map(|()| {
            Part::unclear(
                "these hours are not the same everywhere",
                "write them, as in `between 9am and 5pm on weekdays`",
            )
        });
    }
    let is_every = cursor.follows(&["every"]);
    cursor.take(|kind| match kind {
        Kind::Word("morning") => Some(Part::DayPart(DayPart::Morning)),
        Kind::Word("afternoon") => Some(Part::DayPart(DayPart::Afternoon)),
        Kind::Word("night") if !is_every => Some(Part::DayPart(DayPart::Night)),
        Kind::Word("night" | "nightly") => Some(Part::DayPart(DayPart::Nightly)),
        _ => None,
    })
}

//! Cuts a phrase into its parts, and notes what joins each to the last.

use super::cursor::Cursor;
use super::part::{Joint, Part, Placed, Unclear, Unit};
use super::vocabulary::{Kind, long_words};
use super::{ADVICE, clock_parts, day_parts, frequency_parts, tokens};
use crate::text::{Span, mistyped, quote};

/// The first that succeeds is taken, so the more particular come first.
const READERS: [fn(&mut Cursor) -> Option<Part>; 12] = [
    alternate_weekdays,
    frequency_parts::frequency,
    day_parts::years,
    clock_parts::offset,
    clock_parts::listed_values,
    date_after_month,
    clock_parts::window,
    clock_parts::times,
    days,
    day_parts::months,
    clock_parts::part_of_day,
    |cursor| {
        cursor.take(|kind| {
            if let Kind::Zone(zone) = kind {
                Some(Part::Zone(zone))
            } else {
                (kind == Kind::Word("boot")).then_some(Part::AtBoot)
            }
        })
    },
];

/// Words that only lead up to a part.
const LEADS: [&str; 10] = ["at", "on", "in", "of", "the", "every", "for", "only", "run", "once"];

/// The start of `every other Friday`. The weekday is then a part of its own.
fn alternate_weekdays(cursor: &mut Cursor) -> Option<Part> {
    let count = if cursor.eat(&["alternate"]) || cursor.eat_all(&["every", "other"]) {
        2
    } else {
        cursor.need(&["every"]).and_then(|()| cursor.number())?
    };
    (count > 0 && matches!(cursor.peek(), Some(Kind::Weekday(..) | Kind::Word("weekend"))))
        .then_some(Part::Period(count, Unit::Week))
}

/// In `January 1-15`, the numbers are no hours.
fn date_after_month(cursor: &mut Cursor) -> Option<Part> {
    if matches!(cursor.behind(1), Some(Kind::Month(_))) { day_parts::dates(cursor) } else { None }
}

/// `the first and third Monday` begins as dates do, and `the weekday nearest` as weekdays do.
fn days(cursor: &mut Cursor) -> Option<Part> {
    let readings = [day_parts::weekdays, day_parts::dates].map(|reader| {
        let mut ahead = *cursor;
        reader(&mut ahead).map(|part| (ahead.at, part))
    });
    let (end, longest) = readings.into_iter().flatten().max_by_key(|(end, _)| *end)?;
    cursor.at = end;
    Some(longest)
}

fn joint(cursor: &mut Cursor) -> Joint {
    let mut joint = Joint::Nothing;
    loop {
        joint = if cursor.eat(&[";"]) {
            Joint::Stop
        } else if cursor.eat(&["except", "not"]) || cursor.eat_all(&["other", "than"]) {
            Joint::Except
        } else if cursor.eat_all(&["but", "only"])
            || cursor.eat_all(&["only", "when"])
            || cursor.eat(&["when"])
        {
            Joint::OnlyIf
        } else if cursor.eat(&["and", "or", "also"]) {
            match joint {
                Joint::Stop => joint,
                _ if cursor.follows(&["also"]) => Joint::Also,
                _ => Joint::And,
            }
        } else if cursor.eat(&[","]) {
            if joint == Joint::Nothing { Joint::Comma } else { joint }
        } else if cursor.attempt(but_as_except).is_some() {
            Joint::Except
        } else if joint == Joint::OnlyIf && cursor.eat(&["that"]) {
            _ = (cursor.eat_unit(Unit::Day), cursor.eat(&["is"]));
            joint
        } else {
            return if joint == Joint::Comma && cursor.is_at(&["only"]) {
                Joint::OnlyIf
            } else {
                joint
            };
        };
    }
}

/// `but not in May`, `every day but Monday`.
fn but_as_except(cursor: &mut Cursor) -> Option<()> {
    cursor.need(&["but"])?;
    (cursor.eat(&["not"]) || matches!(cursor.peek(), Some(Kind::Weekday(..) | Kind::Month(_))))
        .then_some(())
}

/// Words that only repeat what a date implies.
fn skip_aside(cursor: &mut Cursor) {
    cursor.attempt(|cursor| {
        (cursor.eat_all(&["that", "has"]) || cursor.eat_all(&["where", "there", "is"]))
            .then(|| cursor.number().filter(|one| *one == 1))?
    });
}

/// The next part. If there is none, the cursor is left at the token that is not understood.
fn next_part(cursor: &mut Cursor) -> Option<Placed> {
    let (joint, first) = (joint(cursor), cursor.at);
    loop {
        let start = cursor.at;
        if let Some(part) = READERS.iter().find_map(|reader| cursor.attempt(reader)) {
            let is_introduced = cursor.tokens[first..=start].iter().any(|token| {
                matches!(token.kind, Kind::Word("every" | "on" | "at") | Kind::Weekday(_, true))
            });
            let span = cursor.since(start);
            let is_list = cursor.tokens[start..cursor.at]
                .iter()
                .any(|token| matches!(token.kind, Kind::Word("and" | ",")));
            skip_aside(cursor);
            return Some(Placed { part, joint, span, is_introduced, is_list });
        }
        // `past every hour` and `past hour 4` follow a minute.
        let is_past = cursor.is_at(&["past"])
            && matches!(
                cursor.tokens.get(start + 1)?.kind,
                Kind::Word("every") | Kind::Unit(Unit::Hour)
            );
        // `run it`, `a job that runs`, `a job to run`.
        let is_before_run = |cursor: &mut Cursor| {
            cursor.need(&["a", "to", "that"]).filter(|()| cursor.is_at(&["run"]))
        };
        let is_object = cursor.follows(&["run"]) && cursor.eat(&["that"])
            || !cursor.is_prose && cursor.attempt(is_before_run).is_some();
        if !(is_object || cursor.eat(&LEADS) || is_past && cursor.eat(&["past"])) {
            return None;
        }
    }
}

/// Words that follow a part, and add nothing to it.
fn closing(cursor: &mut Cursor, part: &Part) -> Option<()> {
    if cursor.eat(&["only"]) {
        return cursor.peek().is_none().then_some(());
    }
    let (words, unit): (&[&str], _) = match part {
        Part::Values(..) if cursor.is_at(&["past"]) => (&["past", "the"], Unit::Hour),
        Part::Step(..) | Part::Values(..) if cursor.is_at(&["all"]) => (&["all"], Unit::Day),
        Part::Step(..) | Part::Values(..) => (&["of", "the"], Unit::Day),
        _ => return None,
    };
    (cursor.eat_all(words) && cursor.eat_unit(unit)).then_some(())
}

pub(super) fn all_parts(text: &str) -> Result<Vec<Placed>, Unclear> {
    let tokens = tokens::read(text);
    let mut cursor = Cursor { text, tokens: &tokens, at: 0, is_prose: false };
    let mut parts = Vec::new();
    while cursor.at < tokens.len() {
        if parts.last().is_some_and(|last: &Placed| {
            cursor.attempt(|cursor| closing(cursor, &last.part)).is_some()
        }) {
            continue;
        }
        match next_part(&mut cursor) {
            Some(Placed { part: Part::Unclear(problem, advice), span, .. }) => {
                return Err(Unclear { span, problem, advice });
            }
            Some(part) => parts.push(part),
            None => return Err(not_understood(&cursor)),
        }
    }
    Ok(parts)
}

fn not_understood(cursor: &Cursor) -> Unclear {
    let rest = &cursor.tokens[cursor.at.min(cursor.tokens.len() - 1)..];
    // An unknown word just ahead is the likelier cause.
    let token = rest.iter().take(3).find(|token| token.kind == Kind::Unknown).unwrap_or(&rest[0]);
    let word = token.span.of(cursor.text);
    let problem = match token.kind {
        Kind::Unknown if word.starts_with(|first: char| first.is_ascii_digit()) => {
            "is not a time or a number that cronx can use"
        }
        Kind::Unknown => "is not a word that cronx knows in a schedule",
        _ if cursor.at == cursor.tokens.len() => "needs something after it",
        _ => "is not understood here",
    };
    let meant = mistyped(word, long_words()).filter(|meant| !meant.eq_ignore_ascii_case(word));
    Unclear::new(
        token.span,
        format!("{} {problem}", quote(word)),
        meant.map_or(ADVICE.into(), |meant| format!("did you mean `{meant}`?")),
    )
}

/// The parts that can be found in prose, and the place of each word that is in none of them.
pub(super) fn scattered_parts(text: &str) -> (Vec<Placed>, Vec<Span>) {
    let tokens = tokens::read(text);
    let mut cursor = Cursor { text, tokens: &tokens, at: 0, is_prose: true };
    let (mut parts, mut others) = (Vec::new(), Vec::new());
    while cursor.at < tokens.len() {
        match next_part(&mut cursor) {
            Some(part) => parts.push(part),
            None => {
                others.extend(tokens.get(cursor.at).map(|token| token.span));
                cursor.at += 1;
            }
        }
    }
    (parts, others)
}

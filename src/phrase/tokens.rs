//! Cuts a phrase into words, numbers, times and marks.

use super::part::Unit;
use super::vocabulary::{Kind, look_up};
use crate::text::{Span, is_number, strip_prefix_any_case};
use crate::zone::{Zone, looks_like_zone};

#[derive(Clone, Copy)]
pub(super) struct Token {
    pub kind: Kind,
    pub span: Span,
}

pub(super) fn read(text: &str) -> Vec<Token> {
    let mut tokens: Vec<Token> = Vec::with_capacity(16);
    let mut at = 0;
    while let Some(first) = text[at..].chars().next() {
        let rest = &text[at..];
        let (kind, length) = match first {
            '0'..='9' => number(rest),
            // `930a` and `6p`.
            'a' | 'p'
                if text[..at].ends_with(|last: char| last.is_ascii_digit())
                    && !rest[1..]
                        .starts_with(|next: char| next.is_alphanumeric() || next == '.') =>
            {
                (Kind::Word(if first == 'a' { "am" } else { "pm" }), 1)
            }
            _ if first.is_alphabetic() => word(rest),
            ':' if is_two_digits(&rest[1..]) && &rest[1..2] < "6" => {
                (Kind::Past(rest[1..3].parse().unwrap_or(0)), 3)
            }
            ',' => (Kind::Word(","), 1),
            ';' => (Kind::Word(";"), 1),
            '-' | '–' | '—' => (Kind::Word("-"), first.len_utf8()),
            // These part words, and mean nothing.
            _ if first.is_whitespace() || "().!:\"“”".contains(first) => {
                at += first.len_utf8();
                continue;
            }
            _ => (look_up(&rest[..first.len_utf8()]), first.len_utf8()),
        };
        let span = Span::new(at, at + length);
        if kind == Kind::Word("weeknight") {
            let halves =
                [("weekday", Span::new(at, at + 4)), ("night", Span::new(at + 4, span.end()))];
            tokens.extend(halves.map(|(word, span)| Token { kind: Kind::Word(word), span }));
        } else {
            tokens.push(Token { kind, span });
        }
        join_last(&mut tokens, text);
        at += length;
    }
    tokens
}

fn is_two_digits(text: &str) -> bool {
    text.bytes().take_while(u8::is_ascii_digit).count() == 2
}

fn number(text: &str) -> (Kind, usize) {
    let digits = text.bytes().take_while(u8::is_ascii_digit).count();
    let (Ok(value), rest) = (text[..digits].parse::<u16>().map(u32::from), &text[digits..]) else {
        return (Kind::Unknown, digits);
    };
    let sixtieths = |text: &str, marks: &[char]| {
        text.strip_prefix(marks).filter(|after| is_two_digits(after))?[..2].parse::<u32>().ok()
    };
    if let Some(minute) = sixtieths(rest, &[':', '.']) {
        let second = sixtieths(&rest[3..], &[':']);
        let time = value * 3_600 + minute * 60 + second.unwrap_or(0);
        let is_real = time <= 86_400 && minute < 60 && second < Some(60);
        return (
            if is_real { Kind::Clock(time, digits == 2) } else { Kind::Unknown },
            digits + if second.is_some() { 6 } else { 3 },
        );
    }
    let letters = rest.bytes().take_while(u8::is_ascii_alphabetic).count();
    match rest.as_bytes() {
        [b'.', b'5', ..] => (Kind::AndAHalf(value), digits + 2),
        // Any other fraction must not be taken for two numbers.
        [b'.' | b':', b'0'..=b'9', ..] => (Kind::Unknown, digits + 2),
        _ if ["st", "nd", "rd", "th"]
            .iter()
            .any(|ending| rest[..letters].eq_ignore_ascii_case(ending)) =>
        {
            (Kind::Ordinal(value, true), digits + 2)
        }
        _ => (Kind::Number(value, digits), digits),
    }
}

fn word(text: &str) -> (Kind, usize) {
    if let Some(odd) = ["a.m", "p.m", "o'clock", "o’clock"]
        .into_iter()
        .find(|odd| strip_prefix_any_case(text, odd).is_some())
    {
        return (look_up(odd), odd.len());
    }
    if strip_prefix_any_case(text, "m-f").is_some_and(|rest| !rest.starts_with(char::is_alphabetic))
    {
        return (Kind::Word("weekday"), 3);
    }
    let length = text.find(|character: char| !character.is_alphabetic()).unwrap_or(text.len());
    if text[length..].starts_with(['/', '+', '-']) {
        let name = text
            .split(|character: char| {
                !character.is_ascii_alphanumeric() && !"/_+-:".contains(character)
            })
            .next()
            .unwrap_or(text);
        let offset =
            ["UTC", "GMT"].iter().find_map(|start| strip_prefix_any_case(name, start)).filter(
                |offset| offset.starts_with(['+', '-']) && offset.get(1..2).is_some_and(is_number),
            );
        if offset.is_some()
            || name.split_once('/').is_some_and(|(_, place)| place.starts_with(char::is_alphabetic))
                && looks_like_zone(name)
        {
            let zone = offset.map_or_else(
                || Zone::known(name),
                |offset| Zone::java_offset(&format!("GMT{offset}")),
            );
            return (zone.map_or(Kind::Unknown, Kind::Zone), name.len());
        }
    }
    (look_up(&text[..length].to_ascii_lowercase()), length)
}

/// Makes one token of the last few, where they are one word: `twenty-first`, `week days`, `Tokyo time`.
fn join_last(tokens: &mut Vec<Token>, text: &str) {
    use Kind::{Number, Ordinal, Unknown, Word};
    let kinds: [Kind; 3] = std::array::from_fn(|index| {
        tokens.len().checked_sub(3 - index).map_or(Word(""), |at| tokens[at].kind)
    });
    let last_words = |count: usize| {
        tokens[tokens.len() - count].span.through(tokens[tokens.len() - 2].span).of(text)
    };
    let (count, kind) = match kinds {
        [Number(tens @ 20.., 0), Word("-"), last] | [_, Number(tens @ 20.., 0), last]
            if tens % 10 == 0 =>
        {
            let kind = match last {
                Number(ones @ 1..=9, 0) => Number(tens + ones, 0),
                Ordinal(ones @ 1..=9, false) => Ordinal(tens + ones, false),
                Word("second") => Ordinal(tens + 2, false),
                _ => return,
            };
            (if kinds[1] == Word("-") { 3 } else { 2 }, kind)
        }
        [_, Word("working") | Kind::Unit(Unit::Week), Kind::Unit(Unit::Day)] => {
            (2, Word("weekday"))
        }
        [Kind::Unit(Unit::Week), Word("-"), Kind::Unit(Unit::Day)] => (3, Word("weekday")),
        [Word("semi"), Word("-"), Kind::Adverb(Unit::Year)] => (3, Word("semiannually")),
        [_, Word("every"), Word("single")] => (2, Word("every")),
        [_, Word("single"), unit @ Kind::Unit(_)] => (2, unit),
        [_, Word("weekend"), Kind::Unit(Unit::Day)] => (2, Word("weekend")),
        [_, Kind::Zone(zone), Word("time" | "standard")] => (2, Kind::Zone(zone)),
        [Unknown, Unknown, Word("time")] if Zone::of_city(last_words(3)).is_some() => {
            (3, Zone::of_city(last_words(3)).map_or(Unknown, Kind::Zone))
        }
        [_, Unknown, Word("time")] => (2, Zone::of_city(last_words(2)).map_or(Unknown, Kind::Zone)),
        // A hyphen inside a compound is a blank, as in `day-of-month` and `half-hourly`.
        [before, Word("-"), last] if is_compound(before, last) => {
            tokens.remove(tokens.len() - 2);
            return;
        }
        _ => return,
    };
    let span = tokens
        .drain(tokens.len() - count..)
        .map(|token| token.span)
        .reduce(Span::through)
        .unwrap_or_default();
    tokens.push(Token { kind, span });
}

fn is_compound(before: Kind, after: Kind) -> bool {
    let is_inner =
        |kind| matches!(kind, Kind::Word("of" | "to" | "half" | "numbered" | "and" | "a"));
    is_inner(before) || is_inner(after) || matches!(after, Kind::Unit(_) | Kind::Adverb(_))
}

//! Finds the expression in whatever was pasted: a crontab line, a YAML key, a line of code.

use super::detect::{Detection, is_english};
use super::schedulers::{JENKINS, SPRING, SYSTEMD, systemd, trailing_zone};
use crate::schedule::OverlapPolicy;
use crate::text::english::{MONTHS, WEEKDAYS};
use crate::text::{Span, is_number, strip_prefix_any_case};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Pasted<'a> {
    pub expression: &'a str,
    /// What followed the expression, if it was a crontab line.
    pub command: &'a str,
    /// The call in source code that it was the argument of.
    pub call: Option<Call<'a>>,
}

/// What a call, or a key, gives away about its schedule.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Call<'a> {
    pub detection: Detection,
    pub zone: Option<&'a str>,
    pub overlap: Option<OverlapPolicy>,
}

impl<'a> Pasted<'a> {
    pub(crate) fn exactly(expression: &'a str) -> Self {
        Self { expression, command: &expression[expression.len()..], call: None }
    }
}

const QUOTES: [(&str, &str); 11] = [
    ("\"\"\"", "\"\"\""),
    ("'''", "'''"),
    ("```", "```"),
    ("\\\"", "\\\""),
    ("\"", "\""),
    ("'", "'"),
    ("`", "`"),
    ("“", "”"),
    ("‘", "’"),
    ("„", "“"),
    ("«", "»"),
];

pub(crate) fn unwrap(text: &str) -> Pasted<'_> {
    let mut rest = text.trim_start_matches('\u{feff}').trim();
    let mut call = None;
    // Wrappings nest, as in `- cron: '...'`, but never deeply.
    for _ in 0..8 {
        if rest.starts_with(|character: char| character.is_ascii_digit() || character == '*') {
            break;
        }
        if rest.starts_with('{') && rest.contains("cronhoster") {
            return Pasted::exactly(rest);
        }
        if systemd::is_keyed_trigger(rest) {
            return Pasted::exactly(rest);
        }
        if let Some(value) =
            rest.strip_prefix("OnCalendar").and_then(|after| after.trim_start().strip_prefix('='))
        {
            // Quotes and comments there are part of the value.
            let call = Call {
                detection: Detection::sure(&SYSTEMD, "the key OnCalendar"),
                zone: None,
                overlap: None,
            };
            return Pasted { call: Some(call), ..Pasted::exactly(value.trim()) };
        }
        if let Some((arguments, called)) = after_call(rest) {
            (rest, call) = (arguments.trim_start(), Some(called));
        } else if let Some(inner) = after_key(rest).or_else(|| inside_quotes(rest)) {
            rest = inner.trim();
        } else if let Some(item) = rest.strip_prefix("- ").or(rest.strip_prefix('{')) {
            rest = item.trim_start();
        } else {
            break;
        }
    }
    let (expression, command) = rest.split_at(expression_length(rest));
    let command = command.trim_start();
    Pasted {
        expression,
        command: if command.starts_with('#') { &command[..0] } else { command },
        call,
    }
}

/// The arguments of a call in source code.
fn after_call(text: &str) -> Option<(&str, Call<'_>)> {
    if let Some(arguments) = text.strip_prefix("@Scheduled(") {
        let from_cron = arguments.find("cron").map_or(arguments, |at| &arguments[at..]);
        let zone = arguments
            .split_once("zone")
            .and_then(|(_, rest)| inside_quotes(rest.trim_start_matches([' ', '='])));
        let detection = Detection::sure(&SPRING, "a @Scheduled annotation");
        return Some((
            from_cron,
            Call { detection, zone: zone.filter(|name| !name.is_empty()), overlap: None },
        ));
    }
    let text = text
        .strip_prefix("triggers")
        .map_or(text, |block| block.trim_start_matches([' ', '\n', '\t', '{']));
    let arguments = ["cron", "pollSCM"].iter().find_map(|call| text.strip_prefix(call))?;
    let arguments = arguments.strip_prefix(['(', ' '])?.trim_start();
    let detection = Detection::sure(&JENKINS, "a Jenkinsfile trigger");
    let call = Call { detection, zone: None, overlap: Some(OverlapPolicy::PileUp) };
    arguments.starts_with(['\'', '"']).then_some((arguments, call))
}

/// What follows `key:`, `"key":` or `key =`.
fn after_key(text: &str) -> Option<&str> {
    let unquoted = text.trim_start_matches(['"', '\'']);
    let is_key_part =
        |character: char| character.is_ascii_alphanumeric() || "_.-".contains(character);
    let (key, rest) = unquoted.split_at(unquoted.find(|character| !is_key_part(character))?);
    let is_key = key.starts_with(char::is_alphabetic) && !["TZ", "CRON_TZ"].contains(&key);
    let value = rest.trim_start_matches(['"', '\'']).trim_start().strip_prefix([':', '='])?;
    is_key.then_some(value)
}

/// What lies between an opening quote and its partner. Whatever follows is dropped.
fn inside_quotes(text: &str) -> Option<&str> {
    QUOTES.iter().find_map(|(open, close)| Some(text.strip_prefix(open)?.split_once(close)?.0))
}

/// Where the expression ends and a command or comment begins.
fn expression_length(text: &str) -> usize {
    let end_of = |word: &str| Span::locate(word, text).end();
    let is_call =
        ["cron(", "rate(", "at("].iter().any(|call| strip_prefix_any_case(text, call).is_some());
    if is_call {
        return text.find(')').map_or(text.len(), |at| at + 1);
    }
    if text.contains('\n') || is_english(text) {
        return text.len();
    }
    let least = match text.split_whitespace().next() {
        Some("@every") => 2,
        Some(word) if word.starts_with('@') => 1,
        _ => 5,
    };
    let is_part = |(index, word): &(usize, &str)| match word {
        _ if word.starts_with('#') => false,
        _ if *index > 0 && word.starts_with('/') && !is_field_like(word) => false,
        _ if *index < least => true,
        _ if least == 2 => *index == 2 && word.starts_with(['h', 'm', 's']),
        _ => least == 5 && is_field_like(word),
    };
    let before_comment = text.split(" #").next().unwrap_or(text).trim_end();
    let is_after_fields = |zone: &str| {
        before_comment
            .split_whitespace()
            .skip(least)
            .all(|word| word == zone || is_field_like(word))
    };
    if trailing_zone(before_comment).is_some_and(is_after_fields) {
        return before_comment.len();
    }
    let last = text.split_whitespace().enumerate().take_while(is_part).last();
    let end = last.map_or(text.len(), |(_, word)| end_of(word));
    // Names in the fields mean that this is no crontab line: keep it whole for the error.
    let is_mangled =
        || text[..end].split(' ').skip(1).any(|word| word.len() > 3 && !is_field_like(word));
    if least == 5 && !text[end..].trim_start().starts_with(['/', '#']) && is_mangled() {
        text.len()
    } else {
        end
    }
}

/// Whether a word could be a time field in some dialect, even a mistyped one, and not a command.
pub(crate) fn is_field_like(word: &str) -> bool {
    let is_path = || word.strip_prefix('/').is_some_and(|rest| !is_number(rest));
    let has_foreign_mark = || word.bytes().any(|byte| b"._$=[]{}<>|&;:\"'`\\!%@".contains(&byte));
    let is_name = |letters: &str| {
        let short = letters.strip_suffix(['L', 'l']).filter(|short| short.len() == 3);
        let is_start_of = |name: &&str, start: &str| strip_prefix_any_case(name, start).is_some();
        WEEKDAYS.iter().any(|name| short.is_some_and(|short| is_start_of(name, short)))
            || letters.len() >= 3
                && WEEKDAYS.iter().chain(&MONTHS).any(|name| is_start_of(name, letters))
    };
    let is_known = |letters: &str| {
        ["", "L", "W", "LW", "H"].contains(&letters)
            || ["l", "w"].contains(&letters)
                && word.len() > 1
                && word.starts_with(|c: char| c.is_ascii_digit())
            || is_name(letters)
    };
    !is_path()
        && !has_foreign_mark()
        && !word.starts_with(['(', '#'])
        && word.split(|character: char| !character.is_alphabetic()).all(is_known)
}

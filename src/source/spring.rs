//! Spring's `@Scheduled` annotation, in Java and Kotlin.

use super::code::{Language, Token, tokens, unescape};
use super::{Document, File, Kind};
use crate::dialect::{Clock, SPRING};
use crate::text::Span;
use crate::zone::Zone;
use Token::{Mark, Text, Word};

pub static KIND: Kind =
    Kind { claims: |location| location.has_ending(&[".java", ".kt"]), clues: &["Scheduled"], read };

/// More tokens than any real annotation has.
const LONGEST_ANNOTATION: usize = 200;

fn read<'a>(file: &File<'a>, document: &mut Document<'a>) {
    let text = file.text;
    // Their annotations have the same name, but other dialects.
    let is_foreign = ["io.quarkus.scheduler", "io.micronaut.scheduling"]
        .iter()
        .any(|package| text.contains(package));
    if is_foreign || !text.contains("cron") || document.refuses_to_parse(Span::all(text)) {
        return;
    }
    let tokens = tokens(
        text,
        if file.location.has_ending(&[".kt"]) { Language::Kotlin } else { Language::Java },
    );
    for index in (0..tokens.len())
        .filter(|&index| tokens[index..].starts_with(&[Word("Scheduled"), Mark("(")]))
    {
        let ahead = &tokens[index + 2..tokens.len().min(index + LONGEST_ANNOTATION)];
        let (arguments, after) =
            ahead.split_at(ahead.iter().position(|token| *token == Mark(")")).unwrap_or(0));
        let (span, expression) = match argument(arguments, "cron", text) {
            // A dash switches the task off.
            Some((_, Some(value))) if value == "-" || value.is_empty() => continue,
            Some((span, Some(value))) => (span, value),
            Some((_, None)) => {
                document.not_checked += 1;
                continue;
            }
            None => continue,
        };
        let clock = match argument(arguments, "zone", text) {
            Some((span, name)) if name.as_deref() != Some("") => {
                java_clock(document, span, name.as_deref())
            }
            _ => Clock::default(),
        };
        if let Some(entry) = document.add(span, &expression, &SPRING) {
            entry.clock = Clock { host: file.settings.host, ..clock };
            entry.name = method_name(after).into();
            entry.anchor = tokens[index].span(text).start();
        }
    }
}

/// The place of a named argument, and its value if that is a plain string.
fn argument(arguments: &[Token], name: &str, file: &str) -> Option<(Span, Option<String>)> {
    arguments.split(|token| *token == Mark(",")).find_map(|argument| match argument {
        [Word(key), Mark("="), value @ ..] if *key == name => Some(match value {
            [Text { body, is_interpolated: false }] => {
                (Span::locate(body, file), Some(unescape(body)))
            }
            _ => (Span::locate(key, file), None),
        }),
        _ => None,
    })
}

/// Java also takes offsets such as `GMT+8`, and old three-letter names.
fn java_clock(document: &mut Document, span: Span, name: Option<&str>) -> Clock {
    let Some(unknown) = name.and_then(|name| Zone::spelled(name).err()) else {
        return document.clock_set_to(span, name);
    };
    let name = name.unwrap_or_default();
    let is_offset = name.starts_with("GMT+") || name.starts_with("GMT-");
    let is_old_name = name.len() == 3 && name.bytes().all(|byte| byte.is_ascii_uppercase());
    let equivalent =
        unknown.suggestion.filter(|_| is_offset || ["PST", "CST", "IST", "JST"].contains(&name));
    document.clock_set_to(span, if is_offset || is_old_name { equivalent } else { Some(name) })
}

/// The first name before a `(` that is not an annotation's.
fn method_name<'a>(tokens: &[Token<'a>]) -> &'a str {
    let name = tokens.windows(3).find_map(|three| match three {
        [before, Word(name), Mark("(")] if !matches!(before, Mark("@" | "." | ",")) => Some(*name),
        _ => None,
    });
    name.unwrap_or_default()
}

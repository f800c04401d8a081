//! Spring's `@Scheduled` annotation, in Java and Kotlin.

use super::kind::Kind;
use crate::source::document::{COMPUTED, Document, ZoneNote};
use crate::source::file::File;
use crate::source::formats::code::{Language, Token, tokens, unescape};

use crate::dialect::{SPRING, ZoneSetting, Zones};
use crate::text::Span;
use crate::zone::{Zone, java_surprise};
use Token::{Mark, Text, Word};

pub(crate) static KIND: Kind =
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
            Some((span, None)) => {
                document.pass_over(span, COMPUTED);
                continue;
            }
            None => continue,
        };
        let setting = match argument(arguments, "zone", text) {
            Some((span, name)) if name.as_deref() != Some("") => {
                read_java_zone(document, span, name.as_deref())
            }
            _ => ZoneSetting::Unset,
        };
        refuse_other_triggers(document, arguments);
        let anchor = tokens[index].span(text);
        if let Some(entry) = document.add(span, &expression, &SPRING) {
            entry.zones = Zones { host: file.deployment.host, setting };
            entry.name = method_name(after).into();
            entry.anchor = anchor.start();
            entry.extent =
                arguments.iter().fold(anchor, |extent, token| extent.through(token.span(text)));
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

/// With one of these beside `cron`, the application does not start. -1 and "" are their defaults.
fn refuse_other_triggers(document: &mut Document, arguments: &[Token]) {
    for argument in arguments.split(|token| *token == Mark(",")) {
        let [Word(key), Mark("="), value, ..] = argument else { continue };
        let is_trigger =
            ["initialDelay", "fixedRate", "fixedDelay"].contains(&key.trim_end_matches("String"));
        let is_set = match value {
            Word(number) => number.starts_with(|first: char| first.is_ascii_digit()),
            Text { body, .. } => !body.is_empty() && !body.contains("${"),
            Mark(_) => false,
        };
        if is_trigger && is_set {
            let message =
                format!("Spring refuses `{key}` beside `cron`, and the application does not start");
            document.fault(Span::locate(key, document.text), message);
        }
    }
}

/// A zone as Spring reads it: one of Java's IDs, or an offset such as `GMT+05:30`.
pub(crate) fn read_java_zone(
    document: &mut Document,
    span: Span,
    name: Option<&str>,
) -> ZoneSetting {
    if let Some(name) = name.filter(|name| name.starts_with("GMT+") || name.starts_with("GMT-")) {
        let zone = Zone::java_offset(name).map_or_else(|| Zone::java_id(name), Ok);
        return ZoneSetting::Set(zone.unwrap_or_else(|unknown| {
            document.zone_notes.push((span, ZoneNote::TakenAsUtc(unknown)));
            Zone::UTC
        }));
    }
    document.zone_notes.extend(
        name.and_then(java_surprise).map(|surprise| (span, ZoneNote::Surprising(surprise))),
    );
    document.zone_setting(span, name, Zone::java_id)
}

/// The first name before a `(` that is not an annotation's.
fn method_name<'a>(tokens: &[Token<'a>]) -> &'a str {
    let name = tokens.windows(3).find_map(|three| match three {
        [before, Word(name), Mark("(")] if !matches!(before, Mark("@" | "." | ",")) => Some(*name),
        _ => None,
    });
    name.unwrap_or_default()
}

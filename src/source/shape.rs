//! Tells text that can only be a schedule from all other text.

use crate::dialect::{SYSTEMD, is_field_like, trailing_zone};
use crate::text::{holds, is_number, lines};

const MACROS: [&str; 8] =
    ["@hourly", "@daily", "@midnight", "@weekly", "@monthly", "@yearly", "@annually", "@reboot"];

/// Whether the whole text has the shape of a schedule. It need not be a valid one.
pub(crate) fn is_schedule(text: &str) -> bool {
    let text = zone_prefix(text).map_or(text, |(_, rest)| rest);
    is_for_aws(text)
        || MACROS.contains(&text)
        || is_calendar_event(text)
        || text
            .strip_prefix("@every ")
            .is_some_and(|length| length.starts_with(|c: char| c.is_ascii_digit()))
        || is_row_of_fields(
            text.strip_suffix(trailing_zone(text).unwrap_or_default()).unwrap_or(text).trim_end(),
        ) && text.trim() == text
}

/// Whether it is a schedule, or a spec with one on some line.
pub(crate) fn holds_schedule(text: &str) -> bool {
    is_schedule(text)
        || text.contains('\n')
            && lines(text).any(|line| is_schedule(line.split('%').next().unwrap_or(line).trim()))
}

/// `cron(0 9 * * ? *)` or `rate(5 minutes)`.
pub(crate) fn is_for_aws(text: &str) -> bool {
    let inside = |opening| text.strip_prefix(opening)?.strip_suffix(')');
    let is_rate = |rate: &str| {
        rate.split_once(' ').is_some_and(|(count, unit)| {
            is_number(count) && unit.bytes().all(|byte| byte.is_ascii_alphabetic())
        })
    };
    inside("cron(").is_some_and(|fields| is_row_of_fields(fields.trim()))
        || inside("rate(").is_some_and(is_rate)
}

/// systemd's `*-*-* 02:30` or `*:0/15`.
fn is_calendar_event(text: &str) -> bool {
    (text.contains("*-*-") || text.starts_with("*:")) && SYSTEMD.accepts(text)
}

fn is_row_of_fields(text: &str) -> bool {
    let words: Vec<_> = text.split([' ', '\t']).filter(|word| !word.is_empty()).take(8).collect();
    // `60 * 60 * 24` is arithmetic, though `5 * 1 * 1` could be either.
    let is_product = words.iter().skip(1).step_by(2).all(|word| *word == "*")
        && words.iter().step_by(2).all(|word| is_number(word))
        && words.last().is_some_and(|last| {
            last.len() > 1
                || words.iter().skip(2).any(|word| word.parse::<u32>().is_ok_and(|n| n > 31))
        });
    (5..=7).contains(&words.len())
        && text.contains(['*', '?'])
        && words.iter().all(|word| {
            is_field_like(word) && word.contains(|c: char| c.is_alphanumeric() || "*?~".contains(c))
        })
        && !is_product
}

/// Splits `CRON_TZ=Asia/Tokyo 0 9 * * *` into the zone and the rest.
pub(crate) fn zone_prefix(text: &str) -> Option<(&str, &str)> {
    text.strip_prefix("CRON_TZ=")
        .or(text.strip_prefix("TZ="))?
        .split_once(' ')
        .filter(|(zone, _)| !zone.contains('\n'))
}

/// The schedules inside a placeholder, such as the default in `${WHEN:-0 9 * * *}`.
pub(crate) fn schedules_within(text: &str) -> impl Iterator<Item = &str> {
    let parts = text.split(['"', '\'', ':', '=', '{', '}']);
    let values = parts.map(|part| part.strip_prefix(['-', '?', '+']).unwrap_or(part));
    values.filter(|part| is_schedule(part))
}

/// A quick test that a file may have a schedule in it, which spares most files from being parsed.
pub(crate) fn may_be_in(file: &str) -> bool {
    let is_field_byte = |byte: &u8| byte.is_ascii_alphanumeric() || b" \t*?/,-#~".contains(byte);
    let bytes = file.as_bytes();
    let mut examined = 0;
    let has_fields = memchr::memchr2_iter(b'*', b'?', bytes).any(|at| {
        // A field has a blank or a step beside it.
        if at < examined
            || at == 0
            || !matches!(
                (bytes[at - 1], bytes.get(at + 1)),
                (b' ' | b'\t', _) | (_, Some(b' ' | b'/'))
            )
        {
            return false;
        }
        let start =
            at - bytes[examined..at].iter().rev().take_while(|byte| is_field_byte(byte)).count();
        examined = at + bytes[at..].iter().take_while(|byte| is_field_byte(byte)).count();
        // The `n` of an escaped line feed is no part of a field.
        let run = &file[start + usize::from(file[..start].ends_with('\\'))..examined];
        let is_field = |word: &&str| {
            word.len() < 100
                && word.contains(|c: char| c.is_ascii_digit() || "*?H".contains(c))
                && is_field_like(word)
        };
        if run.contains(" * * *") {
            // A longer row of stars is the border of a comment.
            return !run.contains("* * * * * * * *");
        }
        let has_row = || {
            let words: Vec<_> = run.split_ascii_whitespace().collect();
            words.windows(5).any(|row| is_row_of_fields(&row.join(" ")))
        };
        run.split_ascii_whitespace().filter(is_field).count() >= 3 && has_row()
    });
    let has_macro = || {
        memchr::memchr_iter(b'@', bytes)
            .any(|at| MACROS.iter().chain(&["@every "]).any(|name| file[at..].starts_with(name)))
    };
    let has_call = |opening: &str| {
        memchr::memmem::find_iter(bytes, opening)
            .any(|at| bytes.get(at + opening.len()).is_some_and(u8::is_ascii_digit))
    };
    has_fields
        || holds(file, "*-*-")
        || holds(file, "*:0")
        || has_macro()
        || has_call("rate(")
        || has_call("cron(")
}

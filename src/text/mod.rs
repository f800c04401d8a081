//! Positions in text, English phrasing, and the safe display of what users wrote.

mod delimited;
pub(crate) mod english;
mod lines;
mod places;
mod printable;
mod span;

pub(crate) use delimited::delimited;
pub(crate) use lines::{LineIndex, lines};
pub(crate) use places::Places;
pub(crate) use printable::{clip, is_invisible, is_unprintable, printable, quote};
pub(crate) use span::{Edit, Span, words};

/// The candidate that `word` is most likely a misspelling of, ignoring case.
pub(crate) fn nearest<'a>(
    word: &str,
    candidates: impl IntoIterator<Item = &'a str>,
) -> Option<&'a str> {
    const LONGEST_NAME: usize = 80;
    if word.len() > LONGEST_NAME {
        return None;
    }
    let word = word.to_ascii_lowercase();
    let tolerance = (word.len() / 4).clamp(1, 3);
    candidates
        .into_iter()
        .filter(|name| name.len().abs_diff(word.len()) <= tolerance)
        .map(|name| (strsim::osa_distance(&word, &name.to_ascii_lowercase()), name))
        // Beyond one slip, a different first letter means a different word: Mumbai is not Dubai.
        .filter(|(distance, name)| {
            *distance <= 1
                || *distance <= tolerance && strip_prefix_any_case(&word, &name[..1]).is_some()
        })
        .min_by_key(|(distance, _)| *distance)
        .map(|(_, name)| name)
}

/// The keyword that `word` is one slip of the finger away from.
///
/// This is stricter than `nearest`, for fixes: `biweekly` and `2hourly` mean something of their own.
pub(crate) fn mistyped<'a>(
    word: &str,
    keywords: impl IntoIterator<Item = &'a str>,
) -> Option<&'a str> {
    let keyword = nearest(word, keywords)?;
    let slips = strsim::osa_distance(&word.to_ascii_lowercase(), &keyword.to_ascii_lowercase());
    (slips <= 1 && !word.contains(|character: char| character.is_ascii_digit())).then_some(keyword)
}

/// `text` without `prefix`, whatever the case of its ASCII letters.
pub(crate) fn strip_prefix_any_case<'a>(text: &'a str, prefix: &str) -> Option<&'a str> {
    let (head, rest) = text.split_at_checked(prefix.len())?;
    head.eq_ignore_ascii_case(prefix).then_some(rest)
}

/// `text` without `suffix`, whatever the case of its ASCII letters.
pub(crate) fn strip_suffix_any_case<'a>(text: &'a str, suffix: &str) -> Option<&'a str> {
    let (rest, tail) = text.split_at_checked(text.len().checked_sub(suffix.len())?)?;
    tail.eq_ignore_ascii_case(suffix).then_some(rest)
}

/// Whether `text` is one or more ASCII digits.
pub(crate) fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// The nearest character boundary at or before `offset`, which may lie past the end.
pub(crate) fn floor_boundary(text: &str, offset: usize) -> usize {
    (0..=offset.min(text.len())).rfind(|&at| text.is_char_boundary(at)).unwrap_or(0)
}

/// As `str::contains`, but several times faster on a large text.
pub(crate) fn holds(text: &str, word: &str) -> bool {
    memchr::memmem::find(text.as_bytes(), word.as_bytes()).is_some()
}

/// What follows each `word` in `text`, after any quote and blanks.
pub(crate) fn after_each<'t>(text: &'t str, word: &'t str) -> impl Iterator<Item = &'t str> {
    let places = memchr::memmem::find_iter(text.as_bytes(), word);
    places.map(move |at| text[at + word.len()..].trim_start_matches(['"', '\'', ' ', '\t']))
}

/// Whether `name` fits a pattern, in which one `*` is any text. Case does not count.
pub(crate) fn fits_pattern(name: &str, pattern: &str) -> bool {
    match pattern.bytes().position(|byte| byte == b'*') {
        Some(star) => strip_prefix_any_case(name, &pattern[..star])
            .and_then(|rest| strip_suffix_any_case(rest, &pattern[star + 1..]))
            .is_some(),
        None => name.eq_ignore_ascii_case(pattern),
    }
}

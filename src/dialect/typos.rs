//! Faults of typing and pasting: stray characters and blanks.

use std::borrow::Cow;

use crate::grammar::SyntaxError;
use crate::text::{Edit, Span, is_invisible, is_number};

/// What a character that crept in from a document stands for, and its name.
fn intended(character: char) -> Option<(Option<char>, &'static str)> {
    Some(match character {
        '\u{2013}' => (Some('-'), "an en dash"),
        '\u{2010}'..='\u{2015}' | '\u{2212}' => (Some('-'), "a typographic dash"),
        '\u{a0}' | '\u{202f}' => (Some(' '), "a no-break space"),
        '\u{2000}'..='\u{200a}' | '\u{3000}' => (Some(' '), "a typographic space"),
        '\u{2217}' | '\u{204e}' | '\u{2731}' => (Some('*'), "a typographic star"),
        '\u{ff01}'..='\u{ff5e}' => {
            (char::from_u32(character as u32 - 0xfee0), "a full-width character")
        }
        _ if is_invisible(character) => (None, "an invisible character"),
        _ => return None,
    })
}

/// The first blank inside a list, range or step, as in `1, 3`.
fn stray_blank(text: &str) -> Option<Span> {
    // Only Quartz, which needs a `?`, lets a field begin with a slash.
    let is_split_step = |before, after: &str| {
        before == "*" && after.strip_prefix('/').is_some_and(is_number) && !text.contains('?')
    };
    let mut pieces = text.split([' ', '\t']).filter(|piece| !piece.is_empty()).peekable();
    while let (Some(before), Some(after)) = (pieces.next(), pieces.peek()) {
        if before.ends_with([',', '-', '/'])
            || after.starts_with(',')
            || ["-", "/"].contains(after)
            || is_split_step(before, after)
        {
            return Some(Span::new(
                Span::locate(before, text).end(),
                Span::locate(after, text).start(),
            ));
        }
    }
    None
}

/// `text` without the faults that pasting and loose typing leave.
pub(crate) fn tidy(text: &str) -> Cow<'_, str> {
    let mut text = Cow::Borrowed(text);
    if !text.is_ascii() {
        text =
            text.chars().filter_map(|c| intended(c).map_or(Some(c), |(meant, _)| meant)).collect();
    }
    // AWS's comma after each field is not a fault.
    if text.matches(", ").count() == 5 && text.split(' ').count() == 6 {
        return text;
    }
    for _ in 0..MOST_REPAIRS {
        let Some(blank) = stray_blank(&text) else { break };
        text = Edit::new(blank, "").apply(&text).into();
    }
    text
}

pub(crate) const MOST_REPAIRS: usize = 24;

/// A fault of typing or pasting in `scope`, which says more than the parser's own error would.
pub(crate) fn surface_fault(
    text: &str,
    scope: Span,
    original: &SyntaxError,
) -> Option<SyntaxError> {
    let written = scope.of(text);
    let stray =
        written.char_indices().find_map(|(at, c)| Some((scope.start() + at, c, intended(c)?)));
    if let Some((at, character, (meant, name))) = stray {
        let mut message = format!("this is {name} (U+{:04X})", u32::from(character));
        message.extend(meant.map(|meant| {
            if meant == ' ' { ", not a plain space".into() } else { format!(", not `{meant}`") }
        }));
        let mut error = SyntaxError::new(Span::new(at, at + character.len_utf8()), message);
        error.accident.clone_from(&original.accident);
        return Some(error.replace(String::from_iter(meant)).certain());
    }
    if original.accident.is_some() || tidy(written) == written {
        return None;
    }
    let blank = stray_blank(written)?.shifted(scope.start());
    Some(SyntaxError::new(blank, "this space splits one field into two").replace("").certain())
}

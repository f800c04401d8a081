//! Keeps users' text inert and short wherever it is shown.

use std::borrow::Cow;
use std::fmt::Write;

/// Characters that take no room, including those that reorder the text around them.
pub(crate) fn is_invisible(character: char) -> bool {
    matches!(character,
        '\u{ad}' | '\u{61c}' | '\u{200b}'..='\u{200f}' | '\u{2028}'..='\u{202e}'
        | '\u{2060}'..='\u{2069}' | '\u{fe0f}' | '\u{feff}')
}

/// Characters that a terminal would act on or hide.
pub(crate) fn is_unprintable(character: char) -> bool {
    character.is_control() || is_invisible(character)
}

/// `text` with each tab as a space and every other unprintable character as an escape.
pub(crate) fn printable(text: &str) -> Cow<'_, str> {
    let is_plain_ascii =
        text.bytes().fold(true, |is_plain, byte| is_plain & (b' '..=b'~').contains(&byte));
    if is_plain_ascii || !text.contains(is_unprintable) {
        return Cow::Borrowed(text);
    }
    let mut shown = String::with_capacity(text.len() + 8);
    for character in text.chars() {
        match character {
            '\t' => shown.push(' '),
            '\n' => shown.push_str("\\n"),
            '\r' => shown.push_str("\\r"),
            hidden if is_unprintable(hidden) => _ = write!(shown, "{}", hidden.escape_unicode()),
            visible => shown.push(visible),
        }
    }
    Cow::Owned(shown)
}

/// At most `characters` of `text`, with an ellipsis if there was more.
pub(crate) fn clip(text: &str, characters: usize) -> Cow<'_, str> {
    if text.len() <= characters {
        return Cow::Borrowed(text);
    }
    match text.char_indices().nth(characters) {
        Some((end, _)) => Cow::Owned(format!("{}…", &text[..end])),
        None => Cow::Borrowed(text),
    }
}

/// `text` as a message cites it: in backticks, printable, and of bounded length.
pub(crate) fn quote(text: &str) -> String {
    ["`", &printable(&clip(text, 80)), "`"].concat()
}

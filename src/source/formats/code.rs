//! Splits Java, Kotlin and Groovy into just enough tokens to find calls and their string arguments.

use crate::text::Span;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Language {
    Java,
    Kotlin,
    Groovy,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Token<'a> {
    Word(&'a str),
    /// The text between the quotes, with its escapes.
    Text {
        body: &'a str,
        is_interpolated: bool,
    },
    Mark(&'a str),
}

impl Token<'_> {
    pub(crate) fn span(self, file: &str) -> Span {
        let (Self::Word(text) | Self::Mark(text) | Self::Text { body: text, .. }) = self;
        Span::locate(text, file)
    }
}

/// The tokens of `text`, without its comments.
pub(crate) fn tokens(text: &str, language: Language) -> Vec<Token<'_>> {
    let is_word_part = |character: char| character.is_alphanumeric() || character == '_';
    let mut tokens = Vec::new();
    let mut rest = text.trim_start();
    while let Some(first) = rest.chars().next() {
        let through = |end: &str| rest[2..].find(end).map_or(rest.len(), |at| 2 + at + end.len());
        let length = if rest.starts_with("//") || rest.starts_with("#!") {
            through("\n")
        } else if rest.starts_with("/*") {
            if language == Language::Kotlin { nested_comment(rest) } else { through("*/") }
        } else if first == '"' || first == '\'' {
            let (token, length) = string(rest, language);
            tokens.push(token);
            length
        } else if is_word_part(first) {
            let length = rest.find(|character| !is_word_part(character)).unwrap_or(rest.len());
            tokens.push(Token::Word(&rest[..length]));
            length
        } else {
            tokens.push(Token::Mark(&rest[..first.len_utf8()]));
            first.len_utf8()
        };
        rest = rest[length..].trim_start();
    }
    tokens
}

/// The length of the block comment that `text` begins with, where comments nest.
fn nested_comment(text: &str) -> usize {
    let (mut at, mut depth) = (2, 1);
    while at < text.len() && depth > 0 {
        (at, depth) = match text.as_bytes()[at..] {
            [b'/', b'*', ..] => (at + 2, depth + 1),
            [b'*', b'/', ..] => (at + 2, depth - 1),
            _ => (at + 1, depth),
        };
    }
    at
}

/// The string that `text` begins with, and its length with the quotes.
fn string(text: &str, language: Language) -> (Token<'_>, usize) {
    let bytes = text.as_bytes();
    let is_triple = bytes.starts_with(&[bytes[0]; 3]);
    let quote = &bytes[..if is_triple { 3 } else { 1 }];
    let interpolates = bytes[0] == b'"' && language != Language::Java;
    let has_escapes = !(is_triple && language == Language::Kotlin);
    let (mut at, mut braces, mut is_interpolated) = (quote.len(), 0_usize, false);
    let closing = loop {
        match bytes.get(at..).unwrap_or_default() {
            [] => break 0,
            // An unclosed quote, perhaps in a regular expression, spoils only its own line.
            [b'\n', ..] if !is_triple => break 0,
            ahead if braces == 0 && ahead.starts_with(quote) => break quote.len(),
            [b'\\', ..] if has_escapes => at += 1,
            [b'$', next, ..] if interpolates => {
                is_interpolated = true;
                braces += usize::from(*next == b'{');
            }
            [b'}', ..] => braces = braces.saturating_sub(1),
            _ => {}
        }
        at += 1;
    };
    let end = at.min(text.len());
    (Token::Text { body: &text[quote.len()..end], is_interpolated }, end + closing)
}

/// The value of a string's body.
pub(crate) fn unescape(body: &str) -> String {
    let mut value = String::with_capacity(body.len());
    let mut characters = body.chars().filter(|&character| character != '\r');
    while let Some(character) = characters.next() {
        value.extend(match (character == '\\').then(|| characters.next()).flatten() {
            None => Some(character),
            Some('n') => Some('\n'),
            Some('t') => Some('\t'),
            Some('r') => Some('\r'),
            Some('\n') => None,
            Some('u') => {
                let digits: String = characters.by_ref().take(4).collect();
                u32::from_str_radix(&digits, 16).ok().and_then(char::from_u32)
            }
            escaped => escaped,
        });
    }
    value
}

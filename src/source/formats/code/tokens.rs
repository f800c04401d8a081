//! Splits source code into words, strings and marks, without its comments.

use super::language::Language;
use crate::text::Span;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Lexeme<'a> {
    Word(&'a str),
    /// The text between the quotes, with its escapes.
    Text {
        body: &'a str,
        is_spliced: bool,
    },
    Mark(&'a str),
}

#[derive(Clone, Copy)]
pub(super) struct Token<'a> {
    pub lexeme: Lexeme<'a>,
    /// With any quotes.
    pub span: Span,
    pub starts_line: bool,
}

const LONG_MARKS: [&str; 14] =
    ["===", "!==", "==", "!=", "<=", ">=", "=>", ":=", "::", "->", "?.", "??", "?:", "+="];

fn is_word_part(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}

pub(super) fn tokens<'a>(file: &'a str, language: &Language) -> Vec<Token<'a>> {
    let (mut tokens, mut rest, mut starts_line) = (Vec::new(), file, true);
    while let Some(first) = rest.chars().next() {
        let at = file.len() - rest.len();
        let (lexeme, length) = if first.is_whitespace() {
            starts_line |= first == '\n' || first == '\r';
            (None, first.len_utf8())
        } else if is_word_part(first) {
            let length = rest.find(|character| !is_word_part(character)).unwrap_or(rest.len());
            (Some(Lexeme::Word(&rest[..length])), length)
        } else if let Some(length) = comment(rest, language) {
            (None, length)
        } else if let Some(inner) =
            rest.strip_prefix("''").filter(|_| language.has_indented_strings)
        {
            let body = indented_string(inner);
            (
                Some(Lexeme::Text { body, is_spliced: body.contains("${") }),
                rest.len().min(body.len() + 4),
            )
        } else if "\"'`".contains(first) {
            let (lexeme, length) = string(rest, &file[..at], language);
            (Some(lexeme), length)
        } else {
            let mark = LONG_MARKS.into_iter().find(|mark| rest.starts_with(mark));
            let length = mark.map_or(first.len_utf8(), str::len);
            (Some(Lexeme::Mark(&rest[..length])), length)
        };
        // `$` only begins a name.
        if let Some(lexeme) = lexeme.filter(|lexeme| *lexeme != Lexeme::Mark("$")) {
            let starts_line = std::mem::take(&mut starts_line);
            tokens.push(Token { lexeme, span: Span::new(at, at + length), starts_line });
        }
        rest = &rest[length..];
    }
    tokens
}

/// The length of the comment that `text` begins with, if it does.
fn comment(text: &str, language: &Language) -> Option<usize> {
    if language.line_comments.iter().any(|mark| text.starts_with(mark)) {
        return Some(text.find(['\n', '\r']).unwrap_or(text.len()));
    }
    let (opening, closing) =
        language.block_comment.filter(|(opening, _)| text.starts_with(opening))?;
    let (mut at, mut depth) = (opening.len(), 1);
    while at < text.len() && depth > 0 {
        (at, depth) = match &text.as_bytes()[at..] {
            ahead if ahead.starts_with(closing.as_bytes()) => (at + closing.len(), depth - 1),
            ahead if language.comments_nest && ahead.starts_with(opening.as_bytes()) => {
                (at + opening.len(), depth + 1)
            }
            _ => (at + 1, depth),
        };
    }
    Some(at)
}

/// What comes before the two apostrophes that close it. Before some characters they are an escape.
fn indented_string(text: &str) -> &str {
    let closing =
        text.match_indices("''").find(|(at, _)| !text[at + 2..].starts_with(['$', '\'', '\\']));
    &text[..closing.map_or(text.len(), |(at, _)| at)]
}

/// The string that `text` begins with, and its length with the quotes.
fn string<'a>(text: &'a str, before: &str, language: &Language) -> (Lexeme<'a>, usize) {
    let bytes = text.as_bytes();
    let is_triple = bytes.starts_with(&[bytes[0]; 3]);
    let quote = &bytes[..if is_triple { 3 } else { 1 }];
    let splice = language
        .splice
        .filter(|(quotes, _)| text.starts_with(quotes))
        .map(|(_, mark)| mark.as_bytes());
    let has_escapes = !(is_triple && language.has_raw_triple_quotes);
    let may_span_lines =
        is_triple || quote == b"`" || language.has_indented_strings && quote == b"\"";
    let (mut at, mut braces, mut is_spliced) = (quote.len(), 0_usize, false);
    let closing = loop {
        match bytes.get(at..).unwrap_or_default() {
            [] => break 0,
            // An unclosed quote, perhaps in a regular expression, spoils only its own line.
            [b'\n', ..] if !may_span_lines => break 0,
            ahead if braces == 0 && ahead.starts_with(quote) => break quote.len(),
            [b'\\', ..] if has_escapes => at += 1,
            ahead @ [_, next, ..] if splice.is_some_and(|mark| ahead.starts_with(mark)) => {
                is_spliced = true;
                braces += usize::from(*next == b'{');
            }
            [b'}', ..] => braces = braces.saturating_sub(1),
            _ => {}
        }
        at += 1;
    };
    let body = &text[quote.len()..at.min(text.len())];
    // Python, C# and Scala mark a spliced string with a prefix.
    let is_formatted = before.ends_with(['f', '$', 's']) && body.contains(['{', '$']);
    (Lexeme::Text { body, is_spliced: is_spliced || is_formatted }, at.min(text.len()) + closing)
}

/// The value of a string's body.
pub(super) fn unescape(body: &str) -> String {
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

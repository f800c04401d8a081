//! Ignore comments: `cronx: ignore[rule,rule] reason`, after any language's comment mark.

use crate::text::{Span, floor_boundary};

const OPENING: &str = "cronx:";

#[derive(Clone, Copy)]
pub(crate) struct IgnoreComment<'a> {
    pub span: Span,
    list: &'a str,
    /// False if it trails other text, which is then all that it covers.
    pub is_alone: bool,
}

impl<'a> IgnoreComment<'a> {
    pub(crate) fn rules(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        self.list.split(',').map(str::trim).filter(|name| !name.is_empty())
    }
}

/// Whether a line holds only a comment.
pub(crate) fn is_comment(line: &str) -> bool {
    let line = line.trim_start();
    ["#", "//", "/*", "{{/*", "{{- /*"].iter().any(|mark| line.starts_with(mark))
}

pub(crate) fn ignore_comments(text: &str) -> impl Iterator<Item = IgnoreComment<'_>> {
    let has_any = memchr::memmem::find(text.as_bytes(), OPENING.as_bytes()).is_some();
    crate::text::lines(if has_any { text } else { "" }).filter_map(|line| {
        let (before, after) = line.split_once(OPENING)?;
        if !before.trim_end().ends_with(['#', '/', '*']) {
            return None;
        }
        let rest = after.trim_start().strip_prefix("ignore")?;
        let list = rest.trim_start().strip_prefix('[').and_then(|list| list.split_once(']'));
        let span = Span::locate(&line[before.len()..], text);
        Some(IgnoreComment {
            span,
            list: list.map_or("", |(list, _)| list),
            is_alone: is_comment(line),
        })
    })
}

/// Of a longer run of comment lines, little is about the schedule.
const MOST_LINES: usize = 3;
/// How many bytes from a schedule its comment is looked for, since one line may be a whole file.
const NEAR: usize = 1_024;

/// The comment that trails the text at `span`.
pub(crate) fn trailing_comment(text: &str, span: Span) -> Option<&str> {
    let rest = &text[span.end()..floor_boundary(text, span.end() + NEAR)];
    let rest = &rest[..memchr::memchr2(b'\n', b'\r', rest.as_bytes()).unwrap_or(rest.len())];
    if !rest.contains('#') && !rest.contains("//") {
        return None;
    }
    // The schedule's own closing quote opens nothing.
    let rest = rest.strip_prefix(')').unwrap_or(rest).trim_start_matches(['"', '\'']);
    let mut quote = None;
    let (at, _) = rest.char_indices().find(|&(at, character)| {
        match (quote, character) {
            (None, '"' | '\'') => quote = Some(character),
            (Some(open), _) if open == character => quote = None,
            _ => {}
        }
        quote.is_none()
            && character.is_whitespace()
            && ["#", "//"].iter().any(|mark| rest[at + character.len_utf8()..].starts_with(mark))
    })?;
    Some(prose(&rest[at..])).filter(|comment| !comment.is_empty())
}

/// The comment lines just above the line with `offset`, joined.
pub(crate) fn comment_above(text: &str, offset: usize) -> Option<String> {
    let before = &text[floor_boundary(text, offset.saturating_sub(NEAR))..offset];
    let ending = if memchr::memrchr(b'\n', before.as_bytes()).is_some() { b'\n' } else { b'\r' };
    let ends = memchr::memrchr_iter(ending, before.as_bytes());
    let starts =
        memchr::memrchr_iter(ending, before.as_bytes()).skip(1).map(|end| end + 1).chain([0]);
    let before = starts.zip(ends).map(|(start, end)| &before[start..end]);
    let lines: Vec<_> =
        before.take_while(|line| is_comment(line)).take(MOST_LINES + 1).map(prose).collect();
    let said: Vec<_> = lines.iter().rev().copied().filter(|line| !line.is_empty()).collect();
    (!said.is_empty() && lines.len() <= MOST_LINES).then(|| said.join("; "))
}

/// A comment without its marks, and without any part that is for cronx.
fn prose(comment: &str) -> &str {
    let said = comment.split(OPENING).next().unwrap_or(comment);
    said.trim_matches(|character: char| character.is_whitespace() || "#/*{}".contains(character))
}

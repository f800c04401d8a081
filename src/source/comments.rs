//! Ignore comments: `cronx: ignore[rule,rule] reason`, after any language's comment mark.

use crate::text::Span;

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

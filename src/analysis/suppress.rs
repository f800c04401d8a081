//! Decides which findings have been silenced, by a setting or by a comment.

use crate::source::{Document, IgnoreComment, ignore_comments, is_comment};
use crate::text::LineIndex;

pub(crate) struct Suppressions<'a> {
    everywhere: &'a [&'static str],
    /// Each comment with a line that it covers, in order of line.
    by_line: Vec<(usize, IgnoreComment<'a>)>,
}

impl<'a> Suppressions<'a> {
    /// A comment covers its own line and, if it stands alone, the next that is not a comment.
    pub(crate) fn new(
        document: &Document<'a>,
        lines: &LineIndex,
        everywhere: &'a [&'static str],
    ) -> Self {
        let is_about_name = document.entries.first().is_some_and(|entry| entry.is_file_name());
        let mut by_line = Vec::new();
        let mut below = 0;
        for comment in ignore_comments(document.text) {
            let own = if is_about_name { 1 } else { lines.line_at(comment.span.start()) };
            below = below.max(own + 1);
            while lines.span(below).is_some_and(|line| is_comment(line.of(document.text))) {
                below += 1;
            }
            by_line.push((own, comment));
            by_line.extend(comment.is_alone.then_some((below, comment)));
        }
        by_line.sort_by_key(|(line, _)| *line);
        Self { everywhere, by_line }
    }

    /// Whether `rule` is silenced at any of these offsets in the file.
    pub(crate) fn silence(&self, rule: &str, offsets: [usize; 2], lines: &LineIndex) -> bool {
        let is_covered = |offset| {
            let line = lines.line_at(offset);
            let from_line =
                &self.by_line[self.by_line.partition_point(|(covered, _)| *covered < line)..];
            from_line
                .iter()
                .take_while(|(covered, _)| *covered == line)
                .any(|(_, comment)| comment.rules().any(|name| name == rule))
        };
        self.everywhere.contains(&rule)
            || !self.by_line.is_empty() && offsets.into_iter().any(is_covered)
    }
}

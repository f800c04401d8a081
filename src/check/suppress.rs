//! Decides which findings have been silenced, by a setting or by a comment.

use foldhash::HashSet;

use crate::source::{Document, ignore_comments, is_comment};
use crate::text::LineIndex;

pub struct Suppressions<'a> {
    lines: &'a LineIndex<'a>,
    everywhere: &'a [&'static str],
    by_line: HashSet<(usize, &'a str)>,
}

impl<'a> Suppressions<'a> {
    /// A comment covers its own line and, if it stands alone, the next that is not a comment.
    pub fn new(
        document: &Document<'a>,
        lines: &'a LineIndex<'a>,
        everywhere: &'a [&'static str],
    ) -> Self {
        let is_about_name = document.entries.first().is_some_and(|entry| entry.is_file_name());
        let mut by_line = HashSet::default();
        let mut below = 0;
        for comment in ignore_comments(document.text) {
            let own = if is_about_name { 1 } else { lines.line_at(comment.span.start()) };
            below = below.max(own + 1);
            while lines.span(below).is_some_and(|line| is_comment(line.of(document.text))) {
                below += 1;
            }
            let covered = [own, if comment.is_alone { below } else { own }];
            by_line.extend(comment.rules().flat_map(|rule| covered.map(|line| (line, rule))));
        }
        Self { lines, everywhere, by_line }
    }

    /// Whether `rule` is silenced at any of these offsets in the file.
    pub fn silence(&self, rule: &str, offsets: [usize; 2]) -> bool {
        let is_covered = |offset| self.by_line.contains(&(self.lines.line_at(offset), rule));
        self.everywhere.contains(&rule)
            || !self.by_line.is_empty() && offsets.into_iter().any(is_covered)
    }
}

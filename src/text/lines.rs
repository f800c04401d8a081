//! Lines, and the line and column of a byte offset.

use super::Span;

/// The lines of a file without their endings. A file with no line feed may use carriage returns.
pub fn lines(text: &str) -> impl Iterator<Item = &str> {
    let ending = if text.contains('\n') { '\n' } else { '\r' };
    text.split_terminator(ending).map(|line| line.trim_end_matches('\r'))
}

pub struct LineIndex<'a> {
    text: &'a str,
    lines: Vec<Span>,
}

impl<'a> LineIndex<'a> {
    pub fn new(text: &'a str) -> Self {
        let mut lines: Vec<_> = lines(text).map(|line| Span::locate(line, text)).collect();
        if lines.is_empty() {
            lines.push(Span::default());
        }
        Self { text, lines }
    }

    pub fn text(&self) -> &'a str {
        self.text
    }

    /// The number, from 1, of the line that holds `offset`.
    pub fn line_at(&self, offset: usize) -> usize {
        self.lines.partition_point(|line| line.start() <= offset)
    }

    /// The line and the column in characters, both from 1.
    pub fn position(&self, offset: usize) -> (usize, usize) {
        let line = self.line_at(offset);
        let before = self.text.get(self.lines[line - 1].start()..offset).unwrap_or_default();
        (line, before.chars().count() + 1)
    }

    pub fn span(&self, line: usize) -> Option<Span> {
        self.lines.get(line.checked_sub(1)?).copied()
    }
}

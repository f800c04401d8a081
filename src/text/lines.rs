//! Lines, and the line and column of a byte offset.

use std::sync::OnceLock;

use super::Span;

const BLOCK: usize = 1_024;

/// The lines of a file without their endings. A file with no line feed may use carriage returns.
pub(crate) fn lines(text: &str) -> impl Iterator<Item = &str> {
    let ending = if text.contains('\n') { b'\n' } else { b'\r' };
    let unended = text.bytes().last().filter(|&last| last != ending).map(|_| text.len());
    let mut start = 0;
    memchr::memchr_iter(ending, text.as_bytes())
        .chain(unended)
        .map(move |end| text[std::mem::replace(&mut start, end + 1)..end].trim_end_matches('\r'))
}

pub(crate) struct LineIndex<'a> {
    text: &'a str,
    lines: Vec<Span>,
    /// The characters before each block of the text, worked out only for a very long line.
    checkpoints: OnceLock<Vec<usize>>,
}

impl<'a> LineIndex<'a> {
    pub(crate) fn new(text: &'a str) -> Self {
        let mut lines: Vec<_> = lines(text).map(|line| Span::locate(line, text)).collect();
        if lines.is_empty() {
            lines.push(Span::default());
        }
        Self { text, lines, checkpoints: OnceLock::new() }
    }

    pub(crate) fn text(&self) -> &'a str {
        self.text
    }

    /// The number, from 1, of the line that holds `offset`.
    pub(crate) fn line_at(&self, offset: usize) -> usize {
        self.lines.partition_point(|line| line.start() <= offset)
    }

    /// The line and the column in characters, both from 1.
    pub(crate) fn position(&self, offset: usize) -> (usize, usize) {
        let line = self.line_at(offset);
        let (start, offset) = (self.lines[line - 1].start(), offset.min(self.text.len()));
        let before = if offset - start <= BLOCK {
            characters(&self.text.as_bytes()[start..offset])
        } else {
            self.characters_before(offset) - self.characters_before(start)
        };
        (line, before + 1)
    }

    fn characters_before(&self, offset: usize) -> usize {
        let bytes = self.text.as_bytes();
        let checkpoints = self.checkpoints.get_or_init(|| {
            let totals = bytes.chunks(BLOCK).scan(0, |total, block| {
                *total += characters(block);
                Some(*total)
            });
            [0].into_iter().chain(totals).collect()
        });
        checkpoints[offset / BLOCK] + characters(&bytes[offset / BLOCK * BLOCK..offset])
    }

    pub(crate) fn span(&self, line: usize) -> Option<Span> {
        self.lines.get(line.checked_sub(1)?).copied()
    }
}

/// Counts the bytes of UTF-8 that begin a character.
fn characters(bytes: &[u8]) -> usize {
    bytes.iter().filter(|&&byte| byte & 0xc0 != 0x80).count()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn columns_count_characters_on_lines_of_any_length() {
        let text = format!("é\r\n{}x", "é".repeat(3_000));
        let index = LineIndex::new(&text);
        assert_eq!(
            [2, 4, 6, text.len() - 1].map(|at| index.position(at)),
            [(1, 2), (2, 1), (2, 2), (2, 3_001)]
        );
    }
}

//! Byte ranges in a text, and replacements of them.

/// A byte range. Its ends share one word, since every input is capped well below 4 GiB.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Span(u64);

impl Span {
    pub const fn new(start: usize, end: usize) -> Self {
        Self(start as u32 as u64 | (end as u64) << 32)
    }

    pub const fn all(text: &str) -> Self {
        Self::new(0, text.len())
    }

    /// Where `part`, a slice of `text`, lies in it.
    pub fn locate(part: &str, text: &str) -> Self {
        let start = part.as_ptr().addr() - text.as_ptr().addr();
        Self::new(start, start + part.len())
    }

    pub const fn start(self) -> usize {
        self.0 as u32 as usize
    }

    pub const fn end(self) -> usize {
        (self.0 >> 32) as usize
    }

    pub const fn len(self) -> usize {
        self.end() - self.start()
    }

    pub const fn is_empty(self) -> bool {
        self.start() == self.end()
    }

    #[inline]
    pub fn of(self, text: &str) -> &str {
        &text[self.start()..self.end()]
    }

    /// The smallest span that covers both.
    pub fn through(self, other: Self) -> Self {
        Self::new(self.start().min(other.start()), self.end().max(other.end()))
    }

    pub const fn covers(self, other: Self) -> bool {
        self.start() <= other.start() && other.end() <= self.end()
    }
}

/// The replacement of one span.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Edit {
    pub span: Span,
    pub with: String,
}

impl Edit {
    pub fn new(span: Span, with: impl Into<String>) -> Self {
        Self { span, with: with.into() }
    }

    pub fn apply(&self, text: &str) -> String {
        self.apply_within(Span::all(text), text)
    }

    /// The edited form of the part of `text` that `scope` and the edit cover.
    pub fn apply_within(&self, scope: Span, text: &str) -> String {
        let scope = scope.through(self.span);
        [&text[scope.start()..self.span.start()], &self.with, &text[self.span.end()..scope.end()]]
            .concat()
    }
}

/// The runs of `text` between spaces and tabs, the only separators that a crontab knows.
pub fn words(text: &str) -> impl Iterator<Item = &str> + Clone {
    let is_blank = |byte| matches!(byte, b' ' | b'\t');
    let mut rest = text;
    std::iter::from_fn(move || {
        rest = &rest[rest.bytes().position(|byte| !is_blank(byte))?..];
        let word;
        (word, rest) = rest.split_at(rest.bytes().position(is_blank).unwrap_or(rest.len()));
        Some(word)
    })
}

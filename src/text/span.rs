//! Byte ranges in a text, and replacements of them.

/// A byte range. Every input is capped well below 4 GiB.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Span {
    start: u32,
    end: u32,
}

impl Span {
    pub(crate) const fn new(start: usize, end: usize) -> Self {
        assert!(start <= end && end <= u32::MAX as usize);
        Self { start: start as u32, end: end as u32 }
    }

    /// The empty span at `offset`.
    pub(crate) const fn at(offset: usize) -> Self {
        Self::new(offset, offset)
    }

    pub(crate) const fn all(text: &str) -> Self {
        Self::new(0, text.len())
    }

    /// Where `part` lies in `text`, of which it must be a slice.
    pub(crate) fn locate(part: &str, text: &str) -> Self {
        let (inner, outer) = (part.as_bytes().as_ptr_range(), text.as_bytes().as_ptr_range());
        assert!(outer.start <= inner.start && inner.end <= outer.end);
        let start = inner.start.addr() - outer.start.addr();
        Self::new(start, start + part.len())
    }

    pub(crate) const fn start(self) -> usize {
        self.start as usize
    }

    pub(crate) const fn end(self) -> usize {
        self.end as usize
    }

    /// The same span in a text that has `distance` more bytes before it.
    pub(crate) const fn shifted(self, distance: usize) -> Self {
        Self::new(self.start() + distance, self.end() + distance)
    }

    pub(crate) const fn len(self) -> usize {
        self.end() - self.start()
    }

    pub(crate) const fn is_empty(self) -> bool {
        self.start() == self.end()
    }

    pub(crate) fn of(self, text: &str) -> &str {
        &text[self.start()..self.end()]
    }

    /// The smallest span that covers both.
    pub(crate) fn through(self, other: Self) -> Self {
        Self::new(self.start().min(other.start()), self.end().max(other.end()))
    }

    pub(crate) const fn covers(self, other: Self) -> bool {
        self.start() <= other.start() && other.end() <= self.end()
    }
}

/// The replacement of one span.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Edit {
    pub span: Span,
    pub with: String,
}

impl Edit {
    pub(crate) fn new(span: Span, with: impl Into<String>) -> Self {
        Self { span, with: with.into() }
    }

    pub(crate) fn apply(&self, text: &str) -> String {
        self.apply_within(Span::all(text), text)
    }

    /// The same change, without the start and end that it leaves as they are.
    pub(crate) fn narrowed(&self, text: &str) -> Self {
        fn shared(one: impl Iterator<Item = char>, other: impl Iterator<Item = char>) -> usize {
            one.zip(other).take_while(|(a, b)| a == b).map(|(a, _)| a.len_utf8()).sum()
        }
        let old = self.span.of(text);
        let before = shared(old.chars(), self.with.chars());
        let after = shared(old[before..].chars().rev(), self.with[before..].chars().rev());
        let span = Span::new(self.span.start() + before, self.span.end() - after);
        Self::new(span, &self.with[before..self.with.len() - after])
    }

    /// The edited form of the part of `text` that `scope` and the edit cover.
    pub(crate) fn apply_within(&self, scope: Span, text: &str) -> String {
        let scope = scope.through(self.span);
        [&text[scope.start()..self.span.start()], &self.with, &text[self.span.end()..scope.end()]]
            .concat()
    }
}

/// The runs of `text` between spaces and tabs, the only separators that a crontab knows.
pub(crate) fn words(text: &str) -> impl DoubleEndedIterator<Item = &str> + Clone {
    text.split([' ', '\t']).filter(|word| !word.is_empty())
}

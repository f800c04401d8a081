//! What a platform gives to have its files read.

use crate::source::document::Document;
use crate::source::file::{File, Location};

pub(crate) struct Kind {
    /// Whether a file could be of this kind, going by its path.
    pub claims: fn(&Location) -> bool,
    /// A file is read only if it holds one of these, or if there are none.
    pub clues: &'static [&'static str],
    pub read: for<'a> fn(&File<'a>, &mut Document<'a>),
}

impl Kind {
    pub(crate) fn is_suggested_by(&self, bytes: &[u8]) -> bool {
        let holds = |clue: &&str| memchr::memmem::find(bytes, clue.as_bytes()).is_some();
        self.clues.is_empty() || self.clues.iter().any(holds)
    }
}

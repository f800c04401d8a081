//! What a reader gives to have files handed to it.

use super::document::Document;
use super::file::File;
use super::formats::Node;
use super::location::Location;
use super::manifest::Manifest;

pub(crate) struct Kind {
    /// Whether a file could be of this kind, going by its path.
    pub claims: fn(&Location) -> bool,
    pub reader: Reader,
}

pub(crate) enum Reader {
    /// It is given the whole file, whatever is in it.
    Text(for<'a> fn(&File<'a>, &mut Document<'a>)),
    Tree(TreeReader),
}

/// It is given the root of each document of the file.
pub(crate) struct TreeReader {
    /// A document is parsed only if it holds one of these.
    pub clues: &'static [&'static str],
    /// One that does not parse draws a complaint only if it sets one of these.
    pub keys: &'static [&'static str],
    /// False where the platform reads the file as it stands.
    pub may_be_template: fn(&File) -> bool,
    pub visit: fn(&Node, &mut Manifest),
}

impl Kind {
    pub(crate) const fn of_trees(
        claims: fn(&Location) -> bool,
        clues: &'static [&'static str],
        keys: &'static [&'static str],
        visit: fn(&Node, &mut Manifest),
    ) -> Self {
        Self {
            claims,
            reader: Reader::Tree(TreeReader { clues, keys, may_be_template: |_| true, visit }),
        }
    }
}

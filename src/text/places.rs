//! A set of places in a text.

use std::collections::BTreeMap;

use super::Span;

/// The end of each, by its start.
#[derive(Default)]
pub(crate) struct Places(BTreeMap<usize, usize>);

impl Places {
    pub(crate) fn add(&mut self, place: Span) {
        if !self.cover(place) {
            self.0.insert(place.start(), place.end());
        }
    }

    pub(crate) fn cover(&self, place: Span) -> bool {
        self.0.range(..=place.start()).next_back().is_some_and(|(_, &end)| place.end() <= end)
    }
}

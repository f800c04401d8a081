//! Pairs off the things in two revisions' files, such as findings or jobs, wherever they have moved.

use std::collections::{HashMap, HashSet};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};

/// For each path, the places in its list of the things that the other revision does not have.
pub(crate) type Unmatched = HashMap<String, HashSet<usize>>;

/// A file's path, and a fingerprint of each thing in it.
pub(super) type Listing = (String, Vec<u64>);

pub(crate) fn fingerprint(value: impl Hash) -> u64 {
    BuildHasherDefault::<DefaultHasher>::default().hash_one(value)
}

/// What is left of the old revision and of the new. Things in one file are paired before any others.
pub(super) fn unmatched(revisions: &[Vec<Listing>; 2]) -> [Unmatched; 2] {
    let mut left = revisions.each_ref().map(|files| {
        let each = files.iter().flat_map(|(path, prints)| {
            prints.iter().enumerate().map(move |(index, &print)| (print, path, index))
        });
        each.collect::<Vec<_>>()
    });
    for is_by_path in [true, false] {
        let key = |&(print, path, _): &(u64, &'_ String, usize)| {
            (print, is_by_path.then(|| fingerprint(path)))
        };
        let counts = left.each_ref().map(|things| {
            let mut counts: HashMap<_, usize> = HashMap::new();
            things.iter().for_each(|thing| *counts.entry(key(thing)).or_default() += 1);
            counts
        });
        for (things, mut others) in left.iter_mut().zip(counts.into_iter().rev()) {
            things.retain(|thing| {
                others
                    .get_mut(&key(thing))
                    .filter(|count| **count > 0)
                    .map(|count| *count -= 1)
                    .is_none()
            });
        }
    }
    left.map(|things| {
        let mut by_path = Unmatched::new();
        things.into_iter().for_each(|(_, path, index)| {
            _ = by_path.entry(path.clone()).or_default().insert(index)
        });
        by_path
    })
}

//! What the files of each scope define and refer to, worked out once for a whole scan.

use std::collections::HashMap;
use std::hash::Hash;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use super::Reference;
use super::names::fits;
use super::scope::{SCOPES, Scope, file_key};
use crate::source::file::{Disk, File};
use crate::source::formats::Trail;
use crate::source::location::Location;
use crate::source::surroundings::squeezed;
use crate::source::templates::{is_placeholder, is_templated};
use crate::text::{clip, holds};

#[derive(Default)]
pub(crate) struct Links {
    /// The root of each scope around each folder.
    roots: Cache<(&'static str, PathBuf), Option<PathBuf>>,
    contents: Cache<(&'static str, PathBuf), Arc<Contents>>,
}

#[derive(Default)]
struct Contents {
    files: OnceLock<Vec<PathBuf>>,
    references: OnceLock<Vec<Reference>>,
    /// By path, for each choice of files.
    definitions: Cache<Choice, Arc<HashMap<String, Vec<Definition>>>>,
}

/// Which of a scope's defining files to parse.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Choice {
    only_promising: bool,
    file_key: Option<String>,
}

#[derive(Clone)]
pub(crate) struct Definition {
    file: Arc<Path>,
    /// The value, or how it is written if it is no literal.
    pub text: String,
    pub is_literal: bool,
}

/// Each value is worked out once, with no lock held on the others.
struct Cache<K, V>(Mutex<HashMap<K, Arc<OnceLock<V>>>>);

impl<K, V> Default for Cache<K, V> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

impl<K: Eq + Hash, V: Clone> Cache<K, V> {
    fn get(&self, key: K, work_out: impl FnOnce() -> V) -> V {
        let mut cells = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let cell = cells.entry(key).or_default().clone();
        drop(cells);
        cell.get_or_init(work_out).clone()
    }
}

/// One scope around one file.
struct Place<'f> {
    links: &'f Links,
    scope: &'static Scope,
    root: PathBuf,
    contents: Arc<Contents>,
    file: &'f File<'f>,
}

impl Links {
    fn root(&self, scope: &'static Scope, path: &Path, disk: Disk) -> Option<PathBuf> {
        let folder = path.parent()?;
        self.roots.get((scope.name, folder.into()), || (scope.root)(folder, disk))
    }

    fn place<'f>(&'f self, scope: &'static Scope, file: &'f File) -> Option<Place<'f>> {
        let root = self.root(scope, &std::path::absolute(file.location.path).ok()?, file.disk)?;
        let contents = self.contents.get((scope.name, root.clone()), Arc::default);
        Some(Place { links: self, scope, root, contents, file })
    }

    /// The references that may be to this file's values. `read` gives those that a file makes.
    pub(in crate::source) fn references_to(
        &self,
        file: &File,
        read: impl Fn(&File) -> Vec<Reference>,
    ) -> Vec<Reference> {
        let scopes = SCOPES
            .into_iter()
            .filter(|scope| (scope.may_define)(&file.location) && (scope.is_promising)(file.text));
        let of_place = |place: Place| {
            let find = || {
                let mut all = Vec::new();
                place.each_file(
                    place.scope.may_refer,
                    |text| place.scope.has_clue(text),
                    |other| all.extend(read(other)),
                );
                all.retain(|reference: &Reference| {
                    reference.paths_in(place.scope).next().is_some()
                });
                all
            };
            place.contents.references.get_or_init(find).clone()
        };
        scopes.filter_map(|scope| self.place(scope, file)).flat_map(of_place).collect()
    }

    /// Whether the scan will come to a literal at `path`, and take it for the schedule that `file` means.
    pub(super) fn is_answered(&self, scope: &'static Scope, path: &str, file: &File) -> bool {
        let own = std::path::absolute(file.location.path).unwrap_or_default();
        if !(scope.may_refer)(&Location::new(&own, None)) || !scope.has_clue(file.text) {
            return false;
        }
        // With no folder to walk, that is the one file.
        let depth = file.location.below_root.map_or(0, |below| below.iter().count());
        let scanned = own.ancestors().nth(depth).unwrap_or(&own);
        let is_read = |Definition { file, text, is_literal }: &Definition| {
            *is_literal && !text.is_empty() && !is_placeholder(text) && file.starts_with(scanned)
        };
        self.place(scope, file).is_some_and(|place| place.find(path, true).iter().any(is_read))
    }

    /// All that the files of the scope around `file` give to `path`.
    pub(super) fn definitions(
        &self,
        scope: &'static Scope,
        path: &str,
        file: &File,
    ) -> Vec<Definition> {
        self.place(scope, file).map_or(Vec::new(), |place| place.find(path, false))
    }

    /// Whether a file of the scope that may refer to values has all of these words.
    pub(super) fn has_user(&self, scope: &'static Scope, words: &[&str], file: &File) -> bool {
        let mut is_found = false;
        if let Some(place) = self.place(scope, file) {
            let has_words = |text: &str| words.iter().all(|word| holds(text, word));
            place.each_file(scope.may_refer, has_words, |_| is_found = true);
        }
        is_found
    }
}

impl Place<'_> {
    fn each_file(
        &self,
        is_wanted: impl Fn(&Location) -> bool,
        is_promising: impl Fn(&str) -> bool,
        mut visit: impl FnMut(&File),
    ) {
        let disk = self.file.disk;
        for path in self.contents.files.get_or_init(|| (disk.list)(&self.root, self.scope.depth)) {
            let location = Location::new(path, path.strip_prefix(&self.root).ok());
            // A chart's folder may hold other charts.
            let is_member = || self.links.root(self.scope, path, disk).as_ref() == Some(&self.root);
            if is_wanted(&location)
                && let Some(text) = (disk.read)(path)
                && is_promising(&text)
                && is_member()
            {
                visit(&File {
                    location,
                    name: &location.name(),
                    text: &text,
                    namesakes: None,
                    ..*self.file
                });
            }
        }
    }

    /// In `pattern`, `*` is any key.
    fn find(&self, pattern: &str, only_promising: bool) -> Vec<Definition> {
        let pattern = squeezed(pattern);
        let first = pattern.split('.').next().filter(|key| self.scope.is_by_file && *key != "*");
        let choice = Choice { only_promising, file_key: first.map(Into::into) };
        let all = self.contents.definitions.get(choice.clone(), || self.parse(&choice).into());
        if !pattern.contains('*') {
            return all.get(&pattern).cloned().unwrap_or_default();
        }
        let fitting = all.iter().filter(|(path, _)| fits(path, &pattern));
        fitting.flat_map(|(_, definitions)| definitions).cloned().collect()
    }

    fn parse(&self, choice: &Choice) -> HashMap<String, Vec<Definition>> {
        let mut definitions: HashMap<_, Vec<_>> = HashMap::new();
        let is_wanted = |location: &Location| {
            let has_key = |key: &String| *key == squeezed(&file_key(&location.name()));
            (self.scope.may_define)(location) && choice.file_key.as_ref().is_none_or(has_key)
        };
        let is_promising = if choice.only_promising {
            self.scope.is_promising
        } else {
            self.scope.may_hold_values
        };
        self.each_file(is_wanted, is_promising, |file| {
            let Some(format) = file.location.format else { return };
            let place: Arc<Path> = file.location.path.into();
            let mut note = |trail: &Trail| {
                let value = &trail.member.value;
                let Some(path) =
                    (!value.is_map()).then(|| (self.scope.path_of)(trail, file)).flatten()
                else {
                    return;
                };
                let items = value.one_or_many().iter().filter(|item| !item.is_map()).map(|item| {
                    let literal = item.text().filter(|text| !is_templated(text));
                    let text = clip(literal.unwrap_or(item.span.of(file.text)), 400).into();
                    Definition { file: place.clone(), text, is_literal: literal.is_some() }
                });
                definitions.entry(squeezed(&path)).or_default().extend(items);
            };
            for part in format.documents(file.text) {
                format.parse(file.text, part).iter().for_each(|root| root.walk(&mut note));
            }
        });
        definitions
    }
}

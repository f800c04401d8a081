//! What the files of each scope define and refer to, worked out once for a whole scan.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use super::Reference;
use super::names::Name;
use super::scope::{SCOPES, Scope};
use crate::source::file::File;
use crate::source::formats::Trail;
use crate::source::location::Location;
use crate::source::shape;
use crate::source::surroundings::squeezed;
use crate::source::templates::is_placeholder;

#[derive(Default)]
pub(crate) struct Links(Mutex<HashMap<(&'static str, PathBuf), Arc<Contents>>>);

#[derive(Default)]
struct Contents {
    references: OnceLock<Vec<Reference>>,
    /// The file that gives each path a literal.
    definitions: OnceLock<HashMap<String, PathBuf>>,
}

/// One scope around one file.
struct Place<'f> {
    scope: &'static Scope,
    root: PathBuf,
    contents: Arc<Contents>,
    file: &'f File<'f>,
}

impl Links {
    fn place<'f>(&self, scope: &'static Scope, file: &'f File) -> Option<Place<'f>> {
        let path = std::path::absolute(file.location.path).ok()?;
        let root = (scope.root)(path.parent()?, file.disk)?;
        let mut known = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let contents = known.entry((scope.name, root.clone())).or_default().clone();
        Some(Place { scope, root, contents, file })
    }

    /// The references that may be to this file's values. `read` gives those that a file makes.
    pub(in crate::source) fn references_to(
        &self,
        file: &File,
        read: fn(&File) -> Vec<Reference>,
    ) -> Vec<Reference> {
        let mut scopes =
            SCOPES.into_iter().filter(|scope| (scope.may_define)(&file.location)).peekable();
        if scopes.peek().is_none() || !may_define(file.text) {
            return Vec::new();
        }
        let of_place = |place: Place| {
            let find = || {
                let mut all = Vec::new();
                place.each_file(
                    place.scope.may_refer,
                    |text| text.contains(place.scope.clue),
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

    /// Whether the scan will come to a literal for `name`, in some file.
    pub(in crate::source) fn is_defined(&self, name: &Name, file: &File) -> bool {
        let Name::Shared(scope, path) = name else { return false };
        let Some(place) = self.place(scope, file) else { return false };
        let definitions = place.contents.definitions.get_or_init(|| place.definitions());
        // With no folder to walk, that is the one file.
        let depth = file.location.below_root.map_or(0, |below| below.iter().count());
        let own = std::path::absolute(file.location.path).unwrap_or_default();
        let scanned = own.ancestors().nth(depth).unwrap_or(&own);
        definitions.get(&squeezed(path)).is_some_and(|definer| definer.starts_with(scanned))
    }
}

impl Place<'_> {
    fn each_file(
        &self,
        is_wanted: fn(&Location) -> bool,
        is_promising: impl Fn(&str) -> bool,
        mut visit: impl FnMut(&File),
    ) {
        let disk = self.file.disk;
        for path in (disk.list)(&self.root, self.scope.depth) {
            let location = Location::new(&path, path.strip_prefix(&self.root).ok());
            // A chart's folder may hold other charts.
            let is_member = || {
                path.parent()
                    .and_then(|folder| (self.scope.root)(folder, disk))
                    .is_some_and(|root| root == self.root)
            };
            if is_wanted(&location)
                && let Some(text) = (disk.read)(&path)
                && is_promising(&text)
                && is_member()
            {
                visit(&File {
                    location,
                    name: &location.name(),
                    text: &text,
                    namesakes: &[],
                    ..*self.file
                });
            }
        }
    }

    fn definitions(&self) -> HashMap<String, PathBuf> {
        let mut definitions = HashMap::new();
        self.each_file(self.scope.may_define, may_define, |file| {
            let Some(format) = file.location.format else { return };
            for root in format
                .documents(file.text)
                .into_iter()
                .filter_map(|part| format.parse(file.text, part).ok())
            {
                root.walk(&mut |trail: &Trail| {
                    if trail
                        .member
                        .value
                        .text()
                        .is_some_and(|text| !text.is_empty() && !is_placeholder(text))
                    {
                        definitions
                            .entry(squeezed(&trail.path()))
                            .or_insert_with(|| Path::to_owned(file.location.path));
                    }
                });
            }
        });
        definitions
    }
}

/// Both ends of a reference use this test, so that neither leaves a schedule to the other in vain.
fn may_define(text: &str) -> bool {
    shape::is_mentioned(text.as_bytes())
}

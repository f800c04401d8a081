//! What `.gitignore` files keep out of a walk. What git tracks is never kept out.

use std::path::{MAIN_SEPARATOR, Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use ignore::{IncrementalIgnore, WalkBuilder};

use super::git::TrackedFiles;

pub(super) struct Ignored {
    root: PathBuf,
    tracked: TrackedFiles,
    /// Each ignore file is read only when it is needed. In a clean checkout none is.
    rules: Mutex<Vec<IncrementalIgnore>>,
}

impl Ignored {
    pub(super) fn under(root: &Path, is_in_repository: bool) -> Self {
        let mut builder = WalkBuilder::new(root);
        // The user's own global ignores would make the result depend on the machine.
        builder.hidden(false).require_git(is_in_repository).git_global(false).ignore(false);
        Self {
            root: root.into(),
            tracked: if is_in_repository {
                TrackedFiles::under(root)
            } else {
                TrackedFiles::default()
            },
            rules: builder.build_matchers().into(),
        }
    }

    /// `path` begins with the root, just as that was given.
    pub(super) fn covers(&self, path: &Path, is_folder: bool) -> bool {
        let (whole, root) = (path.to_string_lossy(), self.root.to_string_lossy());
        let below = whole[root.len()..].trim_start_matches(MAIN_SEPARATOR);
        let is_ignored = || {
            let mut rules = self.rules.lock().unwrap_or_else(PoisonError::into_inner);
            rules.iter_mut().any(|rules| rules.matched(below, is_folder).is_ignore())
        };
        !self.tracked.has(&below.replace(MAIN_SEPARATOR, "/")) && is_ignored()
    }
}

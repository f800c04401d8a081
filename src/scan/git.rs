//! Asks git about a repository, without letting the repository's configuration run anything.

use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};

pub(crate) fn is_in_repository(folder: &Path) -> bool {
    folder
        .canonicalize()
        .is_ok_and(|folder| folder.ancestors().any(|above| above.join(".git").exists()))
}

/// The commands that cronx gives start no filter, hook or pager. A file monitor, and a fetch of a
/// missing object, are all that they could start.
fn git(folder: &Path) -> Command {
    let mut command = Command::new("git");
    command.arg("-C").arg(folder).args(["-c", "core.fsmonitor=", "-c", "protocol.allow=never"]);
    command.env("GIT_NO_LAZY_FETCH", "1").env("GIT_ALLOW_PROTOCOL", "").stdin(Stdio::null());
    command
}

/// A listing that git is still making.
pub(crate) struct TrackedFiles(Option<Child>);

impl TrackedFiles {
    pub(crate) fn ask(folder: &Path) -> Self {
        Self(
            git(folder)
                .args(["ls-files", "-z"])
                .stdout(Stdio::piped())
                .stderr(Stdio::null())
                .spawn()
                .ok(),
        )
    }

    /// The paths from the folder. There are none if git is missing, or does not trust the repository.
    pub(crate) fn paths(self) -> Vec<PathBuf> {
        let listing =
            self.0.and_then(|git| git.wait_with_output().ok()).map(|output| output.stdout);
        String::from_utf8_lossy(&listing.unwrap_or_default())
            .split_terminator('\0')
            .map(PathBuf::from)
            .collect()
    }
}

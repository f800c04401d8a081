//! Asks git about a repository, without letting the repository's configuration run anything.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use crate::text::Span;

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

/// The paths from a folder to the files that git tracks, in git's order, which is that of their bytes.
#[derive(Default)]
pub(super) struct TrackedFiles {
    listing: String,
    paths: Vec<Span>,
}

impl TrackedFiles {
    /// There are none if git is missing.
    pub(super) fn under(folder: &Path) -> Self {
        // In a container the checkout is often another user's. Listing it runs nothing of theirs.
        let listing =
            ask(folder, &["-c", "safe.directory=*", "ls-files", "-z"]).unwrap_or_default();
        let paths =
            listing.split_terminator('\0').map(|path| Span::locate(path, &listing)).collect();
        Self { listing, paths }
    }

    pub(super) fn paths(&self) -> impl Iterator<Item = &Path> {
        self.paths.iter().map(|path| Path::new(path.of(&self.listing)))
    }

    /// Whether `path` is one of them, or a folder with one in it.
    pub(super) fn has(&self, path: &str) -> bool {
        let first_from = |start: &str| {
            let index = self.paths.partition_point(|known| known.of(&self.listing) < start);
            self.paths.get(index).map_or("", |known| known.of(&self.listing))
        };
        first_from(path) == path || {
            let folder = [path, "/"].concat();
            first_from(&folder).starts_with(&folder)
        }
    }
}

/// What git prints, or else the first line of its complaint.
pub(super) fn ask(folder: &Path, arguments: &[&str]) -> Result<String, String> {
    let output = git(folder)
        .args(arguments)
        .output()
        .map_err(|error| format!("git cannot be run: {error}"))?;
    let [answer, complaint] = [output.stdout, output.stderr]
        .map(|bytes| String::from_utf8_lossy(&bytes).trim_end_matches('\n').to_owned());
    if output.status.success() {
        Ok(answer)
    } else {
        Err(complaint.lines().next().unwrap_or_default().trim_start_matches("fatal: ").into())
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    File,
    Link,
    Submodule,
}

pub(super) struct TreeEntry {
    pub kind: Kind,
    pub id: String,
    pub path: PathBuf,
}

/// Everything in a commit, from the top of the repository.
pub(super) fn tree(root: &Path, commit: &str) -> Result<Vec<TreeEntry>, String> {
    let entry = |line: &str| {
        let (facts, path) = line.split_once('\t')?;
        let kind = match facts.get(..2)? {
            "12" => Kind::Link,
            "16" => Kind::Submodule,
            _ => Kind::File,
        };
        Some(TreeEntry { kind, id: facts.rsplit(' ').next()?.into(), path: path.into() })
    };
    Ok(ask(root, &["ls-tree", "-r", "-z", "--full-tree", commit])?
        .split_terminator('\0')
        .filter_map(entry)
        .collect())
}

/// Hands over each entry's contents just as they are stored, with their length.
pub(super) fn read_all(
    root: &Path,
    entries: &[&TreeEntry],
    mut take: impl FnMut(&TreeEntry, u64, &mut dyn Read) -> io::Result<()>,
) -> io::Result<()> {
    let mut wanted = tempfile::tempfile()?;
    wanted.write_all(
        entries.iter().flat_map(|entry| [&entry.id, "\n"]).collect::<String>().as_bytes(),
    )?;
    io::Seek::rewind(&mut wanted)?;
    let mut child = git(root)
        .args(["cat-file", "--batch", "--buffer"])
        .stdin(wanted)
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()?;
    let outcome = child.stdout.take().map(BufReader::new).map_or(Ok(()), |mut output| {
        entries.iter().try_for_each(|entry| {
            let mut header = String::new();
            output.read_line(&mut header)?;
            let length =
                header.trim_end().rsplit(' ').next().and_then(|length| length.parse().ok());
            let length = length.ok_or_else(|| {
                io::Error::other("this clone lacks some of its files; clone it without `--filter`")
            })?;
            let mut contents = output.by_ref().take(length);
            take(entry, length, &mut contents)?;
            // A line feed follows the contents.
            contents.set_limit(contents.limit() + 1);
            io::copy(&mut contents, &mut io::sink()).map(drop)
        })
    });
    child.wait().and(outcome)
}

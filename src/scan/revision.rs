//! An earlier revision's files, laid out in a scratch folder so that the same scan can read them.
//!
//! Each has its whole real path below that folder, since a path can decide how a file is read, and
//! today's `cronx.toml` files are copied in, so that both revisions are judged alike.

use std::fs;
use std::io;
use std::path::{Component, Path, PathBuf};

use super::config::CONFIG_FILE;
use super::git::{self, Kind, TrackedFiles, TreeEntry};
use super::input::{STANDARD_INPUT, Unreadable, display};
use super::matching::{Unmatched, unmatched};
use super::walk::is_wanted;
use super::{Found, Scan};
use crate::source::{Location, largest_size, may_be_consulted, may_hold_schedules};

pub(crate) struct Revision<'a> {
    scan: &'a Scan<'a>,
    folder: tempfile::TempDir,
    /// The paths that were asked for, but for those that have been deleted since.
    pub paths: Vec<PathBuf>,
    /// Those that the revision has, each after its copy.
    old_paths: Vec<(PathBuf, &'a Path)>,
    /// The copies of its other files that are gone now, which may have moved into those paths.
    gone: Vec<PathBuf>,
    config: Option<PathBuf>,
}

impl<'a> Revision<'a> {
    pub(crate) fn open(name: &str, scan: &'a Scan<'a>) -> Result<Self, Unreadable> {
        let failure = |cause: String| Unreadable { path: format!("--since {name}"), cause };
        let real: Vec<_> = scan.paths.iter().map(|path| real_path(path)).collect();
        let start = real
            .first()
            .and_then(|path| path.ancestors().find(|above| above.is_dir()))
            .unwrap_or(Path::new("."));
        let root = real_path(
            git::ask(start, &["rev-parse", "--show-toplevel"]).map_err(failure)?.as_ref(),
        );
        if let Some((path, _)) = scan
            .paths
            .iter()
            .zip(&real)
            .find(|(path, real)| *path == Path::new(STANDARD_INPUT) || !real.starts_with(&root))
        {
            let name = if path == Path::new(STANDARD_INPUT) {
                "standard input".into()
            } else {
                display(path)
            };
            return Err(failure(format!("{name} is not in the repository at {}", display(&root))));
        }
        let commit = find_commit(&root, name).map_err(failure)?;
        let folder = tempfile::tempdir().map_err(|error| failure(error.to_string()))?;
        let mut revision = Self {
            scan,
            folder,
            paths: Vec::new(),
            old_paths: Vec::new(),
            gone: Vec::new(),
            config: None,
        };
        let mut links = Vec::new();
        let files = revision
            .lay_out(&root, &commit, &real, &mut links)
            .map_err(|error| failure(error.to_string()))?;
        revision.copy_configs(&root, &real).map_err(|error| failure(error.to_string()))?;
        // Links come last, so that nothing is written through one.
        #[cfg(unix)]
        links.into_iter().for_each(|(target, link)| _ = std::os::unix::fs::symlink(target, link));
        for (path, real) in scan.paths.iter().zip(&real) {
            let copy = revision.copy_of(real);
            if path.exists() || !copy.exists() {
                revision.paths.push(path.clone());
            }
            if copy.exists() {
                revision.old_paths.push((copy, path));
            }
        }
        let is_gone =
            |file: &&PathBuf| !real.iter().any(|path| file.starts_with(path)) && !file.exists();
        revision.gone = files.iter().filter(is_gone).map(|file| revision.copy_of(file)).collect();
        Ok(revision)
    }

    fn copy_of(&self, real: &Path) -> PathBuf {
        self.folder.path().join(
            real.components()
                .filter(|part| matches!(part, Component::Normal(_)))
                .collect::<PathBuf>(),
        )
    }

    /// Copies the files that a scan could read, and returns their real paths. Links are only noted.
    fn lay_out(
        &self,
        root: &Path,
        commit: &str,
        named: &[PathBuf],
        links: &mut Vec<(String, PathBuf)>,
    ) -> io::Result<Vec<PathBuf>> {
        let mut entries = git::tree(root, commit).map_err(io::Error::other)?;
        entries.retain(|entry| {
            entry
                .path
                .components()
                .all(|part| matches!(part, Component::Normal(name) if name != ".git"))
        });
        let is_read = |entry: &&TreeEntry| {
            let path = root.join(&entry.path);
            let location = come_across(&path);
            entry.kind != Kind::Submodule
                && !path.ends_with(CONFIG_FILE)
                && (is_wanted(&location) || may_be_consulted(&location) || named.contains(&path))
        };
        let mut files = Vec::new();
        fs::create_dir_all(self.copy_of(root))?;
        git::read_all(
            root,
            &entries.iter().filter(is_read).collect::<Vec<_>>(),
            |entry, length, contents| {
                let (real, mut bytes) = (root.join(&entry.path), Vec::new());
                let location = if named.contains(&real) {
                    Location::new(&real, None)
                } else {
                    come_across(&real)
                };
                if length > largest_size(&location) as u64 {
                    return Ok(());
                }
                contents.read_to_end(&mut bytes)?;
                let copy = self.copy_of(&real);
                if entry.kind == Kind::Link
                    || may_be_consulted(&location)
                    || may_hold_schedules(&location, &bytes)
                {
                    fs::create_dir_all(copy.parent().unwrap_or(&copy))?;
                    if entry.kind == Kind::Link {
                        links.push((String::from_utf8_lossy(&bytes).into(), copy));
                    } else {
                        fs::write(copy, bytes)?;
                        files.push(real);
                    }
                }
                Ok(())
            },
        )?;
        for entry in entries.iter().filter(|entry| entry.kind == Kind::Submodule) {
            // One that is not checked out has no files now either.
            files.extend(
                self.lay_out(&root.join(&entry.path), &entry.id, named, links).unwrap_or_default(),
            );
        }

        Ok(files)
    }

    fn copy_configs(&mut self, root: &Path, real: &[PathBuf]) -> io::Result<()> {
        let above =
            real.iter().flat_map(|path| path.ancestors()).map(|folder| folder.join(CONFIG_FILE));
        let tracked = TrackedFiles::under(root);
        let below =
            tracked.paths().filter(|path| path.ends_with(CONFIG_FILE)).map(|path| root.join(path));
        let given = self.scan.config.map(real_path);
        for config in above.chain(below).chain(given.clone()).filter(|config| config.is_file()) {
            let copy = self.copy_of(&config);
            fs::create_dir_all(copy.parent().unwrap_or(&copy))
                .and_then(|()| fs::copy(config, copy))?;
        }
        self.config = given.map(|config| self.copy_of(&config));
        Ok(())
    }

    pub(crate) fn scan_now(&self) -> Scan<'_> {
        Scan { paths: &self.paths, ..*self.scan }
    }

    /// Visits the revision's files under the paths, each with the name that it had.
    pub(crate) fn run_then<T: Send>(
        &self,
        visit: impl Fn(Found) -> T + Sync,
    ) -> Result<Vec<T>, Unreadable> {
        self.run_with(&[], visit)
    }

    fn run_with<T: Send>(
        &self,
        more: &[PathBuf],
        visit: impl Fn(Found) -> T + Sync,
    ) -> Result<Vec<T>, Unreadable> {
        let paths: Vec<_> =
            self.old_paths.iter().map(|(copy, _)| copy).chain(more).cloned().collect();
        let renamed = |path: &str| {
            self.old_paths.iter().find_map(|(copy, given)| {
                let below = Path::new(path).strip_prefix(copy).ok()?;
                Some(display(&given.iter().chain(below).collect::<PathBuf>()))
            })
        };
        let scan = Scan { paths: &paths, config: self.config.as_deref(), ..*self.scan };
        Ok(scan
            .run(|found| {
                visit(Found { path: renamed(&found.path).unwrap_or(found.path), ..found })
            })?
            .0)
    }

    /// What only the revision has, and what only the files as they are now have.
    pub(crate) fn unmatched(
        &self,
        fingerprints: impl Fn(&Found) -> Vec<u64> + Sync,
    ) -> Result<[Unmatched; 2], Unreadable> {
        let list = |found: Found| (found.path.clone(), fingerprints(&found));
        Ok(unmatched(&[self.run_with(&self.gone, list)?, self.scan_now().run(list)?.0]))
    }
}

/// A file as a walk of its own folder would find it, so that no folder above sets it aside.
fn come_across(path: &Path) -> Location<'_> {
    Location::new(path, path.file_name().map(Path::new))
}

/// An absolute path with no links in its folders. It need not exist.
fn real_path(path: &Path) -> PathBuf {
    let path = std::path::absolute(path).unwrap_or_default();
    let known = path
        .ancestors()
        .filter(|above| above.is_dir())
        .find_map(|above| Some((above.canonicalize().ok()?, path.strip_prefix(above).ok()?)));
    known.map_or(path.clone(), |(folder, rest)| folder.iter().chain(rest).collect())
}

fn find_commit(root: &Path, name: &str) -> Result<String, String> {
    git::ask(root, &["rev-parse", "--verify", "--quiet", "--end-of-options", &format!("{name}^{{commit}}")]).map_err(|_| {
        if name.contains("..") {
            "give one revision, not a range; it is compared with the files as they are now".into()
        } else if git::ask(root, &["rev-parse", "--is-shallow-repository"]).is_ok_and(|answer| answer == "true") {
            "this is a shallow clone, and it does not have that revision; run `git fetch --unshallow`, or check out with `fetch-depth: 0`".into()
        } else {
            "the repository has no such revision; check its name, or fetch it".into()
        }
    })
}

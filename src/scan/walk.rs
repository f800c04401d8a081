//! Lists the files worth opening, going by their paths alone.

use std::fs::{self, DirEntry};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, mpsc};

use ignore::WalkBuilder;

use super::config::{CONFIG_FILE, Config};
use super::git;
use super::ignored::Ignored;
use super::input::Unreadable;
use crate::source::{Location, is_worth_opening};

/// A file or a folder that was named, or come across.
pub(crate) struct Listed {
    pub path: PathBuf,
    /// The path from the directory that was walked, or `None` if it was named.
    below_root: Option<PathBuf>,
}

impl Listed {
    pub(crate) fn named(path: &Path) -> Self {
        Self { path: path.into(), below_root: None }
    }

    pub(crate) fn location(&self) -> Location<'_> {
        Location::new(&self.path, self.below_root.as_deref())
    }

    /// How many of the path's parts lie below the directory that was walked.
    pub(crate) fn depth(&self) -> usize {
        self.below_root.as_ref().map_or(0, |below| below.iter().count())
    }

    fn child(&self, entry: &DirEntry) -> Self {
        let name = entry.file_name();
        let below_root = self.below_root.as_deref().unwrap_or(Path::new(""));
        Self { path: joined(&self.path, &name), below_root: Some(joined(below_root, &name)) }
    }
}

/// As `Path::join`, which allocates twice.
fn joined(folder: &Path, name: &std::ffi::OsStr) -> PathBuf {
    let mut path = PathBuf::with_capacity(folder.as_os_str().len() + 1 + name.len());
    path.extend([folder.as_os_str(), name]);
    path
}

type Listing = Vec<Result<Listed, Unreadable>>;

/// The files under `root`, and the folders there that cannot be read.
pub(super) fn list(root: &Path, config: &Config) -> Listing {
    crate::threads::start();
    let (sender, receiver) = mpsc::channel();
    let ignored = Ignored::under(root, git::is_in_repository(root)).into();
    let walk = Walk { root, config, sender: &sender };
    rayon::scope(|scope| walk.descend(Folder { place: Listed::named(root), ignored }, scope));
    receiver.try_iter().flatten().collect()
}

struct Folder {
    place: Listed,
    /// That of the nearest repository.
    ignored: Arc<Ignored>,
}

#[derive(Clone, Copy)]
struct Walk<'a> {
    root: &'a Path,
    config: &'a Config,
    sender: &'a mpsc::Sender<Listing>,
}

impl<'a> Walk<'a> {
    /// Each inner folder is a task of its own, since recursion would overflow the stack in a very deep tree.
    fn descend(self, folder: Folder, scope: &rayon::Scope<'a>) {
        let (files, folders) = self.enter(&folder);
        _ = self.sender.send(files);
        for inner in folders {
            scope.spawn(move |scope| self.descend(inner, scope));
        }
    }

    /// What is directly in a folder, and is neither ignored nor excluded.
    fn enter(self, Folder { place, ignored }: &Folder) -> (Listing, Vec<Folder>) {
        let (files, mut folders) = match self.read(place) {
            Ok(entries) => entries,
            Err(error) => {
                return (vec![Err(Unreadable::new(&place.path, error.kind()))], Vec::new());
            }
        };
        let is_repository =
            folders.extract_if(.., |inner| inner.path.ends_with(".git")).count() > 0;
        let ignored = if is_repository && place.below_root.is_some() {
            &Ignored::under(&place.path, true).into()
        } else {
            ignored
        };
        let files = files.into_iter().filter(|file| !ignored.covers(&file.path, false));
        folders.retain(|inner| {
            !ignored.covers(&inner.path, true) && !self.config.excludes(&inner.path, true)
        });
        let folders = folders.into_iter().map(|place| Folder { place, ignored: ignored.clone() });
        (files.map(Ok).collect(), folders.collect())
    }

    /// The wanted files directly in a folder, and its folders. A submodule's `.git` counts as one.
    fn read(self, folder: &Listed) -> io::Result<(Vec<Listed>, Vec<Listed>)> {
        let (mut files, mut folders) = (Vec::new(), Vec::new());
        for entry in fs::read_dir(&folder.path)? {
            let entry = entry?;
            let (Ok(kind), inner) = (entry.file_type(), folder.child(&entry)) else { continue };
            let location = inner.location();
            // Opening a named pipe would wait for ever, so only regular files are taken.
            let is_file = || {
                kind.is_file()
                    || kind.is_symlink()
                        && inner.path.is_file()
                        && !self.is_second_name(&inner.path)
            };
            if kind.is_dir() || location.made_name == ".git" && !location.is_template {
                folders.push(inner);
            } else if is_wanted(&location) && is_file() {
                files.push(inner);
            }
        }
        Ok((files, folders))
    }

    /// Whether it is a link to a file that the walk comes to anyway, and reads in the same way.
    fn is_second_name(self, link: &Path) -> bool {
        let (Ok(target), Ok(root)) = (link.canonicalize(), self.root.canonicalize()) else {
            return false;
        };
        target.starts_with(root)
            && Location::new(link, None).is_read_like(&Location::new(&target, None))
    }
}

pub(super) fn is_wanted(location: &Location) -> bool {
    is_worth_opening(location) || location.made_name == CONFIG_FILE
}

/// The files that others in a folder could refer to.
pub(crate) fn files_under(folder: &Path, depth: usize) -> Vec<PathBuf> {
    let mut builder = WalkBuilder::new(folder);
    builder.standard_filters(false).hidden(true).max_depth(Some(depth)).sort_by_file_name(Ord::cmp);
    let entries = builder.filter_entry(|entry| entry.file_name() != "node_modules").build();
    entries.flatten().map(ignore::DirEntry::into_path).collect()
}

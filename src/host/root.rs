//! The files of a machine or an unpacked image, by the paths that they have inside it.

use std::cell::RefCell;
use std::io::ErrorKind;
use std::path::{Component, Path, PathBuf};

use crate::limits;
use crate::scan::{Unreadable, read_bytes};

/// As in Linux.
const MOST_LINKS: usize = 40;

pub(crate) struct Root {
    folder: PathBuf,
    /// What is there, and could not be read.
    pub failures: RefCell<Vec<Unreadable>>,
}

pub(crate) struct Text {
    pub content: String,
    pub marked_encoding: Option<&'static str>,
}

#[derive(Clone, Copy)]
pub(crate) struct Status {
    pub is_file: bool,
    pub is_folder: bool,
    pub mode: u32,
    pub owner: u32,
}

impl Status {
    pub(crate) fn is_executable(self) -> bool {
        self.mode & 0o111 != 0
    }
}

impl Root {
    pub(crate) fn open(folder: &Path) -> Result<Self, Unreadable> {
        let folder = folder.canonicalize().map_err(|error| Unreadable::new(folder, error))?;
        let root = Self { folder, failures: RefCell::default() };
        match root.status("/etc") {
            Some(etc) if etc.is_folder => Ok(root),
            _ => {
                Err(Unreadable::new(&root.folder, "it has no `etc`, so it is not a machine's root"))
            }
        }
    }

    pub(crate) fn is_this_machine(&self) -> bool {
        self.folder.parent().is_none()
    }

    /// Where a path leads inside the root, with every link followed as it would be there.
    pub(crate) fn resolve(&self, path: &str) -> Option<PathBuf> {
        let (mut reached, mut rest, mut links) = (PathBuf::new(), PathBuf::from(path), 0);
        loop {
            let mut parts = rest.components();
            let Some(part) = parts.next() else { return Some(reached) };
            let mut after = parts.as_path().to_owned();
            match part {
                Component::Normal(name) => {
                    match self.folder.join(&reached).join(name).read_link() {
                        Ok(_) if links == MOST_LINKS => return None,
                        Ok(target) => (after, links) = (target.join(after), links + 1),
                        Err(_) => reached.push(name),
                    }
                }
                Component::ParentDir => _ = reached.pop(),
                Component::CurDir => {}
                Component::RootDir | Component::Prefix(_) => reached.clear(),
            }
            rest = after;
        }
    }

    fn outside(&self, path: &str) -> Option<PathBuf> {
        Some(self.folder.join(self.resolve(path)?))
    }

    pub(crate) fn status(&self, path: &str) -> Option<Status> {
        let metadata = self.outside(path)?.metadata().ok()?;
        #[cfg(unix)]
        let (mode, owner) = (
            std::os::unix::fs::MetadataExt::mode(&metadata) & 0o7777,
            std::os::unix::fs::MetadataExt::uid(&metadata),
        );
        #[cfg(not(unix))]
        let (mode, owner) = (0o600, u32::MAX);
        Some(Status { is_file: metadata.is_file(), is_folder: metadata.is_dir(), mode, owner })
    }

    /// What the link at `path` says, if it is one.
    pub(crate) fn link(&self, path: &str) -> Option<String> {
        let (folder, name) = path.rsplit_once('/')?;
        Some(self.outside(folder)?.join(name).read_link().ok()?.to_string_lossy().into())
    }

    /// A regular file that need not be readable.
    pub(crate) fn peek(&self, path: &str) -> Option<String> {
        self.try_read(path)?.ok().map(|text| text.content)
    }

    /// A regular file. One that is there and cannot be read is noted.
    pub(crate) fn read(&self, path: &str) -> Option<Text> {
        self.try_read(path)?.map_err(|error| self.note(path, &error)).ok()
    }

    fn try_read(&self, path: &str) -> Option<std::io::Result<Text>> {
        let (outside, mut bytes) = (self.outside(path)?, Vec::new());
        // Opening a named pipe would wait for ever.
        if outside.metadata().is_ok_and(|metadata| !metadata.is_file()) {
            return None;
        }
        Some(read_bytes(&outside, limits::FILE_BYTES, &mut bytes).map(|()| Text {
            content: encoding_rs::UTF_8.decode(&bytes).0.into(),
            marked_encoding:
                encoding_rs::Encoding::for_bom(&bytes).map(|(encoding, _)| encoding.name()),
        }))
    }

    /// The names in a folder, in order.
    pub(crate) fn names(&self, folder: &str) -> Vec<String> {
        let entries = self
            .outside(folder)
            .and_then(|outside| outside.read_dir().map_err(|error| self.note(folder, &error)).ok());
        let mut names: Vec<_> = entries
            .into_iter()
            .flatten()
            .flatten()
            .map(|entry| entry.file_name().to_string_lossy().into())
            .collect();
        names.sort();
        names
    }

    fn note(&self, path: &str, error: &std::io::Error) {
        let cause = match error.kind() {
            ErrorKind::NotFound | ErrorKind::NotADirectory => return,
            ErrorKind::PermissionDenied => {
                "it may not be read, so any jobs in it are left out; run cronx with `sudo`".into()
            }
            _ => error.to_string(),
        };
        self.failures.borrow_mut().push(Unreadable { path: path.into(), cause });
    }
}

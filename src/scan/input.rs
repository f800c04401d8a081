//! Reads a file's bytes, and names it when that fails.

use std::borrow::Cow;
use std::io::Read;
use std::path::Path;

use crate::limits;
use crate::text::english::grouped;
use crate::text::{clip, printable};

/// The name that stands for standard input.
pub(crate) const STANDARD_INPUT: &str = "-";

#[derive(Debug, thiserror::Error)]
#[error("{}: {}", printable(&clip(path, 300)), printable(&clip(cause, 600)))]
pub(crate) struct Unreadable {
    pub path: String,
    pub cause: String,
}

impl Unreadable {
    pub(crate) fn new(path: &Path, cause: impl std::fmt::Display) -> Self {
        Self { path: display(path), cause: cause.to_string() }
    }
}

/// A path as reports give it: with forward slashes, and no leading `./`.
pub(crate) fn display(path: &Path) -> String {
    let path =
        path.strip_prefix(".").ok().filter(|rest| !rest.as_os_str().is_empty()).unwrap_or(path);
    // Escaped, so that two names that are not UTF-8 can be told apart.
    let escaped = || {
        let chunks = path.as_os_str().as_encoded_bytes().utf8_chunks();
        chunks.map(|chunk| format!("{}{}", chunk.valid(), chunk.invalid().escape_ascii())).collect()
    };
    path.to_str().map_or_else(escaped, Cow::Borrowed).replace(std::path::MAIN_SEPARATOR, "/")
}

/// Reads a file, or standard input, refusing it as soon as it is known to be over `limit`.
pub(crate) fn read_bytes(path: &Path, limit: usize, buffer: &mut Vec<u8>) -> std::io::Result<()> {
    let too_large = || {
        let message = format!("it is over the limit of {} bytes", grouped(limit));
        std::io::Error::new(std::io::ErrorKind::FileTooLarge, message)
    };
    buffer.clear();
    if path == Path::new(STANDARD_INPUT) {
        std::io::stdin().take(limit as u64 + 1).read_to_end(buffer)?;
    } else {
        let file = std::fs::File::open(path)?;
        let size = usize::try_from(file.metadata()?.len()).ok().filter(|&size| size <= limit);
        let size = size.ok_or_else(too_large)?;
        buffer.reserve(size);
        // Stopping at a known size saves a call for each file. A pipe has none.
        file.take(if size == 0 { limit + 1 } else { size } as u64).read_to_end(buffer)?;
    }
    if buffer.len() > limit { Err(too_large()) } else { Ok(()) }
}

/// The text of a regular file that another refers to.
pub(crate) fn read_text(path: &Path) -> Option<String> {
    let mut bytes = Vec::new();
    path.is_file().then(|| read_bytes(path, limits::PARSED_BYTES, &mut bytes))?.ok()?;
    Some(encoding_rs::UTF_8.decode(&bytes).0.into())
}

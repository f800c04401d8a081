//! Changes a file, and leaves all else about it as it was.

use std::fs;
use std::io::{self, Write};
use std::path::Path;

use encoding_rs::{Encoding, UTF_8, UTF_16LE};

use crate::text::Edit;

/// `bytes` with `edits` made, in its own encoding. They are in order, and placed in the decoded text.
pub(crate) fn edited<'a>(bytes: &[u8], edits: impl IntoIterator<Item = &'a Edit>) -> Vec<u8> {
    let (encoding, mark) = Encoding::for_bom(bytes).unwrap_or((UTF_8, 0));
    let (text, ..) = UTF_8.decode(bytes);
    // For each character, its length in the text and in the file.
    let mut widths: Box<dyn Iterator<Item = (usize, usize)>> = if encoding == UTF_8 {
        Box::new(bytes[mark..].utf8_chunks().flat_map(|chunk| {
            let replaced = Some((char::REPLACEMENT_CHARACTER.len_utf8(), chunk.invalid().len()));
            chunk.valid().bytes().map(|_| (1, 1)).chain(replaced.filter(|(_, length)| *length > 0))
        }))
    } else {
        Box::new(text.chars().map(|character| (character.len_utf8(), 2 * character.len_utf16())))
    };
    let (mut in_text, mut in_file) = (0, mark);
    let mut place = |offset: usize| {
        while in_text < offset
            && let Some((decoded, saved)) = widths.next()
        {
            (in_text, in_file) = (in_text + decoded, in_file + saved);
        }
        in_file.min(bytes.len())
    };
    let (mut result, mut copied) = (Vec::with_capacity(bytes.len()), 0);
    for edit in edits {
        result.extend(&bytes[copied..place(edit.span.start())]);
        if encoding == UTF_8 {
            result.extend(edit.with.bytes());
        } else {
            result.extend(edit.with.encode_utf16().flat_map(if encoding == UTF_16LE {
                u16::to_le_bytes
            } else {
                u16::to_be_bytes
            }));
        }
        copied = place(edit.span.end());
    }
    result.extend(&bytes[copied..]);
    result
}

/// Puts `after` in place of `before` in one step, in the file that `path` leads to.
pub(crate) fn replace(path: &Path, before: &[u8], after: &[u8]) -> io::Result<()> {
    let path = path.canonicalize()?;
    let metadata = path.metadata()?;
    if !metadata.is_file() {
        return Err(io::Error::other("it is not a regular file"));
    }
    // The daemons pass over a name that begins with a dot, as this one does.
    let mut copy = tempfile::NamedTempFile::new_in(path.parent().unwrap_or(&path))?;
    copy.write_all(after)?;
    let can_stand_in = take_over(copy.as_file(), &metadata);
    copy.as_file().set_permissions(metadata.permissions())?;
    copy.as_file().sync_all()?;
    match fs::read(&path)? {
        // It has another name, under which it was mended.
        now if now == after => Ok(()),
        now if now != before => Err(io::Error::other("it changed while it was being read")),
        _ if can_stand_in => Ok(copy.persist(&path).map(drop)?),
        _ => fs::write(&path, after),
    }
}

/// Gives a copy the original's owner. It cannot stand in without that, or for a file with hard links.
#[cfg(unix)]
fn take_over(copy: &fs::File, original: &fs::Metadata) -> bool {
    use std::os::unix::fs::{MetadataExt, fchown};
    original.nlink() == 1 && fchown(copy, Some(original.uid()), Some(original.gid())).is_ok()
}

#[cfg(not(unix))]
fn take_over(_: &fs::File, _: &fs::Metadata) -> bool {
    true
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_file_that_is_not_the_one_read_is_left_alone() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("crontab");
        std::fs::write(&path, "newer").unwrap();
        assert!(super::replace(&path, b"older", b"mended").is_err());
        assert_eq!(std::fs::read(&path).unwrap(), b"newer");
        assert_eq!(std::fs::read_dir(folder.path()).unwrap().count(), 1);
    }
}

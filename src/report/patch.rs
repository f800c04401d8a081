//! A file's fixes as a unified diff.

use std::borrow::Cow;
use std::io::{self, Write};
use std::time::Duration;

use encoding_rs::{Encoding, UTF_8};
use similar::{ChangeTag, TextDiff};

use super::paint::Paint;
use crate::finding::Severity;
use crate::scan::STANDARD_INPUT;
use crate::source::{is_env_file, is_only_variables};
use crate::text::printable;

/// After this the patch is still right, but not the shortest.
const LONGEST_SEARCH: Duration = Duration::from_secs(1);

pub(crate) fn can_apply(bytes: &[u8]) -> bool {
    Encoding::for_bom(bytes).is_none_or(|(encoding, _)| encoding == UTF_8)
}

/// For a person, every odd character is spelled out. Otherwise the bytes are kept, so that the patch applies.
pub(crate) fn write(
    out: &mut impl Write,
    path: &str,
    versions: [&[u8]; 2],
    paint: Paint,
) -> io::Result<()> {
    let [before, after] = versions.map(|bytes| match Encoding::for_bom(bytes) {
        Some((wide, _)) if wide != UTF_8 => {
            Cow::Owned(wide.decode_without_bom_handling(bytes).0.into_owned().into_bytes())
        }
        _ => Cow::Borrowed(bytes),
    });
    // To git, only a line feed ends a line.
    let [old, new] = [&before, &after]
        .map(|bytes| bytes.split_inclusive(|&byte| byte == b'\n').collect::<Vec<_>>());
    let diff = TextDiff::configure().timeout(LONGEST_SEARCH).diff_slices(&old, &new);
    let name = printable(path.trim_start_matches('/'));
    let ending = if name.contains(' ') { "\t" } else { "" };
    writeln!(out, "{}", paint.strong(&format!("--- a/{name}{ending}\n+++ b/{name}{ending}")))?;
    // The other lines of a `.env` file may hold secrets.
    let is_env = match path.rsplit('/').next().unwrap_or(path) {
        STANDARD_INPUT => is_only_variables(&String::from_utf8_lossy(&before)),
        name => is_env_file(name),
    };
    let context = if is_env { 0 } else { 3 };
    for hunk in diff.unified_diff().context_radius(context).iter_hunks() {
        writeln!(out, "{}", paint.faint(&hunk.header().to_string()))?;
        for change in hunk.iter_changes() {
            let line = change.value().strip_suffix(b"\n");
            write_line(out, change.tag(), line.unwrap_or(change.value()), paint)?;
            if line.is_none() {
                writeln!(out, "\\ No newline at end of file")?;
            }
        }
    }
    Ok(())
}

fn write_line(out: &mut impl Write, tag: ChangeTag, line: &[u8], paint: Paint) -> io::Result<()> {
    let text = String::from_utf8_lossy(line);
    let could_act = text
        .trim_end_matches('\r')
        .contains(|character: char| character.is_control() && character != '\t');
    if !paint.is_on && paint.width.is_none() && !could_act {
        return [tag.to_string().as_bytes(), line, b"\n"]
            .iter()
            .try_for_each(|bytes| out.write_all(bytes));
    }
    let shown = format!("{tag}{}", printable(&text));
    writeln!(
        out,
        "{}",
        match tag {
            ChangeTag::Equal => shown,
            ChangeTag::Delete => paint.severity(Severity::Error, &shown),
            ChangeTag::Insert => paint.good(&shown),
        }
    )
}

//! cronhoster's settings files. The whole file is one spec of the `cronhoster` dialect.

use std::path::Path;

use super::kind::Kind;
use crate::source::document::Document;
use crate::source::entry::Entry;
use crate::source::file::File;

use crate::dialect::{CRONHOSTER, SETTINGS_FILE};
use crate::text::Span;

pub(crate) static KIND: Kind =
    Kind { claims: |location| is_settings_file(location.path), clues: &[], read };

pub(crate) fn is_settings_file(path: &Path) -> bool {
    path.ends_with(SETTINGS_FILE)
}

fn read<'a>(file: &File<'a>, document: &mut Document<'a>) {
    document.entries.push(Entry::verbatim(file.text, Span::all(file.text), &CRONHOSTER));
}

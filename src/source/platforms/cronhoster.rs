//! cronhoster's settings files. The whole file is one spec of the `cronhoster` dialect.

use std::path::Path;

use crate::source::document::Document;
use crate::source::entry::Entry;
use crate::source::file::File;
use crate::source::kind::{Kind, Reader};

use crate::dialect::{CRONHOSTER, SETTINGS_FILE};
use crate::text::Span;

pub(crate) static KIND: Kind = Kind {
    claims: |location| location.made_name == SETTINGS_FILE && !location.is_template,
    reader: Reader::Text(read),
};

pub(crate) fn is_settings_file(path: &Path) -> bool {
    path.ends_with(SETTINGS_FILE)
}

fn read<'a>(file: &File<'a>, document: &mut Document<'a>) {
    document.entries.push(Entry::verbatim(file.text, Span::all(file.text), &CRONHOSTER));
}

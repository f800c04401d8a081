//! Files whose names are their schedules.

use crate::source::document::Document;
use crate::source::entry::Entry;
use crate::source::file::File;
use crate::source::kind::{Kind, Reader};

use crate::dialect::{CRON_JS, base_name};

pub(crate) static KIND: Kind = Kind {
    claims: |location| location.is_called(&["*.cron.js"]) && !location.is_template,
    reader: Reader::Text(read),
};

fn read<'a>(file: &File<'a>, document: &mut Document<'a>) {
    let name = file.name;
    let path = file.location.below_root.unwrap_or(name.as_ref());
    let is_ignored =
        |part: &std::ffi::OsStr| matches!(part.as_encoded_bytes().first(), Some(b'_' | b'.'));
    if !path.iter().any(is_ignored) {
        let mut entry = Entry::of_file_name(name, &CRON_JS);
        entry.name = base_name(name).unwrap_or(name).into();
        document.entries.push(entry);
    }
}

//! The scripts in `cron.daily` and the like, which have no schedule but their folder.

use crate::source::document::Document;
use crate::source::file::File;
use crate::source::installation::SetupFault;
use crate::source::kind::{Kind, Reader};
use crate::source::location::Location;
use crate::text::Span;

pub(crate) static KIND: Kind = Kind { claims, reader: Reader::Text(read) };

fn claims(file: &Location) -> bool {
    ["cron.hourly", "cron.daily", "cron.weekly", "cron.monthly", "cron.yearly"]
        .contains(&file.folder_name)
}

/// Whether a file in such a folder is plainly not meant to run.
pub(crate) fn is_no_script(file: &Location) -> bool {
    file.is_template
        || file.is_prose()
        || file.is_called(&[".*", "README*", "jobs.deny", "jobs.allow"])
}

fn read<'a>(file: &File<'a>, document: &mut Document<'a>) {
    let is_skipped =
        file.deployment.daemon().daemon.is_some_and(|daemon| !(daemon.runs_script_name)(file.name));
    if is_skipped && !is_no_script(&file.location) {
        document.setup_faults.push((Span::default(), SetupFault::ScriptName));
    }
}

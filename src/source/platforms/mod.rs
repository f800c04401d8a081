//! Where each platform keeps its schedules: a file for each, and the list of them.

mod cloudformation;
mod cron_js;
mod cronhoster;
mod crontab;
mod crontab_names;
mod eventbridge;
mod github;
mod jenkinsfile;
mod kind;
mod kubernetes;
mod serverless;
mod spring;
mod systemd;
mod terraform;

pub(crate) use cronhoster::is_settings_file;
pub(crate) use spring::read_java_zone;

use super::document::Document;
use super::file::{File, Location};
use crate::text::Span;
use kind::Kind;

/// Where several kinds claim a name, each is tried.
static KINDS: [&Kind; 10] = [
    &cron_js::KIND,
    &cronhoster::KIND,
    &github::KIND,
    &kubernetes::KIND,
    &cloudformation::KIND,
    &serverless::KIND,
    &terraform::KIND,
    &jenkinsfile::KIND,
    &spring::KIND,
    &systemd::KIND,
];

fn kinds_of(location: &Location) -> impl Iterator<Item = &'static Kind> {
    KINDS.into_iter().filter(|kind| (kind.claims)(location))
}

/// Whether a file was asked for by name, or is named as a crontab.
pub(crate) fn is_surely_wanted(location: &Location) -> bool {
    location.below_root.is_none() || crontab_names::claims(location)
}

pub(crate) fn is_worth_opening(location: &Location) -> bool {
    kinds_of(location).next().is_some() || is_surely_wanted(location)
}

/// A cheap test on a file's bytes, which spares most files from being decoded.
pub(crate) fn may_hold_schedules(location: &Location, bytes: &[u8]) -> bool {
    // Clues would not be found in UTF-16.
    let may_be_wide = encoding_rs::Encoding::for_bom(bytes).is_some()
        || bytes.iter().take(2).any(|&byte| byte == 0);
    may_be_wide
        || kinds_of(location).any(|kind| kind.is_suggested_by(bytes))
        || kinds_of(location).next().is_none()
}

pub(crate) fn read<'a>(file: &File<'a>) -> Document<'a> {
    let mut document =
        Document { namesakes: file.namesakes, ..Document::new(file.name, file.text) };
    let kinds = || kinds_of(&file.location);
    if kinds().next().is_none() {
        crontab::read(file, &mut document);
        document.pass_over_unmodelled();
        return document;
    }
    if file.text.chars().take(4).any(|character| character == '\0') {
        let narrow = file.text.replace('\0', "");
        if kinds().any(|kind| !kind.clues.is_empty() && kind.is_suggested_by(narrow.as_bytes())) {
            document.fault(Span::default(), crontab::WIDE_TEXT);
        }
    }
    for kind in kinds().filter(|kind| kind.is_suggested_by(file.text.as_bytes())) {
        (kind.read)(file, &mut document);
    }
    document.pass_over_unmodelled();
    document.entries.sort_by_key(|entry| entry.offset_in_file(0));
    // Each kind that claims a file meets the same faults in it.
    document.errors.sort_by_key(|error| error.span.start());
    document.errors.dedup_by(|later, earlier| {
        (later.span, &later.message) == (earlier.span, &earlier.message)
    });
    document.unchecked.sort_by_key(|place| place.at);
    document.unchecked.dedup_by_key(|place| place.at);
    document
}

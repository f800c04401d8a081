//! Finds the crontab lines and timer triggers that a script, Dockerfile or manifest writes out.

mod destination;
mod image;
mod target;

use std::cell::LazyCell;

use crate::dialect::{SYSTEMD, ZoneSetting};
use crate::source::crontab::time_fields;
use crate::source::document::{Document, TEMPLATED};
use crate::source::file::File;
use crate::source::formats::statements;
use crate::source::role::Role;
use crate::source::shape;
use crate::source::templates::is_templated;
use crate::text::{Span, floor_boundary, lines, words};
use destination::HereDocument;
use target::Targets;

pub(crate) fn read<'a>(file: &File<'a>, document: &mut Document<'a>) {
    let text = file.text;
    let mentions_cron =
        text.contains("cron") || text.contains("CRON") || file.name.contains("cron");
    if !(mentions_cron || text.contains("OnCalendar=")) {
        return;
    }
    let targets = LazyCell::new(|| Targets::of(file));
    let mut input: Option<HereDocument> = None;
    for (statement, whole) in
        statements(text).flat_map(|statement| lines(statement).map(move |line| (statement, line)))
    {
        let whole = whole.trim_start();
        if whole.starts_with('#') || whole.starts_with("//") {
            continue;
        }
        let line = whole.split(" # ").next().unwrap_or(whole);
        if let Some(value) = line.strip_prefix("OnCalendar=") {
            read_trigger(value.trim(), file, document);
        } else if mentions_cron && line.contains(['*', '@', '$']) {
            for (fields, command) in jobs_in(line, file, document) {
                let delivery = match input.filter(|_| fields.as_ptr() == line.as_ptr()) {
                    Some(input) => input.delivery(whole),
                    None => destination::printed(fields, statement),
                };
                let place = Span::locate(fields, text);
                let dialect = targets.dialect(place, delivery.as_ref());
                let crontab =
                    delivery.and_then(|delivery| targets.crontab(fields, &delivery, dialect));
                let role = Role::new(dialect, command, ZoneSetting::Unset, &file.deployment);
                if let Some(entry) = document.add_verbatim(place, &role) {
                    entry.extras_mut().written_into = crontab.map(Box::new);
                }
            }
        }
        input = HereDocument::opened_by(line, statement)
            .or(input.filter(|input| input.end != line.trim_end()));
    }
}

fn read_trigger<'a>(value: &'a str, file: &File<'a>, document: &mut Document<'a>) {
    let span = Span::locate(value, file.text);
    if is_templated(value) || value.contains(['$', '%', '\\', '"']) {
        document.pass_over(span, TEMPLATED);
    } else if !value.is_empty() {
        let role = Role::new(&SYSTEMD, file.name, ZoneSetting::Unset, &file.deployment);
        document.add_verbatim(span, &role);
    }
}

/// The time fields and the command of each job in a line. One that is a variable is passed over.
fn jobs_in<'a>(line: &'a str, file: &File, document: &mut Document) -> Vec<(&'a str, &'a str)> {
    let is_only_printed = line.starts_with("echo ")
        && !line.contains(['>', '|'])
        && !line.ends_with(['\\', ')', ';']);
    if is_only_printed {
        return Vec::new();
    }
    let is_installed = ["| crontab", "|crontab", "/etc/cron", "/spool/cron"]
        .iter()
        .any(|place| line.contains(place));
    let strings = line.split(['"', '\'']).skip(1).flat_map(|string| string.split("\\n"));
    let mut jobs = Vec::new();
    for job in [line.strip_prefix("- ").unwrap_or(line)].into_iter().chain(strings) {
        let fields = time_fields(job);
        let command = job[fields.len()..].trim_start();
        let has_command = command
            .starts_with(|first: char| first.is_ascii_lowercase() || "/$.([{~".contains(first))
            || command.split(' ').next().is_some_and(|word| word.contains('='));
        let is_written = || !is_searched_for(&line[..Span::locate(job, line).start()]);
        if has_command && shape::is_schedule(fields) && !shape::is_schedule(job) {
            jobs.extend(is_written().then_some((fields, command)));
        } else if is_installed
            && job.len() < line.len()
            && job.starts_with('$')
            && job.split(' ').count() > 1
            && !job.starts_with("$(")
            && is_written()
        {
            document.pass_over(Span::locate(job, file.text), TEMPLATED);
        }
    }
    jobs
}

/// Whether what follows this start of a line is a pattern to look for, or a text to compare with.
fn is_searched_for(before: &str) -> bool {
    const SEARCHES: [&str; 9] =
        ["grep", "egrep", "fgrep", "rg", "test", "[", "[[", "regexp:", "search_string:"];
    let before = &before[floor_boundary(before, before.len().saturating_sub(400))..];
    let command = before.rsplit(['|', ';', '&', '(', '`']).next().unwrap_or(before);
    let mut words = words(command).map(|word| word.rsplit('/').next().unwrap_or(word));
    words
        .find(|word| SEARCHES.contains(word) || ["echo", "printf"].contains(word))
        .is_some_and(|word| SEARCHES.contains(&word))
}

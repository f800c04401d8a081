//! Finds the crontab lines and timer triggers that a script, Dockerfile or manifest writes out.

mod destination;
mod image;
mod target;

use std::cell::LazyCell;

use crate::dialect::{SYSTEMD, ZoneSetting};
use crate::source::crontab::time_fields;
use crate::source::document::{Document, INTERVAL, TEMPLATED};
use crate::source::file::File;
use crate::source::formats::statements;
use crate::source::role::Role;
use crate::source::shape;
use crate::source::templates::{has_directive, is_templated, with_stand_ins};
use crate::text::{Span, floor_boundary, holds, lines, words};
use destination::HereDocument;
use target::Targets;

pub(crate) fn read<'a>(file: &File<'a>, document: &mut Document<'a>) {
    let text = file.text;
    let mentions_cron = holds(text, "cron") || holds(text, "CRON") || file.name.contains("cron");
    let may_have_jobs = mentions_cron && (shape::may_be_in(text) || is_installed(text));
    if !(may_have_jobs || holds(text, "OnCalendar=") || holds(text, "ctiveSec=")) {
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
        if let Some(value) = trigger_in(line) {
            read_trigger(value.trim(), file, document);
        } else if ["OnUnitActiveSec=", "OnUnitInactiveSec="].iter().any(|key| line.starts_with(key))
        {
            document.pass_over(Span::locate(line, text), INTERVAL);
        } else if may_have_jobs && line.contains(['*', '@', '$']) {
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

/// The value of an `OnCalendar=` that is the line, or begins a string in it.
fn trigger_in(line: &str) -> Option<&str> {
    let (before, value) = line.contains('=').then(|| line.split_once("OnCalendar="))??;
    match before.chars().next_back() {
        None => Some(value),
        Some(quote @ ('"' | '\'')) if !is_searched_for(before) => {
            value.split(quote).next()?.split("\\n").next()
        }
        Some(_) => None,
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

    let strings = line.split(['"', '\'']).skip(1).flat_map(|string| string.split("\\n"));
    let mut jobs = Vec::new();
    for job in [line.strip_prefix("- ").unwrap_or(line)].into_iter().chain(strings) {
        let fields = time_fields(job);
        let command = job[fields.len()..].trim_start();

        let is_written = || !is_searched_for(&line[..Span::locate(job, line).start()]);
        if is_job(job) {
            jobs.extend(is_written().then_some((fields, command)));
        } else if (is_templated_job(job)
            || job.len() < line.len() && starts_with_variable(job) && is_installed(line))
            && is_written()
        {
            document.pass_over(Span::locate(job, file.text), TEMPLATED);
        }
    }
    jobs
}

fn is_job(text: &str) -> bool {
    let fields = time_fields(text);
    let command = text[fields.len()..].trim_start();
    let has_command = command
        .starts_with(|first: char| first.is_ascii_lowercase() || "/$.([{~".contains(first))
        || command.split(' ').next().is_some_and(|word| word.contains('='));
    has_command && shape::is_schedule(fields) && !shape::is_schedule(text)
}

fn is_templated_job(text: &str) -> bool {
    text.contains(" *") && has_directive(text) && is_job(&with_stand_ins(text))
}

fn starts_with_variable(text: &str) -> bool {
    text.starts_with('$') && !text.starts_with("$(") && text.contains(' ')
}

/// Whether a text has the place of a crontab, or pipes something to the program.
pub(crate) fn is_installed(text: &str) -> bool {
    ["| crontab", "|crontab", "/etc/cron", "/spool/cron"].iter().any(|place| holds(text, place))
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

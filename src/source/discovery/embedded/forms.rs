//! Picks out of one line of a script what has the form of a job, or of a timer's trigger.

use crate::source::crontab::time_fields;
use crate::source::shape;
use crate::source::templates::{has_directive, with_stand_ins};
use crate::text::{Span, floor_boundary, holds, words};

pub(super) enum Form<'a> {
    Job {
        fields: &'a str,
        command: &'a str,
    },
    /// The whole of a job whose schedule has a variable in it.
    TemplatedJob(&'a str),
    /// The value of an `OnCalendar=`.
    Trigger(&'a str),
    Interval,
}

pub(super) fn forms_in(line: &str, may_have_jobs: bool) -> Vec<Form<'_>> {
    if let Some(value) = trigger_in(line) {
        vec![Form::Trigger(value.trim())]
    } else if ["OnUnitActiveSec=", "OnUnitInactiveSec="].iter().any(|key| line.starts_with(key)) {
        vec![Form::Interval]
    } else if may_have_jobs && line.contains(['*', '@', '$']) {
        jobs_in(line).collect()
    } else {
        Vec::new()
    }
}

/// The line itself, if it is a job, and each of its strings that is.
fn jobs_in(line: &str) -> impl Iterator<Item = Form<'_>> {
    let strings = line.split(['"', '\'']).skip(1).flat_map(|string| string.split("\\n"));
    [line.strip_prefix("- ").unwrap_or(line)].into_iter().chain(strings).filter_map(move |text| {
        let is_variable =
            || text.len() < line.len() && starts_with_variable(text) && is_installed(line);
        let job = as_job(text).or_else(|| {
            (is_templated_job(text) || is_variable()).then_some(Form::TemplatedJob(text))
        })?;
        (!is_searched_for(&line[..Span::locate(text, line).start()])).then_some(job)
    })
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

fn as_job(text: &str) -> Option<Form<'_>> {
    let fields = time_fields(text);
    let command = text[fields.len()..].trim_start();
    let has_command = command
        .starts_with(|first: char| first.is_ascii_lowercase() || "/$.([{~".contains(first))
        || command.split(' ').next().is_some_and(|word| word.contains(['=', '_']));
    (has_command && shape::is_schedule(fields) && !shape::is_schedule(text))
        .then_some(Form::Job { fields, command })
}

fn is_templated_job(text: &str) -> bool {
    let filled_in = || {
        let text = with_stand_ins(text);
        let words = words(&text).map(|word| if word.starts_with('$') { "0" } else { word });
        // What follows the fields may be a variable too.
        words.take(5).chain(["job"]).collect::<Vec<_>>().join(" ")
    };
    text.contains(" *")
        && has_directive(text)
        && words(text).nth(5).is_some()
        && as_job(&filled_in()).is_some()
}

fn starts_with_variable(text: &str) -> bool {
    text.starts_with('$') && !text.starts_with("$(") && text.contains(' ')
}

/// Whether a text has the place of a crontab, or pipes something to the program.
pub(crate) fn is_installed(text: &str) -> bool {
    ["| crontab", "|crontab", "/crontab", "/etc/cron", "/spool/cron"]
        .iter()
        .any(|place| holds(text, place))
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

//! Finds the crontab lines and timer triggers that a script, Dockerfile or manifest writes out.

use crate::dialect::{SYSTEMD, ZoneSetting};
use crate::source::crontab::time_fields;
use crate::source::document::{Document, TEMPLATED};
use crate::source::file::File;
use crate::source::role::Role;
use crate::source::shape;
use crate::source::templates::is_templated;
use crate::text::{Span, lines};

pub(crate) fn read<'a>(file: &File<'a>, document: &mut Document<'a>) {
    let text = file.text;
    let mentions_cron =
        text.contains("cron") || text.contains("CRON") || file.name.contains("cron");
    if !(mentions_cron || text.contains("OnCalendar=")) {
        return;
    }
    for line in lines(text).map(str::trim_start).filter(|line| !line.starts_with("//")) {
        let line =
            if line.starts_with('#') { "" } else { line.split(" # ").next().unwrap_or(line) };
        if let Some(value) =
            line.strip_prefix("OnCalendar=").map(str::trim).filter(|value| !value.is_empty())
        {
            let span = Span::locate(value, text);
            if is_templated(value) || value.contains(['$', '%', '\\', '"']) {
                document.pass_over(span, TEMPLATED);
            } else {
                document.add_verbatim(
                    span,
                    &Role::new(&SYSTEMD, file.name, ZoneSetting::Unset, &file.deployment),
                );
            }
        } else if mentions_cron && line.contains(['*', '@', '$']) {
            read_line(line, file, document);
        }
    }
}

fn read_line<'a>(line: &'a str, file: &File<'a>, document: &mut Document<'a>) {
    let is_only_printed = line.starts_with("echo ")
        && !line.contains(['>', '|'])
        && !line.ends_with(['\\', ')', ';']);
    if is_only_printed {
        return;
    }
    let is_installed = ["| crontab", "|crontab", "/etc/cron", "/spool/cron"]
        .iter()
        .any(|place| line.contains(place));
    let strings = line.split(['"', '\'']).skip(1).flat_map(|string| string.split("\\n"));
    for job in [line.strip_prefix("- ").unwrap_or(line)].into_iter().chain(strings) {
        let fields = time_fields(job);
        let command = job[fields.len()..].trim_start();
        let has_command = command
            .starts_with(|first: char| first.is_ascii_lowercase() || "/$.([{~".contains(first))
            || command.split(' ').next().is_some_and(|word| word.contains('='));
        if has_command && shape::is_schedule(fields) && !shape::is_schedule(job) {
            let role =
                Role::new(file.deployment.daemon(), command, ZoneSetting::Unset, &file.deployment);
            document.add_verbatim(Span::locate(fields, file.text), &role);
        } else if is_installed
            && job.len() < line.len()
            && job.starts_with('$')
            && job.split(' ').count() > 1
            && !job.starts_with("$(")
        {
            document.pass_over(Span::locate(job, file.text), TEMPLATED);
        }
    }
}

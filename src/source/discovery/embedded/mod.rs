//! Finds the crontab lines and timer triggers that a script, Dockerfile or manifest writes out.

mod destination;
mod forms;
mod image;
mod shown;
mod target;

pub(crate) use forms::is_installed;

use std::cell::LazyCell;

use crate::dialect::{SYSTEMD, ZoneSetting};
use crate::source::document::{Document, INTERVAL, TEMPLATED};
use crate::source::file::File;
use crate::source::formats::statements;
use crate::source::role::Role;
use crate::source::shape;
use crate::source::templates::is_templated;
use crate::text::{Span, holds, lines};
use destination::Delivery;
use forms::{Form, forms_in};
use shown::Input;
use target::Targets;

pub(crate) fn read<'a>(file: &File<'a>, document: &mut Document<'a>) {
    let text = file.text;
    let mentions_cron = holds(text, "cron") || holds(text, "CRON") || file.name.contains("cron");
    let may_have_jobs = mentions_cron && (shape::may_be_in(text) || is_installed(text));
    if !(may_have_jobs || holds(text, "OnCalendar=") || holds(text, "ctiveSec=")) {
        return;
    }
    let targets = LazyCell::new(|| Targets::of(file));
    let mut input = Input::default();
    for (statement, whole) in
        statements(text).flat_map(|statement| lines(statement).map(move |line| (statement, line)))
    {
        let whole = whole.trim_start();
        if whole.starts_with('#') || whole.starts_with("//") {
            continue;
        }
        let line = whole.split(" # ").next().unwrap_or(whole);
        let place = Span::locate(line, text);
        let (mut forms, later) = (forms_in(line, may_have_jobs), &text[place.end()..]);
        if !forms.is_empty() && (document.settled.cover(place) || input.is_only_shown(line, later))
        {
            forms.clear();
        }
        for form in forms {
            match form {
                Form::Job { fields, command } => {
                    let delivery = match input.document.filter(|_| fields.as_ptr() == line.as_ptr())
                    {
                        Some(input) => input.delivery(whole),
                        None => destination::printed(fields, statement),
                    };
                    add_job(fields, command, delivery, &targets, document);
                }
                Form::TemplatedJob(job) => document.pass_over(Span::locate(job, text), TEMPLATED),
                Form::Trigger(value) => read_trigger(value, file, document),
                Form::Interval => document.pass_over(place, INTERVAL),
            }
        }
        input.pass(line, statement, later);
    }
}

fn add_job<'a>(
    fields: &'a str,
    command: &str,
    delivery: Option<Delivery<'a>>,
    targets: &Targets<'_, 'a>,
    document: &mut Document<'a>,
) {
    let place = Span::locate(fields, targets.file.text);
    let dialect = targets.dialect(place, delivery.as_ref());
    let crontab = delivery.and_then(|delivery| targets.crontab(fields, &delivery, dialect));
    let role = Role::new(dialect, command, ZoneSetting::Unset, &targets.file.deployment);
    if let Some(entry) = document.add_verbatim(place, &role) {
        entry.extras_mut().written_into = crontab.map(Box::new);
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

use crate::dialect::{ErrorKind, SyntaxError};
use crate::finding::{Finding, Severity};
use crate::lint::{Check, Findings, Rule, Setting, Subject};
use crate::source::Document;
use crate::source::crontab::Crontab;
use crate::text::english::grouped;

pub static RULE: Rule = Rule {
    name: "syntax",
    severity: Severity::Error,
    summary: "Not valid in this dialect",
    explanation: "The scheduler refuses it, or accepts it only by accident and runs something \
                  else. The finding names any dialect that the text does fit. In a crontab it \
                  also covers lines that are neither jobs nor assignments, and jobs that the \
                  daemon cannot run.",
    example: "cronx '0 9 * * Monday'",
    checks: &[Check::Job(expression), Check::Document(file), Check::Crontab(commands)],
};

pub fn finding(error: SyntaxError) -> Finding {
    Finding {
        help: error.help.clone().map(Into::into),
        ..Finding::error(error.span, &error.message).fix(error.edit.clone())
    }
}

fn expression(subject: &Subject, findings: &mut Findings) {
    let errors = subject.spec.errors.iter().filter(|error| error.kind != ErrorKind::UnknownZone);
    for error in errors.filter(|_| subject.setting != Setting::FileName) {
        let mut error = subject.dialect.diagnose(subject.text, error, &subject.options);
        if let Some(daemon) = subject.dialect.daemon
            && subject.setting == Setting::Crontab
            && error.kind != ErrorKind::Accident
        {
            error.message.extend(["; ", daemon.on_bad_line]);
        }
        findings.push(finding(error));
    }
}

fn file(document: &Document, findings: &mut Findings) {
    let errors = document.errors.iter().filter(|error| error.kind != ErrorKind::UnknownZone);
    findings.extend(errors.cloned().map(finding));
}

fn commands(crontab: &Crontab, findings: &mut Findings) {
    let (daemon, scheduler) = (&crontab.daemon, crontab.dialect.scheduler);
    for job in &crontab.jobs {
        if job.command.is_empty()
            && job.extra_field.is_none()
            && crontab.dialect.accepts(job.fields.of(crontab.text))
        {
            findings.push(Finding::error(job.fields, "this job has no command"));
        } else if let Some(limit) =
            daemon.longest_command.filter(|&limit| job.command.len() > limit)
        {
            let message = format!(
                "this command has {} bytes, and {scheduler} takes {}",
                grouped(job.command.len()),
                grouped(limit)
            );
            findings.push(Finding::error(job.command, message).help("move it into a script"));
        }
    }
    if let Some(limit) = daemon.most_jobs.filter(|_| !crontab.is_system)
        && let Some(job) = crontab.jobs.get(limit)
    {
        let message =
            format!("{scheduler} ignores a user's crontab with more than {} jobs", grouped(limit));
        findings
            .push(Finding::error(job.fields, message).help("split it into files under `cron.d`"));
    }
}

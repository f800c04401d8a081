use crate::finding::{Finding, Fix, Harm, Severity};
use crate::grammar::{ErrorKind, SyntaxError};
use crate::lint::{Check, CommandSubject, Findings, Rule, Subject};
use crate::source::Document;
use crate::source::crontab::Crontab;
use crate::text::english::grouped;

pub(crate) static RULE: Rule = Rule {
    name: "syntax",
    severity: Severity::Error,
    summary: "Not valid in this dialect",
    explanation: "The scheduler refuses it, or accepts it only by accident and runs something \
                  else. The finding names any dialect that the text does fit. In a crontab it \
                  also covers lines that are neither jobs nor assignments, and jobs that the \
                  daemon cannot run.",
    example: "cronx '0 9 * * Monday'",
    checks: &[
        Check::Job(expression),
        Check::Document(file),
        Check::Command(command),
        Check::Crontab(length),
    ],
};

pub(crate) fn finding(error: &SyntaxError) -> Finding {
    let fix = error.edit.clone().map(|edit| Fix { is_safe: !error.is_guess, ..Fix::safe([edit]) });
    let harm = match &error.accident {
        None => Some(Harm::BadLine),
        Some(accident) => accident.runs_as.is_none().then_some(Harm::StopsJob),
    };
    let finding = Finding::error(error.span, &error.message).fix(fix).harm(harm);
    Finding { help: error.help.clone().map(Into::into), ..finding }
}

fn expression(subject: &Subject, findings: &mut Findings) {
    if subject.entry.is_file_name() {
        return;
    }
    for error in subject.spec.errors.iter().filter(|error| error.kind != ErrorKind::UnknownZone) {
        let mut error = subject.dialect.diagnose(subject.text, error, &subject.context);
        if let (Some((crontab, _)), None) = (subject.crontab_line(), &error.accident) {
            error.message.extend(["; ", crontab.daemon.on_bad_line]);
        }
        findings.push(finding(&error));
    }
}

fn file(document: &Document, findings: &mut Findings) {
    findings.extend(
        document.errors.iter().filter(|error| error.kind != ErrorKind::UnknownZone).map(finding),
    );
}

fn command(&CommandSubject { crontab, job, .. }: &CommandSubject, findings: &mut Findings) {
    let (daemon, scheduler) = (&crontab.daemon, crontab.dialect.scheduler);
    if job.command.is_empty()
        && job.extra_field.is_none()
        && crontab.dialect.accepts(job.fields.of(crontab.text))
    {
        findings.push(Finding::error(job.fields, "this job has no command").harm(Harm::StopsJob));
    } else if let Some(limit) = daemon.longest_command.filter(|&limit| job.command.len() > limit) {
        let message = format!(
            "this command has {} bytes, and {scheduler} takes {}",
            grouped(job.command.len()),
            grouped(limit)
        );
        let harm = if daemon.cuts_long_commands { Harm::BreaksCommand } else { Harm::BadLine };
        findings
            .push(Finding::error(job.command, message).help("move it into a script").harm(harm));
    }
}

fn length(crontab: &Crontab, findings: &mut Findings) {
    if !crontab.is_system
        && let Some(limit) = crontab.daemon.most_jobs
        && let Some(job) = crontab.jobs.get(limit)
    {
        let message = format!(
            "{} ignores a user's crontab with more than {} jobs",
            crontab.dialect.scheduler,
            grouped(limit)
        );
        let finding =
            Finding::error(job.fields, message).help("split it into files under `cron.d`");
        findings.push(finding.harm(Harm::StopsFile));
    }
}

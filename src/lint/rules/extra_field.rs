use crate::dialect::detect;
use crate::finding::{Finding, Harm, Severity};
use crate::lint::{Check, CommandSubject, Findings, Rule, Subject};
use crate::text::{Span, quote, words};

pub(crate) static RULE: Rule = Rule {
    name: "extra-field",
    severity: Severity::Error,
    summary: "A sixth time field where the command should start",
    explanation: "A crontab has five time fields, and neither seconds nor years. A sixth becomes \
                  the start of the command, or the user in a system crontab.",
    example: "echo '0 0 12 * * ? /bin/job' | cronx check -",
    checks: &[Check::Command(check), Check::Job(pasted_line)],
};

fn check(&CommandSubject { crontab, job, .. }: &CommandSubject, findings: &mut Findings) {
    let Some(extra) = job.extra_field else { return };
    let (written, all) = (extra.of(crontab.text), job.fields.through(extra).of(crontab.text));
    let is_refused = crontab.is_system
        || written.starts_with('*')
        || !crontab.dialect.accepts(job.fields.of(crontab.text));
    let (outcome, harm) = if is_refused {
        (crontab.daemon.on_bad_line, Harm::BadLine)
    } else {
        ("the shell will try to run it as the command", Harm::StopsJob)
    };
    let finding =
        Finding::error(extra, format!("{} is a time field too many; {outcome}", quote(written)))
            .harm(harm);
    let other = detect(all).dialect;
    findings.push(if other.accepts(all) {
        finding.help(format!(
            "these fields are valid as {}; `cronx convert --to {}` rewrites them",
            other.name, crontab.dialect.name
        ))
    } else {
        finding.help("the fields are minute, hour, day of month, month and day of week")
    });
}

/// Only a crontab puts a command after its fields, whatever dialect they were taken for.
fn pasted_line(subject: &Subject, findings: &mut Findings) {
    let is_guess = !subject.entry.name.is_empty()
        && subject.detection().is_some()
        && !subject.text.contains('(');
    if let Some(sixth) = is_guess.then(|| words(subject.text).nth(5)).flatten() {
        let message = format!(
            "a command follows, as in a crontab, but there {} would be a time field too many",
            quote(sixth)
        );
        findings.push(
            Finding::error(Span::locate(sixth, subject.text), message)
                .help("a crontab has five fields; `cronx convert --to vixie` rewrites these"),
        );
    }
}

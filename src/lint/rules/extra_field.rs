use crate::dialect::detect;
use crate::finding::{Finding, Severity};
use crate::lint::{Check, Findings, Rule};
use crate::source::crontab::Crontab;
use crate::text::quote;

pub static RULE: Rule = Rule {
    name: "extra-field",
    severity: Severity::Error,
    summary: "A sixth time field where the command should start",
    explanation: "A crontab has five time fields, and neither seconds nor years. A sixth becomes \
        the start of the command, or the user in a system crontab.",
    example: "echo '0 0 12 * * ? /bin/job' | cronx check -",
    checks: &[Check::Crontab(check)],
};

fn check(crontab: &Crontab, findings: &mut Findings) {
    for (job, extra) in crontab.jobs.iter().filter_map(|job| Some((job, job.extra_field?))) {
        let (written, all) = (extra.of(crontab.text), job.fields.through(extra).of(crontab.text));
        let is_refused = crontab.is_system
            || written.starts_with('*')
            || !crontab.dialect.accepts(job.fields.of(crontab.text));
        let outcome = if is_refused {
            crontab.daemon.on_bad_line
        } else {
            "the shell will try to run it as the command"
        };
        let finding = Finding::error(
            extra,
            format!("{} is a time field too many; {outcome}", quote(written)),
        );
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
}

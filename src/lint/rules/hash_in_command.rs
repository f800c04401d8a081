use crate::finding::{Finding, Severity};
use crate::lint::shell::positions;
use crate::lint::{Check, Findings, Rule};
use crate::source::crontab::{Columns, Crontab};
use crate::text::Span;

pub(crate) static RULE: Rule = Rule {
    name: "hash-in-command",
    severity: Severity::Warning,
    summary: "A `#` that BusyBox takes for a comment",
    explanation: "BusyBox drops everything from the first `#`, even in quotes or inside a word, \
                  except on `@reboot` lines. A real trailing comment is quiet.",
    example: "echo '0 1 * * * notify \"#ops\"' | cronx check --dialect busybox -",
    checks: &[Check::Command(check)],
};

fn check(crontab: &Crontab, job: &Columns, findings: &mut Findings) {
    if !crontab.daemon.cuts_at_hash || job.fields.of(crontab.text) == "@reboot" {
        return;
    }
    if let Some(hash) =
        positions(job.command.of(crontab.text)).find(|position| position.byte == b'#')
    {
        let at = job.command.start() + hash.at;
        let message = format!("{} ends the command at this `#`", crontab.dialect.scheduler);
        findings.push(
            Finding::warning(Span::new(at, at + 1), message).help("move the command into a script"),
        );
    }
}

use crate::finding::{Finding, Severity};
use crate::lint::{Check, Findings, Rule};
use crate::source::{Document, SetupFault};
use crate::text::quote;

pub(crate) static RULE: Rule = Rule {
    name: "run-parts-name",
    severity: Severity::Warning,
    summary: "A script in `cron.daily` or the like that is passed over",
    explanation: "Debian's `run-parts` starts only scripts whose names are letters, digits, `_` and `-`, so `backup.sh` never runs, and nothing says so. Fedora's passes over only leftovers. With `--host`, the rule also covers a script that is not executable.",
    example: "mkdir cron.daily && echo job > cron.daily/backup.sh && cronx check .",
    checks: &[Check::Document(check)],
};

fn check(document: &Document, findings: &mut Findings) {
    for &(span, ref fault) in &document.setup_faults {
        findings.push(match fault {
SetupFault::ScriptName => {
    let message = format!("`run-parts` passes over a script named {}, so it never runs", quote(document.name));
    Finding::warning(span, message).help("use only letters, digits, `_` and `-` in its name, or delete it if it is a leftover")
}
SetupFault::ScriptNotExecutable => Finding::warning(span, "`run-parts` passes over a script that is not executable, so it never runs").help("run `chmod +x` on it"),
            _ => continue,
        });
    }
}

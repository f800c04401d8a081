use crate::finding::{Finding, Severity};
use crate::lint::{Check, Findings, Rule};
use crate::source::{Document, SetupFault};
use crate::text::quote;

pub(crate) static RULE: Rule = Rule {
    name: "run-parts-name",
    severity: Severity::Warning,
    summary: "A script in `cron.daily` or the like that is passed over",
    explanation: "Debian's `run-parts` starts only scripts whose names are letters, digits, `_` and `-`, so `backup.sh` never runs, and nothing says so. Fedora's passes over only leftovers. With `--host`, the rule also covers a script that is not executable, or whose `#!` line ends in CRLF or, on Debian, is missing.",
    example: "mkdir cron.daily && echo job > cron.daily/backup.sh && cronx check .",
    checks: &[Check::Document(check)],
};

fn check(document: &Document, findings: &mut Findings) {
    for &(span, ref fault) in &document.setup_faults {
        let (cause, help) = match fault {
            SetupFault::ScriptName => (
                format!("passes over a script named {}", quote(document.name)),
                "use only letters, digits, `_` and `-` in its name, or delete it if it is a leftover",
            ),
            SetupFault::ScriptNotExecutable => {
                ("passes over a script that is not executable".into(), "run `chmod +x` on it")
            }
            SetupFault::ScriptLineEnding => (
                "cannot start a script whose `#!` line ends in CRLF".into(),
                "save the file with LF line endings",
            ),
            SetupFault::ScriptWithoutInterpreter => {
                ("cannot start a script that has no `#!` line".into(), "begin it with `#!/bin/sh`")
            }
            _ => continue,
        };
        let message = format!("`run-parts` {cause}, so it never runs");
        findings.push(Finding::warning(span, message).help(help));
    }
}

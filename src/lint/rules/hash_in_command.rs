use crate::finding::{Finding, Harm, Severity};
use crate::lint::{Check, CommandSubject, Findings, Rule};

pub(crate) static RULE: Rule = Rule {
    name: "hash-in-command",
    severity: Severity::Warning,
    summary: "A `#` that BusyBox takes for a comment",
    explanation: "BusyBox drops everything from the first `#`, even in quotes or inside a word, \
                  except on `@reboot` lines. A real trailing comment is quiet.",
    example: "echo '0 1 * * * notify \"#ops\"' | cronx check --dialect busybox -",
    checks: &[Check::Command(check)],
};

fn check(&CommandSubject { crontab, command, .. }: &CommandSubject, findings: &mut Findings) {
    let (Some(hash), script) = (command.hash, &command.script) else { return };
    let is_comment =
        script.fault.is_none() && (script.text.is_empty() || script.text.ends_with([' ', '\t']));
    if !is_comment {
        let message = format!("{} ends the command at this `#`", crontab.dialect.scheduler);
        let harm = script.fault.as_ref().map(|_| Harm::BreaksCommand);
        findings.push(
            Finding::warning(hash, message).help("move the command into a script").harm(harm),
        );
    }
}

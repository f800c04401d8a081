use crate::finding::{Finding, Harm, Severity};
use crate::lint::{Check, CommandSubject, Findings, Rule};
use crate::text::{Span, quote, words};

pub(crate) static RULE: Rule = Rule {
    name: "user-field",
    severity: Severity::Error,
    summary: "A system crontab's line has no user",
    explanation: "In `/etc/crontab` and `cron.d`, a user name comes between the schedule and the \
                  command. cronx judges by the look of the word, and never by the accounts on the \
                  machine where it runs. `root` at the start of a command in any other crontab \
                  draws a note, and on BusyBox, which has no user column, an error.",
    example: "echo '0 4 * * * /opt/app/job --full' | cronx check --system -",
    checks: &[Check::Command(check)],
};

fn check(&CommandSubject { crontab, job, .. }: &CommandSubject, findings: &mut Findings) {
    let Some(first) = words(job.command.of(crontab.text)).next() else { return };
    if !job.user.is_empty() {
        return;
    }
    let (span, daemon) = (Span::locate(first, crontab.text), &crontab.daemon);
    if crontab.is_system && crontab.dialect.accepts(job.fields.of(crontab.text)) {
        let finding = if span == job.command {
            Finding::error(
                span,
                format!("{} is taken as the user, which leaves no command", quote(first)),
            )
        } else {
            Finding::error(
                span,
                format!("{} is taken as the user; {}", quote(first), daemon.on_bad_line),
            )
        };
        findings.push(
            finding
                .help("after the schedule come a user, such as `root`, and then the command")
                .harm(Harm::BadLine),
        );
    } else if first == "root" && !daemon.has_system_crontabs {
        let message = format!(
            "{} has no user column, so the shell looks for a command named `root`",
            crontab.dialect.scheduler
        );
        findings.push(
            Finding::error(span, message)
                .help("take it out; the file's name gives the user")
                .harm(Harm::StopsJob),
        );
    } else if first == "root" && !crontab.is_system {
        let finding = Finding::note(
            span,
            "`root` starts the command here, since a user's crontab has no user column",
        );
        findings.push(finding.help("if this is a system crontab, pass `--system`"));
    }
}

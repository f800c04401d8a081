use crate::finding::{Finding, Severity};
use crate::lint::{Check, Findings, Rule};
use crate::source::crontab::Crontab;
use crate::text::{Span, quote, words};

pub static RULE: Rule = Rule {
    name: "user-field",
    severity: Severity::Error,
    summary: "A system crontab's line has no user",
    explanation: "In `/etc/crontab` and `cron.d`, a user name comes between the schedule and the \
                  command. cronx judges by the look of the word, and never by the accounts on the \
                  machine where it runs. `root` at the start of a command in any other crontab \
                  draws a note.",
    example: "echo '0 4 * * * /opt/app/job --full' | cronx check --system -",
    checks: &[Check::Crontab(check)],
};

fn check(crontab: &Crontab, findings: &mut Findings) {
    for job in crontab.jobs.iter().filter(|job| job.user.is_empty()) {
        let Some(first) = words(job.command.of(crontab.text)).next() else { continue };
        let span = Span::locate(first, crontab.text);
        if crontab.is_system && crontab.dialect.accepts(job.fields.of(crontab.text)) {
            let message = if span == job.command {
                format!("{} is taken as the user, which leaves no command", quote(first))
            } else {
                format!("{} is taken as the user; {}", quote(first), crontab.daemon.on_bad_line)
            };
            findings.push(
                Finding::error(span, message)
                    .help("after the schedule come a user, such as `root`, and then the command"),
            );
        } else if !crontab.is_system && first == "root" {
            let finding = Finding::note(
                span,
                "`root` starts the command here, since a user's crontab has no user column",
            );
            findings.push(finding.help("if this is a system crontab, pass `--system`"));
        }
    }
}

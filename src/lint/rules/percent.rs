use crate::finding::{Finding, Severity};
use crate::lint::shell::positions;
use crate::lint::{Check, Findings, Rule};
use crate::source::crontab::Crontab;
use crate::text::Span;

pub static RULE: Rule = Rule {
    name: "percent",
    severity: Severity::Error,
    summary: "An unescaped `%` cuts the command",
    explanation: "The daemon ends the command at the first `%`, even inside quotes, and feeds it \
                  the rest as standard input. It is an error where that plainly breaks the \
                  command, and otherwise a warning, since it may be meant. BusyBox leaves `%` \
                  alone.",
    example: "echo '0 1 * * * backup \"$(date +%F)\"' | cronx check -",
    checks: &[Check::Crontab(check)],
};

/// Where the daemon cuts. A backslash escapes the next character, whatever the shell would say.
pub fn cut_at(command: &str) -> Option<usize> {
    let is_escaped =
        |at: usize| command[..at].bytes().rev().take_while(|&byte| byte == b'\\').count() % 2 == 1;
    command.match_indices('%').map(|(at, _)| at).find(|&at| !is_escaped(at))
}

fn check(crontab: &Crontab, findings: &mut Findings) {
    for job in crontab.jobs.iter().filter(|_| crontab.daemon.cuts_at_percent) {
        let command = job.command.of(crontab.text);
        let Some(cut) = cut_at(command).filter(|&cut| !command[..cut].ends_with(['{', '<'])) else {
            continue;
        };
        // Cutting a trailing comment does no harm.
        let Some(position) = positions(command).nth(cut) else { continue };
        let is_in_address =
            command[..cut].rsplit(' ').next().is_some_and(|word| word.contains('/'));
        let is_broken = is_in_address
            || position.is_quoted
            || position.is_nested
            || command[..cut].ends_with('+');
        let (severity, outcome) = if is_broken {
            (Severity::Error, "which breaks it")
        } else {
            (Severity::Warning, "and the rest becomes its standard input")
        };
        let at = job.command.start() + cut;
        let message =
            format!("{} ends the command at this `%`, {outcome}", crontab.dialect.scheduler);
        findings.push(
            Finding::new(severity, Span::new(at, at + 1), message).help("write each `%` as `\\%`"),
        );
    }
}

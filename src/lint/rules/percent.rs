use crate::finding::{Finding, Fix, Harm, Severity};
use crate::lint::shell::positions;
use crate::lint::{Check, Findings, Rule};
use crate::source::crontab::{Columns, Crontab};
use crate::text::{Edit, Span};

pub(crate) static RULE: Rule = Rule {
    name: "percent",
    severity: Severity::Error,
    summary: "An unescaped `%` cuts the command",
    explanation: "The daemon ends the command at the first `%`, even inside quotes, and feeds it \
                  the rest as standard input. It is an error where that plainly breaks the \
                  command, and otherwise a warning, since it may be meant. BusyBox leaves `%` \
                  alone.",
    example: "echo '0 1 * * * backup \"$(date +%F)\"' | cronx check -",
    checks: &[Check::Command(check)],
};

/// Each `%` that the daemon acts on. A backslash escapes the next character, whatever the shell
/// would say.
fn unescaped(command: &str) -> impl Iterator<Item = usize> {
    let is_escaped =
        |at: usize| command[..at].bytes().rev().take_while(|&byte| byte == b'\\').count() % 2 == 1;
    command.match_indices('%').map(|(at, _)| at).filter(move |&at| !is_escaped(at))
}

/// Where the daemon cuts the command, if it does.
pub(crate) fn cut_at(crontab: &Crontab, command: &str) -> Option<usize> {
    if crontab.daemon.cuts_at_percent { unescaped(command).next() } else { None }
}

fn check(crontab: &Crontab, job: &Columns, findings: &mut Findings) {
    let command = job.command.of(crontab.text);
    let Some(cut) = cut_at(crontab, command).filter(|&cut| !command[..cut].ends_with(['{', '<']))
    else {
        return;
    };
    // Cutting a trailing comment does no harm.
    let Some(position) = positions(command).nth(cut) else { return };
    let is_in_address = command[..cut].rsplit(' ').next().is_some_and(|word| word.contains('/'));
    let is_broken =
        is_in_address || position.is_quoted || position.is_nested || command[..cut].ends_with('+');
    let place = |at: usize| Span::new(at, at + 1).shifted(job.command.start());
    let escapes = unescaped(command).map(|at| Edit::new(place(at), "\\%"));
    let cause = format!("{} ends the command at this `%`", crontab.dialect.scheduler);
    let finding = if is_broken {
        Finding::error(place(cut), cause + ", which breaks it")
            .fix(Fix::safe(escapes))
            .harm(Harm::BreaksCommand)
    } else {
        Finding::warning(place(cut), cause + ", and the rest becomes its standard input")
            .fix(Fix::guess(escapes))
    };
    findings.push(finding.help("write each `%` as `\\%`"));
}

use super::percent::cut_at;
use crate::finding::{Finding, Severity};
use crate::lint::shell::positions;
use crate::lint::{Check, Findings, Rule};
use crate::source::crontab::Crontab;
use crate::text::Span;

pub static RULE: Rule = Rule {
    name: "bashism",
    severity: Severity::Warning,
    summary: "Bash syntax in a command that `sh` runs",
    explanation: "Commands run under `/bin/sh` unless `SHELL` says otherwise, and on Debian and \
                  Ubuntu that is dash. There `&>` puts the job in the background and redirects \
                  nothing, and `[[`, `source`, `<<<`, `<(` and `|&` fail. Quoted text is left \
                  alone.",
    example: "echo '0 1 * * * job &> /tmp/log' | cronx check -",
    checks: &[Check::Crontab(check)],
};

/// The syntax, whether it must begin a command, what dash does with it, and what to write.
const BASHISMS: [(&str, bool, &str, &str); 6] = [
    ("&>", false, "puts the job in the background and redirects nothing", "`> file 2>&1`"),
    ("[[ ", true, "is not found", "`[ ... ]`"),
    ("source ", true, "is not found", "`.`"),
    ("<<<", false, "is a syntax error", "`echo ... |`"),
    ("<(", false, "is a syntax error", "a pipe"),
    ("|&", false, "is a syntax error", "`2>&1 |`"),
];

fn check(crontab: &Crontab, findings: &mut Findings) {
    for job in crontab.jobs.iter().filter(|job| job.uses_sh) {
        let command = job.command.of(crontab.text);
        if !command.bytes().any(|byte| b"&[<".contains(&byte)) && !command.contains("source ") {
            continue;
        }
        let command = &command
            [..cut_at(command).filter(|_| crontab.daemon.cuts_at_percent).unwrap_or(command.len())];
        let found = positions(command)
            .filter(|position| !position.is_quoted && position.byte.is_ascii())
            .find_map(|position| {
                let (before, rest) = command.split_at(position.at);
                let fits = |&&(syntax, is_command, ..): &&(&str, bool, &str, &str)| {
                    rest.starts_with(syntax)
                        && if is_command { begins_command(before) } else { !before.ends_with('&') }
                };
                Some((position.at, BASHISMS.iter().find(fits)?))
            });
        if let Some((at, (syntax, _, outcome, portable))) = found {
            let (at, syntax) = (job.command.start() + at, syntax.trim_end());
            let message = format!(
                "`{syntax}` needs bash, but this runs under `sh`; where that is dash, it {outcome}"
            );
            let finding = Finding::warning(Span::new(at, at + syntax.len()), message);
            findings.push(finding.help(format!("use {portable}, or set `SHELL=/bin/bash` above")));
        }
    }
}

fn begins_command(before: &str) -> bool {
    let before = before.trim_end();
    let last_word = before.rsplit([' ', '\t', ';']).next().unwrap_or_default();
    before.is_empty()
        || before.ends_with([';', '&', '|', '(', '{', '`'])
        || ["if", "then", "else", "elif", "while", "until", "do", "!"].contains(&last_word)
}

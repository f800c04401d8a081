use super::percent::cut_at;
use crate::dialect::Shell;
use crate::finding::{Finding, Severity};
use crate::lint::shell::positions;
use crate::lint::{Check, Findings, Rule};
use crate::source::crontab::{Columns, Crontab};
use crate::text::Span;

pub(crate) static RULE: Rule = Rule {
    name: "bashism",
    severity: Severity::Warning,
    summary: "Bash syntax in a command that `sh` runs",
    explanation: "Commands run under `/bin/sh` unless `SHELL` says otherwise. On Debian and Ubuntu that is dash, where `&>` puts the job in the background and redirects nothing, and `[[`, `source`, `<<<`, `<(` and `|&` fail. BusyBox's ash lacks only `<<<` and `|&`, and on cronie's distributions `sh` is bash. Quoted text is left alone.",
    example: "echo '0 1 * * * job &> /tmp/log' | cronx check -",
    checks: &[Check::Command(check)],
};

struct Bashism {
    syntax: &'static str,
    /// Whether it counts only as the first word of a command.
    is_command: bool,
    is_in_ash: bool,
    /// What a shell that lacks it does.
    outcome: &'static str,
    portable: &'static str,
}

const OPERATOR: Bashism = Bashism {
    syntax: "",
    is_command: false,
    is_in_ash: true,
    outcome: "is a syntax error",
    portable: "",
};
const COMMAND: Bashism = Bashism { is_command: true, outcome: "is not found", ..OPERATOR };

const BASHISMS: [Bashism; 6] = [
    Bashism {
        syntax: "&>",
        outcome: "puts the job in the background and redirects nothing",
        portable: "`> file 2>&1`",
        ..OPERATOR
    },
    Bashism { syntax: "[[ ", portable: "`[ ... ]`", ..COMMAND },
    Bashism { syntax: "source ", portable: "`.`", ..COMMAND },
    Bashism { syntax: "<<<", is_in_ash: false, portable: "`echo ... |`", ..OPERATOR },
    Bashism { syntax: "<(", portable: "a pipe", ..OPERATOR },
    Bashism { syntax: "|&", is_in_ash: false, portable: "`2>&1 |`", ..OPERATOR },
];

fn check(crontab: &Crontab, job: &Columns, findings: &mut Findings) {
    let (shell, alternative) = match job.shell {
        Shell::Bash => return,
        Shell::Dash => ("dash", ", or set `SHELL=/bin/bash` above"),
        // An image that has ash seldom has bash.
        Shell::Ash => ("ash", ""),
    };
    let command = job.command.of(crontab.text);
    if !command.contains(['&', '[', '<']) && !command.contains("source ") {
        return;
    }
    let command = &command[..cut_at(crontab, command).unwrap_or(command.len())];
    let mut plain =
        positions(command).filter(|position| !position.is_quoted && position.byte.is_ascii());
    let found = plain.find_map(|position| {
        let (before, rest) = command.split_at(position.at);
        let fits = |bashism: &&Bashism| {
            rest.starts_with(bashism.syntax)
                && !(bashism.is_in_ash && job.shell == Shell::Ash)
                && if bashism.is_command { begins_command(before) } else { !before.ends_with('&') }
        };
        Some((position.at, BASHISMS.iter().find(fits)?))
    });
    if let Some((at, Bashism { syntax, outcome, portable, .. })) = found {
        let syntax = syntax.trim_end();
        let message = format!(
            "`{syntax}` needs bash, but this runs under `sh`; where that is {shell}, it {outcome}"
        );
        let finding =
            Finding::warning(Span::all(syntax).shifted(job.command.start() + at), message);
        findings.push(finding.help(format!("use {portable}{alternative}")));
    }
}

fn begins_command(before: &str) -> bool {
    let before = before.trim_end();
    let last_word = before.rsplit([' ', '\t', ';']).next().unwrap_or_default();
    before.is_empty()
        || before.ends_with([';', '&', '|', '(', '{', '`'])
        || ["if", "then", "else", "elif", "while", "until", "do", "!"].contains(&last_word)
}

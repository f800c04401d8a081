use crate::dialect::Shell;
use crate::finding::{Finding, Fix, Harm, Severity};
use crate::lint::{Check, CommandSubject, Findings, Rule};
use crate::shell::{Script, Simple};
use crate::text::{Edit, Span};

pub(crate) static RULE: Rule = Rule {
    name: "bashism",
    severity: Severity::Warning,
    summary: "Bash syntax in a command that `sh` runs",
    explanation: "Commands run under `/bin/sh` unless `SHELL` says otherwise. On Debian and Ubuntu that is dash, where `&>` puts the job in the background and redirects nothing, `$RANDOM` is empty, and `[[`, `==` in a test, `source`, `<<<`, `<(` and `|&` fail. BusyBox's ash lacks only `<<<` and `|&`, and on cronie's distributions `sh` is bash. Quoted text is left alone.",
    example: "echo '0 1 * * * job &> /tmp/log' | cronx check -",
    checks: &[Check::Command(check)],
};

pub(super) struct Bashism {
    syntax: &'static str,
    /// Where a script has it.
    find: fn(&Script, &str) -> Option<usize>,
    is_in_ash: bool,
    /// What a shell that lacks it does.
    outcome: &'static str,
    /// Whether that keeps the command from working.
    is_fatal: bool,
    portable: &'static str,
    /// Whether `portable` can simply take its place.
    is_replaceable: bool,
}

const OPERATOR: Bashism = Bashism {
    syntax: "",
    find: at_fault,
    is_in_ash: true,
    outcome: "is a syntax error",
    is_fatal: true,
    portable: "",
    is_replaceable: false,
};
const COMMAND: Bashism = Bashism { find: as_command, outcome: "is not found", ..OPERATOR };

/// Only the first that is found is reported, so the fatal ones come first.
static BASHISMS: [Bashism; 10] = [
    Bashism { syntax: "<<<", is_in_ash: false, portable: "echo ... |", ..OPERATOR },
    Bashism {
        syntax: "|&",
        is_in_ash: false,
        portable: "2>&1 |",
        is_replaceable: true,
        ..OPERATOR
    },
    Bashism { syntax: "<(", portable: "|", ..OPERATOR },
    Bashism { syntax: ">(", portable: "|", ..OPERATOR },
    Bashism { syntax: ">&", find: to_named_file, portable: "> file 2>&1", ..OPERATOR },
    Bashism { syntax: "[[", portable: "[ ... ]", ..COMMAND },
    Bashism { syntax: "source", portable: ".", is_replaceable: true, ..COMMAND },
    Bashism {
        syntax: "==",
        find: in_test,
        outcome: "makes the test fail",
        portable: "=",
        is_replaceable: true,
        ..OPERATOR
    },
    Bashism {
        syntax: "&>",
        find: both_streams,
        outcome: "puts the job in the background and redirects nothing",
        portable: "> file 2>&1",
        is_fatal: false,
        ..OPERATOR
    },
    Bashism {
        syntax: "RANDOM",
        find: as_variable,
        outcome: "is empty, or 0 in a sum",
        portable: "$(shuf -i 0-32767 -n 1)",
        is_fatal: false,
        ..OPERATOR
    },
];

/// The syntax, if it is what dash stopped at.
fn at_fault(script: &Script, syntax: &str) -> Option<usize> {
    let end = script.fault.as_ref()?.span.end();
    script.text[..end].strip_suffix(syntax).map(str::len)
}

fn as_command(script: &Script, name: &str) -> Option<usize> {
    Some(script.commands.iter().find(|command| script.name(command) == name)?.words[0].start())
}

/// To dash it is `&` and then `>`. After a descriptor it is a slip, which has a rule of its own.
fn both_streams(script: &Script, _: &str) -> Option<usize> {
    let redirects = script.commands.iter().flat_map(|command| &command.redirects);
    let mut starts = redirects.filter(|redirect| {
        script.at(redirect.operator).starts_with('>')
            && super::redirect::swapped(script, redirect).is_none()
    });
    starts.find_map(|redirect| {
        let before = script.text[..redirect.operator.start()].strip_suffix('&')?;
        (!before.ends_with('&')).then_some(before.len())
    })
}

fn to_named_file(script: &Script, operator: &str) -> Option<usize> {
    let mut redirects = script.commands.iter().flat_map(|command| &command.redirects);
    let is_file = |target| {
        script.literal(target).is_some_and(|name| name != "-" && !crate::text::is_number(&name))
    };
    Some(
        redirects
            .find(|redirect| script.at(redirect.operator) == operator && is_file(redirect.target))?
            .operator
            .start(),
    )
}

fn in_test(script: &Script, operator: &str) -> Option<usize> {
    // `/usr/bin/test` is not the shell's own, and has it.
    let is_built_in = |command: &&Simple| ["[", "test"].contains(&script.name(command));
    let mut words = script.commands.iter().filter(is_built_in).flat_map(|command| &command.words);
    Some(words.find(|word| script.at(**word) == operator)?.start())
}

fn as_variable(script: &Script, name: &str) -> Option<usize> {
    let is_part = |character: char| character.is_alphanumeric() || character == '_';
    let is_in_sum = |at: usize| script.sums.iter().any(|sum| sum.covers(Span::at(at)));
    script.text.match_indices(name).map(|(at, _)| at).find(|&at| {
        let (before, after) = (&script.text[..at], &script.text[at + name.len()..]);
        let dollar = before.strip_suffix('{').unwrap_or(before).strip_suffix('$');
        let is_read = dollar.map_or_else(
            || is_in_sum(at) && !before.ends_with(is_part),
            |dollar| !script.is_inert(dollar.len()),
        );
        is_read && !after.starts_with(is_part)
    })
}

/// The first piece of syntax in a script that this shell lacks.
pub(super) fn first_in(script: &Script, shell: Shell) -> Option<(Span, &'static Bashism)> {
    let mut lacked = BASHISMS
        .iter()
        .filter(|bashism| shell == Shell::Dash || shell == Shell::Ash && !bashism.is_in_ash);
    lacked.find_map(|bashism| {
        Some((Span::all(bashism.syntax).shifted((bashism.find)(script, bashism.syntax)?), bashism))
    })
}

fn check(&CommandSubject { job, command, .. }: &CommandSubject, findings: &mut Findings) {
    let Some((span, bashism)) = first_in(&command.script, job.shell) else { return };
    let Bashism { syntax, outcome, is_fatal, portable, is_replaceable, .. } = *bashism;
    // An image that has ash seldom has bash.
    let (shell, alternative) = if job.shell == Shell::Ash {
        ("ash", "")
    } else {
        ("dash", ", or set `SHELL=/bin/bash` above")
    };
    let message = format!(
        "`{syntax}` needs bash, but this runs under `sh`; where that is {shell}, it {outcome}"
    );
    let span = command.in_file(span);
    let harm = (is_fatal || command.script.fault.is_some()).then_some(Harm::BreaksCommand);
    let fix = is_replaceable.then(|| Fix::safe([Edit::new(span, portable)]));
    findings.push(
        Finding::warning(span, message)
            .help(format!("use `{portable}`{alternative}"))
            .fix(fix)
            .harm(harm),
    );
}

use super::bashism;
use crate::dialect::Shell;
use crate::finding::{Finding, Fix, Harm, Severity};
use crate::lint::{Check, CommandSubject, Findings, Rule};
use crate::shell::{Script, Simple};
use crate::text::{Edit, Span};

pub(crate) static RULE: Rule = Rule {
    name: "shell-syntax",
    severity: Severity::Error,
    summary: "A command that the shell cannot parse",
    explanation: "The daemon starts the job, and the shell gives up before it runs any of it. The only trace is a mail that is seldom read. The rule also covers a test whose `[` or `]` lacks its space, and so fails on every run. Where a `%` or bash's own syntax is the cause, `percent` or `bashism` says so instead.",
    example: "echo \"0 4 * * * sh -c 'job\" | cronx check -",
    checks: &[Check::Command(check), Check::Command(brackets)],
};

/// Signs of the syntax that other shells have beyond dash's.
const EXTENSIONS: [&str; 13] =
    ["[[", "((", "<(", ">(", "<<<", "|&", "=(", "$'", "function ", "!(", "@(", ";&", "&>"];

fn check(&CommandSubject { job, command, .. }: &CommandSubject, findings: &mut Findings) {
    let script = &command.script;
    let Some(fault) = &script.fault else { return };
    let is_explained = !command.percents.is_empty()
        || command.hash.is_some()
        || job.extra_field.is_some()
        // A backslash at the end is a continuation, which is `syntax`.
        || script.text.ends_with('\\')
        || bashism::first_in(script, job.shell).is_some_and(|(span, _)| span.end() == fault.span.end() || script.at(span) == "[[");
    let may_be_valid =
        job.shell != Shell::Dash && EXTENSIONS.iter().any(|sign| script.text.contains(sign));
    if !is_explained && !may_be_valid && !command.is_templated() {
        let message = format!("the shell runs none of this command, because {}", fault.message);
        findings
            .push(Finding::error(command.in_file(fault.span), message).harm(Harm::BreaksCommand));
    }
}

/// `[` is a program and `]` its last argument, so each must be a word of its own.
fn brackets(&CommandSubject { job, command, .. }: &CommandSubject, findings: &mut Findings) {
    let script = &command.script;
    let is_cut = !command.percents.is_empty() || command.hash.is_some();
    if script.fault.is_some() || is_cut || job.extra_field.is_some() || command.is_templated() {
        return;
    }
    for simple in &script.commands {
        let Some((place, problem, gaps)) = bracket_fault(script, simple) else { continue };
        let space = |&at: &usize| Edit::new(command.in_file(Span::at(at)), " ");
        let fix = (!gaps.is_empty()).then(|| Fix::guess(gaps.iter().map(space)));
        let message = format!("this test fails on every run, because {problem}");
        findings.push(
            Finding::error(command.in_file(place), message)
                .help("write `[ ... ]`, with a space inside each bracket")
                .fix(fix)
                .harm(Harm::BreaksCommand),
        );
    }
}

/// Where a test's brackets are wrong, how, and the offsets at which a space is missing.
fn bracket_fault(script: &Script, command: &Simple) -> Option<(Span, &'static str, Vec<usize>)> {
    let (first, last) = (*command.words.first()?, *command.words.last()?);
    let (opening, closing) =
        if script.at(first).starts_with("[[") { ("[[", "]]") } else { ("[", "]") };
    let after_opening = script.at(first).strip_prefix(opening)?;
    let before_closing = script.at(last).strip_suffix(closing);
    let gaps = [
        (!after_opening.is_empty()).then(|| first.start() + opening.len()),
        before_closing.filter(|text| !text.is_empty()).map(|text| last.start() + text.len()),
    ];
    let place = Span::all(opening).shifted(first.start());
    // A lone word in brackets is a placeholder or a pattern.
    let is_test = before_closing.is_some() && (first != last || after_opening.contains('$'));
    if !after_opening.is_empty() {
        let problem = "the shell takes the bracket for part of a program's name";
        is_test.then(|| (place, problem, gaps.into_iter().flatten().collect()))
    } else if opening == "[" && script.test_arguments(command).is_none() {
        Some((place, "its last word is not `]`", gaps.into_iter().flatten().collect()))
    } else {
        None
    }
}

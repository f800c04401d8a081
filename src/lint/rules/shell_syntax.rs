use super::bashism;
use crate::dialect::Shell;
use crate::finding::{Finding, Harm, Severity};
use crate::lint::{Check, CommandSubject, Findings, Rule};

pub(crate) static RULE: Rule = Rule {
    name: "shell-syntax",
    severity: Severity::Error,
    summary: "A command that the shell cannot parse",
    explanation: "The daemon starts the job, and the shell gives up before it runs any of it. The only trace is a mail that is seldom read. Where a `%` or bash's own syntax is the cause, `percent` or `bashism` says so instead.",
    example: "echo \"0 4 * * * sh -c 'job\" | cronx check -",
    checks: &[Check::Command(check)],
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

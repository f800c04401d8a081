use crate::finding::{Finding, Fix, Severity};
use crate::lint::{Check, CommandSubject, Findings, Rule};
use crate::shell::{Redirect, Script, Simple};
use crate::text::{Edit, Span, quote};

pub(crate) static RULE: Rule = Rule {
    name: "redirect",
    severity: Severity::Warning,
    summary: "A redirection that does not do what it seems to",
    explanation: "`2&>1` and `2>1` write to a file named `1`, and the first also passes `2` to the command. In `2>&1 >file` the errors go where the output went before, which is to cron's mail; that may be meant, so it is a note.",
    example: "echo '0 4 * * * job >/tmp/log 2&>1' | cronx check -",
    checks: &[Check::Command(check)],
};

/// The whole of a `2&>1` or `1&>2`, if that is what this is part of.
pub(super) fn swapped(script: &Script, redirect: &Redirect) -> Option<Span> {
    let before =
        script.text[..redirect.operator.start()].strip_suffix('&')?.strip_suffix(['1', '2'])?;
    let is_slip = before.ends_with([' ', '\t'])
        && script.at(redirect.operator) == ">"
        && ["1", "2"].contains(&script.at(redirect.target));
    is_slip.then(|| Span::new(before.len(), redirect.target.end()))
}

fn check(&CommandSubject { command, .. }: &CommandSubject, findings: &mut Findings) {
    let script = &command.script;
    for simple in &script.commands {
        for redirect in &simple.redirects {
            let (whole, target) =
                (redirect.operator.through(redirect.target), script.at(redirect.target));
            let is_missing_ampersand =
                matches!((script.at(redirect.operator), target), ("2>" | "2>>", "1") | ("1>", "2"));
            if let Some(slip) = swapped(script, redirect).or(is_missing_ampersand.then_some(whole))
            {
                let (written, place) = (script.at(slip), command.in_file(slip));
                // Before another redirection, it was probably meant to come after that.
                let is_last = !script.text[slip.end()..].trim_start().starts_with(['>', '1']);
                let meant = format!("{}>&{target}", &written[..1]);
                let message = format!(
                    "{} writes to a file named `{target}`, and does not join the two streams",
                    quote(written)
                );
                findings.push(
                    Finding::warning(place, message)
                        .help(format!("write `{meant}`"))
                        .fix(Fix { is_safe: is_last, ..Fix::safe([Edit::new(place, meant)]) }),
                );
            }
        }
        if let Some((join, output)) = joined_too_early(script, simple) {
            let message =
                "this comes before the output is redirected, so errors still go to cron's mail";
            let edits =
                [(Span::new(join.start(), output.start()), ""), (Span::at(output.end()), " 2>&1")];
            let fix = Fix::guess(edits.map(|(span, with)| Edit::new(command.in_file(span), with)));
            findings.push(
                Finding::note(command.in_file(join), message)
                    .help("to have them in the file, put `2>&1` last")
                    .fix(fix),
            );
        }
    }
}

/// The two parts of `2>&1 >file`. In a pipe, that is the way to pass on only the errors.
fn joined_too_early(script: &Script, command: &Simple) -> Option<(Span, Span)> {
    let [.., join, output] = command.redirects[..] else { return None };
    let [join_span, output_span] =
        [join, output].map(|redirect| redirect.operator.through(redirect.target));
    let is_adjacent = script.text[join_span.end()..output_span.start()].trim().is_empty();
    let is_early = script.at(join_span) == "2>&1"
        && [">", ">>", "1>", "1>>"].contains(&script.at(output.operator));
    (is_early && is_adjacent && !command.is_captured).then_some((join_span, output_span))
}

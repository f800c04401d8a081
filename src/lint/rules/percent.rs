use crate::finding::{Finding, Fix, Harm, Severity};
use crate::lint::{Check, CommandSubject, Findings, Rule};
use crate::text::{Edit, quote};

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

fn check(&CommandSubject { crontab, command, .. }: &CommandSubject, findings: &mut Findings) {
    let script = &command.script;
    // Cutting a trailing comment does no harm.
    let (Some(&cut), None, false) =
        (command.percents.first(), script.comment, script.text.ends_with(['{', '<']))
    else {
        return;
    };
    let is_in_address = script.text.rsplit(' ').next().is_some_and(|word| word.contains('/'));
    let last = script.commands.last().map(|last| script.program(last));
    let reads_input =
        last.is_some_and(|name| ["cat", "tee", "mail", "mailx", "sendmail"].contains(&name));
    let is_broken =
        is_in_address && !reads_input || script.fault.is_some() || script.text.ends_with('+');
    let escapes = command.percents.iter().map(|&place| Edit::new(place, "\\%"));
    let cause = format!("{} ends the command at this `%`", crontab.dialect.scheduler);
    let finding = if is_broken {
        Finding::error(cut, cause + ", which breaks it")
            .fix(Fix::safe(escapes))
            .harm(Harm::BreaksCommand)
    } else {
        Finding::warning(cut, cause + ", and the rest becomes its standard input")
            .fix(Fix::guess(escapes))
    };
    findings.push(
        finding
            .help(format!("the shell receives {}; write each `%` as `\\%`", quote(&script.text))),
    );
}

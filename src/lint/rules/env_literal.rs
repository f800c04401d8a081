use crate::finding::{Finding, Harm, Severity};
use crate::lint::{Check, Findings, Rule};
use crate::source::crontab::{Assignment, Crontab};
use crate::text::{Span, quote};

pub(crate) static RULE: Rule = Rule {
    name: "env-literal",
    severity: Severity::Warning,
    summary: "An assignment that expects a shell to read it",
    explanation: "The daemon takes a value as it stands: `$PATH`, `~` and a trailing `# comment` \
                  all stay in it, and a space in `MAILTO` stops the mail. Single quotes say that \
                  a `$` is meant. On BusyBox, which ignores most assignments, each of those draws \
                  a note.",
    example: "echo 'PATH=$PATH:/opt/bin' | cronx check -",
    checks: &[Check::Crontab(check)],
};

fn check(crontab: &Crontab, findings: &mut Findings) {
    let scheduler = crontab.dialect.scheduler;
    for assignment in &crontab.assignments {
        let Assignment { name, value, written, .. } = *assignment;
        let at = |part| Span::locate(part, crontab.text);
        let reference = if written.starts_with('\'') { None } else { reference(value) };
        let comment = if written.starts_with(['"', '\'']) {
            None
        } else {
            value.find(" #").or(value.find("\t#"))
        };
        let is_read = assignment.is_read_by(&crontab.daemon);
        if name == "SHELL" && is_read && written != value && !crontab.daemon.reads_assignments {
            let message = format!(
                "{scheduler} keeps the quotes in the shell's path, so no job below can start"
            );
            let is_above_all =
                crontab.jobs.first().is_some_and(|job| job.fields.start() > at(name).start());
            let finding = Finding::warning(at(written), message).help("leave the quotes out");
            findings.push(finding.harm(is_above_all.then_some(Harm::StopsFile)));
            continue;
        }
        let (part, message, help) = match (reference, comment) {
            _ if assignment.zone_variable().is_some() && !is_read => continue,
            _ if !is_read && ["MAILTO", "SHELL"].contains(&name) => (
                name,
                format!("{scheduler} ignores this line, because of the space before `=`"),
                "take the spaces out",
            ),
            (None, _) if !is_read => {
                let message = format!("{scheduler} ignores every assignment but MAILTO and SHELL");
                findings.push(Finding::note(at(name), message).help("set it in the command"));
                continue;
            }
            _ if !is_read => (
                name,
                format!("{scheduler} ignores this assignment altogether"),
                "set it in the command",
            ),
            (Some(reference), _) => (
                reference,
                format!(
                    "no shell reads this line, so {} does not get its usual value",
                    quote(reference)
                ),
                "write the value out in full",
            ),
            (_, Some(start)) => (
                &value[start + 1..],
                format!("this is not a comment: it becomes part of {}", quote(name)),
                "move it to a line of its own",
            ),
            _ if name == "MAILTO" && value.contains(", ") => (
                value,
                format!("{scheduler} does not mail these addresses, because of the space"),
                "separate them with a comma alone",
            ),
            _ if name == "MAILTO" && written == "\"\"" && !crontab.daemon.reads_assignments => (
                written,
                format!("{scheduler} keeps the quotes, and sends mail to them"),
                "leave the value empty",
            ),
            _ if name == "SHELL" && value.contains(' ') => (
                value,
                "all of this is taken as the shell's path".into(),
                "give the path alone, such as `/bin/bash`",
            ),
            _ => continue,
        };
        findings.push(Finding::warning(at(part), message).help(help));
    }
}

/// The first `$NAME`, `${...}`, `$(...)`, backtick or `~/`.
fn reference(value: &str) -> Option<&str> {
    value.match_indices(['$', '`', '~']).take(100).find_map(|(at, mark)| {
        let rest = &value[at + 1..];
        let name =
            rest.find(|c: char| !c.is_ascii_alphanumeric() && c != '_').unwrap_or(rest.len());
        let starts_word = at == 0 || value[..at].ends_with([':', '/', ' ', ',']);
        let length = match (mark, rest.chars().next()) {
            ("$", Some('{' | '(')) => rest.find(['}', ')'])? + 1,
            ("$", Some('A'..='Z')) => name,
            ("$", Some('a'..='z' | '_')) if starts_word => name,
            ("`", _) => rest.find('`')? + 1,
            ("~", Some('/') | None) if starts_word => 0,
            _ => return None,
        };
        Some(&value[at..=at + length])
    })
}

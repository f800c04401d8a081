use crate::finding::{Finding, Severity};
use crate::lint::{Check, Findings, Rule};
use crate::source::crontab::{Assignment, Crontab};
use crate::text::{Span, quote};

pub static RULE: Rule = Rule {
    name: "env-literal",
    severity: Severity::Warning,
    summary: "An assignment that expects a shell to read it",
    explanation: "The daemon takes a value as it stands: `$PATH`, `~` and a trailing `# comment` \
        all stay in it, and a space in `MAILTO` stops the mail. Single quotes say that a `$` is \
        meant. On BusyBox, which ignores most assignments, each of those draws a note.",
    example: "echo 'PATH=$PATH:/opt/bin' | cronx check -",
    checks: &[Check::Crontab(check)],
};

fn check(crontab: &Crontab, findings: &mut Findings) {
    let scheduler = crontab.dialect.scheduler;
    for assignment in &crontab.assignments {
        let Assignment { name, value, written, .. } = *assignment;
        let at = |part| Span::locate(part, crontab.text);
        if let Some(reference) = reference(value).filter(|_| !written.starts_with('\'')) {
            let message = format!(
                "{scheduler} expands nothing in an assignment, so {} stays as it is in {}",
                quote(reference),
                quote(name)
            );
            findings
                .push(Finding::warning(at(reference), message).help("write the value out in full"));
        } else if let Some(start) =
            value.find(" #").or(value.find("\t#")).filter(|_| written == value)
        {
            let message = format!("this is not a comment: it becomes part of {}", quote(name));
            findings.push(
                Finding::warning(at(&value[start + 1..]), message)
                    .help("move it to a line of its own"),
            );
        } else if name == "MAILTO" && value.contains(", ") {
            let message =
                format!("{scheduler} does not mail these addresses, because of the space");
            findings.push(
                Finding::warning(at(value), message).help("separate them with a comma alone"),
            );
        } else if !crontab.daemon.reads_assignments
            && !["MAILTO", "SHELL"].contains(&name)
            && assignment.zone_variable().is_none()
        {
            let message = format!("{scheduler} ignores every assignment but MAILTO and SHELL");
            findings.push(Finding::note(at(name), message).help("set it in the command"));
        }
    }
}

/// The first `$NAME`, `${...}`, `$(...)`, backtick or `~/`.
fn reference(value: &str) -> Option<&str> {
    value.match_indices(['$', '`', '~']).find_map(|(at, mark)| {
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

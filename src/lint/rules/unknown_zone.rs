use super::syntax;
use crate::dialect::{ErrorKind, SyntaxError, ZoneLine};
use crate::finding::{Finding, Severity};
use crate::lint::{Check, Findings, Rule};
use crate::source::crontab::{Crontab, ZoneVariable};
use crate::text::Span;

pub static RULE: Rule = Rule {
    name: "unknown-zone",
    severity: Severity::Error,
    summary: "A time zone that does not exist",
    explanation: "Schedulers want an IANA name, spelt exactly. Most refuse any other, but cronie \
                  silently uses UTC. The finding gives the nearest real name.",
    example: "printf 'CRON_TZ=Europe/Londn\\n0 4 * * * job\\n' | cronx check -",
    checks: &[
        Check::Job(|subject, findings| {
            from_errors(&subject.spec.errors, findings);
            let effect = |variable: ZoneVariable| {
                subject.dialect.daemon.map(|daemon| variable.effect(&daemon))
            };
            let line = subject.zone_line.and_then(|(variable, value)| {
                of_line(variable, value, effect(variable), Span::all(subject.text))
            });
            findings.extend(line);
        }),
        Check::Document(|document, findings| from_errors(&document.errors, findings)),
        Check::Crontab(assignments),
    ],
};

fn from_errors(errors: &[SyntaxError], findings: &mut Findings) {
    findings.extend(
        errors
            .iter()
            .filter(|error| error.kind == ErrorKind::UnknownZone)
            .cloned()
            .map(syntax::finding),
    );
}

fn assignments(crontab: &Crontab, findings: &mut Findings) {
    findings.extend(crontab.assignments.iter().filter_map(|assignment| {
        let variable = assignment.zone_variable()?;
        of_line(
            variable,
            assignment.value,
            Some(variable.effect(&crontab.daemon)),
            Span::locate(assignment.value, crontab.text),
        )
    }));
}

fn of_line(
    variable: ZoneVariable,
    value: &str,
    effect: Option<ZoneLine>,
    span: Span,
) -> Option<Finding> {
    let unknown = variable.fault(value)?;
    if value.contains(" * ") {
        let message = "all the rest of this line is the zone's name, so there is no job here";
        return Some(Finding::error(span, message).help("put the job on a line of its own"));
    }
    let outcome = match effect {
        Some(ZoneLine::Sets | ZoneLine::SetsOnSome)
            if value.contains(['+', '-']) && !value.contains('/') =>
        {
            "; cronie reads the sign the POSIX way, with + for behind UTC"
        }
        Some(ZoneLine::Sets | ZoneLine::SetsOnSome) => "; cronie silently uses UTC instead",
        _ => "",
    };
    Some(Finding::error(span, format!("{}{outcome}", unknown.problem)).help(unknown.advice()))
}

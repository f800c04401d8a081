use super::syntax;
use crate::dialect::{Dialect, ZoneLine};
use crate::finding::{Finding, Fix, Harm, Severity};
use crate::grammar::{ErrorKind, SyntaxError};
use crate::lint::{Check, Findings, Rule, Subject};
use crate::source::crontab::{Assignment, ZoneVariable};
use crate::source::{Document, ZoneNote};
use crate::text::{Edit, Span};
use crate::zone::{Surprise, java_surprise, posix_surprise};

pub(crate) static RULE: Rule = Rule {
    name: "unknown-zone",
    severity: Severity::Error,
    summary: "A time zone that does not exist, or is not the one that it seems",
    explanation: "Schedulers want an IANA name, spelt exactly. Most refuse any other, but cronie silently uses UTC. The finding gives the nearest real name. It is a warning for a value that works and misleads: `UTC+3` in a crontab is behind UTC, and Java's `BST` is Bangladesh.",
    example: "printf 'CRON_TZ=Europe/Londn\\n0 4 * * * job\\n' | cronx check -",
    checks: &[Check::Job(expression), Check::Document(file)],
};

fn expression(subject: &Subject, findings: &mut Findings) {
    from_errors(&subject.spec.errors, findings);
    findings.extend(
        subject
            .spec
            .zone_name
            .and_then(|span| Some(surprising(span, &java_surprise(span.of(subject.text))?))),
    );
}

fn file(document: &Document, findings: &mut Findings) {
    from_errors(&document.errors, findings);
    findings.extend(document.zone_notes.iter().filter_map(|(span, note)| {
        match note {
            ZoneNote::Surprising(surprise) => Some(surprising(*span, surprise)),
            ZoneNote::TakenAsUtc(unknown) => Some(
                Finding::error(
                    *span,
                    format!("{}; Java silently uses UTC instead", unknown.problem),
                )
                .help(unknown.advice()),
            ),
            ZoneNote::WrongKey(_) | ZoneNote::AlwaysUtc(_) => None,
        }
    }));
    if let Some((dialect, assignments)) = document.assignments() {
        findings.extend(
            assignments.iter().filter_map(|assignment| of_line(dialect, assignment, document.text)),
        );
    }
}

fn from_errors(errors: &[SyntaxError], findings: &mut Findings) {
    let unknown = errors.iter().filter(|error| error.kind == ErrorKind::UnknownZone);
    findings.extend(unknown.map(|error| syntax::finding(error).harm(Harm::StopsJob)));
}

fn surprising(span: Span, surprise: &Surprise) -> Finding {
    Finding::warning(span, &surprise.problem).help(surprise.advice.clone())
}

fn of_line(dialect: &Dialect, assignment: &Assignment, text: &str) -> Option<Finding> {
    let (variable, value) = (assignment.zone_variable()?, assignment.value);
    let span = Span::locate(value, text);
    let Some(unknown) = ZoneVariable::fault(value) else {
        return Some(surprising(span, &posix_surprise(value)?));
    };
    if value.contains(" * ") {
        let message = "all the rest of this line is the zone's name, so there is no job here";
        return Some(Finding::error(span, message).help("put the job on a line of its own"));
    }
    let is_honoured =
        dialect.daemon.is_some_and(|daemon| variable.effect(&daemon) != ZoneLine::Ignored);
    let outcome = if is_honoured { "; cronie silently uses UTC instead" } else { "" };
    let fix = unknown.suggestion.map(|meant| Fix {
        is_safe: unknown.is_respelling(value),
        ..Fix::safe([Edit::new(span, meant)])
    });
    Some(
        Finding::error(span, format!("{}{outcome}", unknown.problem))
            .help(unknown.advice())
            .fix(fix),
    )
}

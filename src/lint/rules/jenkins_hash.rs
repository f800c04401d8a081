use crate::dialect::Term;
use crate::finding::{Finding, Severity};
use crate::lint::{Check, Findings, LineSubject, Rule};
use crate::schedule::StandIn;

pub static RULE: Rule = Rule {
    name: "jenkins-hash",
    severity: Severity::Note,
    summary: "`H` without the job's name, so the times are stand-ins",
    explanation: "Jenkins works out each `H` from the job's full name. Without the name, cronx \
                  puts each at the bottom of its range. With `--job` the times are exact.",
    example: "cronx 'H H * * *'",
    checks: &[Check::Line(check)],
};

fn check(subject: &LineSubject, findings: &mut Findings) {
    if subject.line.stand_in == Some(StandIn::Hashed) {
        let hashed = subject.items.iter().find(|(_, item)| matches!(item.term, Term::Drawn(..)));
        let place = hashed.map_or(subject.line.span, |(_, item)| item.span);
        let message = "Jenkins works out each `H` from the job's name; these times are stand-ins \
                       from the bottom of each range";
        findings.push(
            Finding::note(place, message)
                .help("give the full name, folders included, with `--job`"),
        );
    }
}

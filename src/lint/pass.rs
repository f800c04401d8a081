//! Runs the rules.

use super::rule::{Check, Findings, Rule};
use super::rules::RULES;
use super::subject::Subject;
use crate::finding::Finding;
use crate::source::Document;

fn run(rules: &[&Rule], mut apply: impl FnMut(&Check, &mut Findings)) -> Findings {
    let mut findings = Findings::default();
    for rule in rules {
        findings.begin(rule);
        rule.checks.iter().for_each(|check| apply(check, &mut findings));
    }
    findings
}

/// The findings on one expression or spec. Their spans are in its text.
pub(crate) fn lint_expression(subject: &Subject, rules: &[&Rule]) -> Vec<Finding> {
    let check = |check: &Check, findings: &mut Findings| match check {
        Check::Job(check) => check(subject, findings),
        Check::Line(check) => subject.lines().for_each(|line| check(&line, findings)),
        _ => {}
    };
    run(rules, check).listed
}

/// The findings on the rest of a crontab's line. Their spans are in the file.
pub(crate) fn lint_command(subject: &Subject, rules: &[&Rule]) -> Vec<Finding> {
    let Some(command) = subject.command_subject() else { return Vec::new() };
    let check = |check: &Check, findings: &mut Findings| {
        if let Check::Command(check) = check {
            check(&command, findings);
        }
    };
    run(rules, check).listed
}

/// The findings on a file, apart from its jobs. Their spans are in the file.
pub(crate) fn lint_document(document: &Document) -> Findings {
    run(RULES, |check, findings| match (check, &document.crontab) {
        (Check::Document(check), _) => check(document, findings),
        (Check::Crontab(check), Some(crontab)) => check(crontab, findings),
        _ => {}
    })
}

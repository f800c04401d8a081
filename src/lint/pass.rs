//! Runs the rules.

use std::sync::LazyLock;

use super::rule::{Check, Findings, Rule};
use super::rules::RULES;
use super::subject::Subject;
use crate::finding::{Finding, Severity};
use crate::source::{Document, Entry};
use crate::text::Span;

fn run(rules: &[&Rule], mut apply: impl FnMut(&Check, &mut Findings)) -> Findings {
    let mut findings = Findings::default();
    for rule in rules {
        findings.begin(rule);
        rule.checks.iter().for_each(|check| apply(check, &mut findings));
    }
    findings
}

/// The rules with a check of some kind. Most have only one kind, and a file may have a million jobs.
fn rules_with(is_wanted: fn(&Check) -> bool, least: Severity) -> Vec<&'static Rule> {
    RULES
        .iter()
        .copied()
        .filter(|rule| rule.severity >= least && rule.checks.iter().any(is_wanted))
        .collect()
}

/// The rules on expressions that can give a finding of at least this severity.
pub(crate) fn expression_rules(least: Severity) -> &'static [&'static Rule] {
    static BY_SEVERITY: LazyLock<[Vec<&Rule>; 3]> = LazyLock::new(|| {
        [Severity::Note, Severity::Warning, Severity::Error]
            .map(|least| rules_with(|check| matches!(check, Check::Job(_) | Check::Line(_)), least))
    });
    &BY_SEVERITY[least as usize]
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
/// Every rule is run, since even a warning can mean that the command fails.
pub(crate) fn lint_command(subject: &Subject) -> Vec<Finding> {
    static OF_COMMANDS: LazyLock<Vec<&Rule>> =
        LazyLock::new(|| rules_with(|check| matches!(check, Check::Command(_)), Severity::Note));
    let Some(command) = subject.command_subject() else { return Vec::new() };
    let check = |check: &Check, findings: &mut Findings| {
        if let Check::Command(check) = check {
            check(&command, findings);
        }
    };
    let mut findings = run(&OF_COMMANDS, check).listed;
    // In a script's or a playbook's string, nobody can say how many backslashes would make one.
    if subject.entry.extras().written_into.is_some() {
        for finding in &mut findings {
            finding.fix.take_if(|fix| fix.edits.iter().any(|edit| edit.with.contains('\\')));
        }
    }
    findings
}

/// The findings on a file, apart from its jobs. Their spans are in the file.
pub(crate) fn lint_document(document: &Document) -> Findings {
    static OF_FILES: LazyLock<Vec<&Rule>> = LazyLock::new(|| {
        rules_with(|check| matches!(check, Check::Document(_) | Check::Crontab(_)), Severity::Note)
    });
    run(&OF_FILES, |check, findings| match (check, &document.crontab) {
        (Check::Document(check), _) => check(document, findings),
        (Check::Crontab(check), Some(crontab)) => check(crontab, findings),
        _ => {}
    })
}

/// What stops the file in `cron.d` that a script writes a job into. It is reported at the job.
pub(crate) fn lint_destination(entry: &Entry) -> Option<Finding> {
    let crontab =
        entry.extras().written_into.as_deref().filter(|crontab| crontab.cron_d_name.is_some())?;
    let mut written = Document::new("", "");
    written.crontab = Some(crontab.clone());
    let is_of_whole_file = |finding: &Finding| finding.spans[0] == Span::default();
    let mut finding = lint_document(&written).listed.into_iter().find(is_of_whole_file)?;
    (finding.at, finding.spans[0]) = (entry.extent.start(), entry.extent);
    Some(finding)
}

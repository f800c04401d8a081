//! What a rule is made of.

use super::subject::{CommandSubject, LineSubject, Subject};
use crate::finding::{Finding, Severity};
use crate::limits;
use crate::source::Document;
use crate::source::crontab::Crontab;

pub(crate) struct Rule {
    pub name: &'static str,
    /// The highest severity that it gives.
    pub severity: Severity,
    pub summary: &'static str,
    /// Why it matters, and when the rule softens or keeps quiet.
    pub explanation: &'static str,
    /// A shell command that draws the finding.
    pub example: &'static str,
    pub(super) checks: &'static [Check],
}

pub(crate) enum Check {
    /// Sees a whole expression or spec, valid or not.
    Job(fn(&Subject, &mut Findings)),
    /// Sees each calendar that parsed.
    Line(fn(&LineSubject, &mut Findings)),
    /// Sees each job's line in a crontab.
    Command(fn(&CommandSubject, &mut Findings)),
    Document(fn(&Document, &mut Findings)),
    Crontab(fn(&Crontab, &mut Findings)),
}

/// What the checks have found. One rule's findings past a limit are only counted.
#[derive(Default)]
pub(crate) struct Findings {
    pub listed: Vec<Finding>,
    /// The rule and severity of each of the rest.
    pub unlisted: Vec<(&'static str, Severity)>,
    rule: &'static str,
    room: usize,
}

impl Findings {
    pub(super) fn begin(&mut self, rule: &Rule) {
        (self.rule, self.room) = (rule.name, limits::FINDINGS_OF_RULE);
    }

    pub(super) fn push(&mut self, finding: Finding) {
        if self.room == 0 {
            self.unlisted.push((self.rule, finding.severity));
        } else {
            self.room -= 1;
            self.listed.push(Finding { rule: self.rule, ..finding });
        }
    }

    pub(super) fn extend(&mut self, findings: impl IntoIterator<Item = Finding>) {
        findings.into_iter().for_each(|finding| self.push(finding));
    }
}

//! The rules. Each has a file that holds its documentation and its checks, and is listed in `rules`.

mod clock_change;
mod rules;
mod shell;
mod subject;

pub use rules::RULES;
pub use subject::{LineSubject, Setting, Subject};

use crate::finding::Finding;
use crate::limits;
use crate::source::Document;
use crate::source::crontab::Crontab;
use crate::text::{nearest, quote};

pub struct Rule {
    pub name: &'static str,
    /// The highest severity that it gives.
    pub severity: crate::finding::Severity,
    pub summary: &'static str,
    /// Why it matters, and when the rule softens or keeps quiet.
    pub explanation: &'static str,
    /// A shell command that draws the finding.
    pub example: &'static str,
    checks: &'static [Check],
}

/// What the checks have found. One rule's findings past a limit are only counted.
#[derive(Default)]
pub struct Findings {
    pub listed: Vec<Finding>,
    /// Indexed by `Severity`.
    pub unlisted: [usize; 3],
    rule: &'static str,
    room: usize,
}

impl Findings {
    fn push(&mut self, finding: Finding) {
        match self.room.checked_sub(1) {
            Some(room) => {
                self.room = room;
                self.listed.push(Finding { rule: self.rule, ..finding });
            }
            None => self.unlisted[finding.severity as usize] += 1,
        }
    }

    fn extend(&mut self, findings: impl IntoIterator<Item = Finding>) {
        findings.into_iter().for_each(|finding| self.push(finding));
    }
}

enum Check {
    /// Sees a whole expression or spec, valid or not.
    Job(fn(&Subject, &mut Findings)),
    /// Sees each calendar that parsed.
    Line(fn(&LineSubject, &mut Findings)),
    Document(fn(&Document, &mut Findings)),
    Crontab(fn(&Crontab, &mut Findings)),
}

#[derive(Debug, thiserror::Error)]
#[error("{} is not a rule; {advice}", quote(name))]
pub struct UnknownRule {
    name: String,
    advice: String,
}

impl Rule {
    pub fn named(name: &str) -> Result<&'static Self, UnknownRule> {
        RULES.iter().copied().find(|rule| rule.name == name).ok_or_else(|| {
            let advice = match nearest(name, RULES.iter().map(|rule| rule.name)) {
                Some(meant) => format!("did you mean `{meant}`?"),
                None => "`cronx rules` lists them".into(),
            };
            UnknownRule { name: name.into(), advice }
        })
    }
}

fn run(ignored: &[&str], mut apply: impl FnMut(&Check, &mut Findings)) -> Findings {
    let mut findings = Findings::default();
    for rule in RULES.iter().filter(|rule| !ignored.contains(&rule.name)) {
        (findings.rule, findings.room) = (rule.name, limits::FINDINGS_OF_RULE);
        rule.checks.iter().for_each(|check| apply(check, &mut findings));
    }
    findings
}

/// The findings on one expression or spec, gravest first. Their spans are in its text.
pub fn lint_job(subject: &Subject) -> Vec<Finding> {
    let lines: smallvec::SmallVec<[_; 1]> = subject.lines().collect();
    let mut findings = run(&[], |check, findings| match check {
        Check::Job(check) => check(subject, findings),
        Check::Line(check) => lines.iter().for_each(|line| check(line, findings)),
        Check::Document(_) | Check::Crontab(_) => {}
    })
    .listed;
    findings.sort_by_key(|finding| std::cmp::Reverse(finding.severity));
    findings
}

/// The findings on a file, apart from its expressions. Their spans are in the file.
pub fn lint_document(document: &Document, ignored: &[&str]) -> Findings {
    run(ignored, |check, findings| match (check, &document.crontab) {
        (Check::Document(check), _) => check(document, findings),
        (Check::Crontab(check), Some(crontab)) => check(crontab, findings),
        _ => {}
    })
}

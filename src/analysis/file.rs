//! Judges a document: its own faults first, and then each job in turn.

use serde::Serialize;

use super::job::{Consequence, Job};
use super::placing::place_in_file;
use super::suppress::Suppressions;
use crate::dialect::{BadLine, DIALECTS, ZoneSetting};
use crate::finding::{Finding, Harm, Severity};
use crate::grammar::Line;
use crate::lint::{self, RULES, Scenario, Subject};
use crate::source::{Document, Entry};
use crate::text::LineIndex;
use crate::threads::in_batches;

pub(crate) struct Analysis<'a> {
    pub document: &'a Document<'a>,
    pub lines: LineIndex<'a>,
    /// How many findings of each `Severity` were past the limit, and so only counted.
    pub unlisted: [usize; 3],
    scenario: Scenario<'a>,
    suppressions: Suppressions<'a>,
    /// The least severity that is kept.
    least: Severity,
    /// What the checks of the whole file found and is not silenced, in order of place.
    file_findings: Vec<Finding>,
    /// For each entry, how many of those go with it or with an entry before it.
    findings_up_to: Vec<u32>,
    /// The harm that those checks found, silenced or not, in order of place.
    harms: Vec<(usize, Harm)>,
    file_fault: Option<(usize, &'static str)>,
}

/// A place with a schedule that was not read.
#[derive(Serialize)]
pub(crate) struct Omission {
    pub path: String,
    pub line: usize,
    pub reason: &'static str,
}

impl<'a> Analysis<'a> {
    /// Findings below `least` are not looked for. No consequence depends on them.
    pub(crate) fn new(
        document: &'a Document<'a>,
        scenario: Scenario<'a>,
        ignored: &'a [&'static str],
        least: Severity,
    ) -> Self {
        let lines = LineIndex::new(document.text);
        let suppressions = Suppressions::new(document, &lines, ignored);
        let found = lint::lint_document(document);
        let mut unlisted = [0; 3];
        for (_, severity) in found.unlisted.iter().filter(|(rule, _)| !ignored.contains(rule)) {
            unlisted[*severity as usize] += 1;
        }
        let harm_of = |finding: &Finding| Some((finding.spans.last()?.start(), finding.harm?));
        let mut harms: Vec<_> = found.listed.iter().filter_map(harm_of).collect();
        harms.sort();
        let mut file_findings = found.listed;
        file_findings.sort_by_key(|finding| finding.at);
        let file_fault = fault_that_stops(document, &file_findings, &scenario)
            .map(|fault| (lines.line_at(fault.at), fault.rule));
        file_findings.retain(|finding| {
            finding.severity >= least
                && !suppressions.silence(finding.rule, [finding.at; 2], &lines)
        });
        let mut taken = 0;
        let up_to = |(index, entry): (usize, &Entry)| {
            let is_last = index + 1 == document.entries.len();
            taken += file_findings[taken..]
                .partition_point(|finding| is_last || finding.at <= entry.extent.end());
            taken as u32
        };
        Self {
            findings_up_to: document.entries.iter().enumerate().map(up_to).collect(),
            document,
            lines,
            unlisted,
            scenario,
            suppressions,
            least,
            file_findings,
            harms,
            file_fault,
        }
    }

    pub(crate) fn jobs(&'a self) -> impl Iterator<Item = Job<'a>> {
        in_batches(self.document.entries.len(), |index| self.job_at(index))
    }

    pub(crate) fn job_at(&'a self, index: usize) -> Job<'a> {
        let first = index.checked_sub(1).map_or(0, |before| self.findings_up_to[before]);
        self.job(
            Subject::new(self.document, index, &self.scenario),
            &self.file_findings[first as usize..self.findings_up_to[index] as usize],
        )
    }

    /// The findings that have no job to go with, because the file has none.
    pub(crate) fn findings_without_job(&self) -> &[Finding] {
        if self.document.entries.is_empty() { &self.file_findings } else { &[] }
    }

    pub(crate) fn omissions(&self, path: &str) -> Vec<Omission> {
        let places = self.document.unchecked.iter();
        places
            .map(|place| Omission {
                path: path.into(),
                line: self.lines.line_at(place.span.start()),
                reason: place.reason,
            })
            .collect()
    }

    /// Whether a line that is no job's is one that the daemon cannot read.
    pub(crate) fn has_stray_bad_line(&self) -> bool {
        self.harms.iter().any(|(_, harm)| *harm == Harm::BadLine)
    }

    fn job(&self, subject: Subject<'a>, of_file: &[Finding]) -> Job<'a> {
        let entry = subject.entry;
        let mut findings = lint_job(&subject, self.least);
        let harm = findings
            .iter()
            .filter_map(|finding| finding.harm)
            .chain(self.harms_within(entry))
            .max();
        let has_error = findings.iter().any(|finding| finding.severity == Severity::Error);
        let consequence = self.consequence(&subject, harm, has_error);
        findings.retain(|finding| {
            finding.severity >= self.least
                && !self.suppressions.silence(finding.rule, [finding.at, entry.anchor], &self.lines)
        });
        findings.extend_from_slice(of_file);
        findings.sort_by_key(|finding| std::cmp::Reverse(finding.severity));
        Job { subject, findings, consequence, harm, file_fault: self.file_fault }
    }

    fn harms_within(&self, entry: &Entry) -> impl Iterator<Item = Harm> {
        let from_start =
            &self.harms[self.harms.partition_point(|(at, _)| *at < entry.extent.start())..];
        let within = from_start.iter().take_while(|(at, _)| *at <= entry.extent.end());
        within.map(|(_, harm)| *harm).filter(|harm| *harm != Harm::StopsFile)
    }

    fn consequence(&self, subject: &Subject, harm: Option<Harm>, has_error: bool) -> Consequence {
        let follows_clock = |line: &Line| line.schedule.calendar().is_some() && line.zone.is_none();
        if harm >= Some(Harm::StopsJob) || !subject.spec.is_accepted() {
            Consequence::LineDropped
        } else if self.file_fault.is_some() {
            Consequence::FileIgnored
        } else if subject.entry.is_suspended {
            Consequence::Suspended
        } else if subject
            .entry
            .extras()
            .installed
            .as_ref()
            .is_some_and(|installed| installed.stands_down)
        {
            Consequence::StandsDown
        } else if subject.zones.setting == ZoneSetting::Unknown
            && subject.spec.running_lines().any(follows_clock)
        {
            Consequence::ZoneUnknown
        } else if has_error {
            Consequence::RunsAnyway
        } else {
            Consequence::Runs
        }
    }
}

/// The findings on a job's expression and on its command, placed in the file.
fn lint_job(subject: &Subject, least: Severity) -> Vec<Finding> {
    let mut findings = if subject.is_misaligned() {
        Vec::new()
    } else {
        lint::lint_expression(subject, lint::expression_rules(least))
    };
    if subject.entry.is_assumed {
        keep_common(subject, &mut findings);
    }
    findings.iter_mut().for_each(|finding| place_in_file(finding, subject));
    findings.extend(lint::lint_command(subject));
    findings.extend(lint::lint_destination(subject.entry));
    findings
}

/// Leaves only what would be found in every dialect that accepts the text, and no graver than there.
fn keep_common(subject: &Subject, findings: &mut Vec<Finding>) {
    for other in DIALECTS.into_iter().filter(|other| *other != subject.dialect) {
        if findings.is_empty() || !other.accepts(subject.text) {
            continue;
        }
        let rules: Vec<_> = RULES
            .iter()
            .copied()
            .filter(|rule| findings.iter().any(|finding| finding.rule == rule.name))
            .collect();
        let theirs = lint::lint_expression(&subject.read_as(other), &rules);
        findings.retain_mut(|finding| {
            let gravest = theirs
                .iter()
                .filter(|same| same.rule == finding.rule)
                .map(|same| same.severity)
                .max();
            gravest.inspect(|severity| finding.severity = finding.severity.min(*severity)).is_some()
        });
    }
    // Another scheduler may not take the mended text, or may take it for something else.
    findings
        .iter_mut()
        .filter_map(|finding| finding.fix.as_mut())
        .for_each(|fix| fix.is_safe = false);
}

/// The first fault that makes the scheduler ignore the whole file.
fn fault_that_stops(
    document: &Document,
    of_file: &[Finding],
    scenario: &Scenario,
) -> Option<Finding> {
    let is_strict = document.bad_line == BadLine::StopsFile;
    let stops = |finding: &Finding| {
        finding.harm == Some(Harm::StopsFile) || is_strict && finding.harm == Some(Harm::BadLine)
    };
    let first = of_file.iter().find(|finding| stops(finding)).cloned();
    if first.is_some() || !is_strict {
        return first;
    }
    let subjects = (0..document.entries.len()).map(|index| Subject::new(document, index, scenario));
    subjects.flat_map(|subject| lint_job(&subject, Severity::Error)).find(stops)
}

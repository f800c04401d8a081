//! Gathers what the analysis finds in a file, for the formats of `check`.

pub(crate) mod fix;
pub(crate) mod since;

use std::collections::HashSet;

use crate::analysis::{Analysis, Consequence, Job, Omission};
use crate::dialect::{DefaultZone, Dialect, Form, Zones};
use crate::finding::{Finding, Severity};
use crate::grammar::Line;
use crate::limits;
use crate::lint::Scenario;
use crate::scan::Found;
use crate::schedule::{Event, Schedule};
use crate::text::{LineIndex, Span, clip};
use crate::zone::Zone;

/// A schedule that was found. It has no description if it is not valid.
pub(crate) struct Listed<'a> {
    pub line: usize,
    pub column: usize,
    pub expression: &'a str,
    pub dialect: &'static Dialect,
    pub zone: Option<Zone>,
    pub description: Option<String>,
    pub is_suspended: bool,
    pub is_assumed: bool,
    pub consequence: Consequence,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Tally {
    pub files: usize,
    pub schedules: usize,
    /// Named files of no kind that cronx reads.
    pub foreign_files: usize,
    /// Schedules that are computed, templated, or in a form that cronx does not read.
    pub not_checked: usize,
    /// Schedules whose scheduler is not known.
    pub assumed: usize,
    /// Schedules whose zone is unknown, so that clock changes were not checked.
    pub zoneless: usize,
    /// Schedules taken to be on UTC, though they follow a controller's clock.
    pub on_controller_clock: usize,
    /// Findings past the limit for one file.
    pub unlisted: usize,
    /// Findings that an earlier revision had too.
    pub old: usize,
    /// Listed findings that have a safe fix, and those that have another.
    pub fixable: [usize; 2],
    /// Indexed by `Severity`.
    pub findings: [usize; 3],
}

impl std::ops::Add for Tally {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self {
            files: self.files + other.files,
            schedules: self.schedules + other.schedules,
            foreign_files: self.foreign_files + other.foreign_files,
            not_checked: self.not_checked + other.not_checked,
            assumed: self.assumed + other.assumed,
            zoneless: self.zoneless + other.zoneless,
            on_controller_clock: self.on_controller_clock + other.on_controller_clock,
            unlisted: self.unlisted + other.unlisted,
            old: self.old + other.old,
            fixable: std::array::from_fn(|kind| self.fixable[kind] + other.fixable[kind]),
            findings: std::array::from_fn(|severity| {
                self.findings[severity] + other.findings[severity]
            }),
        }
    }
}

/// What an output format needs kept. Everything is counted regardless.
#[derive(Clone, Copy)]
pub(crate) struct Wanted<'a> {
    pub schedules: bool,
    pub notes: bool,
    /// If not all findings, the places of these among the file's.
    pub only: Option<&'a HashSet<usize>>,
}

/// What is handed to a format, as soon as it is found.
pub(crate) enum Item<'a> {
    Schedule(Listed<'a>),
    /// In order of place, with the lines that it points into.
    Finding(&'a Finding, &'a LineIndex<'a>),
}

/// This machine's own zone must not affect the result.
fn analyse<'a>(found: &'a Found, scenario: Scenario<'a>) -> Analysis<'a> {
    let reading_zone = Some(found.preferences.zone.unwrap_or(Zone::UTC));
    Analysis::new(
        &found.document,
        Scenario { reading_zone, ..scenario },
        &found.preferences.ignored,
        Severity::Note,
    )
}

/// Returns the file's totals, and the places that were not read.
pub(crate) fn check(
    found: &Found,
    scenario: Scenario,
    wanted: Wanted,
    emit: &mut dyn FnMut(Item),
) -> (Tally, Vec<Omission>) {
    let (analysis, document) = (analyse(found, scenario), &found.document);
    let unlisted =
        if wanted.only.is_some_and(HashSet::is_empty) { [0; 3] } else { analysis.unlisted };
    let tally = Tally {
        files: usize::from(!document.is_foreign),
        foreign_files: usize::from(document.is_foreign),
        not_checked: document.unchecked.len(),
        unlisted: unlisted.iter().sum(),
        findings: unlisted,
        ..Tally::default()
    };
    // A finding on a file's name points at none of its text.
    let no_lines = LineIndex::new("");
    let lines = if document.entries.first().is_some_and(|entry| entry.is_file_name()) {
        &no_lines
    } else {
        &analysis.lines
    };
    let mut gatherer =
        Gatherer { wanted, tally, lines, emit, seen: 0, room: limits::FINDINGS_IN_FILE };
    gatherer.add(analysis.findings_without_job().into());
    for job in analysis.jobs() {
        if !only_starts_interval(&job) {
            gatherer.list(&job);
        }
        gatherer.add(job.findings);
    }
    (gatherer.tally, analysis.omissions(&found.path))
}

/// Whether it is the trigger that gives a timer's interval its first run. The two are one schedule.
fn only_starts_interval(job: &Job) -> bool {
    let is_start = |line: &Line| {
        matches!(
            line.schedule,
            Schedule::After(Event::Boot | Event::ManagerStart | Event::TimerStart, _)
        )
    };
    job.document.timer.as_ref().is_some_and(|timer| timer.has_interval)
        && job.spec.lines.iter().any(is_start)
}

struct Gatherer<'a> {
    wanted: Wanted<'a>,
    tally: Tally,
    lines: &'a LineIndex<'a>,
    emit: &'a mut dyn FnMut(Item),
    /// How many findings have come so far.
    seen: usize,
    /// How many more findings may be listed.
    room: usize,
}

impl Gatherer<'_> {
    fn list(&mut self, job: &Job) {
        let (entry, dialect) = (job.entry, job.dialect);
        // A name or a settings file that does not parse is not yet a schedule.
        let is_unread = job.spec.lines.is_empty()
            && !entry.is_file_name()
            && !matches!(dialect.syntax.form, Form::Settings { .. });
        let unread = is_unread.then_some((Span::all(job.text), None));
        for (span, line) in job.spec.lines.iter().map(|line| (line.span, Some(line))).chain(unread)
        {
            let zone = line.and_then(|line| line.zone).or(dialect.timekeeping.zone(job.zones));
            let is_calendar = line.is_some_and(|line| line.schedule.calendar().is_some());
            let is_taken_as_utc = dialect.timekeeping.default_zone == DefaultZone::Controller
                && job.zones == Zones::default();
            let tally = &mut self.tally;
            tally.schedules += 1;
            tally.assumed += usize::from(entry.is_assumed);
            tally.zoneless += usize::from(is_calendar && zone.is_none());
            tally.on_controller_clock += usize::from(is_calendar && is_taken_as_utc);
            if self.wanted.schedules {
                let (number, column) = self.lines.position(entry.offset_in_file(span.start()));
                let longest = if line.is_some() {
                    limits::EXPRESSION_BYTES
                } else {
                    limits::ECHOED_CHARACTERS
                };
                (self.emit)(Item::Schedule(Listed {
                    line: number,
                    column,
                    expression: &clip(span.of(job.text), longest),
                    dialect,
                    zone,
                    description: if job.is_misaligned() { None } else { line.map(Line::describe) },
                    is_suspended: entry.is_suspended,
                    is_assumed: entry.is_assumed,
                    consequence: job.consequence,
                }));
            }
        }
    }

    fn add(&mut self, mut findings: Vec<Finding>) {
        const USUAL_BYTES: usize = 400;
        findings.retain(|_| {
            let is_new = self.wanted.only.is_none_or(|only| only.contains(&self.seen));
            self.seen += 1;
            self.tally.old += usize::from(!is_new);
            is_new
        });
        findings.sort_by_key(|finding| finding.at);
        for finding in &findings {
            self.tally.findings[finding.severity as usize] += 1;
            if finding.severity == Severity::Note && !self.wanted.notes {
                continue;
            }
            if let Some(fix) = finding.fix.as_ref().filter(|fix| fix.changes_file()) {
                self.tally.fixable[usize::from(!fix.is_safe)] += 1;
            }
            if self.room == 0 {
                self.tally.unlisted += 1;
            } else {
                self.room = self.room.saturating_sub(
                    1 + finding.fixed_expression().map_or(0, str::len) / USUAL_BYTES,
                );
                (self.emit)(Item::Finding(finding, self.lines));
            }
        }
    }
}

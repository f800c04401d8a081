//! Gathers what the analysis finds in a file, for the formats of `check`.

use crate::analysis::{Analysis, Consequence, Job, Omission};
use crate::dialect::{DefaultZone, Dialect, Form, Zones};
use crate::finding::{Finding, Severity};
use crate::grammar::Line;
use crate::limits;
use crate::lint::Scenario;
use crate::scan::Found;
use crate::schedule::{Event, Schedule};
use crate::source::Entry;
use crate::text::{LineIndex, Span, clip};
use crate::zone::Zone;

/// A schedule that was found. It has no description if it is not valid.
pub(crate) struct Listed {
    pub line: usize,
    pub column: usize,
    pub expression: Box<str>,
    pub dialect: &'static Dialect,
    pub zone: Option<Zone>,
    pub description: Option<Box<str>>,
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
            findings: std::array::from_fn(|severity| {
                self.findings[severity] + other.findings[severity]
            }),
        }
    }
}

/// What an output format needs kept. Everything is counted regardless.
#[derive(Clone, Copy)]
pub(crate) struct Wanted {
    pub schedules: bool,
    pub notes: bool,
}

pub(crate) struct FileReport {
    pub path: String,
    /// Empty unless there are findings in it.
    pub text: String,
    pub schedules: Vec<Listed>,
    /// In order of place.
    pub findings: Vec<Finding>,
    pub unchecked: Vec<Omission>,
    pub tally: Tally,
}

pub(crate) fn check(found: Found, scenario: Scenario, wanted: Wanted) -> FileReport {
    let Found { path, document, preferences } = found;
    let analysis = Analysis::new(&document, scenario, &preferences.ignored, Severity::Note);

    let tally = Tally {
        files: usize::from(!document.is_foreign),
        foreign_files: usize::from(document.is_foreign),
        not_checked: document.unchecked.len(),
        unlisted: analysis.unlisted.iter().sum(),
        findings: analysis.unlisted,
        ..Tally::default()
    };
    let report = FileReport {
        unchecked: analysis.omissions(&path),
        path,
        text: String::new(),
        schedules: Vec::new(),
        findings: Vec::new(),

        tally,
    };
    let mut gatherer = Gatherer { wanted, report, room: limits::FINDINGS_IN_FILE };
    analysis.findings_without_job().iter().for_each(|finding| gatherer.add(finding.clone()));
    for job in analysis.jobs() {
        if !only_starts_interval(&job) {
            gatherer.list(&job, &analysis.lines);
        }
        job.findings.into_iter().for_each(|finding| gatherer.add(finding));
    }
    let mut report = gatherer.report;
    report.findings.sort_by_cached_key(|finding| finding.at);
    if !report.findings.is_empty() && !document.entries.first().is_some_and(Entry::is_file_name) {
        report.text = document.text.into();
    }
    report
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

struct Gatherer {
    wanted: Wanted,
    report: FileReport,
    /// How many more findings may be listed.
    room: usize,
}

impl Gatherer {
    fn list(&mut self, job: &Job, lines: &LineIndex) {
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
            let tally = &mut self.report.tally;
            tally.schedules += 1;
            tally.assumed += usize::from(entry.is_assumed);
            tally.zoneless += usize::from(is_calendar && zone.is_none());
            tally.on_controller_clock += usize::from(is_calendar && is_taken_as_utc);
            if self.wanted.schedules {
                let (number, column) = lines.position(entry.offset_in_file(span.start()));
                let longest = if line.is_some() {
                    limits::EXPRESSION_BYTES
                } else {
                    limits::ECHOED_CHARACTERS
                };
                self.report.schedules.push(Listed {
                    line: number,
                    column,
                    expression: clip(span.of(job.text), longest).into(),
                    dialect,
                    zone,
                    description: if job.is_misaligned() {
                        None
                    } else {
                        line.map(|line| line.describe().into())
                    },
                    is_suspended: entry.is_suspended,
                    is_assumed: entry.is_assumed,
                    consequence: job.consequence,
                });
            }
        }
    }

    fn add(&mut self, mut finding: Finding) {
        const USUAL_BYTES: usize = 400;
        self.report.tally.findings[finding.severity as usize] += 1;
        if finding.severity == Severity::Note && !self.wanted.notes {
            return;
        }
        if self.room == 0 {
            self.report.tally.unlisted += 1;
            return;
        }
        if let Some(fix) = &mut finding.fix {
            fix.spec = None;
        }
        self.room = self
            .room
            .saturating_sub(1 + finding.fixed_expression().map_or(0, str::len) / USUAL_BYTES);
        finding.message.shrink_to_fit();
        self.report.findings.push(finding);
    }
}

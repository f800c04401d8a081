//! Lints a file: runs the rules on it and on each of its expressions, and places what they find.

mod suppress;

use crate::dialect::{DefaultZone, Dialect, Options, Spec};
use crate::finding::{Finding, Severity};
use crate::fire::ALWAYS;
use crate::limits;
use crate::lint::{self, Setting, Subject};
use crate::scan::Found;
use crate::schedule::Moment;
use crate::source::{Document, Entry};

use crate::text::{LineIndex, Span};
use crate::zone::Zone;
pub use suppress::Suppressions;

/// What is the same for every file.
#[derive(Clone, Copy)]
pub struct Circumstances<'a> {
    pub options: Options<'a>,
    /// Now, and twelve months on.
    pub year: (Moment, Moment),
    pub start: Option<Moment>,
    pub duration: Option<i64>,
}

impl<'a> Circumstances<'a> {
    pub fn subject(&self, document: &Document, entry: &'a Entry, spec: &'a Spec) -> Subject<'a> {
        let subject = Subject::new(&entry.text, entry.dialect, spec, self.year);
        let setting = match document.crontab {
            Some(_) => Setting::Crontab,
            None if entry.is_file_name() => Setting::FileName,
            None => Setting::OtherFile,
        };
        Subject {
            options: self.options,
            setting,
            clock: entry.clock,
            start: entry.start.or(self.start),
            lifetime: (entry.start.unwrap_or(ALWAYS.0), entry.end.unwrap_or(ALWAYS.1)),
            duration: self.duration,
            overlap: entry.overlap.unwrap_or(subject.overlap),
            ..subject
        }
    }
}

/// A finding at its place in a file.
pub struct Located {
    pub line: usize,
    pub column: usize,
    /// Its spans are in the file, and its edit has become `fix`.
    pub finding: Finding,
    pub fix: Option<String>,
}

/// A schedule that was found. It has no description if it is not valid.
pub struct Listed {
    pub line: usize,
    pub column: usize,
    pub expression: Box<str>,
    pub dialect: &'static Dialect,
    pub zone: Option<Zone>,
    pub description: Option<Box<str>>,
    pub is_suspended: bool,
}

#[derive(Clone, Copy, Default)]
pub struct Tally {
    pub files: usize,
    pub schedules: usize,
    /// Templated or computed schedules.
    pub not_checked: usize,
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
            not_checked: self.not_checked + other.not_checked,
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
pub struct Wanted {
    pub schedules: bool,
    pub notes: bool,
    pub source_text: bool,
}

pub struct FileReport {
    pub path: String,
    /// Empty unless it was wanted and there are findings.
    pub text: String,
    pub schedules: Vec<Listed>,
    /// In order of place.
    pub findings: Vec<Located>,
    pub tally: Tally,
}

pub fn check(found: Found, circumstances: &Circumstances, wanted: Wanted) -> FileReport {
    let Found { path, document, choices } = found;
    let lines = LineIndex::new(document.text);
    let suppressions = Suppressions::new(&document, &lines, &choices.ignored);
    let lint::Findings { listed, unlisted, .. } = lint::lint_document(&document, &choices.ignored);
    let tally = Tally {
        files: 1,
        not_checked: document.not_checked,
        unlisted: unlisted.iter().sum(),
        findings: unlisted,
        ..Tally::default()
    };
    let report = FileReport {
        path,
        text: String::new(),
        schedules: Vec::new(),
        findings: Vec::new(),
        tally,
    };
    let mut checker =
        Checker { lines: &lines, suppressions, wanted, report, room: limits::FINDINGS_IN_FILE };
    for finding in listed {
        let at = finding.spans[0].start();
        checker.add(finding, None, at, at);
    }
    for entry in &document.entries {
        let spec = entry.dialect.parse(&entry.text, &circumstances.options);
        checker.list(entry, &spec);
        if !entry.is_misaligned {
            checker.lint(entry, &circumstances.subject(&document, entry, &spec));
        }
    }
    let mut report = checker.report;
    report.findings.sort_by_cached_key(|located| (located.line, located.column));
    if wanted.source_text
        && !report.findings.is_empty()
        && !document.entries.first().is_some_and(Entry::is_file_name)
    {
        report.text = document.text.into();
    }
    report
}

struct Checker<'a> {
    lines: &'a LineIndex<'a>,
    suppressions: Suppressions<'a>,
    wanted: Wanted,
    report: FileReport,
    /// How many more findings may be listed.
    room: usize,
}

impl Checker<'_> {
    fn list(&mut self, entry: &Entry, spec: &Spec) {
        let is_unread =
            spec.lines.is_empty() && !entry.is_file_name() && entry.dialect.syntax.bundle.is_none();
        let unread = is_unread.then_some((Span::all(&entry.text), None));
        for (span, line) in spec.lines.iter().map(|line| (line.span, Some(line))).chain(unread) {
            let zone = line.and_then(|line| line.zone).or(entry.clock.zone(entry.dialect));
            let is_calendar = line.is_some_and(|line| line.schedule.calendar().is_some());
            let is_assumed = entry.dialect.clock.default_zone == DefaultZone::Controller
                && entry.clock == Default::default();
            let tally = &mut self.report.tally;
            tally.schedules += 1;
            tally.zoneless += usize::from(is_calendar && zone.is_none());
            tally.on_controller_clock += usize::from(is_calendar && is_assumed);
            if self.wanted.schedules {
                let (number, column) = self.lines.position(entry.offset_in_file(span.start()));
                self.report.schedules.push(Listed {
                    line: number,
                    column,
                    expression: crate::text::clip(
                        span.of(&entry.text),
                        if line.is_some() {
                            limits::EXPRESSION_BYTES
                        } else {
                            limits::ECHOED_CHARACTERS
                        },
                    )
                    .into(),
                    dialect: entry.dialect,
                    zone,
                    description: line.map(|line| line.describe().into()),
                    is_suspended: entry.is_suspended,
                });
            }
        }
    }

    fn lint(&mut self, entry: &Entry, subject: &Subject) {
        for mut finding in lint::lint_job(subject) {
            let fix = finding
                .fix
                .take()
                .filter(|_| self.lists(&finding))
                .map(|edit| subject.fixed_schedule(&edit));
            let mut at = finding.spans[0].start();
            // A schedule that is spread over several lines is reported on its first.
            if subject.dialect.syntax.is_multi_line
                && let Some(line) = subject.spec.line_around(finding.spans[0])
                && subject.text[line.span.start()..at].contains('\n')
            {
                at = line.span.start();
            }
            finding.spans.iter_mut().for_each(|span| *span = entry.span_in_file(*span));
            self.add(finding, fix, entry.offset_in_file(at), entry.anchor);
        }
    }

    fn lists(&self, finding: &Finding) -> bool {
        self.wanted.notes || finding.severity != Severity::Note
    }

    fn add(&mut self, mut finding: Finding, fix: Option<String>, at: usize, anchor: usize) {
        if self.suppressions.silence(finding.rule, [at, anchor]) {
            return;
        }
        self.report.tally.findings[finding.severity as usize] += 1;
        if !self.lists(&finding) {
            return;
        }
        if self.room == 0 {
            self.report.tally.unlisted += 1;
        } else {
            const USUAL_BYTES: usize = 400;
            self.room =
                self.room.saturating_sub(1 + fix.as_ref().map_or(0, String::len) / USUAL_BYTES);
            finding.message.shrink_to_fit();
            let (line, column) = self.lines.position(at);
            self.report.findings.push(Located { line, column, finding, fix });
        }
    }
}

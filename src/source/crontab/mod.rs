//! Crontab files.

mod environment;
mod line;
mod names;

pub use environment::{Assignment, ZoneLines, ZoneVariable};
pub use line::Job;
pub use names::claims;

use foldhash::HashMap;

use super::document::is_templated;
use super::{Document, Entry, File};
use crate::dialect::{self, Clock, Daemon, Dialect, SyntaxError};
use crate::limits;
use crate::text::english::grouped;
use crate::text::{Span, lines, quote};
use crate::zone::Zone;

pub struct Crontab<'a> {
    pub text: &'a str,
    pub dialect: &'static Dialect,
    pub daemon: Daemon,
    pub host: Option<Zone>,
    pub marked_encoding: Option<&'static str>,
    /// Whether its lines have a user column.
    pub is_system: bool,
    /// Its name, if it is in `cron.d` and is not a template for another.
    pub cron_d_name: Option<&'a str>,
    /// One for each of the document's entries.
    pub jobs: Vec<Job>,
    pub assignments: Vec<Assignment<'a>>,
}

pub(super) fn read<'a>(file: &File<'a>, document: &mut Document<'a>) {
    let (text, dialect) = (file.text, file.settings.dialect);
    let has_job = || lines(text).any(|line| dialect.accepts(line::time_fields(line.trim_start())));
    let is_binary = text.contains('\0');
    // Scripts and programs are often named like crontabs.
    if file.location.below_root.is_some() && (is_binary || text.starts_with("#!")) && !has_job() {
        return;
    }
    if is_binary {
        let message = "this file holds NUL bytes, so it is binary or UTF-16; save it as UTF-8";
        return document.fault(Span::default(), message);
    }
    let line_count = lines(text).take(limits::CRONTAB_LINES + 1).count();
    if line_count > limits::CRONTAB_LINES {
        let message =
            format!("this file is over the limit of {} lines", grouped(limits::CRONTAB_LINES));
        return document.fault(Span::default(), message);
    }
    document.entries.reserve(line_count);
    let Some(daemon) = dialect.daemon else { return read_expressions(file, document) };
    let is_in_cron_d = names::is_in_cron_d(&file.location);
    let is_system_path =
        || daemon.has_system_crontabs && (is_in_cron_d || names::is_system(&file.location));
    let crontab = Crontab {
        text,
        dialect,
        daemon,
        host: file.settings.host,
        marked_encoding: file.marked_encoding,
        is_system: file.settings.is_system.unwrap_or_else(is_system_path),
        cron_d_name: Some(document.name)
            .filter(|_| is_in_cron_d && !names::is_template(&file.location)),
        jobs: Vec::with_capacity(line_count),
        assignments: Vec::new(),
    };
    let clock = Clock { host: crontab.host, ..Clock::default() };
    let mut reader = Reader {
        crontab,
        document,
        zones: ZoneLines::default(),
        clock,
        variables: HashMap::default(),
        environment: 0,
    };
    reader.read_lines();
    document.crontab = Some(reader.crontab);
}

/// A dialect that has no crontabs makes the file a list of its expressions.
fn read_expressions<'a>(file: &File<'a>, document: &mut Document<'a>) {
    let is_content = |line: &&str| !line.trim().is_empty() && !line.trim_start().starts_with('#');
    for pasted in lines(file.text).filter(is_content).map(dialect::unwrap) {
        let mut entry = Entry::verbatim(
            file.text,
            Span::locate(pasted.expression, file.text),
            file.settings.dialect,
        );
        (entry.name, entry.clock.host) = (pasted.command.into(), file.settings.host);
        document.entries.push(entry);
    }
}

struct Reader<'r, 'a> {
    crontab: Crontab<'a>,
    document: &'r mut Document<'a>,
    zones: ZoneLines,
    clock: Clock,
    /// A hash of each variable with its value, and their sum.
    variables: HashMap<&'a str, u64>,
    environment: u64,
}

impl<'a> Reader<'_, 'a> {
    fn read_lines(&mut self) {
        let (text, daemon) = (self.crontab.text, self.crontab.daemon);
        let mut lines = lines(text);
        let (mut previous, mut uses_sh) = ("", true);
        while let Some(whole) = lines.next() {
            if self.document.errors.len() >= limits::STRAY_LINES {
                return self.refuse(
                    &whole[..0],
                    format!(
                        "reading stopped here, after {} bad lines",
                        grouped(limits::STRAY_LINES)
                    ),
                );
            }
            let mut line = whole.trim_start_matches([' ', '\t']);
            while daemon.joins_lines
                && line.ends_with('\\')
                && let Some(next) = lines.next()
            {
                if line.starts_with('#') && line::starts_like_job(next.trim_start()) {
                    self.refuse(
                        next,
                        "the comment above ends in a backslash, so BusyBox joins this job to it",
                    );
                }
                line = Span::locate(line, text).through(Span::locate(next, text)).of(text);
            }
            if line.is_empty() || line.starts_with('#') {
                continue;
            }
            if line.len() > limits::LINE_BYTES {
                self.refuse(
                    &line[..0],
                    format!("this line is over the limit of {} bytes", grouped(limits::LINE_BYTES)),
                );
            } else if let Some(assignment) = Assignment::read(line) {
                if assignment.name == "SHELL" {
                    uses_sh =
                        matches!(assignment.value.rsplit('/').next(), Some("sh" | "dash" | "ash"));
                }
                self.assign(assignment);
            } else {
                self.add_job(line, previous, uses_sh);
            }
            previous = line;
        }
    }

    fn assign(&mut self, assignment: Assignment<'a>) {
        use std::hash::BuildHasher;
        let daemon = self.crontab.daemon;
        if let Some(fault) = assignment.fault(&daemon) {
            self.refuse(assignment.line, format!("{fault}; {}", daemon.on_bad_line));
        }
        if self.zones.note(&assignment) {
            self.clock = self.zones.clock(&daemon, self.crontab.host);
        }
        let hash = self.variables.hasher().hash_one((assignment.name, assignment.value));
        let replaced = self.variables.insert(assignment.name, hash).unwrap_or(0);
        self.environment = self.environment.wrapping_sub(replaced).wrapping_add(hash);
        self.crontab.assignments.push(assignment);
    }

    fn add_job(&mut self, line: &'a str, previous: &str, uses_sh: bool) {
        let Crontab { text, daemon, dialect, is_system, .. } = self.crontab;
        let line = line.strip_prefix('-').filter(|_| daemon.allows_quiet_prefix).unwrap_or(line);
        let fields = line::time_fields(line);
        if fields.contains(['{', '<', '$', '_'])
            && (is_templated(fields) || fields.split(' ').next().is_some_and(is_templated))
        {
            self.document.not_checked +=
                usize::from(!line.starts_with("{%") && !line.starts_with("<% "));
        } else if line::starts_like_job(line) {
            let job = Job::read(text, line, fields, is_system, self.environment, uses_sh);
            let mut entry = Entry::verbatim(text, job.fields, dialect);
            (entry.name, entry.clock) = (job.command.of(text).into(), self.clock);
            entry.is_misaligned = job.extra_field.is_some();
            self.crontab.jobs.push(job);
            self.document.entries.push(entry);
        } else {
            let word = line.split([' ', '\t']).next().unwrap_or(line);
            let cause = match word {
                "export" if !daemon.reads_assignments => return,
                "export" => "a crontab has no `export`; write `NAME=value`".into(),
                _ if previous.ends_with('\\') => {
                    "a crontab has no line continuation; join this to the line above".into()
                }
                _ => format!("{} begins neither a job nor an assignment", quote(word)),
            };
            self.refuse(word, format!("{cause}; {}", daemon.on_bad_line));
        }
    }

    fn refuse(&mut self, part: &str, message: impl Into<String>) {
        self.document
            .errors
            .push(SyntaxError::new(Span::locate(part, self.crontab.text), message).certain());
    }
}

//! Crontab files.

use super::crontab_names as names;
use crate::dialect::{self, Zones};
use crate::limits;
use crate::source::crontab::{
    Assignment, Columns, Crontab, Environment, starts_like_job, time_fields,
};
use crate::source::document::{Document, TEMPLATED};
use crate::source::entry::Entry;
use crate::source::file::File;
use crate::source::templates::{directives, is_only_directive, is_templated, template_lines};
use crate::text::english::grouped;
use crate::text::{Span, lines, quote, words};

pub(crate) const WIDE_TEXT: &str =
    "this file is full of NUL bytes, so it is UTF-16 or binary; save it as UTF-8";

pub(crate) fn read<'a>(file: &File<'a>, document: &mut Document<'a>) {
    let (text, deployment) = (file.text, file.deployment);
    let dialect = deployment.dialect;
    let has_job =
        |text: &str| lines(text).any(|line| dialect.accepts(time_fields(line.trim_start())));
    // Programs and scripts are often named like crontabs.
    let is_program =
        text.chars().take(1_024).any(|c| c.is_control() && !c.is_whitespace() && c != '\0');
    if file.location.below_root.is_some()
        && (is_program || text.starts_with("#!"))
        && !has_job(text)
    {
        return;
    }
    if text.bytes().take(1_024).filter(|&byte| byte == 0).count() * 4 > text.len().min(1_024) {
        return document.fault(Span::default(), WIDE_TEXT);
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
    let is_system = deployment.is_system.unwrap_or_else(|| {
        is_in_cron_d || names::is_system(&file.location) || is_all_for_root(text)
    });
    let crontab = Crontab {
        text,
        dialect,
        daemon,
        host: deployment.host,
        is_whole_file: true,
        is_template: file.location.is_template
            || file.location.is_piped() && lines(text).any(opens_statement)
            || file.location.is_in("templates"),
        marked_encoding: file.marked_encoding,
        is_system: is_system && daemon.has_system_crontabs,
        cron_d_name: (is_in_cron_d && !file.location.is_template).then_some(file.name),
        jobs: Vec::with_capacity(line_count),
        assignments: Vec::new(),
    };
    let mut reader = Reader { crontab, document, environment: Environment::new(daemon) };
    reader.read_lines();
    document.crontab = Some(reader.crontab);
    document.bad_line = daemon.bad_line;
}

/// Commands have `{{` too, as in `docker ps --format`, but no crontab's line begins with these.
fn opens_statement(line: &str) -> bool {
    ["{%", "<%"].iter().any(|opening| line.trim_start().starts_with(opening))
}

/// Whether a line could only be a piece of another.
fn is_fragment(line: &str) -> bool {
    !starts_like_job(line) && !line.contains('=') && !is_templated(line)
}

/// Whether every job has `root` where its command would begin, as only a system crontab's do.
fn is_all_for_root(text: &str) -> bool {
    let mut jobs = lines(text)
        .map(str::trim_start)
        .filter(|line| !line.starts_with('#') && starts_like_job(line))
        .peekable();
    jobs.peek().is_some()
        && jobs.all(|line| words(&line[time_fields(line).len()..]).next() == Some("root"))
}

/// A dialect that has no crontabs makes the file a list of its expressions.
fn read_expressions<'a>(file: &File<'a>, document: &mut Document<'a>) {
    let is_content = |line: &&str| !line.trim().is_empty() && !line.trim_start().starts_with('#');
    for pasted in lines(file.text).filter(is_content).map(dialect::unwrap) {
        let span = Span::locate(pasted.expression, file.text);
        let mut entry = Entry::verbatim(file.text, span, file.deployment.dialect);
        (entry.name, entry.zones.host) = (pasted.command.into(), file.deployment.host);
        document.entries.push(entry);
    }
}

struct Reader<'r, 'a> {
    crontab: Crontab<'a>,
    document: &'r mut Document<'a>,
    environment: Environment<'a>,
}

impl<'a> Reader<'_, 'a> {
    fn read_lines(&mut self) {
        let (text, daemon) = (self.crontab.text, self.crontab.daemon);
        let mut lines: Box<dyn Iterator<Item = &str>> = if self.crontab.is_template {
            Box::new(template_lines(text))
        } else {
            Box::new(lines(text))
        };
        // How many lines in a row have ended in a backslash that this daemon takes no notice of.
        let mut continued = 0;
        // After a template's statement, a line may be a piece of another.
        let mut follows_statement = false;
        while let Some(whole) = lines.next() {
            if self.document.errors.len() >= limits::STRAY_LINES {
                let message = format!(
                    "reading stopped here, after {} bad lines",
                    grouped(limits::STRAY_LINES)
                );
                return self.refuse(&whole[..0], message);
            }
            let mut line = whole.trim_start_matches([' ', '\t']);
            while daemon.joins_lines
                && line.ends_with('\\')
                && let Some(next) = lines.next()
            {
                if line.starts_with('#') && starts_like_job(next.trim_start()) {
                    let scheduler = self.crontab.dialect.scheduler;
                    self.refuse(next, format!("the comment above ends in a backslash, so {scheduler} joins this job to it"));
                }
                line = Span::locate(line, text).through(Span::locate(next, text)).of(text);
            }
            let is_content = !line.is_empty() && !line.starts_with('#') && !is_only_directive(line);
            if continued > 0 && is_content && !self.crontab.dialect.accepts(time_fields(line)) {
                self.refuse_continuation(line, continued);
            } else if is_content && !(follows_statement && is_fragment(line)) {
                self.read_line(line);
            }
            follows_statement = self.crontab.is_template
                && (directives(line).any(|(_, gives_value)| !gives_value)
                    || follows_statement && !starts_like_job(line));
            continued = if is_content && line.ends_with('\\') { continued + 1 } else { 0 };
        }
    }

    /// One mistake draws one error, however many lines it runs over.
    fn refuse_continuation(&mut self, line: &str, continued: usize) {
        if continued == 1 {
            let cause = "a crontab has no line continuation; join this to the line above";
            self.refuse(line, format!("{cause}; {}", self.crontab.daemon.on_bad_line));
        }
    }

    fn read_line(&mut self, line: &'a str) {
        let daemon = self.crontab.daemon;
        if line.len() > limits::LINE_BYTES {
            return self.refuse(
                &line[..0],
                format!("this line is over the limit of {} bytes", grouped(limits::LINE_BYTES)),
            );
        }
        if let Some(at) = line.find('\0') {
            return self.refuse(&line[at..=at], "this is a NUL byte, which a crontab cannot hold");
        }
        let Some(assignment) = Assignment::read(line) else { return self.read_job(line) };
        match assignment.fault(&daemon) {
            Some(fault) => self.refuse(line, format!("{fault}; {}", daemon.on_bad_line)),
            None => self.environment.assign(&assignment),
        }
        self.crontab.assignments.push(assignment);
    }

    fn read_job(&mut self, whole: &'a str) {
        let Crontab { text, daemon, dialect, host, is_system, .. } = self.crontab;
        let line = if daemon.allows_quiet_prefix {
            whole.strip_prefix('-').unwrap_or(whole)
        } else {
            whole
        };
        let fields = time_fields(line);
        if fields.contains(['{', '<', '$', '_', '%'])
            && (is_templated(fields) || fields.split(' ').next().is_some_and(is_templated))
        {
            self.document.pass_over(Span::locate(line, text), TEMPLATED);
        } else if starts_like_job(line) {
            let job = Columns::read(text, line, fields, is_system, &self.environment);
            let mut entry = Entry::verbatim(text, job.fields, dialect);
            (entry.name, entry.extent) = (job.command.of(text).into(), Span::locate(whole, text));
            entry.zones = Zones { host, setting: self.environment.zone };
            self.crontab.jobs.push(job);
            self.document.entries.push(entry);
        } else {
            let word = line.split([' ', '\t']).next().unwrap_or(line);
            let cause = match word {
                "export" if daemon.skips_short_lines => return,
                "export" => "a crontab has no `export`; write `NAME=value`".into(),
                _ => format!("{} begins neither a job nor an assignment", quote(word)),
            };
            self.refuse(word, format!("{cause}; {}", daemon.on_bad_line));
        }
    }

    fn refuse(&mut self, part: &str, message: impl Into<String>) {
        self.document.fault(Span::locate(part, self.crontab.text), message);
    }
}

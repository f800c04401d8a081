//! An argument, or one line of a pipe, as a document with one entry.

use super::crontab::{Assignment, Columns, Crontab, Environment, time_fields};
use super::document::{Document, Pasting};
use super::entry::Entry;
use super::platforms::read_java_zone;
use crate::dialect::{self, Detection, Dialect, Form, Pasted, ZoneSetting, Zones};
use crate::schedule::OverlapPolicy;
use crate::text::Span;
use crate::zone::Zone;

/// One expression without its wrapping, after any zone lines and before any command.
pub(crate) struct Paste {
    text: String,
    zone_lines: Vec<Span>,
    expression: Span,
    command: Span,
    /// The `zone` of a call that it was in.
    java_zone: Option<Span>,
    overlap: Option<OverlapPolicy>,
    pub dialect: &'static Dialect,
    detection: Option<Detection>,
}

impl Paste {
    /// `zone_lines` are the `CRON_TZ=` and `TZ=` assignments in force, each with the blank after it.
    pub(crate) fn new(
        pasted: Pasted,
        zone_lines: &[&str],
        given: Option<&'static Dialect>,
    ) -> Self {
        let Pasted { expression, command, call } = pasted;
        let (dialect, detection) = match given {
            Some(dialect) => (dialect, None),
            None => {
                let detection =
                    call.map_or_else(|| dialect::detect(expression), |call| call.detection);
                (detection.dialect, Some(detection))
            }
        };
        // Where `TZ=` is part of the syntax, it becomes the expression's first line.
        let is_own =
            |line: &&str| matches!(dialect.syntax.form, Form::Lines) && line.starts_with("TZ=");
        let (own, others): (Vec<&str>, Vec<&str>) = zone_lines.iter().copied().partition(is_own);
        let own = own.first().map(|line| format!("{}\n", line.trim_end())).unwrap_or_default();
        let mut text = String::new();
        let mut push = |lead: &str, part: &str| {
            text.extend([lead, part]);
            Span::new(text.len() - part.len(), text.len())
        };
        let zone_lines = others.into_iter().map(|line| push("", line)).collect();
        let expression = push("", &own).through(push("", expression));
        let command = push(if command.is_empty() { "" } else { " " }, command);
        let java_zone = call.and_then(|call| call.zone).map(|name| push(" zone = ", name));
        let overlap = call.and_then(|call| call.overlap);
        Self { text, zone_lines, expression, command, java_zone, overlap, dialect, detection }
    }

    /// With a command, and a daemon to run it, it is a crontab of one line.
    pub(crate) fn document(&self, host: Option<Zone>, is_system: bool) -> Document<'_> {
        let (text, dialect) = (self.text.as_str(), self.dialect);
        let mut document = Document::new("", text);
        let mut zone_lines: Vec<_> = self
            .zone_lines
            .iter()
            .filter_map(|line| Assignment::read(line.of(text).trim_end()))
            .collect();
        let mut entry = Entry::verbatim(text, self.expression, dialect);
        let mut setting = ZoneSetting::Unset;
        if let Some(daemon) = dialect.daemon {
            let mut environment = Environment::new(daemon);
            zone_lines.iter().for_each(|line| environment.assign(line));
            setting = environment.zone;
            if !self.command.is_empty() {
                let line = self.expression.through(self.command).of(text);
                let job = Columns::read(text, line, time_fields(line), is_system, &environment);
                entry = Entry::verbatim(text, job.fields, dialect);
                entry.name = job.command.of(text).into();
                document.bad_line = daemon.bad_line;
                document.crontab = Some(Crontab {
                    text,
                    dialect,
                    daemon,
                    host,
                    is_whole_file: false,
                    is_template: false,
                    marked_encoding: None,
                    is_system,
                    cron_d_name: None,
                    jobs: vec![job],
                    assignments: std::mem::take(&mut zone_lines),
                });
            }
        } else {
            entry.name = self.command.of(text).into();
        }
        if let Some(span) = self.java_zone {
            setting = read_java_zone(&mut document, span, Some(span.of(text)));
        }
        (entry.zones, entry.extent) = (Zones { host, setting }, Span::all(text));
        if self.overlap.is_some() {
            entry.extras_mut().overlap = self.overlap;
        }
        document.entries.push(entry);
        document.pasting = Some(Pasting { detection: self.detection, zone_lines });
        document
    }
}

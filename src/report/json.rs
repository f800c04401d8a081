//! JSON output, and the shapes that several commands share.

use std::io::{self, Write};

use serde::Serialize;

use crate::finding::{Finding, Severity};
use crate::fire::Outcome;
use crate::text::{LineIndex, Span, is_unprintable};
use crate::zone::Zone;

/// Also escapes the characters that JSON allows raw but a terminal would act on.
struct Inert;

impl serde_json::ser::Formatter for Inert {
    fn write_string_fragment<W: ?Sized + Write>(
        &mut self,
        writer: &mut W,
        fragment: &str,
    ) -> io::Result<()> {
        if fragment.bytes().max() < Some(0x7f) {
            return writer.write_all(fragment.as_bytes());
        }
        fragment.chars().try_for_each(|character| match character {
            hidden if is_unprintable(hidden) => write!(writer, "\\u{:04x}", u32::from(hidden)),
            visible => write!(writer, "{visible}"),
        })
    }
}

pub(crate) fn write(out: &mut impl Write, value: &impl Serialize) -> io::Result<()> {
    Ok(value.serialize(&mut serde_json::Serializer::with_formatter(out, Inert))?)
}

/// Writes one value and a newline.
pub(crate) fn write_line(out: &mut impl Write, value: &impl Serialize) -> io::Result<()> {
    write(out, value)?;
    out.write_all(b"\n")
}

/// A list that is written as it is produced.
pub(crate) struct Streamed<F>(pub F);

impl<F: Fn() -> I, I: Iterator<Item: Serialize>> Serialize for Streamed<F> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0())
    }
}

#[derive(Serialize)]
pub(crate) struct FindingObject<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    path: Option<&'a str>,
    line: usize,
    column: usize,
    rule: &'a str,
    severity: Severity,
    message: &'a str,
    help: Option<&'a str>,
    pub fix: Option<&'a str>,
    fix_is_safe: Option<bool>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    edits: Vec<EditObject<'a>>,
}

#[derive(Serialize)]
struct EditObject<'a> {
    #[serde(flatten)]
    range: Range,
    replacement: &'a str,
}

/// A span as lines and columns. The end is the place after its last character.
#[derive(Serialize)]
pub(crate) struct Range {
    pub line: usize,
    pub column: usize,
    pub end_line: usize,
    pub end_column: usize,
}

impl Range {
    pub(crate) fn new(span: Span, lines: &LineIndex) -> Self {
        let ((line, column), (end_line, end_column)) =
            (lines.position(span.start()), lines.position(span.end()));
        Self { line, column, end_line, end_column }
    }
}

impl<'a> FindingObject<'a> {
    pub(crate) fn new(finding: &'a Finding, path: Option<&'a str>, lines: &LineIndex) -> Self {
        let Finding { rule, severity, message, help, fix, .. } = finding;
        let (line, column) = lines.position(finding.at);
        let edits = fix.iter().flat_map(|fix| &fix.edits);
        Self {
            path,
            line,
            column,
            rule,
            severity: *severity,
            message,
            help: help.as_deref(),
            fix: finding.fixed_expression(),
            fix_is_safe: fix.as_ref().map(|fix| fix.is_safe),
            edits: edits
                .map(|edit| EditObject {
                    range: Range::new(edit.span, lines),
                    replacement: &edit.with,
                })
                .collect(),
        }
    }
}

/// What `--duration` adds to a run.
#[derive(Serialize)]
pub(crate) struct OutcomeObject {
    outcome: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    at_once: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    starts: Option<String>,
}

impl OutcomeObject {
    pub(crate) fn new(outcome: Outcome, zone: Zone) -> Self {
        let (outcome, at_once, starts) = match outcome {
            Outcome::Starts { at_once: 1 } => ("runs", Some(1), None),
            Outcome::Starts { at_once } => ("overlaps", Some(at_once), None),
            Outcome::Waits { until } => {
                ("waits", None, Some(crate::describe::rfc3339(until, zone)))
            }
            Outcome::Skipped => ("skipped", None, None),
            Outcome::Replaces => ("replaces", Some(1), None),
        };
        Self { outcome, at_once, starts }
    }
}

//! JSON output, and the shapes that several commands share.

use std::io::{self, Write};

use serde::Serialize;

use crate::finding::{Finding, Severity};
use crate::fire::Outcome;
use crate::text::is_unprintable;
use crate::zone::Zone;

/// Also escapes the characters that JSON allows raw but a terminal would act on.
struct Inert;

impl serde_json::ser::Formatter for Inert {
    #[inline]
    fn write_string_fragment<W: ?Sized + Write>(
        &mut self,
        writer: &mut W,
        fragment: &str,
    ) -> io::Result<()> {
        if fragment.bytes().fold(0, u8::max) < 0x7f {
            return writer.write_all(fragment.as_bytes());
        }
        fragment.chars().try_for_each(|character| match character {
            hidden if is_unprintable(hidden) => write!(writer, "\\u{:04x}", u32::from(hidden)),
            visible => write!(writer, "{visible}"),
        })
    }
}

/// Writes one value and a newline.
pub fn write_line(out: &mut impl Write, value: &impl Serialize) -> io::Result<()> {
    value.serialize(&mut serde_json::Serializer::with_formatter(&mut *out, Inert))?;
    out.write_all(b"\n")
}

/// A list that is written as it is produced.
pub struct Streamed<F>(pub F);

impl<F: Fn() -> I, I: Iterator<Item: Serialize>> Serialize for Streamed<F> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0())
    }
}

#[derive(Serialize)]
pub struct FindingObject<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub path: Option<&'a str>,
    pub line: usize,
    pub column: usize,
    rule: &'a str,
    severity: Severity,
    message: &'a str,
    help: Option<&'a str>,
    fix: Option<std::borrow::Cow<'a, str>>,
}

impl<'a> FindingObject<'a> {
    pub fn new(
        finding: &'a Finding,
        fix: Option<std::borrow::Cow<'a, str>>,
        (line, column): (usize, usize),
    ) -> Self {
        let Finding { rule, severity, message, help, .. } = finding;
        Self {
            path: None,
            line,
            column,
            rule,
            severity: *severity,
            message,
            help: help.as_deref(),
            fix,
        }
    }
}

/// What `--duration` adds to a run.
#[derive(Serialize)]
pub struct OutcomeObject {
    outcome: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    at_once: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    starts: Option<String>,
}

impl OutcomeObject {
    pub fn new(outcome: Outcome, zone: Zone) -> Self {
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

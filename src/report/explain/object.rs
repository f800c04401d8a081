//! An explanation as one JSON object.

use std::io::{self, Write};

use serde::Serialize;

use super::Explanation;
use crate::describe::rfc3339;
use crate::finding::Finding;
use crate::fire::Outcome;
use crate::limits;
use crate::report::calendar;
use crate::report::json::{self, FindingObject, OutcomeObject, Streamed};
use crate::text::{LineIndex, clip};

#[derive(Serialize)]
struct Object<'a, N, F> {
    #[serde(skip_serializing_if = "Option::is_none")]
    path: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    line: Option<usize>,
    expression: &'a str,
    valid: bool,
    dialect: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    detected: Option<&'a str>,
    timezone: &'a str,
    description: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    expansion: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    command: Option<&'a str>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    stand_in: bool,
    next: N,
    #[serde(skip_serializing_if = "Option::is_none")]
    runs: Option<Vec<PlayedRun>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    calendar: Option<calendar::Object>,
    findings: F,
}

#[derive(Serialize)]
struct PlayedRun {
    time: String,
    skipped: bool,
    #[serde(flatten)]
    outcome: OutcomeObject,
}

impl Explanation<'_> {
    pub fn write_json(&self, out: &mut impl Write) -> io::Result<()> {
        let Self { subject, zone, origin, .. } = *self;
        let (spec, timetable, lines) =
            (subject.spec, subject.timetable(), LineIndex::new(subject.text));
        let played = |(run, outcome)| PlayedRun {
            time: rfc3339(run, zone),
            skipped: outcome == Outcome::Skipped,
            outcome: OutcomeObject::new(outcome, zone),
        };
        let finding = |finding| {
            let Finding { fix, spans, .. }: &Finding = finding;
            FindingObject::new(
                finding,
                fix.as_ref().map(|edit| subject.fixed_text(edit).into()),
                lines.position(spans[0].start()),
            )
        };
        json::write_line(
            out,
            &Object {
                path: origin.path,
                line: origin.line,
                expression: &clip(
                    subject.text,
                    if spec.is_valid() { limits::LINE_BYTES } else { limits::ECHOED_CHARACTERS },
                ),
                valid: spec.is_valid(),
                dialect: subject.dialect.name,
                detected: subject.detection.map(|detection| detection.reason),
                timezone: zone.name(),
                description: spec.is_valid().then(|| spec.describe()),
                expansion: spec
                    .lines
                    .first()
                    .and_then(|line| line.expansion)
                    .filter(|_| spec.lines.len() == 1),
                command: origin
                    .command
                    .map(|command| clip(command, limits::ECHOED_CHARACTERS))
                    .as_deref(),
                stand_in: spec.stand_in().is_some(),
                next: Streamed(|| {
                    timetable.after(subject.year.0).take(self.count).map(|run| rfc3339(run, zone))
                }),
                runs: subject
                    .duration
                    .map(|_| self.runs(&timetable).into_iter().map(played).collect()),
                calendar: self.months.map(|months| {
                    calendar::View::new(&timetable, zone, subject.year.0, months).object()
                }),
                findings: Streamed(|| self.findings.iter().map(finding)),
            },
        )
    }
}

//! An explanation as one JSON object.

use std::io::{self, Write};

use serde::Serialize;

use super::Explanation;
use crate::analysis::Consequence;
use crate::describe::rfc3339;
use crate::fire::Outcome;
use crate::limits;
use crate::lint::DateTest;
use crate::report::calendar;
use crate::report::json::{self, FindingObject, OutcomeObject, Streamed};
use crate::schedule::Duration;
use crate::text::clip;
use crate::zone::Zone;

#[derive(Serialize)]
struct Object<'a, N, F> {
    #[serde(skip_serializing_if = "Option::is_none")]
    path: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    line: Option<usize>,
    expression: &'a str,
    valid: bool,
    dialect: &'a str,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    assumed: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    detected: Option<&'a str>,
    timezone: Option<std::borrow::Cow<'a, str>>,
    description: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    runs_as: Option<String>,
    consequence: Consequence,
    #[serde(skip_serializing_if = "Option::is_none")]
    expansion: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    command: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    shell_receives: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    date_test: Option<&'a str>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    stand_in: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    window_seconds: Option<i64>,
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
    pub(crate) fn finding_objects(&self) -> impl Iterator<Item = FindingObject<'_>> {
        self.job.findings.iter().map(|finding| {
            let mut object = FindingObject::new(finding, None, self.lines);
            object.fix = finding.fix.as_ref().and_then(|fix| fix.spec.as_deref()).or(object.fix);
            object
        })
    }

    pub(crate) fn write_json(&self, out: &mut impl Write) -> io::Result<()> {
        let (job, spec, zone) = (self.job, &self.job.spec, self.zone());
        let (is_valid, timetable) = (job.is_valid(), job.runs());
        let played = |(run, outcome)| PlayedRun {
            time: rfc3339(run, zone),
            skipped: outcome == Outcome::Skipped,
            outcome: OutcomeObject::new(outcome, zone),
        };
        let longest = if is_valid { limits::LINE_BYTES } else { limits::ECHOED_CHARACTERS };
        let command = self.command().map(|command| clip(command, limits::ECHOED_CHARACTERS));
        let received =
            self.received_command().map(|command| clip(command, limits::ECHOED_CHARACTERS));
        let next =
            || timetable.iter().flat_map(|timetable| timetable.after(job.now())).take(self.count);
        let calendar = self.months.zip(timetable.as_ref());
        let object = Object {
            path: self.path,
            line: (self.path.is_some() && job.document.pasting.is_none()).then(|| self.line()),
            expression: &clip(job.text, longest),
            valid: is_valid,
            dialect: job.dialect.name,
            assumed: job.entry.is_assumed,
            detected: job.detection().map(|detection| detection.reason),
            timezone: job.zone().map(Zone::name),
            description: is_valid.then(|| spec.describe()),
            runs_as: (!is_valid && timetable.is_some()).then(|| spec.describe()),
            consequence: job.consequence,
            expansion: if let [only] = &spec.lines[..] { only.expansion } else { None },
            command: command.as_deref(),
            shell_receives: received.as_deref(),
            date_test: match job.date_test {
                DateTest::None => None,
                DateTest::Applied(_) => Some("applied"),
                DateTest::Unread => Some("unread"),
            },
            stand_in: spec.draw().is_some(),
            window_seconds: job.lateness().map(|lateness| lateness.whole(Duration::SECOND)),
            next: Streamed(|| next().map(|run| rfc3339(run, zone))),
            runs: job.run_length.map(|_| self.runs().into_iter().map(played).collect()),
            calendar: calendar.map(|(months, timetable)| {
                calendar::View::new(timetable, zone, job.now(), months).object()
            }),
            findings: Streamed(|| self.finding_objects()),
        };
        json::write_line(out, &object)
    }
}

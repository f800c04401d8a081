//! The formats of `check`. Each file's part is written as it is found, and waits for those before it.

use std::io::{self, Write};

use serde::Serialize;

use super::json::{self, FindingObject};
use super::paint::Paint;
use super::phrases::in_one_line;
use super::snippet::push_finding;
use super::spool::Spool;
use super::{github, sarif};
use crate::analysis::{Consequence, Omission};
use crate::check::{Item, Listed, Tally, Wanted, check};
use crate::finding::Finding;
use crate::lint::Scenario;
use crate::scan::{Found, Unreadable};
use crate::text::{LineIndex, printable};
use crate::zone::Zone;

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum Format {
    Text,
    Concise,
    Json,
    Github,
    Sarif,
}

#[derive(Default)]
pub(crate) struct Report {
    pub tally: Tally,
    pub unchecked: Vec<Omission>,
    /// One of each for every file.
    schedules: Vec<Spool>,
    findings: Vec<Spool>,
}

impl Report {
    pub(crate) fn of_file(
        found: &Found,
        scenario: Scenario,
        wanted: Wanted,
        format: Format,
        paint: Paint,
    ) -> io::Result<Self> {
        let (mut schedules, mut findings, mut outcome) =
            (Spool::default(), Spool::default(), Ok(()));
        let (tally, unchecked) = check(found, scenario, wanted, &mut |item| {
            if outcome.is_ok() {
                outcome = match item {
                    Item::Schedule(listed) => {
                        write_schedule(schedules.writer(), &found.path, &listed)
                    }
                    Item::Finding(finding, lines) => {
                        write_finding(findings.writer(), finding, &found.path, lines, format, paint)
                    }
                };
            }
        });
        outcome.map(|()| Self {
            tally,
            unchecked,
            schedules: vec![schedules],
            findings: vec![findings],
        })
    }

    pub(crate) fn followed_by(mut self, next: Self) -> Self {
        self.tally = self.tally + next.tally;
        self.unchecked.extend(next.unchecked);
        self.schedules.extend(next.schedules);
        self.findings.extend(next.findings);
        self
    }

    /// Writes what was found, and leaves the totals.
    pub(crate) fn write(
        &mut self,
        out: &mut impl Write,
        format: Format,
        failures: &[Unreadable],
    ) -> io::Result<()> {
        let findings = std::mem::take(&mut self.findings);
        match format {
            Format::Text | Format::Concise | Format::Github => {
                findings.into_iter().try_for_each(|spool| spool.pour(out))
            }
            Format::Sarif => sarif::write(out, findings, &self.tally, failures),
            Format::Json => {
                out.write_all(b"{\"schedules\":")?;
                Spool::pour_as_list(std::mem::take(&mut self.schedules), out, |line| Some(line))?;
                out.write_all(b",\"findings\":")?;
                Spool::pour_as_list(findings, out, |line| Some(line))?;
                out.write_all(b",\"unchecked\":")?;
                json::write(out, &self.unchecked)?;
                out.write_all(b",\"summary\":")?;
                json::write(out, &summary_object(&self.tally, failures))?;
                out.write_all(b"}\n")
            }
        }
    }
}

fn write_finding(
    out: &mut impl Write,
    finding: &Finding,
    path: &str,
    lines: &LineIndex,
    format: Format,
    paint: Paint,
) -> io::Result<()> {
    match format {
        Format::Text => {
            let mut block = String::with_capacity(512);
            push_finding(&mut block, paint, finding, lines, Some(path));
            writeln!(out, "{block}")
        }
        Format::Concise => out.write_all(concise(finding, path, lines, paint).as_bytes()),
        Format::Json => json::write_line(out, &FindingObject::new(finding, Some(path), lines)),
        Format::Github => out.write_all(github::annotation(finding, path, lines).as_bytes()),
        Format::Sarif => sarif::write_result(out, finding, path, lines),
    }
}

pub(crate) fn concise(finding: &Finding, path: &str, lines: &LineIndex, paint: Paint) -> String {
    let ((line, column), label) =
        (lines.position(finding.at), paint.label(finding.severity, finding.rule));
    format!("{}:{line}:{column}: {label} {}\n", printable(path), printable(&in_one_line(finding)))
}

pub(crate) fn omission(Omission { path, line, reason }: &Omission, paint: Paint) -> String {
    format!("{}:{line}: {}, because {reason}\n", printable(path), paint.faint("not checked"))
}

fn write_schedule(out: &mut impl Write, path: &str, listed: &Listed) -> io::Result<()> {
    #[derive(Serialize)]
    struct ScheduleObject<'a> {
        path: &'a str,
        line: usize,
        column: usize,
        expression: &'a str,
        valid: bool,
        dialect: &'a str,
        timezone: Option<std::borrow::Cow<'a, str>>,
        description: Option<&'a str>,
        #[serde(skip_serializing_if = "std::ops::Not::not")]
        suspended: bool,
        #[serde(skip_serializing_if = "std::ops::Not::not")]
        assumed: bool,
        consequence: Consequence,
    }
    let object = ScheduleObject {
        path,
        line: listed.line,
        column: listed.column,
        expression: listed.expression,
        valid: listed.description.is_some(),
        dialect: listed.dialect.name,
        timezone: listed.zone.map(Zone::name),
        description: listed.description.as_deref(),
        suspended: listed.is_suspended,
        assumed: listed.is_assumed,
        consequence: listed.consequence,
    };
    json::write_line(out, &object)
}

fn summary_object(tally: &Tally, failures: &[Unreadable]) -> serde_json::Value {
    let [notes, warnings, errors] = tally.findings;
    serde_json::json!({
        "files": tally.files,
        "schedules": tally.schedules,
        "not_checked": tally.not_checked,
        "assumed": tally.assumed,
        "without_zone": tally.zoneless,
        "errors": errors,
        "warnings": warnings,
        "notes": notes,
        "unlisted": tally.unlisted,
        "old": tally.old,
        "unreadable": failures.iter().map(|failure| &failure.path).collect::<Vec<_>>(),
    })
}

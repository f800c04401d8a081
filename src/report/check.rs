//! The text, concise and JSON forms of `check`.

use std::io::{self, Write};

use serde::Serialize;

use super::json::{self, FindingObject, Streamed};
use super::paint::Paint;
use super::phrases::in_one_line;
use super::snippet::push_finding;
use crate::analysis::{Consequence, Omission};
use crate::check::{FileReport, Tally};
use crate::finding::{Finding, Severity};
use crate::scan::Unreadable;
use crate::text::english::count;
use crate::text::{LineIndex, printable};
use crate::zone::Zone;

/// What `show` makes of each finding, given its file's path and lines.
pub(crate) fn each_finding<'a, T>(
    files: &'a [FileReport],
    show: impl Fn(&'a Finding, &'a str, &LineIndex) -> T + Copy,
) -> impl Iterator<Item = T> {
    files.iter().flat_map(move |file| {
        let lines = LineIndex::new(&file.text);
        file.findings.iter().map(move |finding| show(finding, &file.path, &lines))
    })
}

pub(crate) fn write_text(
    out: &mut impl Write,
    files: &[FileReport],
    paint: Paint,
) -> io::Result<()> {
    let block = |finding, path, lines: &LineIndex| {
        let mut block = String::with_capacity(512);
        push_finding(&mut block, paint, finding, lines, Some(path));
        block + "\n"
    };
    each_finding(files, block).try_for_each(|block| out.write_all(block.as_bytes()))
}

pub(crate) fn write_concise(
    out: &mut impl Write,
    files: &[FileReport],
    paint: Paint,
) -> io::Result<()> {
    each_finding(files, |finding, path, lines| concise(finding, path, lines, paint))
        .try_for_each(|line| out.write_all(line.as_bytes()))
}

pub(crate) fn concise(finding: &Finding, path: &str, lines: &LineIndex, paint: Paint) -> String {
    let ((line, column), label) =
        (lines.position(finding.at), paint.label(finding.severity, finding.rule));
    format!("{}:{line}:{column}: {label} {}\n", printable(path), printable(&in_one_line(finding)))
}

pub(crate) fn omission(Omission { path, line, reason }: &Omission, paint: Paint) -> String {
    format!("{}:{line}: {}, because {reason}\n", printable(path), paint.faint("not checked"))
}

/// One line of totals, then a line for anything that limits what they mean.
pub(crate) fn summary(tally: &Tally, are_notes_shown: bool, paint: Paint) -> String {
    let severities = [Severity::Error, Severity::Warning, Severity::Note].into_iter();
    let counts = severities.filter(|&severity| tally.findings[severity as usize] > 0);
    let mut counts: Vec<_> = counts
        .map(|severity| {
            paint.severity(severity, &count(tally.findings[severity as usize], severity.name()))
        })
        .collect();
    let [notes, warnings, errors] = tally.findings;
    if warnings + errors == 0 {
        counts.insert(0, paint.good("no problems"));
    }
    let mut out = if tally.schedules + tally.not_checked + notes + warnings + errors == 0 {
        "No schedules found.".to_owned()
    } else {
        let hidden = if notes > 0 && !are_notes_shown { " (--notes shows notes)" } else { "" };
        format!(
            "Checked {} in {}: {}{hidden}.",
            count(tally.schedules, "schedule"),
            count(tally.files, "file"),
            counts.join(", ")
        )
    };
    let unread = if are_notes_shown {
        ", computed or in a form that cronx does not read."
    } else {
        ", computed or in a form that cronx does not read (--notes lists them)."
    };
    let caveats = [
        (tally.not_checked, "Not checked: ", unread),
        (
            tally.assumed,
            "The scheduler was assumed for ",
            "; an override in cronx.toml can name it.",
        ),
        (
            tally.zoneless,
            "Clock changes were not checked for ",
            " with no known zone; pass --tz or set `tz` in cronx.toml.",
        ),
        (
            tally.on_controller_clock,
            "UTC was assumed for ",
            " with no timeZone; Kubernetes really uses its controller's zone.",
        ),
    ];
    if tally.unlisted > 0 {
        out.extend([
            "\nNot listed: ",
            &count(tally.unlisted, "finding"),
            " past the limit for one file.",
        ]);
    }
    for (number, before, after) in caveats.into_iter().filter(|(number, ..)| *number > 0) {
        out.extend(["\n", before, &count(number, "schedule"), after]);
    }
    if tally.foreign_files > 0 {
        out.extend([
            "\nPassed over: ",
            &count(tally.foreign_files, "file"),
            " of no kind that cronx reads.",
        ]);
    }
    out + "\n"
}

pub(crate) fn write_json(
    out: &mut impl Write,
    files: &[FileReport],
    tally: &Tally,
    failures: &[Unreadable],
) -> io::Result<()> {
    #[derive(Serialize)]
    struct Object<'a, S, F> {
        schedules: S,
        findings: F,
        unchecked: Vec<&'a Omission>,
        summary: serde_json::Value,
    }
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
    let schedules = || {
        files.iter().flat_map(|file| {
            file.schedules.iter().map(|listed| ScheduleObject {
                path: &file.path,
                line: listed.line,
                column: listed.column,
                expression: &listed.expression,
                valid: listed.description.is_some(),
                dialect: listed.dialect.name,
                timezone: listed.zone.map(Zone::name),
                description: listed.description.as_deref(),
                suspended: listed.is_suspended,
                assumed: listed.is_assumed,
                consequence: listed.consequence,
            })
        })
    };
    let findings = || {
        each_finding(files, |finding, path, lines| FindingObject::new(finding, Some(path), lines))
    };
    let unchecked = files.iter().flat_map(|file| &file.unchecked);
    let [notes, warnings, errors] = tally.findings;
    let summary = serde_json::json!({
        "files": tally.files,
        "schedules": tally.schedules,
        "not_checked": tally.not_checked,
        "assumed": tally.assumed,
    "without_zone": tally.zoneless,
        "errors": errors,
        "warnings": warnings,
        "notes": notes,
        "unlisted": tally.unlisted,
        "unreadable": failures.iter().map(|failure| &failure.path).collect::<Vec<_>>(),
    });
    json::write_line(
        out,
        &Object {
            schedules: Streamed(schedules),
            findings: Streamed(findings),
            unchecked: unchecked.collect(),
            summary,
        },
    )
}

//! The text, concise and JSON forms of `check`.

use std::io::{self, Write};

use serde::Serialize;

use super::json::{self, FindingObject, Streamed};
use super::{Paint, in_one_line, push_finding};
use crate::check::{FileReport, Located, Tally};
use crate::finding::Severity;
use crate::scan::Unreadable;
use crate::text::english::count;
use crate::text::{LineIndex, printable};
use crate::zone::Zone;

pub fn findings(files: &[FileReport]) -> impl Iterator<Item = (&str, &Located)> {
    files.iter().flat_map(|file| file.findings.iter().map(|located| (file.path.as_str(), located)))
}

pub fn write_text(out: &mut impl Write, files: &[FileReport], paint: Paint) -> io::Result<()> {
    let mut block = String::new();
    for file in files.iter().filter(|file| !file.findings.is_empty()) {
        let (lines, path) = (LineIndex::new(&file.text), printable(&file.path));
        for Located { line, column, finding, fix } in &file.findings {
            block.clear();
            push_finding(
                &mut block,
                paint,
                (finding, fix.as_deref()),
                &lines,
                Some(&format!("{path}:{line}:{column}")),
            );
            block.push('\n');
            out.write_all(block.as_bytes())?;
        }
    }
    Ok(())
}

pub fn write_concise(out: &mut impl Write, files: &[FileReport], paint: Paint) -> io::Result<()> {
    findings(files)
        .try_for_each(|(path, located)| out.write_all(concise(path, located, paint).as_bytes()))
}

pub fn concise(
    path: &str,
    Located { line, column, finding, fix }: &Located,
    paint: Paint,
) -> String {
    let (label, message) =
        (paint.label(finding.severity, finding.rule), in_one_line(finding, fix.as_deref()));
    format!("{}:{line}:{column}: {label} {}\n", printable(path), printable(&message))
}

/// One line of totals, then a line for anything that limits what they mean.
pub fn summary(tally: &Tally, are_notes_shown: bool, paint: Paint) -> String {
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
    let caveats = [
        (tally.not_checked, "Not checked: ", ", being templated or computed."),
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
    out + "\n"
}

pub fn write_json(
    out: &mut impl Write,
    files: &[FileReport],
    tally: &Tally,
    failures: &[Unreadable],
) -> io::Result<()> {
    #[derive(Serialize)]
    struct Object<S, F> {
        schedules: S,
        findings: F,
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
        timezone: Option<&'a str>,
        description: Option<&'a str>,
        #[serde(skip_serializing_if = "std::ops::Not::not")]
        suspended: bool,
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
            })
        })
    };
    let findings = || {
        findings(files).map(|(path, Located { line, column, finding, fix })| {
            let mut object =
                FindingObject::new(finding, fix.as_deref().map(Into::into), (*line, *column));
            object.path = Some(path);
            object
        })
    };
    let [notes, warnings, errors] = tally.findings;
    let summary = serde_json::json!({
        "files": tally.files,
        "schedules": tally.schedules,
        "not_checked": tally.not_checked,
        "without_zone": tally.zoneless,
        "errors": errors,
        "warnings": warnings,
        "notes": notes,
        "unlisted": tally.unlisted,
        "unreadable": failures.iter().map(|failure| &failure.path).collect::<Vec<_>>(),
    });
    json::write_line(
        out,
        &Object { schedules: Streamed(schedules), findings: Streamed(findings), summary },
    )
}

//! Findings as SARIF 2.1.0.

use std::io::{self, Write};

use serde::Serialize;
use serde_json::{Value, json};

use super::json::{self, Range};
use super::phrases::in_one_line;
use super::spool::Spool;
use crate::check::Tally;
use crate::finding::{Finding, Fix, Severity};
use crate::lint::RULES;
use crate::scan::Unreadable;
use crate::text::{LineIndex, Span};

/// GitHub refuses a log with more results than this.
pub(crate) const MOST_RESULTS: usize = 25_000;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Outcome {
    rule_id: &'static str,
    rule_index: Option<usize>,
    level: Severity,
    message: Message,
    locations: [Location; 1],
    #[serde(skip_serializing_if = "Option::is_none")]
    fixes: Option<[Value; 1]>,
}

#[derive(Serialize)]
struct Message {
    text: String,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Location {
    physical_location: PhysicalLocation,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct PhysicalLocation {
    artifact_location: Artifact,
    region: Region,
}

#[derive(Serialize)]
struct Artifact {
    uri: String,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Region {
    start_line: usize,
    start_column: usize,
    end_line: usize,
    end_column: usize,
}

impl Region {
    fn new(span: Span, lines: &LineIndex) -> Self {
        let Range { line, column, end_line, end_column } = Range::new(span, lines);
        Self { start_line: line, start_column: column, end_line, end_column }
    }
}

/// A result waits on a line of its own, after a digit for its severity.
pub(super) fn write_result(
    out: &mut impl Write,
    finding: &Finding,
    path: &str,
    lines: &LineIndex,
) -> io::Result<()> {
    out.write_all(&[b'0' + finding.severity as u8])?;
    json::write_line(out, &outcome(finding, path, lines))
}

/// Of too many results, the gravest are kept.
pub(super) fn write(
    out: &mut impl Write,
    results: Vec<Spool>,
    tally: &Tally,
    failures: &[Unreadable],
) -> io::Result<()> {
    let rules = RULES.iter().map(|rule| {
        json!({
            "id": rule.name,
            "shortDescription": { "text": rule.summary },
            "fullDescription": { "text": rule.explanation },
            "help": { "text": rule.explanation },
            "defaultConfiguration": { "level": rule.severity },
        })
    });
    let notifications = failures
        .iter()
        .map(|failure| json!({ "level": "error", "message": message(&failure.to_string()) }));
    let driver = json!({ "name": "cronx", "version": env!("CARGO_PKG_VERSION"), "rules": rules.collect::<Value>() });
    let invocation = json!({
        "executionSuccessful": failures.is_empty(),
        "toolExecutionNotifications": notifications.collect::<Value>(),
    });
    let [_, warnings, errors] = tally.findings;
    let mut room = [errors + warnings, errors, 0].map(|graver| MOST_RESULTS.saturating_sub(graver));
    out.write_all(
        br#"{"$schema":"https://json.schemastore.org/sarif-2.1.0.json","version":"2.1.0","#,
    )?;
    out.write_all(br#""runs":[{"tool":{"driver":"#)?;
    json::write(out, &driver)?;
    out.write_all(br#"},"invocations":"#)?;
    json::write(out, &[invocation])?;
    out.write_all(br#","columnKind":"unicodeCodePoints","results":"#)?;
    Spool::pour_as_list(results, out, |line| {
        let (severity, result) = line.split_first()?;
        let room = &mut room[usize::from(severity - b'0')];
        *room = room.checked_sub(1)?;
        Some(result)
    })?;
    out.write_all(b"}]}\n")
}

fn outcome(finding: &Finding, path: &str, lines: &LineIndex) -> Outcome {
    let region = Region::new(Span::at(finding.at).through(finding.spans[0]), lines);
    let physical_location =
        PhysicalLocation { artifact_location: Artifact { uri: uri(path) }, region };
    Outcome {
        rule_id: finding.rule,
        rule_index: RULES.iter().position(|rule| rule.name == finding.rule),
        level: finding.severity,
        message: message(&in_one_line(finding)),
        locations: [Location { physical_location }],
        fixes: finding
            .fix
            .as_ref()
            .filter(|fix| !fix.edits.is_empty())
            .map(|found| [fix(found, path, lines)]),
    }
}

fn fix(fix: &Fix, path: &str, lines: &LineIndex) -> Value {
    let replacements = fix.edits.iter().map(|edit| json!({ "deletedRegion": Region::new(edit.span, lines), "insertedContent": { "text": edit.with } }));
    json!({
        "description": message(if fix.is_safe { "A safe fix" } else { "A guess at what was meant" }),
        "artifactChanges": [{ "artifactLocation": { "uri": uri(path) }, "replacements": replacements.collect::<Value>() }],
        "properties": { "safe": fix.is_safe },
    })
}

/// In SARIF, braces mark placeholders and `[text](target)` is a link.
fn message(text: &str) -> Message {
    let text = text.replace('{', "{{").replace('}', "}}");
    Message {
        text: if text.contains("](") { text.replace('[', "\\[").replace(']', "\\]") } else { text },
    }
}

fn uri(path: &str) -> String {
    const KEPT: &percent_encoding::AsciiSet = &percent_encoding::NON_ALPHANUMERIC
        .remove(b'/')
        .remove(b'.')
        .remove(b'-')
        .remove(b'_')
        .remove(b'~');
    let scheme = if path.starts_with('/') { "file://" } else { "" };
    format!("{scheme}{}", percent_encoding::utf8_percent_encode(path, KEPT))
}

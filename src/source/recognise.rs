//! Tells what a text is from its content, where its name does not say.

use super::crontab::{Assignment, time_fields};
use super::shape;
use super::surroundings::suggests_schedule;
use super::templates::{directives, is_only_directive, template_lines, with_stand_ins};
use crate::dialect::is_field_like;
use crate::limits;
use crate::text::{floor_boundary, holds, lines};

/// The first lines that are neither blank, nor comments, nor there to steer a template.
fn content(text: &str) -> impl Iterator<Item = &str> {
    let is_idle = |line: &str| line.is_empty() || line.starts_with('#') || is_only_directive(line);
    let start = &text[..floor_boundary(text, limits::LINE_BYTES)];
    template_lines(start).map(str::trim).filter(move |line| !is_idle(line)).take(200)
}

fn is_markup(line: &str) -> bool {
    line.starts_with('<')
        && line.ends_with('>')
        && !line.starts_with("<%")
        && !line.starts_with("<?php")
}

fn has_time_fields(line: &str) -> bool {
    let first = line.split_whitespace().next().unwrap_or_default();
    // These begin YAML and XML.
    if first.ends_with(':') || is_markup(line) {
        return false;
    }
    let line = &if line.contains('*') { with_stand_ins(line) } else { line.into() };
    let fields = time_fields(line);
    let is_field = |word: &&str| {
        is_field_like(word) && word.contains(|c: char| c.is_ascii_alphanumeric() || c == '*')
    };
    let is_macro = fields
        .strip_prefix('@')
        .is_some_and(|name| name.bytes().all(|byte| byte.is_ascii_alphabetic()))
        && line.len() > fields.len();
    is_macro || fields.split_whitespace().filter(is_field).count() >= 4
}

fn is_variable(line: &str) -> bool {
    Assignment::read(line.strip_prefix("export ").unwrap_or(line)).is_some()
}

/// Whether it is written as a `.env` file is.
pub(crate) fn is_only_variables(text: &str) -> bool {
    content(text).all(is_variable)
}

/// Whether the first line that is no assignment is a job, right or wrong, or else most lines are.
pub(crate) fn is_crontab(text: &str) -> bool {
    let lines: Vec<_> = content(text).filter(|line| !is_variable(line)).collect();
    lines.first().is_some_and(|first| has_time_fields(first))
        || lines.iter().filter(|line| has_time_fields(line)).count() * 2 >= lines.len().max(1)
}

/// Whether a template has a line such as `{{ backup_schedule }} root backup`, and no schedule of its own.
pub(crate) fn has_only_variable_jobs(text: &str) -> bool {
    let is_job = |line: &str| {
        let first = directives(line).next().map(|(place, _)| place);
        first.is_some_and(|place| {
            place.start() == 0 && place.end() < line.len() && suggests_schedule(place.of(line))
        })
    };
    content(text).any(is_job) && !shape::may_be_in(text)
}

const TERRAFORM_STARTS: [&str; 7] = [
    "resource \"",
    "variable \"",
    "module \"",
    "data \"",
    "provider \"",
    "terraform {",
    "locals {",
];

/// A name that a file with this text could have, unless it is a crontab or of no known format.
pub(crate) fn typical_name(text: &str) -> Option<&'static str> {
    let first = content(text).find(|line| !line.starts_with("{{"))?;
    let is_key = |line: &str| {
        let key = line.trim_start_matches("- ").split(' ').next().unwrap_or_default();
        key.ends_with(':') && !key.contains('=')
    };
    Some(match first {
        _ if is_crontab(text) => return None,
        _ if text.starts_with("#!") => "input.sh",
        _ if first.starts_with("FROM ") => "Dockerfile",
        "[Unit]" | "[Timer]" => "input.timer",
        _ if first.starts_with(['{', '[']) && !first.starts_with("{%") => "input.json",
        _ if first.starts_with("---") || is_key(first) => "input.yaml",
        _ if TERRAFORM_STARTS.iter().any(|start| first.starts_with(start)) => "input.tf",
        _ if is_markup(first) => "input.xml",
        _ if is_only_variables(text) && shape::may_be_in(text) => "input.env",
        _ => return None,
    })
}

/// How a line of each language may begin, and what it then holds. The first that fits counts.
#[rustfmt::skip]
const LANGUAGE_SIGNS: [(&str, &[(&str, &str)]); 10] = [
    ("input.php", &[("<?php", "")]),
    ("input.pp", &[("cron {", ""), ("  cron {", ""), ("Cron {", ""), ("define ", "::")]),
    ("Jenkinsfile", &[("pipeline", "{"), ("node", "{"), ("properties(", ""), ("@Library(", "")]),
    ("input.go", &[("func ", "{"), ("import (", "")]),
    ("input.kt", &[("fun ", "("), ("const val ", "=")]),
    ("input.ts", &[("#!", "node"), ("import ", "'"), ("import ", "\""), ("import {", ""), ("const ", "="), ("export ", " {")]),
    ("input.cs", &[("using ", ";"), ("namespace ", "")]),
    ("input.java", &[("package ", ""), ("import ", ";"), ("public ", "class "), ("class ", "{"), ("@Scheduled(", "")]),
    ("input.rb", &[("#!", "ruby"), ("require ", ""), ("Rails.", ""), ("class ", " < ")]),
    ("input.py", &[("#!", "python"), ("from ", " import "), ("import ", ""), ("def ", "(")]),
];

/// A name for a text that is source code. Prose may quote code, so this is only for a text with no name.
pub(crate) fn source_name(text: &str) -> Option<&'static str> {
    let has_sign = |(start, mark): &(&str, &str)| {
        lines(text).take(200).any(|line| line.starts_with(start) && line.contains(mark))
    };
    let is_shell_script = text.starts_with("#!") && lines(text).next()?.contains("sh");
    let (name, _) = LANGUAGE_SIGNS.iter().find(|(_, signs)| signs.iter().any(has_sign))?;
    let is_other = is_shell_script
        || is_crontab(text)
        || typical_name(text).is_some_and(|name| name != "input.sh");
    (!is_other).then_some(name)
}

/// Whether it is the table that `kubectl get cronjobs` prints.
pub(crate) fn is_cron_job_table(text: &str) -> bool {
    let heading = lines(text).next().unwrap_or_default();
    heading.starts_with("NAME") && heading.contains(" SCHEDULE ") && heading.contains(" SUSPEND ")
}

/// Whether source code is the output of a bundler, which is nearly all other people's.
pub(crate) fn is_bundle(code: &str) -> bool {
    code.len() > 20_000
        && code.len() / (1 + memchr::memchr_iter(b'\n', code.as_bytes()).count()) > 1_000
}

/// Whether a YAML document is a Kubernetes CustomResourceDefinition.
pub(crate) fn is_resource_definition(document: &str) -> bool {
    let kind = "\nkind: CustomResourceDefinition";
    document.starts_with(&kind[1..]) || holds(document, kind)
}

//! Parses one document of a file, and decides what to do if it does not parse.

use super::comments::is_comment;
use super::document::{Document, TEMPLATED};
use super::file::File;
use super::formats::yaml::{self, Template};
use super::formats::{Format, Node};
use super::kind::TreeReader;
use crate::grammar::SyntaxError;
use crate::limits;
use crate::text::{Span, lines};

pub(crate) struct Root {
    pub node: Node,
    /// Whether it is a template, whose branches may each set the same key.
    pub is_template: bool,
}

/// The tree of `part`, for these `readers`. If it has none, its lines are read one by one, unless it
/// is a platform's and plainly broken. `keys` are those that make it some other platform's.
pub(crate) fn parse<'a>(
    file: &File<'a>,
    format: Format,
    part: Span,
    readers: &[&TreeReader],
    keys: &[&str],
    document: &mut Document<'a>,
) -> Option<Root> {
    let text = file.text;
    let keys: Vec<_> = readers.iter().flat_map(|reader| reader.keys).chain(keys).copied().collect();
    let schedules = || lines(part.of(text)).filter(|line| sets_any(line, &keys));
    if part.len() > limits::PARSED_BYTES {
        match schedules().next() {
            Some(_) => _ = document.refuses_to_parse(part),
            None => document.pass_over(
                Span::at(part.start()),
                "it may be in a document that is too large to read",
            ),
        }
        return None;
    }
    let may_be_template = matches!(format, Format::Yaml | Format::Json)
        && readers.iter().all(|reader| (reader.may_be_template)(file));
    let fate = match format.parse(text, part) {
        Ok(node) => return Some(Root { node, is_template: file.location.is_template }),
        Err(error) if may_be_template => yaml::parse_template(text, part, error),
        Err(error) => Template::Broken(error),
    };
    match fate {
        Template::Read(node) => return Some(Root { node, is_template: true }),
        Template::Unreadable => {
            schedules().for_each(|line| {
                document.pass_over(Span::locate(line.trim_start(), text), TEMPLATED)
            });
        }
        Template::Broken(error) if schedules().next().is_some() && !file.location.is_template => {
            document.errors.push(unreadable(text, format.name(), &error));
            return None;
        }
        Template::Broken(_) => {}
    }
    Some(Root { node: Format::Assignments.parse(text, part).ok()?, is_template: true })
}

fn unreadable(text: &str, language: &str, cause: &SyntaxError) -> SyntaxError {
    let message = format!("this file has a schedule, but cannot be read as {language}: {cause}");
    let error = SyntaxError::new(cause.span, message).certain();
    let (before, after) = text.split_at(cause.span.start());
    if before.ends_with('*') || after.starts_with(['*', '@']) {
        let start = before.strip_suffix('*').unwrap_or(before);
        let line = text[start.len()..].split(['\n', '\r']).next().unwrap_or_default();
        let value = line.split(" #").next().unwrap_or(line).trim_end();
        let error = error.help("quote a value that starts with `*` or `@`");
        let is_whole_value =
            start.trim_end_matches(' ').ends_with([':', '-']) && super::shape::is_schedule(value);
        if is_whole_value {
            error.edit(Span::locate(value, text), format!("\"{value}\""))
        } else {
            error
        }
    } else {
        error
    }
}

/// Whether a line, not commented out, gives a value to one of `keys`.
fn sets_any(line: &str, keys: &[&str]) -> bool {
    let is_assigned =
        |rest: &str| rest.trim_start_matches(['"', '\'', ' ']).starts_with([':', '=']);
    keys.iter().any(|key| line.contains(key) && line.split(key).skip(1).any(is_assigned))
        && !is_comment(line)
}

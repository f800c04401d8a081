//! YAML into a tree, including YAML that is mostly a Helm or Jinja template.

use std::collections::HashMap;

use saphyr_parser::{Event, Parser, ScalarStyle, Tag};

use super::{Node, Parsed, Value, malformed, too_deep};
use crate::limits;
use crate::text::{Span, lines};

/// Splits at each `---`, so that a broken document does not take the others with it.
pub fn documents(text: &str) -> Vec<Span> {
    let is_marker = |line: &&str| {
        line.strip_prefix("---").is_some_and(|rest| rest.is_empty() || rest.starts_with(' '))
    };
    let markers = lines(text).filter(is_marker).map(|line| Span::locate(line, text).start());
    let starts: Vec<_> = [0].into_iter().chain(markers).chain([text.len()]).collect();
    starts.windows(2).map(|pair| Span::new(pair[0], pair[1])).collect()
}

pub fn parse(file: &str, part: Span) -> Parsed {
    build(file, part.of(file), part.start()).or_else(|error| {
        let masked = mask_directives(part.of(file)).ok_or(error)?;
        build(file, &masked, part.start())
    })
}

/// Overwrites template directives, byte for byte, with something that parses: nothing if one has
/// a line to itself, and otherwise a placeholder that reads as templated.
fn mask_directives(text: &str) -> Option<String> {
    let mut masked = String::with_capacity(text.len());
    let mut rest = text;
    let is_opening =
        |at: &usize, rest: &str| matches!(rest.as_bytes().get(at + 1), Some(b'{' | b'%'));
    let mut is_line_blank = true;
    while let Some(start) =
        rest.match_indices('{').map(|(at, _)| at).find(|at| is_opening(at, rest))
    {
        let closing = if rest[start..].starts_with("{{") { "}}" } else { "%}" };
        let end = start + 2 + rest[start + 2..].find(closing)? + 2;
        let (before, directive) = (&rest[..start], &rest[start..end]);
        let since_newline = before.rsplit_once('\n');
        is_line_blank = since_newline
            .map_or(is_line_blank && before.trim().is_empty(), |(_, start)| {
                start.trim().is_empty()
            });
        masked.push_str(before);
        if is_line_blank || directive.contains('\n') {
            masked.extend(directive.bytes().map(|byte| if byte == b'\n' { '\n' } else { ' ' }));
        } else {
            masked.extend(["$(", &"_".repeat(directive.len() - 3), ")"]);
        }
        rest = &rest[end..];
    }
    (!masked.is_empty()).then(|| masked + rest)
}

/// A list or map that is still being read.
struct Open {
    start: usize,
    anchor: usize,
    is_tagged: bool,
    children: Vec<Node>,
    values_before: usize,
}

/// `text` is the part of `file` from `base`, or a masked copy of it.
fn build(file: &str, text: &str, base: usize) -> Parsed {
    // The parser counts characters, not bytes.
    let offsets: Vec<u32> = if text.is_ascii() {
        Vec::new()
    } else {
        text.char_indices().map(|(at, _)| at as u32).collect()
    };
    let offset = |index: usize| match offsets.get(index) {
        Some(&at) => base + at as usize,
        None if offsets.is_empty() => base + index.min(text.len()),
        None => base + text.len(),
    };
    let is_tagged = |tag: Option<&Tag>| tag.is_some_and(|tag| !tag.is_yaml_core_schema());
    let mut open: Vec<Open> = Vec::new();
    let mut anchors: HashMap<usize, (Node, usize)> = HashMap::new();
    let mut values = 0;
    for event in Parser::new_from_str(text) {
        let (event, place) =
            event.map_err(|error| malformed(file, offset(error.marker().index()), error.info()))?;
        let (start, end) = (offset(place.start.index()), offset(place.end.index()));
        let (node, anchor, values_before) = match event {
            Event::SequenceStart(anchor, tag) | Event::MappingStart(anchor, tag) => {
                if open.len() == limits::NESTING {
                    return Err(too_deep(start));
                }
                let is_tagged = is_tagged(tag.as_deref());
                open.push(Open {
                    start,
                    anchor,
                    is_tagged,
                    children: Vec::new(),
                    values_before: values,
                });
                continue;
            }
            Event::SequenceEnd | Event::MappingEnd => {
                let Some(closed) = open.pop() else { continue };
                let value = match event {
                    _ if closed.is_tagged => Value::Computed,
                    Event::SequenceEnd => Value::List(closed.children.into()),
                    _ => map_of(&closed.children),
                };
                (
                    Node { span: Span::new(closed.start, closed.start), value },
                    closed.anchor,
                    closed.values_before,
                )
            }
            Event::Scalar(text, style, anchor, tag) => {
                let value = match &*text {
                    // CloudFormation's `!Sub` changes only the `${...}` in its text.
                    _ if is_tagged(tag.as_deref().filter(|tag| tag.suffix != "Sub")) => {
                        Value::Computed
                    }
                    "" | "~" | "null" if style == ScalarStyle::Plain => Value::Null,
                    _ => Value::Text(text.into()),
                };
                let span = Span::new(start, end.max(start));
                let is_whole = file.get(span.start()..span.end()).is_some();
                (
                    Node { span: if is_whole { span } else { Span::new(base, base) }, value },
                    anchor,
                    values,
                )
            }
            Event::Alias(anchor) => {
                let unknown = (Node { span: Span::new(start, start), value: Value::Computed }, 0);
                let (node, size) = anchors.get(&anchor).cloned().unwrap_or(unknown);
                values += size;
                (node, 0, values)
            }
            _ => continue,
        };
        values += 1;
        if values > limits::YAML_VALUES {
            return Err(malformed(
                file,
                start,
                format!("it has more than {} values", limits::YAML_VALUES),
            ));
        }
        if anchor != 0 {
            anchors.insert(anchor, (node.clone(), values - values_before));
        }
        match open.last_mut() {
            Some(parent) => parent.children.push(node),
            None => return Ok(node),
        }
    }
    Ok(Node { span: Span::new(base, base), value: Value::Null })
}

fn map_of(keys_and_values: &[Node]) -> Value {
    let entries = keys_and_values.chunks_exact(2).filter_map(|pair| match &pair[0].value {
        Value::Text(key) => Some((key.clone(), pair[1].clone())),
        _ => None,
    });
    Value::Map(entries.collect())
}

//! YAML into a tree, as libyaml reads it. Kubernetes, GitHub and AWS all take what that takes.

mod directives;

use std::collections::{HashMap, HashSet};

use libyaml_safer::{EventData, Parser, ScalarStyle};

use super::tree::{Member, Node, Parsed, Value, malformed, too_deep};
use crate::grammar::SyntaxError;
use crate::limits;
use crate::text::{Span, is_invisible, lines};

/// Splits the text into its documents, so that a broken one does not take the others with it.
pub(crate) fn documents(text: &str) -> Vec<Span> {
    let is_marker = |line: &str, marker| {
        line.strip_prefix(marker)
            .is_some_and(|rest| rest.is_empty() || rest.starts_with([' ', '\t']))
    };
    let mut starts = vec![0];
    // `%YAML` and `%TAG` lines belong to the document that the next `---` begins.
    let mut has_directive = false;
    for line in lines(text) {
        let span = Span::locate(line, text);
        if line.starts_with("%YAML") || line.starts_with("%TAG") {
            starts.extend((!std::mem::replace(&mut has_directive, true)).then_some(span.start()));
        } else if is_marker(line, "---") && !std::mem::take(&mut has_directive) {
            starts.push(span.start());
        } else if is_marker(line, "...") {
            starts.push(span.end());
        }
    }
    starts.push(text.len());
    starts.windows(2).map(|pair| Span::new(pair[0], pair[1])).collect()
}

pub(crate) fn parse(file: &str, part: Span) -> Parsed {
    build(file, part.of(file), part.start())
}

/// What becomes of a document that is not YAML as it stands.
pub(crate) enum Template {
    /// It is YAML once its directives are taken out.
    Read(Node),
    /// Its directives shape it, so only the template engine could say what it holds.
    Unreadable,
    /// It is broken, whatever its directives give.
    Broken(SyntaxError),
}

/// Reads a document as a Helm, Jinja or ERB template. `error` is what `parse` made of it.
pub(crate) fn parse_template(file: &str, part: Span, error: SyntaxError) -> Template {
    let Some(masked) = directives::mask(part.of(file)) else { return Template::Broken(error) };
    match build(file, &masked.text, part.start()) {
        Ok(root) => Template::Read(root),
        Err(remaining) if remaining.span == error.span => Template::Broken(error),
        Err(remaining) => match masked.first_shaping {
            Some(at) if part.start() + at <= remaining.span.start() => Template::Unreadable,
            _ => Template::Broken(remaining),
        },
    }
}

/// A copy, byte for byte, without the two forms that libyaml takes and the parser panics on: a
/// block of text that ends the file, and a tag directly before a comma.
fn safe_to_parse(text: &str) -> Vec<u8> {
    let mut bytes = [text.as_bytes(), b"\n"].concat();
    for (at, _) in text.match_indices('!') {
        let starts_word = !text[..at].ends_with(|before: char| before.is_alphanumeric());
        let mut word =
            bytes[at..].iter().take(1_024).take_while(|byte| !byte.is_ascii_whitespace());
        if starts_word && word.any(|&byte| byte == b',') || word.count() > 1_000 {
            bytes[at] = b'$';
        }
    }
    bytes
}

/// A list or map that is still being read.
struct Open {
    start: usize,
    anchor: Option<String>,
    is_tagged: bool,
    children: Vec<Node>,
    values_before: usize,
}

/// `text` is the part of `file` from `base`, or a masked copy of it.
fn build(file: &str, text: &str, base: usize) -> Parsed {
    // The parser drops a byte order mark without counting it.
    let unmarked = text.trim_start_matches(is_invisible);
    let (text, base) = (unmarked, base + text.len() - unmarked.len());
    let offset = |mark: libyaml_safer::Mark| base + text.len().min(mark.index as usize);
    let is_tagged =
        |tag: &Option<String>| tag.as_ref().is_some_and(|tag| !tag.starts_with("tag:yaml.org"));
    let bytes = safe_to_parse(text);
    let mut parser = Parser::new();
    parser.set_input(&bytes[..]);
    let mut open: Vec<Open> = Vec::new();
    let mut anchors: HashMap<String, (Node, usize)> = HashMap::new();
    let (mut values, mut root) = (0, Node { span: Span::at(base), value: Value::Null });
    loop {
        let event = parser.parse().map_err(|error| {
            let control = || text.find(|c: char| c.is_control() && !c.is_whitespace()).unwrap_or(0);
            malformed(
                file,
                error.problem_mark().map_or_else(|| base + control(), offset),
                error.problem(),
            )
        })?;
        let (start, end) = (offset(event.start_mark), offset(event.end_mark));
        let span_from = |start: usize| {
            if file.get(start..end).is_some() { Span::new(start, end) } else { Span::at(base) }
        };
        let (node, anchor, values_before) = match event.data {
            EventData::StreamEnd => return Ok(root),
            EventData::SequenceStart { anchor, tag, .. }
            | EventData::MappingStart { anchor, tag, .. } => {
                if open.len() == limits::NESTING {
                    return Err(too_deep(span_from(start).start()));
                }
                open.push(Open {
                    start,
                    anchor,
                    is_tagged: is_tagged(&tag),
                    children: Vec::new(),
                    values_before: values,
                });
                continue;
            }
            closing @ (EventData::SequenceEnd | EventData::MappingEnd) => {
                let Some(closed) = open.pop() else { continue };
                let value = match closing {
                    EventData::SequenceEnd if closed.is_tagged => {
                        Value::Computed(closed.children.into())
                    }
                    _ if closed.is_tagged => Value::opaque(),
                    EventData::SequenceEnd => Value::List(closed.children.into()),
                    _ => map_of(&closed.children),
                };
                (Node { span: span_from(closed.start), value }, closed.anchor, closed.values_before)
            }
            EventData::Scalar { anchor, tag, value, style, .. } => {
                let value = match (value.as_str(), style) {
                    // CloudFormation's `!Sub` changes only the `${...}` in its text.
                    _ if is_tagged(&tag) && tag.as_deref() != Some("!Sub") => Value::opaque(),
                    ("" | "~" | "null" | "Null" | "NULL", ScalarStyle::Plain) => Value::Null,
                    (_, ScalarStyle::Plain) => Value::Plain(value.into()),
                    _ => Value::Text(value.into()),
                };
                (Node { span: span_from(start), value }, anchor, values)
            }
            EventData::Alias { anchor } => {
                // Some tools join files before they parse them, so the anchor may be elsewhere.
                let unknown = (Node { span: span_from(start), value: Value::opaque() }, 0);
                let (node, size) = anchors.get(&anchor).cloned().unwrap_or(unknown);
                values += size;
                (node, None, values)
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
        if let Some(anchor) = anchor {
            anchors.insert(anchor, (node.clone(), values - values_before));
        }
        match open.last_mut() {
            Some(parent) => parent.children.push(node),
            None => root = node,
        }
    }
}

/// A map's own keys, and then those that it takes from others through `<<`.
fn map_of(keys_and_values: &[Node]) -> Value {
    let members = keys_and_values.chunks_exact(2).filter_map(|pair| {
        Some(Member { key: pair[0].text()?.into(), key_span: pair[0].span, value: pair[1].clone() })
    });
    let (merges, mut own): (Vec<_>, Vec<_>) = members.partition(|member| *member.key == *"<<");
    if !merges.is_empty() {
        let mut known: HashSet<_> = own.iter().map(|member| member.key.clone()).collect();
        let merged =
            merges.iter().flat_map(|merge| merge.value.one_or_many()).flat_map(Node::members);
        own.extend(merged.filter(|member| known.insert(member.key.clone())).cloned());
    }
    Value::Map(own.into())
}

//! Lines that give a name a value, into a tree. This reads `.env` and INI files, and
//! what it can of scripts and of files that do not parse.

use super::tree::{Member, Node, Value};
use crate::text::{Span, lines};

/// Each line is a map of its own, because the lines beside it may be about something else.
pub(crate) fn parse(file: &str, part: Span) -> Node {
    let assignment = |line| Some(Node::map(Span::locate(line, file), [member(line, file)?]));
    Node { span: part, value: Value::List(lines(part.of(file)).filter_map(assignment).collect()) }
}

fn member(line: &str, file: &str) -> Option<Member> {
    let line = line.trim_start_matches([' ', '\t', '-']);
    if line.starts_with(['#', ';', '!']) || line.starts_with("//") {
        return None;
    }
    // A Dockerfile may leave out the `=`.
    let spaced = line.strip_prefix("ENV ").and_then(|rest| rest.split_once(' '));
    let (before, after) =
        spaced.filter(|(name, _)| !name.contains('=')).or(line.split_once(['=', ':']))?;
    let key = before
        .trim_end_matches([' ', '\t', '?'])
        .rsplit([' ', '\t'])
        .next()?
        .trim_matches(['"', '\'']);
    let after = after.trim_start_matches('=').trim_start();
    let quoted =
        ['"', '\''].into_iter().find_map(|quote| after.strip_prefix(quote)?.split(quote).next());
    let text = quoted.unwrap_or_else(|| {
        after.split(" #").next().unwrap_or(after).trim_end_matches([' ', '\t', '\\'])
    });
    let value = Node { span: Span::locate(text, file), value: Value::Text(text.into()) };
    Some(Member { key: key.into(), key_span: Span::locate(key, file), value })
}

//! Lines that give a name a value, into a tree. This reads `.env` and INI files, and
//! what it can of scripts and of files that do not parse.

use super::tree::{Member, Node, Value};
use crate::text::{Span, lines};

/// Each line is a map of its own, because the lines beside it may be about something else.
pub(crate) fn parse(file: &str, part: Span) -> Node {
    let assignment = |line| {
        let first = member(line, file)?;
        let later = later_variables(line)
            .filter_map(|rest| member(rest, file))
            .filter(|later| later.key_span != first.key_span);
        let later: Vec<_> = later.collect();
        Some(Node::map(Span::locate(line, file), [first].into_iter().chain(later)))
    };
    Node { span: part, value: Value::List(lines(part.of(file)).filter_map(assignment).collect()) }
}

/// The rest of a line from each `NAME="` in it, as in `MODE=quick WHEN="0 9 * * *" deploy`.
fn later_variables(line: &str) -> impl Iterator<Item = &str> {
    const MOST: usize = 20;
    let code = line.split(" #").next().unwrap_or(line);
    let is_variable = |word: &&str| {
        word.split_once('=').is_some_and(|(name, value)| {
            name.bytes().all(|byte| byte.is_ascii_uppercase() || byte == b'_')
                && value.starts_with(['"', '\''])
        })
    };
    let words = code.split(' ').skip(1).filter(is_variable).take(MOST);
    words.map(|word| &line[Span::locate(word, line).start()..])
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
    let is_comparison = key.starts_with('$')
        || key.ends_with('!')
        || line[Span::locate(before, line).end()..].starts_with("==");
    if is_comparison {
        return None;
    }
    let after = after.trim_start_matches('=').trim_start();
    let quoted =
        ['"', '\''].into_iter().find_map(|quote| after.strip_prefix(quote)?.split(quote).next());
    let text = quoted.unwrap_or_else(|| {
        after.split(" #").next().unwrap_or(after).trim_end_matches([' ', '\t', '\\'])
    });
    let value = Node { span: Span::locate(text, file), value: Value::Text(text.into()) };
    Some(Member { key: key.into(), key_span: Span::locate(key, file), value })
}

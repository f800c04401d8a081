//! Java's properties files, into a tree. A backslash joins the next line on, and a comment must have
//! a line to itself.

use super::tree::{Member, Node, Value};
use crate::text::{Span, lines};

/// Each setting is a map of its own, because those beside it may be about something else.
pub(crate) fn parse(file: &str, part: Span) -> Node {
    let mut lines = lines(part.of(file)).map(str::trim_start);
    let mut settings = Vec::new();
    while let Some(line) = lines.next() {
        if line.starts_with(['#', '!']) {
            continue;
        }
        let (key, rest) = line.split_at(line.find(['=', ':', ' ', '\t']).unwrap_or(line.len()));
        let rest = rest.trim_start();
        let mut last = rest.strip_prefix(['=', ':']).unwrap_or(rest).trim_start();
        let mut pieces = Vec::new();
        while let Some(before) = without_continuation(last) {
            pieces.push(before);
            last = lines.next().unwrap_or(&last[last.len()..]);
        }
        pieces.push(last.trim_end());
        let (key_span, value) = (Span::locate(key, file), joined(&pieces, file));
        let span = key_span.through(value.span);
        settings.push(Node::map(span, [Member { key: key.into(), key_span, value }]));
    }
    Node { span: part, value: Value::List(settings.into()) }
}

fn without_continuation(line: &str) -> Option<&str> {
    let backslashes = line.len() - line.trim_end_matches('\\').len();
    (backslashes % 2 == 1).then(|| &line[..line.len() - 1])
}

fn joined(pieces: &[&str], file: &str) -> Node {
    let node = |piece: &str| Node {
        span: Span::locate(piece, file),
        value: Value::Text(piece.replace('\\', "").into()),
    };
    // Quotes are part of the value, but some readers of these files take them off.
    if let [only] = *pieces {
        let unquoted = |quote| only.strip_prefix(quote)?.strip_suffix(quote);
        return node(['"', '\''].into_iter().find_map(unquoted).unwrap_or(only));
    }
    let pieces: Vec<_> = pieces.iter().copied().map(node).collect();
    let span = pieces.iter().map(|piece| piece.span).reduce(Span::through).unwrap_or_default();
    let text: String = pieces.iter().filter_map(Node::text).collect();
    Node { span, value: Value::Joined(text.into(), pieces.into()) }
}

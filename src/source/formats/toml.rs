//! TOML into a tree.

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::tree::{Member, Node, Parsed, Value, malformed};
use crate::text::Span;

pub(crate) fn parse(file: &str) -> Parsed {
    let table = DeTable::parse(file).map_err(|error| {
        malformed(file, error.span().map_or(0, |span| span.start), error.message())
    })?;
    Ok(Node { span: Span::all(file), value: map(table.get_ref(), file) })
}

fn span_of<T>(part: &Spanned<T>) -> Span {
    Span::new(part.span().start, part.span().end)
}

fn map(table: &DeTable, file: &str) -> Value {
    let members = table.iter().map(|(key, value)| Member {
        key: (**key.get_ref()).into(),
        key_span: span_of(key),
        value: convert(value, file),
    });
    Value::Map(members.collect())
}

fn convert(toml: &Spanned<DeValue>, file: &str) -> Node {
    let span = span_of(toml);
    let value = match toml.get_ref() {
        DeValue::String(text) => Value::Text((**text).into()),
        DeValue::Array(items) => {
            Value::List(items.iter().map(|item| convert(item, file)).collect())
        }
        DeValue::Table(table) => map(table, file),
        _ => Value::Text(span.of(file).into()),
    };
    Node { span, value }
}

//! JSON into a tree.

use jsonc_parser::common::Ranged;
use jsonc_parser::{CollectOptions, ParseOptions, ast, parse_to_ast};

use super::tree::{Member, Node, Parsed, Value, malformed, too_deep};
use crate::grammar::SyntaxError;
use crate::limits;
use crate::text::Span;

pub(crate) fn parse(file: &str) -> Parsed {
    // Comments and trailing commas pass, since many tools take them. None takes a missing comma.
    let options = ParseOptions { allow_missing_commas: false, ..ParseOptions::default() };
    let json = parse_to_ast(file, &CollectOptions::default(), &options)
        .map_err(|error| malformed(file, error.range().start, error.kind()))?;
    match json.value {
        Some(value) => convert(&value, file, 0),
        None => Ok(Node { span: Span::default(), value: Value::Null }),
    }
}

fn convert(json: &ast::Value, file: &str, depth: usize) -> Parsed {
    if depth > limits::NESTING {
        return Err(too_deep(json.start()));
    }
    let child = |json| convert(json, file, depth + 1);
    let value = match json {
        ast::Value::StringLit(text) => Value::Text((&*text.value).into()),
        ast::Value::NumberLit(_) | ast::Value::BooleanLit(_) => Value::Text(json.text(file).into()),
        ast::Value::NullKeyword(_) => Value::Null,
        ast::Value::Array(list) => {
            Value::List(list.elements.iter().map(child).collect::<Result<_, _>>()?)
        }
        ast::Value::Object(map) => {
            let entries = map.properties.iter().map(|entry| {
                let key_span = Span::new(entry.name.start(), entry.name.end());
                Ok(Member {
                    key: entry.name.as_str().into(),
                    key_span,
                    value: child(&entry.value)?,
                })
            });
            Value::Map(entries.collect::<Result<_, SyntaxError>>()?)
        }
    };
    Ok(Node { span: Span::new(json.start(), json.end()), value })
}

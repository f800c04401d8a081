//! HCL into a tree, in the shape that Terraform's JSON form would have.

use hcl_edit::expr::Expression;
use hcl_edit::structure::{Body, Structure};

use super::tree::{Member, Node, Parsed, Value, malformed};
use crate::text::Span;

pub(crate) fn parse(file: &str) -> Parsed {
    match hcl_edit::parser::parse_body(file) {
        Ok(body) => Ok(convert(&body, Span::all(file))),
        Err(error) => Err(malformed(file, error.location().offset(), error.message())),
    }
}

fn span_of(part: &impl hcl_edit::Span) -> Span {
    part.span().map_or(Span::default(), |span| Span::new(span.start, span.end))
}

/// Blocks of one type stay separate members under the same key.
fn convert(body: &Body, span: Span) -> Node {
    let member = |structure: &Structure| match structure {
        Structure::Attribute(attribute) => Member {
            key: attribute.key.as_str().into(),
            key_span: span_of(&attribute.key),
            value: literal(&attribute.value),
        },
        Structure::Block(block) => {
            let (span, key_span) = (span_of(block), span_of(&block.ident));
            let value = block.labels.iter().take(2).rev().fold(
                convert(&block.body, span),
                |value, label| Node {
                    span,
                    value: Value::Map(
                        [Member { key: label.as_str().into(), key_span, value }].into(),
                    ),
                },
            );
            Member { key: block.ident.as_str().into(), key_span, value }
        }
    };
    Node { span, value: Value::Map(body.iter().map(member).collect()) }
}

fn literal(expression: &Expression) -> Node {
    let value = match expression {
        Expression::String(text) => Value::Text(text.as_str().into()),
        Expression::Bool(flag) => Value::Text(flag.value().to_string().into()),
        Expression::Number(number) => Value::Text(number.value().to_string().into()),
        Expression::Null(_) => Value::Null,
        Expression::Array(items) => Value::List(items.iter().map(literal).collect()),
        Expression::Object(members) if members.is_empty() => Value::Map([].into()),
        _ => Value::Computed,
    };
    Node { span: span_of(expression), value }
}

//! HCL into a tree, in the shape that Terraform's JSON form would have.

use hcl_edit::expr::{Expression, ObjectKey, ObjectValue};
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
                |value, label| {
                    Node::map(span, [Member { key: label.as_str().into(), key_span, value }])
                },
            );
            Member { key: block.ident.as_str().into(), key_span, value }
        }
    };
    Node::map(span, body.iter().map(member))
}

fn literal(expression: &Expression) -> Node {
    let value = match expression {
        Expression::String(text) => Value::Text(text.as_str().into()),
        Expression::Bool(flag) => Value::Text(flag.value().to_string().into()),
        Expression::Number(number) => Value::Text(number.value().to_string().into()),
        Expression::Null(_) => Value::Null,
        Expression::Array(items) => Value::List(items.iter().map(literal).collect()),
        Expression::Object(members) => {
            let member = |(key, value): (&ObjectKey, &ObjectValue)| {
                let name = match key {
                    ObjectKey::Ident(name) => name.as_str(),
                    ObjectKey::Expression(name) => name.as_str().unwrap_or_default(),
                };
                Member { key: name.into(), key_span: span_of(key), value: literal(value.expr()) }
            };
            Value::Map(members.iter().map(member).collect())
        }
        Expression::Parenthesis(inner) => return literal(inner.inner()),
        Expression::Conditional(choice) => {
            Value::Computed([&choice.true_expr, &choice.false_expr].map(literal).into())
        }
        Expression::FuncCall(call) => Value::Computed(call.args.iter().map(literal).collect()),
        _ => Value::opaque(),
    };
    Node { span: span_of(expression), value }
}

//! HCL into a tree, in the shape that Terraform's JSON form would have.

use hcl_edit::Span as _;
use hcl_edit::expr::Expression;
use hcl_edit::structure::{Body, Structure};

use super::{Node, Parsed, Value, malformed};
use crate::text::Span;

pub fn parse(file: &str, _: Span) -> Parsed {
    match hcl_edit::parser::parse_body(file) {
        Ok(body) => Ok(convert(&body)),
        Err(error) => Err(malformed(file, error.location().offset(), error.message())),
    }
}

/// Blocks of one type stay separate entries under the same key.
fn convert(body: &Body) -> Node {
    let map = |entries| Node { span: Span::default(), value: Value::Map(entries) };
    let entry = |structure: &Structure| match structure {
        Structure::Attribute(attribute) => {
            (attribute.key.as_str().into(), literal(&attribute.value))
        }
        Structure::Block(block) => {
            let labels = block.labels.iter().take(2).rev();
            let nest = |inner, label: &hcl_edit::structure::BlockLabel| {
                map([(label.as_str().into(), inner)].into())
            };
            (block.ident.as_str().into(), labels.fold(convert(&block.body), nest))
        }
    };
    map(body.iter().map(entry).collect())
}

fn literal(expression: &Expression) -> Node {
    let value = match expression {
        Expression::String(text) => Value::Text(text.as_str().into()),
        Expression::Bool(flag) => Value::Text(flag.value().to_string().into()),
        Expression::Number(number) => Value::Text(number.value().to_string().into()),
        Expression::Null(_) => Value::Null,
        _ => Value::Computed,
    };
    Node {
        span: expression.span().map_or(Span::default(), |span| Span::new(span.start, span.end)),
        value,
    }
}

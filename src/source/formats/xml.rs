//! XML into a tree. An element's attributes and children are its keys.

use std::ops::Range;

use roxmltree::{Document, ParsingOptions};

use super::tree::{Member, Node, Parsed, Value, malformed, too_deep};
use crate::grammar::SyntaxError;
use crate::limits;
use crate::text::Span;

pub(crate) fn parse(file: &str) -> Parsed {
    let options = ParsingOptions { allow_dtd: true, ..ParsingOptions::default() };
    let xml =
        Document::parse_with_options(file, options).map_err(|error| malformed(file, 0, error))?;
    convert(xml.root(), 0)
}

fn span(range: Range<usize>) -> Span {
    Span::new(range.start, range.end)
}

fn convert(element: roxmltree::Node, depth: usize) -> Parsed {
    if depth > limits::NESTING {
        return Err(too_deep(element.range().start));
    }
    let text =
        |range, text: &str| Node { span: span(range), value: Value::Text(text.trim().into()) };
    let mut content = element.children().filter(roxmltree::Node::is_text);
    if let Some(inner) =
        content.find(|inner| inner.text().is_some_and(|text| !text.trim().is_empty()))
    {
        return Ok(text(inner.range(), inner.text().unwrap_or_default()));
    }
    let attributes = element.attributes().map(|attribute| {
        let value = text(attribute.range_value(), attribute.value());
        Ok(Member { key: attribute.name().into(), key_span: span(attribute.range_qname()), value })
    });
    let children = element.children().filter(roxmltree::Node::is_element).map(|child| {
        let (key, key_span) = (child.tag_name().name().into(), Span::at(child.range().start));
        Ok(Member { key, key_span, value: convert(child, depth + 1)? })
    });
    let members: Result<Vec<_>, SyntaxError> = attributes.chain(children).collect();
    Ok(Node::map(span(element.range()), members?))
}

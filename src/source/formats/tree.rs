//! One tree of values with places, for every format.

use std::rc::Rc;

use crate::grammar::SyntaxError;
use crate::limits;
use crate::text::{Span, clip, floor_boundary};

/// Shared, because YAML aliases are.
#[derive(Clone)]
pub(crate) struct Node {
    pub span: Span,
    pub(super) value: Value,
}

#[derive(Clone)]
pub(super) enum Value {
    Text(Rc<str>),
    /// A scalar without quotes.
    Plain(Rc<str>),
    List(Rc<[Node]>),
    Map(Rc<[Member]>),
    Null,
    /// Strings that are joined, as by `+`: the whole, and each of them.
    Joined(Rc<str>, Rc<[Node]>),
    /// A call, a reference, a choice or a tagged value, with whatever can be seen inside it.
    Computed(Rc<[Node]>),
}

impl Value {
    pub(super) fn opaque() -> Self {
        Self::Computed([].into())
    }
}

/// A key and its value.
#[derive(Clone)]
pub(crate) struct Member {
    pub key: Rc<str>,
    pub key_span: Span,
    pub value: Node,
}

impl Member {
    /// Whether, in source code, it is a call or a named block, and not an assignment.
    pub(crate) fn is_call(&self) -> bool {
        !self.key_span.is_empty() && self.value.span.covers(self.key_span)
    }
}

impl Node {
    pub(super) fn map(span: Span, members: impl IntoIterator<Item = Member>) -> Self {
        Self { span, value: Value::Map(members.into_iter().collect()) }
    }

    /// A key with its value, even a null. Of a key that is given twice, the last counts.
    pub(crate) fn member(&self, key: &str) -> Option<&Member> {
        self.members().iter().rfind(|member| *member.key == *key)
    }

    /// The value of a key. A null counts as absent.
    pub(crate) fn get(&self, key: &str) -> Option<&Node> {
        self.member(key).map(|member| &member.value).filter(|node| !node.is_null())
    }

    pub(crate) fn at(&self, path: &[&str]) -> Option<&Node> {
        path.iter().try_fold(self, |node, key| node.get(key))
    }

    pub(crate) fn text(&self) -> Option<&str> {
        if let Value::Text(text) | Value::Plain(text) | Value::Joined(text, _) = &self.value {
            Some(text)
        } else {
            None
        }
    }

    /// The strings that its text is made of.
    pub(crate) fn pieces(&self) -> &[Node] {
        if let Value::Joined(_, pieces) = &self.value { pieces } else { std::slice::from_ref(self) }
    }

    /// The items of a list, or the parts of a computed value.
    pub(crate) fn parts(&self) -> &[Node] {
        if let Value::List(parts) | Value::Computed(parts) = &self.value { parts } else { &[] }
    }

    /// Every value with a text in it, at any depth.
    pub(crate) fn literals(&self) -> Vec<&Node> {
        let inner = self.parts().iter().chain(self.members().iter().map(|member| &member.value));
        if self.text().is_some() { vec![self] } else { inner.flat_map(Node::literals).collect() }
    }

    /// The calls that it is, if it is a call or a chain of them.
    pub(crate) fn calls(&self) -> &[Member] {
        match self.parts() {
            [chain] if chain.members().iter().all(Member::is_call) => chain.members(),
            _ => &[],
        }
    }

    /// Itself, and then each value within it that holds `place`, from the outside in.
    pub(crate) fn around(&self, place: Span) -> impl Iterator<Item = &Node> {
        std::iter::successors(Some(self), move |node| {
            let values = node.members().iter().map(|member| &member.value);
            node.parts().iter().chain(values).find(|inner| inner.span.covers(place))
        })
    }

    pub(crate) fn text_at(&self, path: &[&str]) -> Option<&str> {
        self.at(path)?.text()
    }

    pub(crate) fn as_flag(&self) -> Option<bool> {
        as_flag(self.text()?)
    }

    pub(crate) fn flag(&self, key: &str) -> Option<bool> {
        self.get(key)?.as_flag()
    }

    pub(crate) fn is_null(&self) -> bool {
        matches!(self.value, Value::Null)
    }

    pub(crate) fn is_unquoted(&self) -> bool {
        matches!(self.value, Value::Plain(_))
    }

    pub(crate) fn is_list(&self) -> bool {
        matches!(self.value, Value::List(_))
    }

    pub(crate) fn is_map(&self) -> bool {
        matches!(self.value, Value::Map(_))
    }

    /// Whether it is a list or a map with nothing in it.
    pub(crate) fn is_empty(&self) -> bool {
        self.one_or_many().is_empty() || self.is_map() && self.members().is_empty()
    }

    pub(crate) fn members(&self) -> &[Member] {
        if let Value::Map(members) = &self.value { members } else { &[] }
    }

    pub(crate) fn entries(&self) -> impl Iterator<Item = (&str, &Node)> {
        self.members().iter().map(|member| (&*member.key, &member.value))
    }

    /// The items of a list, or else the node itself.
    pub(crate) fn one_or_many(&self) -> &[Node] {
        if let Value::List(items) = &self.value { items } else { std::slice::from_ref(self) }
    }

    /// The items of the list under `key`.
    pub(crate) fn each(&self, key: &str) -> &[Node] {
        self.get(key).map_or(&[], Node::one_or_many)
    }
}

/// True or false, in any of the spellings that YAML 1.1 has for them.
pub(crate) fn as_flag(text: &str) -> Option<bool> {
    match text.to_ascii_lowercase().as_str() {
        "true" | "yes" | "on" | "y" => Some(true),
        "false" | "no" | "off" | "n" => Some(false),
        _ => None,
    }
}

pub(crate) type Parsed = Result<Node, SyntaxError>;

pub(super) fn too_deep(at: usize) -> SyntaxError {
    SyntaxError::new(
        Span::at(at),
        format!("it is nested more than {} levels deep", limits::NESTING),
    )
}

/// A parser's complaint, on a character boundary.
pub(super) fn malformed(text: &str, at: usize, cause: impl std::fmt::Display) -> SyntaxError {
    SyntaxError::new(Span::at(floor_boundary(text, at)), clip(&cause.to_string(), 120))
}

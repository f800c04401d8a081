//! One tree of values with places, for YAML, JSON and HCL alike.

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
    /// A YAML scalar without quotes.
    Plain(Rc<str>),
    List(Rc<[Node]>),
    Map(Rc<[Member]>),
    Null,
    /// A function call, a reference or a tagged value.
    Computed,
}

/// A key and its value.
#[derive(Clone)]
pub(crate) struct Member {
    pub key: Rc<str>,
    pub key_span: Span,
    pub value: Node,
}

impl Node {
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
        if let Value::Text(text) | Value::Plain(text) = &self.value { Some(text) } else { None }
    }

    pub(crate) fn text_at(&self, path: &[&str]) -> Option<&str> {
        self.at(path)?.text()
    }

    /// True or false, in any of the spellings that YAML 1.1 has for them.
    pub(crate) fn flag(&self, key: &str) -> Option<bool> {
        match self.get(key)?.text()?.to_ascii_lowercase().as_str() {
            "true" | "yes" | "on" | "y" => Some(true),
            "false" | "no" | "off" | "n" => Some(false),
            _ => None,
        }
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

    /// The entries of the map under `key`.
    pub(crate) fn entries_of(&self, key: &str) -> impl Iterator<Item = (&str, &Node)> + use<'_> {
        self.get(key).into_iter().flat_map(Node::entries)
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

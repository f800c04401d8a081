//! One tree of values with places, for YAML, JSON and HCL alike.

mod hcl;
mod json;
mod yaml;

use std::rc::Rc;

use super::document::is_templated;
use super::{Document, Entry, File, Location, is_comment};
use crate::dialect::{Clock, Dialect, SyntaxError};
use crate::limits;
use crate::text::{Span, floor_boundary, lines};

/// Shared, because YAML aliases are.
#[derive(Clone)]
pub struct Node {
    pub span: Span,
    value: Value,
}

#[derive(Clone)]
enum Value {
    Text(Rc<str>),
    List(Rc<[Node]>),
    Map(Rc<[(Rc<str>, Node)]>),
    Null,
    /// A function call, a reference or a tagged value.
    Computed,
}

impl Node {
    /// The value of a key, which may come through YAML's `<<`. A null counts as absent.
    pub fn get(&self, key: &str) -> Option<&Node> {
        self.find(key, 3).filter(|node| !matches!(node.value, Value::Null))
    }

    fn find(&self, key: &str, merges: usize) -> Option<&Node> {
        let own = |key| self.entries().find(|(name, _)| *name == key).map(|(_, node)| node);
        own(key).or_else(|| {
            let merges = merges.checked_sub(1)?;
            own("<<")?.one_or_many().iter().take(8).find_map(|merged| merged.find(key, merges))
        })
    }

    pub fn at(&self, path: &[&str]) -> Option<&Node> {
        path.iter().try_fold(self, |node, key| node.get(key))
    }

    pub fn text(&self) -> Option<&str> {
        if let Value::Text(text) = &self.value { Some(text) } else { None }
    }

    pub fn text_at(&self, path: &[&str]) -> Option<&str> {
        self.at(path)?.text()
    }

    pub fn is_list(&self) -> bool {
        matches!(self.value, Value::List(_))
    }

    pub fn is_map(&self) -> bool {
        matches!(self.value, Value::Map(_))
    }

    pub fn entries(&self) -> impl Iterator<Item = (&str, &Node)> {
        let entries = if let Value::Map(entries) = &self.value { &entries[..] } else { &[] };
        entries.iter().map(|(key, node)| (&**key, node))
    }

    /// The items of a list, or else the node itself.
    pub fn one_or_many(&self) -> &[Node] {
        if let Value::List(items) = &self.value { items } else { std::slice::from_ref(self) }
    }

    /// The items of the list under `key`.
    pub fn each(&self, key: &str) -> &[Node] {
        self.get(key).map_or(&[], Node::one_or_many)
    }

    /// The entries of the map under `key`.
    pub fn entries_of(&self, key: &str) -> impl Iterator<Item = (&str, &Node)> + use<'_> {
        self.get(key).into_iter().flat_map(Node::entries)
    }

    /// Whether any of these keys has the given value, in any case.
    pub fn says(&self, settings: &[(&str, &str)]) -> bool {
        let is_set = |(key, value): &(&str, &str)| {
            self.text_at(&[key]).is_some_and(|text| text.eq_ignore_ascii_case(value))
        };
        settings.iter().any(is_set)
    }
}

pub fn is_yaml(location: &Location) -> bool {
    location.has_ending(&[".yaml", ".yml"])
}

pub fn is_yaml_or_json(location: &Location) -> bool {
    is_yaml(location) || location.has_ending(&[".json"])
}

type Parsed = Result<Node, SyntaxError>;

fn too_deep(at: usize) -> SyntaxError {
    SyntaxError::new(
        Span::new(at, at),
        format!("it is nested more than {} levels deep", limits::NESTING),
    )
}

/// A parser's complaint, on a character boundary.
fn malformed(text: &str, at: usize, cause: impl std::fmt::Display) -> SyntaxError {
    let at = floor_boundary(text, at);
    SyntaxError::new(Span::new(at, at), crate::text::clip(&cause.to_string(), 120))
}

/// Calls `visit` on each document in the file that holds one of `clues` and sets one of `keys`.
///
/// No other is parsed, so no other draws a complaint.
pub fn each_root<'a>(
    file: &File<'a>,
    document: &mut Document<'a>,
    (clues, keys): (&[&str], &[&str]),
    mut visit: impl FnMut(&Node, &mut Document<'a>),
) {
    let (text, location) = (file.text, &file.location);
    let is_json =
        location.has_ending(&[".json"]) || !is_yaml(location) && text.trim_start().starts_with('{');
    let (language, parse, parts): (_, fn(&str, Span) -> Parsed, _) = match () {
        _ if location.has_ending(&[".tf", ".tofu"]) => ("HCL", hcl::parse, vec![Span::all(text)]),
        _ if is_json => ("JSON", json::parse, vec![Span::all(text)]),
        _ => ("YAML", yaml::parse, yaml::documents(text)),
    };
    for part in
        parts.into_iter().filter(|part| clues.iter().any(|clue| part.of(text).contains(clue)))
    {
        let schedules = lines(part.of(text)).filter(|line| sets_any(line, keys)).count();
        if schedules == 0 || document.refuses_to_parse(part) {
            continue;
        }
        let error = match parse(text, part) {
            Ok(root) => {
                visit(&root, document);
                continue;
            }
            Err(error) => error,
        };
        let is_template =
            ["{{", "{%", "<%"].iter().any(|mark| part.of(text).replace("${{", "").contains(mark));
        if is_template {
            document.not_checked += schedules;
        } else {
            let message =
                format!("this file has a schedule, but cannot be read as {language}: {error}");
            let is_bare_star =
                ["*/", "* ", "@"].iter().any(|start| text[error.span.start()..].starts_with(start));
            let error = SyntaxError::new(error.span, message).certain();
            document.errors.push(if is_bare_star {
                error.help("quote a value that starts with `*` or `@`")
            } else {
                error
            });
        }
    }
}

/// Whether a line, not commented out, gives a value to one of `keys`.
fn sets_any(line: &str, keys: &[&str]) -> bool {
    let is_assigned =
        |rest: &str| rest.trim_start_matches(['"', '\'', ' ']).starts_with([':', '=']);
    keys.iter().any(|key| line.contains(key) && line.split(key).skip(1).any(is_assigned))
        && !is_comment(line)
}

impl<'a> Document<'a> {
    /// The zone under `key`. A setting of the zone under any other key is noted as idle.
    pub(in crate::source) fn zone_in<'n>(
        &mut self,
        map: &'n Node,
        key: Option<&'static str>,
    ) -> Option<&'n Node> {
        let is_zone_key =
            |name: &str| name.replace(['_', '-'], "").to_ascii_lowercase().ends_with("timezone");
        let idle = map.entries().filter(|(name, node)| {
            Some(*name) != key && is_zone_key(name) && node.text().is_some()
        });
        self.idle_zones.extend(idle.map(|(_, node)| (node.span, key)));
        map.get(key?)
    }

    /// Adds the schedule that `node` holds, on the clock that `zone` sets.
    pub(in crate::source) fn add_node(
        &mut self,
        node: &Node,
        dialect: &'static Dialect,
        name: &str,
        zone: Option<&Node>,
    ) -> Option<&mut Entry<'a>> {
        let clock = zone.map_or(Clock::default(), |zone| self.clock_set_to(zone.span, zone.text()));
        let Some(value) = node.text() else {
            self.not_checked += 1;
            return None;
        };
        let entry = self.add(node.span, value, dialect)?;
        entry.clock = clock;
        if !is_templated(name) {
            entry.name = crate::text::clip(name, 200).into_owned().into();
        }
        Some(entry)
    }
}

//! Follows a variable to the literal that it stands for. The schedule is reported there, once, as the
//! job that refers to it would run it.

mod helm;
mod links;
mod names;
mod resolver;
pub(crate) mod scope;

pub(crate) use links::Links;
pub(crate) use resolver::{MOST_STEPS, Resolver, agreed};

use std::collections::{HashMap, HashSet};
use std::path::PathBuf;

use super::file::File;
use super::formats::{Node, Trail};
use super::manifest::Manifest;
use super::role::Role;
use super::shape;
use super::surroundings::{self, squeezed};
use super::templates::{is_placeholder, is_switched_off};
use crate::dialect::ZoneSetting;
use crate::grammar::SyntaxError;
use crate::text::{LineIndex, Span, quote};
use names::Name;
use scope::Scope;

#[derive(Clone)]
pub(crate) struct Reference {
    pub span: Span,
    names: Vec<Name>,
    role: Role,
    /// The absolute path and the line at which it is written.
    place: (PathBuf, usize),
    /// The name of the template, if it writes the value without quotes.
    unquoted_in: Option<String>,
}

impl Reference {
    fn new(node: &Node, role: Role, resolver: &Resolver, lines: &LineIndex) -> Self {
        let (file, written) = (resolver.file, resolver.written(node));
        let call = names::unwrap_call(names::template_of(node, file.text));
        Self {
            span: node.span,
            names: names::names_in(call.map_or(written, |(_, inside)| inside), node.span, resolver),
            role: Role { function: call.map(|(function, _)| function), ..role },
            place: (
                std::path::absolute(file.location.path).unwrap_or_default(),
                lines.line_at(node.span.start()),
            ),
            unquoted_in: names::is_left_unquoted(written).then(|| file.name.into()),
        }
    }

    /// Whether the scan will report its schedule in some other place.
    pub(crate) fn is_answered(&self, links: &Links, file: &File) -> bool {
        self.names.iter().any(|name| match name {
            Name::Shared(scope, path) => links.is_answered(scope, path, file),
            _ => false,
        })
    }

    fn paths_in(&self, wanted: &Scope) -> impl Iterator<Item = &str> {
        self.names.iter().filter_map(move |name| match name {
            Name::Shared(scope, path) if scope.name == wanted.name => Some(path.as_str()),
            _ => None,
        })
    }
}

/// Follows the document's references to its own values, and returns the others.
pub(crate) fn follow_within(root: &Node, manifest: &mut Manifest) -> Vec<Reference> {
    let resolver = manifest.resolver;
    let lines = std::cell::LazyCell::new(|| LineIndex::new(resolver.file.text));
    let reference = |(node, role)| Reference::new(&node, role, resolver, &lines);
    let references: Vec<_> =
        std::mem::take(&mut manifest.references).into_iter().map(reference).collect();
    let mut by_last_key: HashMap<&str, Vec<(&Name, &Reference)>> = HashMap::new();
    for reference in &references {
        for name in &reference.names {
            if let Name::Local(path) | Name::Variable(path) = name {
                by_last_key
                    .entry(path.rsplit('.').next().unwrap_or(path))
                    .or_default()
                    .push((name, reference));
            }
        }
    }
    let mut found: Vec<(&Node, &Reference)> = Vec::new();
    if !by_last_key.is_empty() {
        root.walk(&mut |trail| {
            let value = &trail.member.value;
            // What a job is given directly is no variable.
            if manifest.document.has_literal(value.span) || value.is_map() {
                return;
            }
            let named =
                trail.keys().take(1).chain(["*"]).filter_map(|key| by_last_key.get(key)).flatten();
            let referring = named.filter(|(name, _)| is_local_definition(name, trail));
            found.extend(referring.map(|(_, reference)| (value, *reference)));
        });
    }
    let mut followed = HashSet::new();
    for (value, reference) in found {
        if value.text().is_some_and(|text| !is_placeholder(text)) {
            define(value, &reference.role, manifest);
        } else {
            manifest.add_alternatives(value, &reference.role);
        }
        followed.insert(reference.span);
        manifest.document.uses.push((value.span, reference.place.clone()));
    }
    manifest.document.unchecked.retain(|place| !followed.contains(&place.span));
    references
}

fn is_local_definition(name: &Name, trail: &Trail) -> bool {
    let value = &trail.member.value;
    let is_literal = value.text().is_some_and(|text| !text.is_empty() && !is_placeholder(text));
    let has_schedule =
        || value.literals().iter().any(|literal| literal.text().is_some_and(shape::holds_schedule));
    match name {
        Name::Local(path) => trail.ends_with(path) && is_literal,
        // Another variable of the same name may hold anything, but a constant is the one that is meant.
        Name::Variable(name) => {
            trail.ends_with(name)
                && (has_schedule() || is_literal && !name.contains(char::is_lowercase))
        }
        Name::Shared(..) => false,
    }
}

/// Adds the values in `root` that these references, from any file, are to.
pub(crate) fn answer(references: &[Reference], root: &Node, manifest: &mut Manifest) {
    let file = manifest.file;
    for scope in scope::SCOPES.into_iter().filter(|scope| (scope.may_define)(&file.location)) {
        let mut by_last_key: HashMap<String, Vec<(String, &Reference)>> = HashMap::new();
        for reference in references {
            for pattern in reference.paths_in(scope).map(squeezed) {
                let last_key = pattern.rsplit('.').next().unwrap_or_default();
                by_last_key.entry(last_key.into()).or_default().push((pattern, reference));
            }
        }
        if by_last_key.is_empty() {
            continue;
        }
        root.walk(&mut |trail| {
            let Some(path) = (scope.path_of)(trail, file).map(|path| squeezed(&path)) else {
                return;
            };
            let keys = path.rsplit('.').take(1).chain(["*"]);
            for (pattern, reference) in keys.filter_map(|key| by_last_key.get(key)).flatten() {
                if names::fits(&path, pattern) {
                    answer_with(trail, reference, manifest);
                }
            }
        });
    }
}

fn answer_with(trail: &Trail, reference: &Reference, manifest: &mut Manifest) {
    manifest.document.uses.push((trail.member.value.span, reference.place.clone()));
    let mut role = reference.role.clone();
    role.is_suspended |= surroundings::is_switched_off(trail);
    // A zone that is passed on too is nearly always beside the schedule.
    if let (ZoneSetting::Unknown, Some(zone)) = (role.zones.setting, surroundings::zone(trail)) {
        role.zones.setting = surroundings::zone_setting(Some(zone), manifest.resolver);
    }
    if role.name.is_empty() {
        let name = surroundings::job_name(trail, manifest.file.text);
        role.name = manifest.role(role.dialect, name, ZoneSetting::Unset).name;
    }
    for value in trail.member.value.one_or_many() {
        match value.text().filter(|text| !is_placeholder(text)) {
            // Its own quotes are those of the YAML that the template makes.
            Some(text)
                if reference.unquoted_in.is_some()
                    && text.len() > 2
                    && text.starts_with(['"', '\''])
                    && text.ends_with(&text[..1]) =>
            {
                if let Some(entry) = manifest.document.add_literal(value, &role) {
                    entry.keep(&[Span::new(1, text.len() - 1)]);
                }
            }
            Some(text) => {
                define(value, &role, manifest);
                refuse_unquoted(value, text, reference, manifest);
            }
            // A map of settings is no schedule, though `{{ x }}` is a map to YAML.
            None if value.is_map() && !value.members().is_empty() => {}
            None => manifest.add_alternatives(value, &role),
        }
    }
}

fn define(value: &Node, role: &Role, manifest: &mut Manifest) {
    if !value.text().is_some_and(is_switched_off) {
        manifest.document.add_literal(value, role);
    }
}

fn refuse_unquoted(value: &Node, text: &str, reference: &Reference, manifest: &mut Manifest) {
    if let (Some(template), Some(first @ ('*' | '@'))) =
        (&reference.unquoted_in, text.chars().next())
    {
        let message = format!(
            "{} writes this without quotes, and YAML refuses a bare value that starts with `{first}`",
            quote(template)
        );
        let inside = value
            .span
            .of(manifest.file.text)
            .find(first)
            .map_or(value.span, |at| Span::new(at, at + 1).shifted(value.span.start()));
        manifest.document.errors.push(
            SyntaxError::new(inside, message).help("add `| quote` in the template").certain(),
        );
    }
}

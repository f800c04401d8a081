//! What the readers of YAML, JSON and HCL files share: parsing, and judging keys.

use std::collections::HashSet;

use super::comments::is_comment;
use super::document::{COMPUTED, Document, TEMPLATED, ZoneNote};
use super::entry::Entry;
use super::file::{File, Location};
use super::formats::yaml::Template;
use super::formats::{Node, hcl, json, yaml};
use super::templates::is_templated;
use crate::dialect::{Dialect, ZoneSetting};
use crate::grammar::SyntaxError;
use crate::limits;
use crate::text::{Span, clip, lines, nearest, quote};
use crate::zone::Zone;

pub(crate) fn is_yaml(location: &Location) -> bool {
    location.has_ending(&[".yaml", ".yml"])
}

pub(crate) fn is_yaml_or_json(location: &Location) -> bool {
    is_yaml(location) || location.has_ending(&[".json"])
}

/// Which documents of a file a platform wants.
#[derive(Clone, Copy)]
pub(crate) struct Wanted {
    /// A document is parsed only if it holds one of these.
    pub clues: &'static [&'static str],
    /// One that does not parse draws a complaint only if it sets one of these.
    pub keys: &'static [&'static str],
    /// False where the platform reads the file as it stands.
    pub may_be_template: bool,
}

/// One document of a file, being read for a platform.
pub(crate) struct Manifest<'m, 'a> {
    pub document: &'m mut Document<'a>,
    /// Whether it is a template, whose branches may each set the same key.
    pub is_template: bool,
}

/// Calls `visit` on the root of each wanted document in the file.
pub(crate) fn each_root<'a>(
    file: &File<'a>,
    document: &mut Document<'a>,
    wanted: Wanted,
    mut visit: impl FnMut(&Node, &mut Manifest<'_, 'a>),
) {
    let (text, location) = (file.text, &file.location);
    let is_hcl = location.has_ending(&[".tf", ".tofu"]);
    let is_json =
        location.has_ending(&[".json"]) || !is_yaml(location) && text.trim_start().starts_with('{');
    let parts = if is_hcl || is_json { vec![Span::all(text)] } else { yaml::documents(text) };
    for part in parts
        .into_iter()
        .filter(|part| wanted.clues.iter().any(|clue| part.of(text).contains(clue)))
    {
        let mut schedules =
            lines(part.of(text)).filter(|line| sets_any(line, wanted.keys)).peekable();
        let has_schedule = schedules.peek().is_some();
        if part.len() > limits::PARSED_BYTES && (!has_schedule || document.refuses_to_parse(part)) {
            continue;
        }
        let (language, parsed) = if is_hcl {
            ("HCL", hcl::parse(text))
        } else if is_json {
            ("JSON", json::parse(text))
        } else {
            ("YAML", yaml::parse(text, part))
        };
        let fate = match parsed {
            Ok(root) => {
                visit(&root, &mut Manifest { document, is_template: false });
                continue;
            }
            Err(error) if wanted.may_be_template && !is_hcl => {
                yaml::parse_template(text, part, error)
            }
            Err(error) => Template::Broken(error),
        };
        match fate {
            Template::Read(root) => visit(&root, &mut Manifest { document, is_template: true }),
            Template::Unreadable => schedules.for_each(|line| {
                document.pass_over(Span::locate(line.trim_start(), text), TEMPLATED)
            }),
            Template::Broken(error) if has_schedule => {
                document.errors.push(unreadable(text, language, &error))
            }
            Template::Broken(_) => {}
        }
    }
}

fn unreadable(text: &str, language: &str, cause: &SyntaxError) -> SyntaxError {
    let message = format!("this file has a schedule, but cannot be read as {language}: {cause}");
    let error = SyntaxError::new(cause.span, message).certain();
    let (before, after) = text.split_at(cause.span.start());
    if before.ends_with('*') || after.starts_with(['*', '@']) {
        error.help("quote a value that starts with `*` or `@`")
    } else {
        error
    }
}

/// Whether a line, not commented out, gives a value to one of `keys`.
fn sets_any(line: &str, keys: &[&str]) -> bool {
    let is_assigned =
        |rest: &str| rest.trim_start_matches(['"', '\'', ' ']).starts_with([':', '=']);
    keys.iter().any(|key| line.contains(key) && line.split(key).skip(1).any(is_assigned))
        && !is_comment(line)
}

/// What the schedules of one resource have in common.
#[derive(Clone, Copy)]
pub(crate) struct Resource<'n> {
    pub node: &'n Node,
    pub name: &'n str,
    pub dialect: &'static Dialect,
    pub zone: ZoneSetting,
}

impl<'a> Manifest<'_, 'a> {
    /// Refuses each key of `map` that is given twice, or is a misspelling of one of `known`.
    pub(crate) fn check_keys(&mut self, map: &Node, known: &[&'static str]) {
        let mut seen = HashSet::new();
        for member in map.members() {
            let (key, span) = (&*member.key, member.key_span);
            if !seen.insert(key) && !self.is_template && known.contains(&key) {
                let error = SyntaxError::new(span, format!("{} is given twice", quote(key)));
                self.document
                    .errors
                    .push(error.help("remove one, or put `---` between two documents").certain());
            }
            if let Some(meant) = misspelling(key, known).filter(|meant| map.member(meant).is_none())
            {
                let error = SyntaxError::new(span, format!("{} is not a key here", quote(key)));
                let respelt = span.of(self.document.text).replacen(key, meant, 1);
                self.document.errors.push(
                    error.help(format!("did you mean `{meant}`?")).replace(respelt).certain(),
                );
            }
        }
    }

    /// Refuses `key` at any of `places` below `root`.
    pub(crate) fn check_placing(&mut self, root: &Node, places: &[&[&str]], key: &str, home: &str) {
        for member in places.iter().filter_map(|path| root.at(path)?.member(key)) {
            self.document.fault(member.key_span, format!("`{key}` belongs {home}"));
        }
    }

    /// Refuses a literal name that is longer than `longest` characters.
    pub(crate) fn check_name(&mut self, name: Option<&Node>, longest: usize, owner: &str) {
        let Some((node, text)) = name.and_then(|node| Some((node, node.text()?))) else { return };
        let length = text.chars().count();
        if length > longest && !is_templated(text) {
            self.document.fault(
                node.span,
                format!("this name has {length} characters, and {owner} may have {longest}"),
            );
        }
    }

    /// The zone that `node` names.
    pub(crate) fn zone(&mut self, node: Option<&Node>) -> ZoneSetting {
        node.map_or(ZoneSetting::Unset, |node| {
            self.document.zone_setting(node.span, node.text(), Zone::spelled)
        })
    }

    /// Notes each zone in `map` that is not under `key`, or each at all if the dialect has none.
    pub(crate) fn note_idle_zones(
        &mut self,
        map: &Node,
        dialect: &'static Dialect,
        key: &'static str,
    ) {
        let has_zones = dialect.timekeeping.zone_setting.is_some();
        for (name, node) in
            map.entries().filter(|(name, node)| is_zone_key(name) && node.text().is_some())
        {
            if !has_zones {
                self.document.zone_notes.push((node.span, ZoneNote::AlwaysUtc(dialect)));
            } else if name != key {
                self.document.zone_notes.push((node.span, ZoneNote::WrongKey(key)));
            }
        }
    }

    /// Adds the schedule that `node` holds.
    pub(crate) fn add(&mut self, node: &Node, resource: Resource) -> Option<&mut Entry<'a>> {
        let Some(value) = node.text() else {
            self.document.pass_over(node.span, COMPUTED);
            return None;
        };
        let entry = self.document.add(node.span, value, resource.dialect)?;
        (entry.zones.setting, entry.is_unquoted) = (resource.zone, node.is_unquoted());
        entry.extent = entry.extent.through(resource.node.span);
        if !is_templated(resource.name) {
            entry.name = clip(resource.name, 200).into_owned().into();
        }
        Some(entry)
    }
}

fn is_zone_key(key: &str) -> bool {
    key.replace(['_', '-'], "").to_ascii_lowercase().ends_with("timezone")
}

/// The known key that `key` was meant as.
fn misspelling(key: &str, known: &[&'static str]) -> Option<&'static str> {
    if known.contains(&key) {
        return None;
    }
    let known = known.iter().copied();
    if is_zone_key(key) {
        known.clone().find(|name| is_zone_key(name))
    } else {
        nearest(key, known)
    }
}

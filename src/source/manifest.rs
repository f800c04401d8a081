//! One parsed document of a file, and what its readers share: adding schedules, and judging keys.

use std::collections::HashSet;

use super::document::{COMPUTED, Document, TEMPLATED, ZoneNote};
use super::file::File;
use super::formats::{Format, Node};
use super::references::Resolver;
use super::role::Role;
use super::shape;
use super::templates::{is_placeholder, is_templated, property_default};
use crate::dialect::{Dialect, ZoneSetting};
use crate::grammar::SyntaxError;
use crate::text::{Span, nearest, quote};
use crate::zone::{UnknownZone, Zone};

pub(crate) struct Manifest<'m, 'a> {
    pub file: &'m File<'a>,
    pub format: Format,
    pub document: &'m mut Document<'a>,
    pub resolver: &'m Resolver<'m>,
    /// Whether it is a template, whose branches may each set the same key.
    pub is_template: bool,
    /// The values that are not literals, and may refer to one.
    pub references: Vec<(Node, Role)>,
}

impl Manifest<'_, '_> {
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
        let Some(node) = node else { return ZoneSetting::Unset };
        match node.text().filter(|name| !is_templated(name)) {
            Some(name) => self.document.zone_setting(node.span, Some(name), Zone::spelled),
            None => self.referred_zone(node, Zone::spelled),
        }
    }

    /// The zone that a reference comes to, if `find` knows its name.
    pub(crate) fn referred_zone(
        &self,
        node: &Node,
        find: fn(&str) -> Result<Zone, UnknownZone>,
    ) -> ZoneSetting {
        let zone = self.resolver.text(node).and_then(|name| find(&name).ok());
        zone.map_or(ZoneSetting::Unknown, ZoneSetting::Set)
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

    pub(crate) fn role(&self, dialect: &'static Dialect, name: &str, zone: ZoneSetting) -> Role {
        Role::new(dialect, name, zone, &self.file.deployment)
    }

    /// Lists a schedule that is known to be in a form that cronx does not read.
    pub(crate) fn leave_unread(&mut self, place: Span, reason: &'static str) {
        self.document.settled.add(place);
        self.document.pass_over(place, reason);
    }

    /// Adds the schedule that `node` holds, for the resource or call at `extent`.
    pub(crate) fn add(&mut self, node: &Node, extent: Span, role: &Role) {
        if node.text().is_some_and(|text| !is_placeholder(text)) {
            if let Some(entry) = self.document.add_literal(node, role) {
                entry.extent = entry.extent.through(extent);
                entry.anchor = if self.format.is_code() { extent.start() } else { entry.anchor };
            }
            return;
        }
        if let Some(text) = self.resolver.filled_in_schedule(node) {
            self.document.add_assembled(&[(node.span, text)], node.span, role);
            return;
        }
        if node.text().is_some() {
            self.document.settled.add(node.span);
        }
        self.add_alternatives(node, role);
        self.document.pass_over(
            node.span,
            if node.text().is_some() || node.is_map() { TEMPLATED } else { COMPUTED },
        );
        self.references.push((node.clone(), role.clone()));
    }

    /// Adds the literals that a computed value can come to: the branches of a choice, or a default.
    pub(crate) fn add_alternatives(&mut self, node: &Node, role: &Role) {
        let text = self.file.text;
        if node.text().is_none() && !node.is_map() {
            for literal in node
                .literals()
                .into_iter()
                .filter(|literal| literal.text().is_some_and(shape::holds_schedule))
            {
                self.document.add_literal(literal, role);
            }
            return;
        }
        if role.function.is_some() {
            return;
        }
        let written = node.span.of(text);
        let default = property_default(written).filter(|_| self.format.is_code());
        for literal in shape::schedules_within(written).chain(default) {
            self.document.add_verbatim(Span::locate(literal, text), role);
        }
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

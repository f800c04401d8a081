//! Reads the schedules at the places that the platforms' rows describe.

use super::assumed::likeliest;
use super::fields;
use super::site::{Reading, Site, ZoneSource};
use crate::dialect::{Dialect, ZoneSetting};
use crate::source::document::UNMODELLED;
use crate::source::file::File;
use crate::source::formats::{Node, Trail};
use crate::source::manifest::Manifest;
use crate::source::role::Role;
use crate::source::templates::{is_placeholder, is_switched_off};
use crate::source::{shape, surroundings};
use crate::text::Span;
use crate::zone::Zone;

/// The rows that may apply to one file.
pub(crate) struct Sites(Vec<&'static Site>);

impl Sites {
    pub(crate) fn in_file(file: &File) -> Self {
        Self(super::platforms::SITES.iter().filter(|site| site.is_for(file)).collect())
    }

    /// Those that are worth searching one document for.
    pub(crate) fn in_document(&self, text: &str) -> Self {
        Self(self.0.iter().copied().filter(|site| site.may_be_in(text)).collect())
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Returns the places that only look like schedules.
    pub(crate) fn read(&self, root: &Node, manifest: &mut Manifest) -> Vec<Span> {
        let mut ignored = Vec::new();
        if self.is_empty() {
            return ignored;
        }
        let file_zone = self
            .0
            .iter()
            .any(|site| site.zone == ZoneSource::InFile)
            .then(|| zone_in(root))
            .flatten();
        root.walk(&mut |trail| {
            let Some(site) = self.0.iter().find(|site| site.is_at(trail)) else { return };
            let member = trail.member;
            let place = member.key_span.through(member.value.span);
            let role =
                |dialect, manifest: &mut Manifest| role(site, trail, dialect, file_zone, manifest);
            match site.reading {
                Reading::Ignored => ignored.push(place),
                Reading::Unread(reason) => {
                    // No guess is made at a text that is known to be read another way.
                    ignored.extend(member.value.text().map(|_| place));
                    manifest.document.pass_over(place, reason);
                }
                Reading::Fields(keys) => {
                    let dialect = keys.dialect.unwrap_or(manifest.file.deployment.daemon());
                    let role = role(dialect, manifest);
                    fields::read(member, keys, role, manifest);
                }
                Reading::Rate => {
                    let role = role(&crate::dialect::EVENTBRIDGE, manifest);
                    fields::read_rate(member, &role, manifest);
                }
                Reading::Known(dialect) | Reading::Near(dialect) => {
                    let role = role(dialect, manifest);
                    let text = manifest.file.text;
                    for value in
                        member.value.one_or_many().iter().filter(|value| is_given(value, text))
                    {
                        match (site.constant)(value.span.of(text)) {
                            Some(expression) => manifest.document.add_assembled(
                                &[(value.span, expression)],
                                trail.owner.span,
                                &role,
                            ),
                            None => read_value(value, trail, role.clone(), manifest),
                        }
                    }
                }
            }
        });
        ignored
    }
}

/// A map is not the schedule, though it may hold one. `{{ x }}` is a map only to YAML.
fn is_given(value: &Node, file: &str) -> bool {
    let is_options = value.is_map() && !value.span.of(file).starts_with("{{");
    !value.is_null() && !is_options && !value.text().is_some_and(is_switched_off)
}

fn read_value(value: &Node, trail: &Trail, mut role: Role, manifest: &mut Manifest) {
    let text = value.text().filter(|text| !is_placeholder(text));
    if let (Some(text), true) = (text, role.is_assumed) {
        if !shape::is_schedule(text) {
            return manifest.document.pass_over(value.span, UNMODELLED);
        }
        role.dialect = likeliest(text, Some(role.dialect));
    }
    if text.is_some_and(|text| shape::zone_prefix(text).is_some()) {
        return super::assumed::add(value, role, manifest);
    }
    let extent = if manifest.format.is_code() { trail.owner.span } else { value.span };
    manifest.add(value, extent, &role);
}

fn role(
    site: &Site,
    trail: &Trail,
    dialect: &'static Dialect,
    file_zone: Option<&Node>,
    manifest: &mut Manifest,
) -> Role {
    let text = manifest.file.text;
    let is_assumed = matches!(site.reading, Reading::Near(_));
    let given = surroundings::zone(trail).or(if site.zone == ZoneSource::InFile {
        file_zone
    } else {
        None
    });
    let zone = match surroundings::zone_setting(given, text) {
        ZoneSetting::Unset if site.zone == ZoneSource::BesideOrUtc => ZoneSetting::Set(Zone::UTC),
        // This reports a name that is no zone's.
        ZoneSetting::Unknown
            if site.zone != ZoneSource::InFile
                && given.and_then(Node::text).is_some_and(|name| name.contains('/')) =>
        {
            manifest.zone(given)
        }
        setting => setting,
    };
    let role = manifest.role(dialect, surroundings::job_name(trail, text), zone);
    Role { is_assumed, is_suspended: surroundings::is_switched_off(trail), ..role }
}

/// The first setting of a zone in a file.
fn zone_in(root: &Node) -> Option<&Node> {
    let mut first = None;
    root.walk(&mut |trail| {
        if surroundings::is_zone_name(&trail.member.key) {
            first.get_or_insert(&trail.member.value);
        }
    });
    first
}

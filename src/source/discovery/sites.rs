//! Reads the schedules at the places that the platforms' rows describe.

use std::cell::OnceCell;

use super::assumed::likeliest;
use super::fields;
use super::site::{Reading, Site, ZoneSource};
use crate::dialect::{Dialect, ZoneSetting};
use crate::source::document::UNMODELLED;
use crate::source::formats::{Node, Trail};
use crate::source::location::Location;
use crate::source::manifest::Manifest;
use crate::source::mentions::Haystack;
use crate::source::role::Role;
use crate::source::templates::{is_placeholder, is_switched_off};
use crate::source::{shape, surroundings};
use crate::text::Span;
use crate::zone::Zone;

/// The rows that may apply to one file.
#[derive(Clone)]
pub(crate) struct Sites(Vec<&'static Site>);

impl Sites {
    pub(crate) fn in_file(location: &Location, text: &Haystack) -> Self {
        let sites = super::platforms::SITES.iter();
        Self(
            sites
                .filter(|site| site.is_for(location) && site.may_be_in(text) && site.has_clue(text))
                .collect(),
        )
    }

    /// Those that are worth searching one document for.
    pub(crate) fn in_document(&self, text: &Haystack) -> Self {
        Self(self.0.iter().copied().filter(|site| site.may_be_in(text)).collect())
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The keys that show a document to be one that a platform must be able to parse.
    pub(crate) fn own_keys(&self) -> Vec<&'static str> {
        let paths = self.0.iter().filter(|site| site.must_parse).flat_map(|site| site.keys);
        paths.filter_map(|path| path.rsplit('.').next()).collect()
    }

    pub(crate) fn read(&self, root: &Node, manifest: &mut Manifest) {
        if self.is_empty() {
            return;
        }
        let app_zone = OnceCell::new();
        root.walk(&mut |trail| {
            let text = manifest.file.text;
            let Some(site) = self.0.iter().find(|site| site.is_at(trail, text)) else { return };
            let member = trail.member;
            let place = member.key_span.through(member.value.span);
            let role =
                |dialect, manifest: &mut Manifest| role(site, trail, dialect, &app_zone, manifest);
            match site.reading {
                Reading::Ignored => manifest.document.settled.add(place),
                Reading::Unread(reason) => {
                    // No guess is made at a text that is known to be read another way.
                    if member.value.text().is_some() {
                        manifest.document.settled.add(place);
                    }
                    // A later call of the same chain may give the schedule in a form that is read.
                    let is_chained = manifest.format.is_code() && member.is_call();
                    let end = if is_chained { trail.owner.span.end() } else { place.end() };
                    manifest.document.pass_over(place.through(Span::at(end)), reason);
                }
                Reading::Fields(keys) => {
                    let dialect = keys.dialect.unwrap_or(manifest.file.deployment.daemon());
                    let role = role(dialect, manifest);
                    fields::read(trail, keys, &role, manifest);
                }
                Reading::Rate => {
                    let role = role(&crate::dialect::EVENTBRIDGE, manifest);
                    fields::read_rate(member, &role, manifest);
                }
                Reading::Known(dialect) | Reading::Near(dialect) => {
                    let role = role(dialect, manifest);
                    for value in
                        member.value.one_or_many().iter().filter(|value| is_given(value, text))
                    {
                        match (site.constant)(value.span.of(text)) {
                            Some(expression) => {
                                _ = manifest.document.add_assembled(
                                    &[(value.span, expression)],
                                    trail.owner.span,
                                    &role,
                                )
                            }
                            None => read_value(value, trail, role.clone(), manifest),
                        }
                    }
                }
            }
        });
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
    app_zone: &OnceCell<ZoneSetting>,
    manifest: &mut Manifest,
) -> Role {
    let (text, resolver) = (manifest.file.text, manifest.resolver);
    let mut zone = match site.zone {
        ZoneSource::Beside => zone_beside(trail, manifest),
        ZoneSource::BesideOr(default) => match zone_beside(trail, manifest) {
            ZoneSetting::Unset => {
                Zone::known(default).map_or(ZoneSetting::Unknown, ZoneSetting::Set)
            }
            setting => setting,
        },
        ZoneSource::OfJob(find) => find(trail, resolver),
        ZoneSource::OfApp(find) | ZoneSource::OfAppOrMachine(find) => {
            *app_zone.get_or_init(|| find(resolver))
        }
    };
    let follows_machine =
        matches!(site.zone, ZoneSource::OfAppOrMachine(_)) && zone == ZoneSetting::Unset;
    if follows_machine {
        zone = manifest.file.deployment.host.map_or(ZoneSetting::Unknown, ZoneSetting::Set);
    }
    Role {
        is_assumed: matches!(site.reading, Reading::Near(_)),
        is_suspended: surroundings::is_switched_off(trail) || (site.is_off)(trail, text),
        follows_machine,
        ..manifest.role(dialect, surroundings::job_name(trail, text), zone)
    }
}

fn zone_beside(trail: &Trail, manifest: &mut Manifest) -> ZoneSetting {
    let given = surroundings::zone(trail);
    match surroundings::zone_setting(given, manifest.resolver) {
        // This reports a name that is no zone's.
        ZoneSetting::Unknown
            if given.and_then(Node::text).is_some_and(|name| name.contains('/')) =>
        {
            manifest.zone(given)
        }
        setting => setting,
    }
}

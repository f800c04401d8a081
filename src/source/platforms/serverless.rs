//! The Serverless Framework's `serverless.yml`.

use crate::dialect::{EVENTBRIDGE, EVENTBRIDGE_RULES, EVENTBRIDGE_SCHEDULER};
use crate::source::formats::Node;
use crate::source::kind::Kind;
use crate::source::location::Location;
use crate::source::manifest::Manifest;
use crate::source::role::Role;

pub(crate) static KIND: Kind =
    Kind::of_trees(is_main_file, &["schedule"], &["schedule"], |root, manifest| {
        read(root, root.get("functions"), manifest);
    });

/// A file of functions, which the main one takes in with `${file()}`.
pub(crate) static INCLUDED_KIND: Kind = Kind::of_trees(
    |file| file.is_yaml_or_json(),
    &["- schedule:"],
    &[],
    |root, manifest| {
        read(root, Some(root), manifest);
    },
);

fn is_main_file(file: &Location) -> bool {
    file.is_yaml_or_json() && file.is_called(&["serverless*"])
}

fn read(root: &Node, functions: Option<&Node>, manifest: &mut Manifest) {
    let provider = root.text_at(&["provider", "name"]).or(root.text_at(&["provider"]));
    let has_zone_plugin = root
        .each("plugins")
        .iter()
        .any(|plugin| plugin.text() == Some("serverless-local-schedule"));
    for (name, function) in
        functions.into_iter().flat_map(Node::one_or_many).flat_map(Node::entries)
    {
        for event in function.each("events") {
            let owner = event.get("eventBridge").unwrap_or(event);
            let Some(schedule) = owner.get("schedule") else { continue };
            if provider.is_some_and(|provider| provider != "aws") {
                manifest.leave_unread(schedule.span, "its provider has a dialect of its own");
                continue;
            }
            let is_off = [owner, schedule]
                .iter()
                .any(|map| manifest.resolver.flag(map.get("enabled")) == Some(false));
            read_schedule(manifest, name, schedule, has_zone_plugin, is_off);
        }
    }
}

fn read_schedule(
    manifest: &mut Manifest,
    name: &str,
    schedule: &Node,
    has_zone_plugin: bool,
    is_off: bool,
) {
    let zone = schedule.get("timezone");
    let dialect = match schedule.get("method").map(Node::text) {
        Some(Some("scheduler")) => &EVENTBRIDGE_SCHEDULER,
        Some(Some("eventBus")) | None if !has_zone_plugin || zone.is_none() => &EVENTBRIDGE_RULES,
        _ => &EVENTBRIDGE,
    };
    manifest.check_keys(schedule, &["rate"]);
    manifest.note_idle_zones(schedule, dialect, "timezone");
    let zone = manifest.zone(dialect.timekeeping.zone_setting.and(zone));
    for rate in schedule.get("rate").unwrap_or(schedule).one_or_many() {
        manifest.add(
            rate,
            schedule.span,
            &Role { is_suspended: is_off, ..manifest.role(dialect, name, zone) },
        );
    }
}

//! The Serverless Framework's `serverless.yml`.

use super::kind::Kind;
use crate::dialect::{EVENTBRIDGE, EVENTBRIDGE_RULES, EVENTBRIDGE_SCHEDULER};
use crate::source::document::Document;
use crate::source::file::File;
use crate::source::formats::Node;
use crate::source::manifest::{self, Manifest, Resource, Wanted};

const WANTED: Wanted = Wanted { clues: &["schedule"], keys: &["schedule"], may_be_template: true };

pub(crate) static KIND: Kind = Kind {
    claims: |location| {
        manifest::is_yaml_or_json(location) && location.name().starts_with("serverless")
    },
    clues: WANTED.clues,
    read,
};

fn read<'a>(file: &File<'a>, document: &mut Document<'a>) {
    manifest::each_root(file, document, WANTED, |root, manifest| {
        let provider = root.text_at(&["provider", "name"]).or(root.text_at(&["provider"]));
        let has_zone_plugin = root
            .each("plugins")
            .iter()
            .any(|plugin| plugin.text() == Some("serverless-local-schedule"));
        for (name, function) in root.entries_of("functions") {
            for event in function.each("events") {
                let owner = event.get("eventBridge").unwrap_or(event);
                let Some(schedule) = owner.get("schedule") else { continue };
                if provider.is_some_and(|provider| provider != "aws") {
                    manifest
                        .document
                        .pass_over(schedule.span, "its provider has a dialect of its own");
                    continue;
                }
                let is_off = [owner, schedule].iter().any(|map| map.flag("enabled") == Some(false));
                read_schedule(manifest, name, schedule, has_zone_plugin, is_off);
            }
        }
    });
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
        if let Some(entry) = manifest.add(rate, Resource { node: schedule, name, dialect, zone }) {
            entry.is_suspended = is_off;
        }
    }
}

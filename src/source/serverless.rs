//! The Serverless Framework's `serverless.yml`.

use super::tree::{self, Node};
use super::{Document, File, Kind};
use crate::dialect::{EVENTBRIDGE, EVENTBRIDGE_RULES, EVENTBRIDGE_SCHEDULER};

pub static KIND: Kind = Kind {
    claims: |location| tree::is_yaml_or_json(location) && location.name().starts_with("serverless"),
    clues: &["schedule"],
    read,
};

fn read<'a>(file: &File<'a>, document: &mut Document<'a>) {
    tree::each_root(file, document, (KIND.clues, &["schedule"]), |root, document| {
        let provider = root.text_at(&["provider", "name"]).or(root.text_at(&["provider"]));
        let has_zone_plugin = root
            .each("plugins")
            .iter()
            .any(|plugin| plugin.text() == Some("serverless-local-schedule"));
        for (name, function) in root.entries_of("functions") {
            let in_event = |event| {
                Node::get(event, "schedule").or_else(|| event.at(&["eventBridge", "schedule"]))
            };
            for schedule in function.each("events").iter().filter_map(in_event) {
                // Other providers have dialects of their own.
                if provider.is_none_or(|provider| provider == "aws") {
                    read_schedule(document, name, schedule, has_zone_plugin);
                } else {
                    document.not_checked += 1;
                }
            }
        }
    });
}

fn read_schedule(document: &mut Document, name: &str, schedule: &Node, has_zone_plugin: bool) {
    let dialect = match schedule.get("method").map(Node::text) {
        Some(Some("scheduler")) => &EVENTBRIDGE_SCHEDULER,
        Some(Some("eventBus")) | None if !has_zone_plugin || schedule.get("timezone").is_none() => {
            &EVENTBRIDGE_RULES
        }
        _ => &EVENTBRIDGE,
    };
    let zone = document.zone_in(schedule, dialect.clock.zone_setting.and(Some("timezone")));
    let rates = schedule.get("rate").filter(|_| schedule.is_map()).unwrap_or(schedule);
    for rate in rates.one_or_many() {
        if let Some(entry) = document.add_node(rate, dialect, name, zone) {
            entry.is_suspended = schedule.says(&[("enabled", "false")]);
        }
    }
}

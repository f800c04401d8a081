//! CloudFormation and SAM templates.

use super::tree::{self, Node};
use super::{Document, File, Kind};
use crate::dialect::{Dialect, EVENTBRIDGE_RULES, EVENTBRIDGE_SCHEDULER};
use crate::schedule::Moment;

pub static KIND: Kind = Kind {
    claims: |location| {
        tree::is_yaml_or_json(location)
            || location.has_ending(&[".template"]) && !super::crontab::claims(location)
    },
    clues: &["AWS::Events::Rule", "AWS::Scheduler::Schedule", "AWS::Serverless::"],
    read,
};

fn read<'a>(file: &File<'a>, document: &mut Document<'a>) {
    if !file.text.contains("Schedule") {
        return;
    }
    tree::each_root(
        file,
        document,
        (KIND.clues, &["ScheduleExpression", "Schedule"]),
        |root, document| {
            // serverless.yml keeps its CloudFormation under `resources`.
            for template in [root].into_iter().chain(root.each("resources")) {
                for (name, resource) in template.entries_of("Resources") {
                    read_resource(document, name, resource);
                    let is_sam = resource
                        .text_at(&["Type"])
                        .is_some_and(|kind| kind.starts_with("AWS::Serverless::"));
                    for (_, event) in resource
                        .get("Properties")
                        .filter(|_| is_sam)
                        .into_iter()
                        .flat_map(|p| p.entries_of("Events"))
                    {
                        read_resource(document, name, event);
                    }
                }
            }
        },
    );
}

/// A resource, or a SAM event, which has the same shape.
fn read_resource(document: &mut Document, name: &str, resource: &Node) {
    let (dialect, key): (&Dialect, _) = match resource.text_at(&["Type"]) {
        Some("AWS::Events::Rule") => (&EVENTBRIDGE_RULES, "ScheduleExpression"),
        Some("Schedule") => (&EVENTBRIDGE_RULES, "Schedule"),
        Some("AWS::Scheduler::Schedule" | "ScheduleV2") => {
            (&EVENTBRIDGE_SCHEDULER, "ScheduleExpression")
        }
        _ => return,
    };
    let Some(properties) = resource.get("Properties") else { return };
    let zone = document
        .zone_in(properties, dialect.clock.zone_setting.and(Some("ScheduleExpressionTimezone")));
    if let Some(entry) =
        properties.get(key).and_then(|schedule| document.add_node(schedule, dialect, name, zone))
    {
        entry.is_suspended = properties.says(&[("State", "DISABLED"), ("Enabled", "false")]);
        [entry.start, entry.end] = ["StartDate", "EndDate"].map(|key| instant(properties.get(key)));
    }
}

/// A Scheduler start or end date.
pub fn instant(node: Option<&Node>) -> Option<Moment> {
    Some(chrono::DateTime::parse_from_rfc3339(node?.text()?).ok()?.to_utc().into())
}

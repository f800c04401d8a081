//! CloudFormation and SAM templates.

use super::eventbridge::{self, Keys};
use crate::dialect::{EVENTBRIDGE_RULES, EVENTBRIDGE_SCHEDULER};
use crate::source::kind::Kind;

use crate::source::formats::Node;
use crate::source::manifest::Manifest;

pub(crate) static KIND: Kind = Kind::of_trees(
    |file| file.is_yaml_or_json(),
    &["AWS::Events::Rule", "AWS::Scheduler::Schedule", "AWS::Serverless::"],
    &["ScheduleExpression", "Schedule"],
    read,
);

const KEYS: Keys = Keys {
    schedule: "ScheduleExpression",
    zone: "ScheduleExpressionTimezone",
    name: "Name",
    state: "State",
    enabled: "Enabled",
    dates: ["StartDate", "EndDate"],
};

fn read(root: &Node, manifest: &mut Manifest) {
    // serverless.yml keeps its CloudFormation under `resources`.
    for template in [root].into_iter().chain(root.each("resources")) {
        template
            .get("Resources")
            .into_iter()
            .for_each(|resources| read_resources(manifest, resources));
    }
}

fn read_resources(manifest: &mut Manifest, resources: &Node) {
    for (name, resource) in resources.entries() {
        if let (true, [_, _, repeated]) =
            (name.starts_with("Fn::ForEach::"), resource.one_or_many())
        {
            read_resources(manifest, repeated);
        }
        read_resource(manifest, name, resource);
        if resource.text_at(&["Type"]).is_some_and(|kind| kind.starts_with("AWS::Serverless::")) {
            for (_, event) in
                resource.at(&["Properties", "Events"]).into_iter().flat_map(Node::entries)
            {
                read_resource(manifest, name, event);
            }
        }
    }
}

/// A resource, or a SAM event, which has the same shape.
fn read_resource(manifest: &mut Manifest, name: &str, resource: &Node) {
    let (dialect, keys) = match resource.text_at(&["Type"]) {
        Some("AWS::Events::Rule") => (&EVENTBRIDGE_RULES, KEYS),
        Some("Schedule") => (&EVENTBRIDGE_RULES, Keys { schedule: "Schedule", ..KEYS }),
        Some("AWS::Scheduler::Schedule" | "ScheduleV2") => (&EVENTBRIDGE_SCHEDULER, KEYS),
        _ => return,
    };
    manifest.check_placing(resource, &[&[]], keys.schedule, "under `Properties`");
    if let Some(properties) = resource.get("Properties") {
        eventbridge::read(manifest, (name, resource), properties, dialect, &keys);
    }
}

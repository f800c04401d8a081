//! CloudFormation and SAM templates.

use super::crontab_names;
use super::eventbridge::{self, Keys};
use super::kind::Kind;
use crate::dialect::{EVENTBRIDGE_RULES, EVENTBRIDGE_SCHEDULER};
use crate::source::document::Document;
use crate::source::file::File;
use crate::source::formats::Node;
use crate::source::manifest::{self, Manifest, Wanted};

const WANTED: Wanted = Wanted {
    clues: &["AWS::Events::Rule", "AWS::Scheduler::Schedule", "AWS::Serverless::"],
    keys: &["ScheduleExpression", "Schedule"],
    may_be_template: true,
};

pub(crate) static KIND: Kind = Kind {
    claims: |location| {
        manifest::is_yaml_or_json(location)
            || location.has_ending(&[".template"]) && !crontab_names::claims(location)
    },
    clues: WANTED.clues,
    read,
};

const KEYS: Keys = Keys {
    schedule: "ScheduleExpression",
    zone: "ScheduleExpressionTimezone",
    name: "Name",
    state: "State",
    enabled: "Enabled",
    dates: ["StartDate", "EndDate"],
};

fn read<'a>(file: &File<'a>, document: &mut Document<'a>) {
    if !file.text.contains("chedul") {
        return;
    }
    manifest::each_root(file, document, WANTED, |root, manifest| {
        // serverless.yml keeps its CloudFormation under `resources`.
        let templates = [root].into_iter().chain(root.each("resources"));
        for (name, resource) in templates.flat_map(|template| template.entries_of("Resources")) {
            read_resource(manifest, name, resource);
            if resource.text_at(&["Type"]).is_some_and(|kind| kind.starts_with("AWS::Serverless::"))
            {
                for (_, event) in
                    resource.at(&["Properties", "Events"]).into_iter().flat_map(Node::entries)
                {
                    read_resource(manifest, name, event);
                }
            }
        }
    });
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

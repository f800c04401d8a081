//! Terraform, in HCL or JSON.

use super::{eventbridge, kubernetes};
use crate::dialect::{EVENTBRIDGE_RULES, EVENTBRIDGE_SCHEDULER};
use crate::source::kind::Kind;

use crate::source::formats::Node;
use crate::source::manifest::Manifest;

pub(crate) static KIND: Kind = Kind::of_trees(
    |file| file.is_called(&["*.tf", "*.tofu", "*.tf.json"]),
    &["schedule_expression", "kubernetes_cron_job"],
    &["schedule_expression", "schedule"],
    read,
);

const CRON_JOB_KEYS: kubernetes::Keys = kubernetes::Keys {
    zone: "timezone",
    policy: "concurrency_policy",
    deadline: "starting_deadline_seconds",
    drops_empty_zone: true,
};

const EVENTBRIDGE_KEYS: eventbridge::Keys = eventbridge::Keys {
    schedule: "schedule_expression",
    zone: "schedule_expression_timezone",
    name: "name",
    state: "state",
    enabled: "is_enabled",
    dates: ["start_date", "end_date"],
};

fn read(root: &Node, manifest: &mut Manifest) {
    let blocks = root.entries().filter(|(key, _)| *key == "resource");
    for (kind, resources) in blocks.flat_map(|(_, block)| entries(block)) {
        for (name, resource) in entries(resources)
            .flat_map(|(name, bodies)| bodies.one_or_many().iter().map(move |body| (name, body)))
        {
            let mut read_event = |dialect| {
                eventbridge::read(manifest, (name, resource), resource, dialect, &EVENTBRIDGE_KEYS)
            };
            match kind {
                "aws_cloudwatch_event_rule" => read_event(&EVENTBRIDGE_RULES),
                "aws_scheduler_schedule" => read_event(&EVENTBRIDGE_SCHEDULER),
                "kubernetes_cron_job" | "kubernetes_cron_job_v1" => {
                    kubernetes::read_cron_job(manifest, resource, name, &CRON_JOB_KEYS)
                }
                _ => {}
            }
        }
    }
}

/// The JSON form may wrap each level in a list.
fn entries(node: &Node) -> impl Iterator<Item = (&str, &Node)> {
    node.one_or_many().iter().flat_map(Node::entries)
}

//! Terraform, in HCL or JSON.

use super::kind::Kind;
use super::{eventbridge, kubernetes};
use crate::dialect::{EVENTBRIDGE_RULES, EVENTBRIDGE_SCHEDULER};
use crate::source::document::Document;
use crate::source::file::File;
use crate::source::formats::Node;
use crate::source::manifest::{self, Wanted};

const WANTED: Wanted = Wanted {
    clues: &["schedule_expression", "kubernetes_cron_job"],
    keys: &["schedule_expression", "schedule"],
    may_be_template: false,
};

pub(crate) static KIND: Kind = Kind {
    claims: |location| location.has_ending(&[".tf", ".tofu", ".tf.json"]),
    clues: WANTED.clues,
    read,
};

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

fn read<'a>(file: &File<'a>, document: &mut Document<'a>) {
    manifest::each_root(file, document, WANTED, |root, manifest| {
        let blocks = root
            .entries()
            .filter(|(key, _)| *key == "resource")
            .flat_map(|(_, block)| block.entries());
        for (kind, resources) in blocks {
            for (name, resource) in resources.entries() {
                let before = manifest.document.entries.len();
                match kind {
                    "aws_cloudwatch_event_rule" => {
                        _ = eventbridge::read(
                            manifest,
                            (name, resource),
                            resource,
                            &EVENTBRIDGE_RULES,
                            &EVENTBRIDGE_KEYS,
                        )
                    }
                    "aws_scheduler_schedule" => {
                        _ = eventbridge::read(
                            manifest,
                            (name, resource),
                            resource,
                            &EVENTBRIDGE_SCHEDULER,
                            &EVENTBRIDGE_KEYS,
                        )
                    }
                    "kubernetes_cron_job" | "kubernetes_cron_job_v1" => {
                        kubernetes::read_cron_job(file, manifest, resource, name, &CRON_JOB_KEYS)
                    }
                    _ => {}
                }
                for entry in &mut manifest.document.entries[before..] {
                    entry.is_suspended |= has_no_instances(resource);
                }
            }
        }
    });
}

fn has_no_instances(resource: &Node) -> bool {
    resource.text_at(&["count"]) == Some("0")
        || resource.get("for_each").is_some_and(Node::is_empty)
}

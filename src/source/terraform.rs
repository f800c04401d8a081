//! Terraform, in HCL or JSON.

use super::kubernetes::{Keys, read_cron_job};
use super::{Document, File, Kind, aws, tree};
use crate::dialect::{EVENTBRIDGE_RULES, EVENTBRIDGE_SCHEDULER};

pub static KIND: Kind = Kind {
    claims: |location| location.has_ending(&[".tf", ".tofu", ".tf.json"]),
    clues: &["schedule_expression", "kubernetes_cron_job"],
    read,
};

const CRON_JOB_KEYS: Keys =
    Keys { zone: "timezone", policy: "concurrency_policy", deadline: "starting_deadline_seconds" };

fn read<'a>(file: &File<'a>, document: &mut Document<'a>) {
    tree::each_root(
        file,
        document,
        (KIND.clues, &["schedule_expression", "schedule"]),
        |root, document| {
            let blocks = root
                .entries()
                .filter(|(key, _)| *key == "resource")
                .flat_map(|(_, block)| block.entries());
            for (kind, resources) in blocks {
                for (name, resource) in resources.entries() {
                    let dialect = match kind {
                        "aws_cloudwatch_event_rule" => &EVENTBRIDGE_RULES,
                        "aws_scheduler_schedule" => &EVENTBRIDGE_SCHEDULER,
                        "kubernetes_cron_job" | "kubernetes_cron_job_v1" => {
                            read_cron_job(file, document, resource, name, &CRON_JOB_KEYS);
                            continue;
                        }
                        _ => continue,
                    };
                    let zone = document.zone_in(
                        resource,
                        dialect.clock.zone_setting.and(Some("schedule_expression_timezone")),
                    );
                    let schedule =
                        resource.get("schedule_expression").filter(|node| node.text() != Some(""));
                    if let Some(entry) = schedule
                        .and_then(|schedule| document.add_node(schedule, dialect, name, zone))
                    {
                        entry.is_suspended =
                            resource.says(&[("state", "DISABLED"), ("is_enabled", "false")]);
                        [entry.start, entry.end] =
                            ["start_date", "end_date"].map(|key| aws::instant(resource.get(key)));
                    }
                }
            }
        },
    );
}

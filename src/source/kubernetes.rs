//! Kubernetes CronJobs.

use super::document::is_templated;
use super::tree::{self, Node};
use super::{Document, File, Kind};
use crate::dialect::KUBERNETES;
use crate::schedule::OverlapPolicy;
use crate::text::quote;

pub static KIND: Kind = Kind { claims: tree::is_yaml_or_json, clues: &["CronJob"], read };

/// The names of the keys under `spec`, which Terraform's provider spells differently.
pub struct Keys {
    pub zone: &'static str,
    pub policy: &'static str,
    pub deadline: &'static str,
}

const MANIFEST_KEYS: Keys =
    Keys { zone: "timeZone", policy: "concurrencyPolicy", deadline: "startingDeadlineSeconds" };

fn read<'a>(file: &File<'a>, document: &mut Document<'a>) {
    tree::each_root(file, document, (KIND.clues, &["schedule"]), |root, document| {
        // A `List` has items, and an OpenShift template has objects.
        for object in
            root.one_or_many().iter().chain(root.each("items")).chain(root.each("objects"))
        {
            let is_batch = |version: &str| version.starts_with("batch/") || is_templated(version);
            if object.text_at(&["kind"]) == Some("CronJob")
                && object.text_at(&["apiVersion"]).is_none_or(is_batch)
            {
                let name = object.text_at(&["metadata", "name"]).unwrap_or_default();
                read_cron_job(file, document, object, name, &MANIFEST_KEYS);
            }
        }
    });
}

pub fn read_cron_job<'a>(
    file: &File<'a>,
    document: &mut Document<'a>,
    job: &Node,
    name: &str,
    keys: &Keys,
) {
    let misplaced: [&[&str]; 3] = [
        &["schedule"],
        &["spec", "jobTemplate", "schedule"],
        &["spec", "jobTemplate", "spec", "schedule"],
    ];
    if let Some(node) = misplaced.iter().find_map(|path| job.at(path)) {
        document.fault(node.span, "`schedule` belongs directly under the CronJob's `spec`");
    }
    let Some(spec) = job.get("spec") else { return };
    let deadline = spec.text_at(&[keys.deadline]).and_then(|seconds| seconds.parse::<u32>().ok());
    let policy = spec.get(keys.policy).and_then(|node| match node.text()? {
        "Allow" => None,
        "Forbid" => Some(OverlapPolicy::Owe {
            deadline_millis: deadline.map(|seconds| i64::from(seconds) * 1_000),
        }),
        "Replace" => Some(OverlapPolicy::Replace),
        other if is_templated(other) => None,
        other => {
            document.fault(
                node.span,
                format!("{} is not `Allow`, `Forbid` or `Replace`", quote(other)),
            );
            None
        }
    });
    let zone = document.zone_in(spec, Some(keys.zone));
    // The branches of a template may each have a schedule.
    let alternatives =
        spec.entries().filter(|(key, _)| *key == "schedule").skip(1).map(|(_, node)| node);
    for schedule in spec.get("schedule").into_iter().chain(alternatives) {
        if let Some(entry) = document.add_node(schedule, &KUBERNETES, name, zone) {
            entry.clock.host = file.settings.controller;
            entry.overlap = policy;
            entry.is_suspended = spec.says(&[("suspend", "true")]);
        }
    }
}

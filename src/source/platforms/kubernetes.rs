//! Kubernetes CronJobs.

use super::instances::has_no_instances;
use crate::dialect::KUBERNETES;
use crate::schedule::{Duration, OverlapPolicy};
use crate::source::kind::Kind;

use crate::source::formats::Node;
use crate::source::manifest::Manifest;
use crate::source::role::Role;
use crate::source::templates::is_templated;
use crate::text::quote;

pub(crate) static KIND: Kind =
    Kind::of_trees(|file| file.is_yaml_or_json(), &["CronJob"], &["schedule"], read);

/// The keys under `spec`, which Terraform's provider spells and reads differently.
pub(crate) struct Keys {
    pub zone: &'static str,
    pub policy: &'static str,
    pub deadline: &'static str,
    /// Whether an empty zone is the same as none, and not refused.
    pub drops_empty_zone: bool,
}

const MANIFEST_KEYS: Keys = Keys {
    zone: "timeZone",
    policy: "concurrencyPolicy",
    deadline: "startingDeadlineSeconds",
    drops_empty_zone: false,
};

/// The controller adds 11 characters to name each Job.
const LONGEST_NAME: usize = 52;

fn read(root: &Node, manifest: &mut Manifest) {
    // A `List` has items, and an OpenShift template has objects.
    for object in root.one_or_many().iter().chain(root.each("items")).chain(root.each("objects")) {
        let is_batch = |version: &str| version.starts_with("batch/") || is_templated(version);
        if !object.entries().any(|(key, kind)| key == "kind" && kind.text() == Some("CronJob")) {
            continue;
        }
        // A chart's values may choose the kind of its workload.
        if ["apiVersion", "metadata", "spec"].iter().all(|key| object.member(key).is_none()) {
            continue;
        }
        let is_cron_job = object.text_at(&["kind"]) == Some("CronJob");
        if !is_cron_job || object.text_at(&["apiVersion"]).is_none_or(is_batch) {
            manifest.check_keys(object, &["apiVersion", "kind", "metadata", "spec"]);
            read_cron_job(manifest, object, "", &MANIFEST_KEYS);
        }
    }
}

/// `label` is what to call a job that has no name of its own.
pub(crate) fn read_cron_job(manifest: &mut Manifest, job: &Node, label: &str, keys: &Keys) {
    let template: [&[&str]; 4] = [
        &[],
        &["spec", "jobTemplate"],
        &["spec", "jobTemplate", "spec"],
        &["spec", "jobTemplate", "spec", "template", "spec"],
    ];
    for key in ["schedule", keys.zone, keys.policy, keys.deadline] {
        manifest.check_placing(job, &template, key, "directly under the CronJob's `spec`");
    }
    let Some(spec) = job.get("spec") else { return };
    manifest.check_keys(spec, &["schedule", keys.zone, keys.policy, keys.deadline, "suspend"]);
    let Some(last) = spec.member("schedule") else { return };
    if last.value.is_null() {
        if !manifest.is_template {
            manifest.document.fault(last.key_span, "a CronJob's `schedule` cannot be empty");
        }
        return;
    }
    let name = job.at(&["metadata", "name"]);
    check_name(manifest, name);
    let zone =
        spec.get(keys.zone).filter(|zone| !(keys.drops_empty_zone && zone.text() == Some("")));
    let (zone, overlap) = (manifest.zone(zone), overlap_policy(manifest, spec, keys));
    let name = name.and_then(Node::text).filter(|name| !is_templated(name)).unwrap_or(label);
    let is_suspended =
        manifest.resolver.flag(spec.get("suspend")) == Some(true) || has_no_instances(job);
    let namespace = job.text_at(&["metadata", "namespace"]).unwrap_or_default().into();
    let role = Role { namespace, overlap, is_suspended, ..manifest.role(&KUBERNETES, name, zone) };
    // The branches of a template may each have a schedule.
    let is_template = manifest.is_template;
    let schedules = spec.members().iter().filter(|member| {
        *member.key == *"schedule" && (is_template || member.key_span == last.key_span)
    });
    for schedule in schedules {
        manifest.add(&schedule.value, job.span, &role);
    }
}

fn check_name(manifest: &mut Manifest, name: Option<&Node>) {
    manifest.check_name(name, LONGEST_NAME, "a CronJob's");
    let is_refused = |text: &str| {
        let is_allowed =
            |byte: u8| byte.is_ascii_lowercase() || byte.is_ascii_digit() || b"-.".contains(&byte);
        // One that is all capitals is there to be replaced.
        text.contains(char::is_lowercase)
            && !is_templated(text)
            && (!text.bytes().all(is_allowed) || text.trim_matches(['-', '.']) != text)
    };
    if let Some(name) = name.filter(|name| name.text().is_some_and(is_refused)) {
        manifest.document.fault(name.span, "a CronJob's name may have only lower-case letters and digits, with `-` and `.` between them");
    }
}

fn overlap_policy(manifest: &mut Manifest, spec: &Node, keys: &Keys) -> Option<OverlapPolicy> {
    let deadline =
        spec.get(keys.deadline).and_then(|node| match node.text()?.parse::<i64>().ok()? {
            ..0 => {
                manifest.document.fault(node.span, "a deadline cannot be negative");
                None
            }
            seconds => Some(Duration::from_seconds(seconds)),
        });
    let policy = spec.get(keys.policy)?;
    match policy.text()? {
        "Allow" | "" => None,
        "Forbid" => Some(OverlapPolicy::Owe { deadline }),
        "Replace" => Some(OverlapPolicy::Replace),
        other if is_templated(other) => None,
        other => {
            manifest.document.fault(
                policy.span,
                format!("{} is not `Allow`, `Forbid` or `Replace`", quote(other)),
            );
            None
        }
    }
}

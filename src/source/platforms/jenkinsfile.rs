//! The triggers in a Jenkinsfile, or in a Groovy script that defines jobs.

use crate::dialect::{JENKINS, ZoneSetting};
use crate::schedule::OverlapPolicy;
use crate::source::formats::{Format, Node, Trail};
use crate::source::kind::Kind;
use crate::source::manifest::Manifest;
use crate::source::role::Role;

pub(crate) static KIND: Kind = Kind::of_trees(
    |file| {
        file.is_called(&["Jenkinsfile*", "*.jenkinsfile", "*.groovy"])
            && file.format.is_some_and(Format::is_code)
    },
    &["cron", "pollSCM", "parameterizedCron", "TimerTrigger"],
    &[],
    read,
);

fn read(root: &Node, manifest: &mut Manifest) {
    if manifest.file.location.is_called(&["*.groovy"]) && !manifest.file.text.contains("riggers") {
        return;
    }
    let overlap = Some(overlap_policy(root));
    root.walk(&mut |trail| {
        let Some((call, spec)) = trigger(trail) else { return };
        // An empty spec is how a trigger is switched off.
        let is_idle = |line: &str| line.trim().is_empty() || line.trim_start().starts_with('#');
        if !spec.text().is_some_and(|spec| spec.lines().all(is_idle)) {
            let role = Role {
                overlap,
                has_parameters: call == "parameterizedCron",
                ..manifest.role(&JENKINS, call, ZoneSetting::Unset)
            };
            manifest.add(spec, trail.member.key_span, &role);
        }
    });
}

/// The name of the trigger that a member is, and its spec.
fn trigger<'n>(trail: &Trail<'_, 'n>) -> Option<(&'n str, &'n Node)> {
    let (key, value) = (&*trail.member.key, &trail.member.value);
    match key.strip_prefix("triggers.").unwrap_or(key) {
        call @ ("cron" | "pollSCM" | "parameterizedCron") => {
            let names = ["0", "spec", "scmpoll_spec", "parameterizedSpecification"];
            let spec = names.iter().find_map(|name| value.get(name))?;
            // Job DSL has `cron { spec('...') }`.
            Some((
                call,
                spec.parts().first().and_then(|inner| inner.at(&["spec", "0"])).unwrap_or(spec),
            ))
        }
        "spec"
            if trail
                .owner
                .text_at(&["class"])
                .is_some_and(|class| class.ends_with("TimerTrigger")) =>
        {
            Some(("cron", value))
        }
        _ => None,
    }
}

/// A pipeline builds concurrently unless it says otherwise.
fn overlap_policy(root: &Node) -> OverlapPolicy {
    let mut policy = OverlapPolicy::PileUp;
    root.walk(&mut |trail| {
        if trail.ends_with("disableConcurrentBuilds") {
            let replaces = trail.member.value.flag("abortPrevious") == Some(true);
            policy = if replaces { OverlapPolicy::Replace } else { OverlapPolicy::Queue };
        }
    });
    policy
}

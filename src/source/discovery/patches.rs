//! The operations of a JSON patch, as Kustomize applies them to a manifest.

use crate::dialect::ZoneSetting;
use crate::source::formats::{Node, Trail};
use crate::source::references::Resolver;
use crate::source::surroundings::zone_setting;
use crate::text::{after_each, floor_boundary};

/// Whether the value is what an operation gives to a schedule.
pub(crate) fn sets_schedule(trail: &Trail, _: &str) -> bool {
    let text_of = |key| trail.sibling(key).and_then(Node::text);
    matches!(text_of("op"), Some("add" | "replace"))
        && text_of("path").is_some_and(|path| path.ends_with("/schedule"))
}

/// The same, where the patch is written out beside a target that is a CronJob.
pub(crate) fn sets_cron_jobs_schedule(trail: &Trail, file: &str) -> bool {
    if !sets_schedule(trail, file) {
        return false;
    }
    // The patch is a text of its own, so its target is among the lines around it.
    let (at, reach) = (trail.owner.span.start(), 600);
    let near =
        &file[floor_boundary(file, at.saturating_sub(reach))..floor_boundary(file, at + reach)];
    let mut kinds =
        after_each(near, "kind:").filter(|kind| !kind.starts_with("Kustomization")).peekable();
    kinds.peek().is_some() && kinds.all(|kind| kind.starts_with("CronJob"))
}

/// The zone that the same patch sets. Otherwise it is that of a manifest that is elsewhere.
pub(crate) fn zone(trail: &Trail, resolver: &Resolver) -> ZoneSetting {
    let operations = trail.outer.map_or(resolver.root, |outer| &outer.member.value).parts();
    let sets_zone = |operation: &&Node| {
        operation.text_at(&["path"]).is_some_and(|path| path.eq_ignore_ascii_case("/spec/timeZone"))
    };
    let value =
        operations.iter().take(100).find(sets_zone).and_then(|operation| operation.get("value"));
    value.map_or(ZoneSetting::Unknown, |value| zone_setting(Some(value), resolver))
}

/// The zone beside the schedule in a part of a manifest, which is merged into one that is elsewhere.
pub(crate) fn merged_zone(trail: &Trail, resolver: &Resolver) -> ZoneSetting {
    trail
        .sibling("timeZone")
        .map_or(ZoneSetting::Unknown, |zone| zone_setting(Some(zone), resolver))
}

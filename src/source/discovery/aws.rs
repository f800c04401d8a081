//! A `cron()` or `rate()` that was found by its shape alone, so that its service is not known.

use crate::dialect::{EVENTBRIDGE, QUARTZ, ZoneSetting};
use crate::source::document::UNMODELLED;
use crate::source::formats::{Node, Trail};
use crate::source::manifest::Manifest;
use crate::source::role::Role;
use crate::source::surroundings::zone_of_constant;
use crate::text::{Span, is_number, words};
use crate::zone::Zone;

/// The keys around the definition of a job in Terraform, CloudFormation, Zappa and Ansible.
const JOB_KEYS: [&str; 4] = ["resource", "Resources", "events", "cloudwatchevent_rule"];

/// The zone of one that has no key for it beside it. That is UTC where it is given to its job. A
/// value that is only kept for later may end up in a job with any zone.
pub(super) fn default_zone(trail: &Trail, manifest: &Manifest) -> ZoneSetting {
    let resolver = manifest.resolver;
    let arguments = trail.siblings.iter().filter(|member| is_number(&member.key));
    let mut constants = arguments.filter(|member| member.value.text().is_none());
    if let Some(zone) =
        constants.find_map(|member| zone_of_constant(resolver.written(&member.value)))
    {
        return ZoneSetting::Set(zone);
    }
    let is_given = if manifest.format.is_code() {
        trail.outwards().any(|outer| {
            outer.member.is_call() && resolver.written(&outer.member.value).ends_with(')')
        })
    } else {
        trail.keys().any(|key| JOB_KEYS.contains(&key)) && trail.keys().all(|key| key != "for_each")
    };
    let is_settled = is_given || manifest.file.deployment.own_zone.is_some();
    if is_settled { ZoneSetting::Unset } else { ZoneSetting::Unknown }
}

/// Reads a form that EventBridge refuses and another service takes, and says whether it was one.
pub(super) fn read_for_other_service(value: &Node, role: &Role, manifest: &mut Manifest) -> bool {
    let text = value.text().unwrap_or_default();
    let fields = text.strip_prefix("cron(").and_then(|rest| rest.strip_suffix(')'));
    // Systems Manager takes seconds first, and a canary with a rate of zero runs once.
    let with_seconds = fields.filter(|fields| words(fields).count() == 7);
    if EVENTBRIDGE.accepts(text) || with_seconds.is_none() && !text.starts_with("rate(0 ") {
        return false;
    }
    let Some(fields) = with_seconds.filter(|fields| QUARTZ.accepts(fields)) else {
        manifest.document.pass_over(value.span, UNMODELLED);
        return true;
    };
    let zone = match role.zones.setting {
        ZoneSetting::Unset => ZoneSetting::Set(Zone::UTC),
        setting => setting,
    };
    let role = Role {
        is_assumed: true,
        is_suspended: role.is_suspended,
        ..manifest.role(&QUARTZ, &role.name, zone)
    };
    if let Some(entry) = manifest.document.add_literal(value, &role) {
        entry.keep(&[Span::locate(fields, text)]);
    }
    true
}

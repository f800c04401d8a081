//! EventBridge's rules and schedules, which CloudFormation, SAM and Terraform give alike.

use super::instances::has_no_instances;
use crate::dialect::{Dialect, ZoneSetting};
use crate::schedule::Moment;
use crate::source::formats::Node;
use crate::source::manifest::Manifest;
use crate::source::role::Role;

const LONGEST_NAME: usize = 64;

/// How a tool spells the keys.
#[derive(Clone, Copy)]
pub(crate) struct Keys {
    pub schedule: &'static str,
    pub zone: &'static str,
    pub name: &'static str,
    pub state: &'static str,
    pub enabled: &'static str,
    pub dates: [&'static str; 2],
}

/// Reads the `properties` of the resource `node`.
pub(crate) fn read(
    manifest: &mut Manifest,
    (name, node): (&str, &Node),
    properties: &Node,
    dialect: &'static Dialect,
    keys: &Keys,
) {
    let zone = if dialect.timekeeping.zone_setting.is_some() {
        manifest.check_keys(properties, &[keys.schedule, keys.zone]);
        manifest.zone(properties.get(keys.zone).filter(|zone| zone.text() != Some("")))
    } else {
        manifest.check_keys(properties, &[keys.schedule]);
        manifest.note_idle_zones(properties, dialect, keys.zone);
        ZoneSetting::Unset
    };
    // A rule may have a pattern in place of a schedule, and modules then pass an empty one.
    let Some(schedule) =
        properties.get(keys.schedule).filter(|schedule| schedule.text() != Some(""))
    else {
        return;
    };
    manifest.check_name(properties.get(keys.name), LONGEST_NAME, "one on EventBridge");
    let state = properties.get(keys.state).and_then(|state| manifest.resolver.text(state));
    let is_suspended = state.as_deref() == Some("DISABLED")
        || manifest.resolver.flag(properties.get(keys.enabled)) == Some(false)
        || has_no_instances(node);
    let [start, end] = keys.dates.map(|key| instant(properties.get(key)));
    manifest.add(
        schedule,
        node.span,
        &Role { is_suspended, start, end, ..manifest.role(dialect, name, zone) },
    );
}

fn instant(node: Option<&Node>) -> Option<Moment> {
    Some(chrono::DateTime::parse_from_rfc3339(node?.text()?).ok()?.to_utc().into())
}

//! Spring's `@Scheduled` annotation, in Java and Kotlin.

use crate::dialect::{SPRING, ZoneSetting};
use crate::source::document::{Document, ZoneNote};
use crate::source::formats::Node;
use crate::source::kind::Kind;
use crate::source::manifest::Manifest;
use crate::source::surroundings::job_name;
use crate::source::templates::is_templated;
use crate::text::Span;
use crate::zone::{Zone, java_surprise};

pub(crate) static KIND: Kind = Kind::of_trees(
    |file| file.is_called(&["*.java", "*.kt"]),
    &["@Scheduled", ".Scheduled(", "[Scheduled("],
    &[],
    read,
);

fn read(root: &Node, manifest: &mut Manifest) {
    let text = manifest.file.text;
    // Their annotations have the same name, but other dialects.
    if ["io.quarkus.scheduler", "io.micronaut.scheduling"]
        .iter()
        .any(|package| text.contains(package))
    {
        return;
    }
    root.walk(&mut |trail| {
        let (cron, arguments) = (&trail.member.value, trail.owner);
        // A dash switches the task off.
        if !trail.ends_with("Scheduled.cron") || matches!(cron.text(), Some("" | "-")) {
            return;
        }
        let zone = match arguments.get("zone").filter(|zone| zone.text() != Some("")) {
            Some(zone) if zone.text().is_none_or(is_templated) => {
                manifest.referred_zone(zone, Zone::java_id)
            }
            Some(zone) => read_java_zone(manifest.document, zone.span, zone.text()),
            None => ZoneSetting::Unset,
        };
        refuse_other_triggers(manifest.document, arguments);
        manifest.add(cron, arguments.span, &manifest.role(&SPRING, job_name(trail, text), zone));
    });
}

/// With one of these beside `cron`, the application does not start. -1 and "" are their defaults.
fn refuse_other_triggers(document: &mut Document, arguments: &Node) {
    for argument in arguments.members() {
        let key = &*argument.key;
        let is_trigger =
            ["initialDelay", "fixedRate", "fixedDelay"].contains(&key.trim_end_matches("String"));
        let is_negative = document.text[..argument.value.span.start()].ends_with('-');
        let is_set = match argument.value.text() {
            Some(value) => !value.is_empty() && !value.contains("${"),
            None => argument
                .value
                .span
                .of(document.text)
                .starts_with(|first: char| first.is_ascii_digit()),
        };
        if is_trigger && is_set && !is_negative {
            let message =
                format!("Spring refuses `{key}` beside `cron`, and the application does not start");
            document.fault(argument.key_span, message);
        }
    }
}

/// A zone as Spring reads it: one of Java's IDs, or an offset such as `GMT+05:30`.
pub(crate) fn read_java_zone(
    document: &mut Document,
    span: Span,
    name: Option<&str>,
) -> ZoneSetting {
    if let Some(name) = name.filter(|name| name.starts_with("GMT+") || name.starts_with("GMT-")) {
        let zone = Zone::java_offset(name).map_or_else(|| Zone::java_id(name), Ok);
        return ZoneSetting::Set(zone.unwrap_or_else(|unknown| {
            document.zone_notes.push((span, ZoneNote::TakenAsUtc(unknown)));
            Zone::UTC
        }));
    }
    document.zone_notes.extend(
        name.and_then(java_surprise).map(|surprise| (span, ZoneNote::Surprising(surprise))),
    );
    document.zone_setting(span, name, Zone::java_id)
}

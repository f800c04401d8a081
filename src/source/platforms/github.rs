//! GitHub Actions workflows.

use crate::dialect::{BadLine, GITHUB};
use crate::source::formats::{Format, Node};
use crate::source::kind::{Kind, Reader, TreeReader};
use crate::source::location::Location;
use crate::source::manifest::Manifest;
use crate::text::{Span, quote};

pub(crate) static KIND: Kind = Kind {
    // Elsewhere GitHub would not run it, but a file that was asked for by name is read.
    claims: |file| {
        file.format == Some(Format::Yaml) && (file.is_named_by_user() || is_workflow(file))
    },
    reader: Reader::Tree(TreeReader {
        clues: &["schedul", "cron"],
        keys: &["schedule", "cron"],
        // In a project's template the whole workflow may be generated.
        may_be_template: |file| !is_workflow(&file.location) || file.text.contains("{%"),
        visit: read,
    }),
};

fn is_workflow(file: &Location) -> bool {
    file.is_in(".github/workflows")
}

/// Each is searched for in the whole file, and no real workflow has so many.
const MOST_TRIGGERS: usize = 200;

const SHAPE: &str =
    "a workflow's schedule is a list under `on.schedule`, with `- cron: '...'` for each";

fn read(root: &Node, manifest: &mut Manifest) {
    if is_workflow(&manifest.file.location)
        || root.get("on").is_some() && manifest.file.text.contains("cron:")
    {
        manifest.document.bad_line = BadLine::StopsFile;
        read_workflow(root, manifest);
    }
}

fn read_workflow(root: &Node, manifest: &mut Manifest) {
    let events = root.get("on");
    let beneath =
        events.into_iter().flat_map(Node::entries).filter(|(name, _)| *name != "schedule");
    for map in beneath.map(|(_, event)| event).chain([root]) {
        manifest.check_placing(map, &[&[]], "schedule", "directly under `on`");
    }
    let Some(events) = events else { return };
    if let Some(bare) = events.one_or_many().iter().find(|event| event.text() == Some("schedule")) {
        manifest.document.fault(bare.span, SHAPE);
    }
    if let Some(cron) = events.member("cron") {
        manifest.document.fault(cron.key_span, SHAPE);
    }
    manifest.check_keys(events, &["schedule"]);
    let Some(schedule) = events.member("schedule") else { return };
    manifest.check_keys(root, &["on"]);
    manifest.check_placing(events, &[&[]], "timezone", "beside `cron`");
    if !schedule.value.is_list() || schedule.value.is_empty() {
        let place = if schedule.value.is_null() { schedule.key_span } else { schedule.value.span };
        return manifest.document.fault(place, SHAPE);
    }
    let name = root.text_at(&["name"]).unwrap_or(manifest.document.name);
    for trigger in schedule.value.one_or_many() {
        read_trigger(trigger, name, manifest);
    }
    note_conditions(schedule.value.one_or_many(), manifest);
}

/// A job that tests `github.event.schedule` repeats a trigger's text, letter for letter.
fn note_conditions(triggers: &[Node], manifest: &mut Manifest) {
    let text = manifest.file.text;
    if !text.contains("event.schedule") || triggers.len() > MOST_TRIGGERS {
        return;
    }
    for entry in manifest.document.entries.iter_mut().filter(|entry| !entry.text.trim().is_empty())
    {
        let places = text.match_indices(&*entry.text).map(|(_, found)| Span::locate(found, text));
        let is_echo = |place: &Span| {
            text[..place.start()].ends_with(['\'', '"'])
                && text[place.end()..].starts_with(['\'', '"'])
                && !triggers.iter().any(|trigger| trigger.span.covers(*place))
        };
        let echoes = places.filter(is_echo).collect();
        entry.extras_mut().echoes = echoes;
    }
}

fn read_trigger(trigger: &Node, name: &str, manifest: &mut Manifest) {
    const KEYS: [&str; 2] = ["cron", "timezone"];
    let errors = manifest.document.errors.len();
    manifest.check_keys(trigger, &KEYS);
    let is_sound = manifest.document.errors.len() == errors;
    let Some(cron) = trigger.get("cron") else {
        if is_sound {
            manifest.document.fault(trigger.span, SHAPE);
        }
        return;
    };
    if let Some(other) =
        trigger.members().iter().find(|member| is_sound && !KEYS.contains(&&*member.key))
    {
        let message =
            format!("GitHub takes only `timezone` beside `cron`, not {}", quote(&other.key));
        manifest.document.fault(other.key_span, message);
    }
    match cron.text() {
        Some(text) if text.starts_with("$cron-") => {
            manifest.document.fault(
                cron.span,
                "this is a starter template's placeholder; write a schedule in its place",
            );
        }
        Some(text) if text.contains("${{") => {
            manifest.document.fault(
                cron.span,
                "GitHub does not expand `${{ }}` in `cron`; write the schedule out",
            );
        }
        _ => {
            let zone = manifest.zone(trigger.get("timezone"));
            manifest.add(cron, trigger.span, &manifest.role(&GITHUB, name, zone));
        }
    }
}

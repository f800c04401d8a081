//! Finds strings that have the shape of a schedule, under a name that suggests one.

use super::naming::{is_for_display, is_suggested};
use super::{aws, loose_fields, options};
use crate::dialect::{
    CRON_PARSER, Dialect, EVENTBRIDGE, JENKINS, KUBERNETES, NODE_CRON, ZoneSetting, detect,
    dialects_that_run,
};
use crate::source::document::{COMPUTED, UNMODELLED};
use crate::source::formats::{Format, Node, Trail};
use crate::source::location::{Location, is_env_file};
use crate::source::manifest::Manifest;
use crate::source::role::Role;
use crate::source::shape;
use crate::source::surroundings::{self, suggests_schedule};
use crate::source::templates::has_directive;
use crate::text::{Span, words};
use crate::zone::Zone;

pub(crate) fn may_be_in(location: &Location, text: &str) -> bool {
    shape::may_be_in(text) || loose_fields::may_be_in(location, text)
}

pub(crate) fn read(root: &Node, manifest: &mut Manifest) {
    // Values for a chart nearly always end up in a CronJob.
    let is_for_chart = manifest.format == Format::Yaml
        && manifest.file.location.is_called(&["values*", "*values.yaml", "*values.yml"])
        || root.text_at(&["kind"]) == Some("HelmRelease");
    let preferred = is_for_chart.then_some(&KUBERNETES);
    root.walk(&mut |trail| {
        let member = trail.member;
        if manifest.document.settled.cover(member.value.span) {
            return;
        }
        let mut pending = vec![&member.value];
        while let Some(value) = pending.pop() {
            pending.extend(value.parts());
            if value.parts().is_empty() && !value.is_map() {
                read_value(value, trail, preferred, manifest);
            }
        }
        note_joined(trail, manifest);
        read_options(trail, manifest);
        loose_fields::read(trail, manifest);
    });
}

/// Lists a schedule that source code puts together from strings and variables.
fn note_joined(trail: &Trail, manifest: &mut Manifest) {
    let value = &trail.member.value;
    let is_joined = !value.is_list() && !value.parts().is_empty() && value.calls().is_empty();
    let written =
        if is_joined && value.span.len() < 200 { value.span.of(manifest.file.text) } else { "" };
    if written.contains(" * *") && written.contains('+') && is_suggested(trail, manifest) {
        manifest.document.pass_over(value.span, COMPUTED);
    }
}

/// Reads the options of a container's command, which is a text or a list of words.
fn read_options(trail: &Trail, manifest: &mut Manifest) {
    if !["command", "args", "entrypoint", "cmd", "extraArgs"].contains(&&*trail.member.key) {
        return;
    }
    let (file, value) = (manifest.file.text, &trail.member.value);
    let is_command = value.one_or_many().iter().all(|word| word.text().is_some());
    let command = if is_command { value.span.of(file) } else { "" };
    let is_live = |text: &str| {
        let before = &command[..Span::locate(text, command).start()];
        !before.rsplit('\n').next().is_some_and(|line| line.contains('#'))
    };
    let given = options::options_in(command)
        .filter(|(name, text)| options::is_schedule_option(name, text))
        .take(100)
        .filter(|(_, text)| is_live(text));
    for (_, text) in given {
        let mut role = role(text, trail, None, manifest);
        let variables = ["environment", "env"].iter().find_map(|key| trail.sibling(key));
        let of_process = variables.and_then(surroundings::zone_variable);
        let zones = [
            options::zone_option(command),
            surroundings::zone_setting(of_process, manifest.resolver),
        ];
        let zone = zones.into_iter().find(|zone| *zone != ZoneSetting::Unset);
        role.zones.setting = zone.unwrap_or(role.zones.setting);
        manifest.document.add_verbatim(Span::locate(text, file), &role);
    }
}

fn read_value(
    value: &Node,
    trail: &Trail,
    preferred: Option<&'static Dialect>,
    manifest: &mut Manifest,
) {
    let file = manifest.file.text;
    let written = value.span.of(file);
    if !written.contains(['*', '?', '@', '(']) || manifest.document.has_literal(value.span) {
        return;
    }
    // In a properties file, what was meant as a comment is part of the value, and so a fault in it.
    let meant = value.text().map(|text| match text.split_once(" #") {
        Some((before, _)) if manifest.format == Format::Properties => before.trim_end(),
        // A block of text ends in a line feed.
        _ => text.trim_end_matches('\n'),
    });
    match meant {
        Some(text) if shape::is_schedule(text) => {
            if is_suggested(trail, manifest) || shape::is_for_aws(text) && !is_for_display(trail) {
                let role = role(text, trail, preferred, manifest);
                if role.is_assumed && has_unmodelled_year(text, role.dialect) {
                    manifest.document.pass_over(value.span, UNMODELLED);
                } else if !aws::read_for_other_service(value, &role, manifest) {
                    add(value, role, manifest);
                }
            }
        }
        Some(text)
            if text.contains('\n') && shape::holds_schedule(text) && JENKINS.accepts(text) =>
        {
            // Only Jenkins takes several lines.
            if is_suggested(trail, manifest) {
                let role = Role { dialect: &JENKINS, ..role(text, trail, preferred, manifest) };
                manifest.document.add_literal(value, &role);
            }
        }
        text => {
            // `NAME=value` and `--name=value` carry their own name.
            let own_name = text
                .and_then(|text| text.split_once('='))
                .map(|(name, _)| name)
                .filter(|name| !name.contains(' '));
            let is_filled_in =
                text.is_none_or(|text| has_directive(text) && text.lines().count() == 1);
            // A tag on a Go struct's field carries one too.
            let own_name = own_name.or(text.filter(|text| text.contains("efault:\"")));
            if !own_name
                .map_or_else(|| is_filled_in && is_suggested(trail, manifest), suggests_schedule)
            {
                return;
            }
            for literal in shape::schedules_within(written) {
                let mut role = role(literal, trail, preferred, manifest);
                role.name = own_name.map_or(role.name, |name| crate::text::clip(name, 200).into());
                manifest.document.add_verbatim(Span::locate(literal, file), &role);
            }
            if is_filled_in
                && (written.contains(" * *") || written.contains("cron("))
                && written.len() < 200
            {
                manifest.document.pass_over(value.span, COMPUTED);
            }
        }
    }
}

pub(super) fn role(
    text: &str,
    trail: &Trail,
    preferred: Option<&'static Dialect>,
    manifest: &Manifest,
) -> Role {
    let (file, deployment) = (manifest.file.text, &manifest.file.deployment);
    let text = shape::zone_prefix(text).map_or(text, |(_, rest)| rest);
    // An override that is meant for the crontabs beside it does not make a fault of what they refuse.
    let named =
        deployment.own_dialect.filter(|dialect| dialect.daemon.is_none() || dialect.accepts(text));
    let known = if shape::is_for_aws(text) && EVENTBRIDGE.accepts(text) {
        Some(&EVENTBRIDGE)
    } else {
        named
    };
    let dialect = known.unwrap_or_else(|| likeliest(text, preferred));
    let zone = match surroundings::zone_setting(surroundings::zone(trail), manifest.resolver) {
        ZoneSetting::Unset if text.starts_with("cron(") => aws::default_zone(trail, manifest),
        ZoneSetting::Unset => zone_of_container(manifest),
        setting => setting,
    };
    let role = manifest.role(dialect, surroundings::job_name(trail, file), zone);
    Role { is_assumed: known.is_none(), is_suspended: surroundings::is_switched_off(trail), ..role }
}

/// The `TZ` of a Dockerfile or a `.env` file, whose variables are all one process's.
fn zone_of_container(manifest: &Manifest) -> ZoneSetting {
    let location = &manifest.file.location;
    let is_container =
        is_env_file(location.made_name) || location.is_called(&["Dockerfile*", "*.dockerfile"]);
    let zone = is_container.then(|| manifest.resolver.settings("TZ").last()).flatten();
    surroundings::zone_setting(zone.map(|setting| &setting.value), manifest.resolver)
}

/// Several libraries take a year without Quartz's `?`, and cronx models none of them.
fn has_unmodelled_year(text: &str, dialect: &'static Dialect) -> bool {
    let Some((rest, year)) = text.rsplit_once(' ') else { return false };
    let is_year = words(text).count() == 7 || year.len() >= 4 && year.starts_with("20");
    is_year && !text.contains('?') && !dialect.accepts(text) && likeliest(rest, None).accepts(rest)
}

/// Adds a literal that may begin with its zone.
pub(super) fn add(value: &Node, mut role: Role, manifest: &mut Manifest) {
    let text = value.text().unwrap_or_default();
    let prefix = shape::zone_prefix(text);
    if let Some((name, _)) = prefix {
        role.zones.setting = Zone::known(name).map_or(ZoneSetting::Unknown, ZoneSetting::Set);
    }
    let fields = prefix.map_or(text, |(_, rest)| rest).trim_end_matches('\n');
    if let Some(entry) = manifest.document.add_literal(value, &role).filter(|_| fields != text) {
        entry.keep(&[Span::locate(fields, text)]);
    }
}

/// The likeliest dialect that runs the text.
pub(super) fn likeliest(text: &str, preferred: Option<&'static Dialect>) -> &'static Dialect {
    let detected = detect(text).dialect;
    let usual = || preferred.into_iter().chain([detected, &CRON_PARSER, &NODE_CRON]);
    usual()
        .find(|dialect| dialect.runs(text))
        .or_else(|| dialects_that_run(text).next())
        .or_else(|| usual().find(|dialect| dialect.accepts(text)))
        .unwrap_or(detected)
}

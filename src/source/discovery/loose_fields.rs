//! Finds a minute and an hour that are given to something that cronx has no row for, such as a
//! project's own wrapper around `cron`.

use super::assumed::{is_for_display, names, role};
use super::bodies::{Setting, puppet_bodies, puppet_settings, settings_of};
use super::fields::{assemble_plain, is_removed};
use crate::dialect::is_field_like;
use crate::source::document::COMPUTED;
use crate::source::formats::{Format, Member, Trail};
use crate::source::location::Location;
use crate::source::manifest::Manifest;
use crate::source::surroundings::squeezed;
use crate::text::{after_each, holds, strip_suffix_any_case};

const PARTIAL: &str = "some of its fields are set elsewhere";

/// One of these in a name around the fields shows them to be a schedule's.
const SCHEDULE_WORDS: [&str; 3] = ["cron", "schedul", "calendarinterval"];
/// In configuration, so does one of these in such a name or in a key beside them.
const WORK_WORDS: [&str; 7] = ["timer", "job", "task", "command", "script", "exec", "backup"];

fn is_puppet(location: &Location) -> bool {
    location.is_called(&["*.pp"])
}

/// Whether it is given to a Puppet resource, and is no variable or parameter.
fn is_attribute(member: &Member, file: &str) -> bool {
    file[member.key_span.end()..].trim_start().starts_with("=>")
}

/// Source code has too many minutes and hours that are no schedule's.
fn is_configuration(location: &Location) -> bool {
    location.format == Some(Format::Yaml) || is_puppet(location) || location.is_called(&["*.nix"])
}

pub(super) fn may_be_in(location: &Location, text: &str) -> bool {
    let is_given_a_value = |rest: &str| {
        rest.strip_prefix([':', '=']).is_some_and(|value| {
            value
                .trim_start_matches(['>', ' ', '"', '\''])
                .starts_with(|c: char| c.is_ascii_digit() || c == '*')
        })
    };
    let sets =
        |endings: [&str; 2]| endings.iter().any(|end| after_each(text, end).any(is_given_a_value));
    is_puppet(location) && holds(text, "cron")
        || match sets(["inute", "INUTE"]) {
            true => is_configuration(location) || sets(["our", "OUR"]),
            false => is_configuration(location) && holds(text, "cron") && sets(["hour", "HOUR"]),
        }
}

pub(super) fn read(trail: &Trail, manifest: &mut Manifest) {
    let (member, location) = (trail.member, &manifest.file.location);
    if let Some(unit) = ["minute", "hour"]
        .into_iter()
        .find(|unit| strip_suffix_any_case(&member.key, unit).is_some())
    {
        read_field(trail, unit, manifest);
    } else if member.is_call() && member.key.contains("cron") && is_puppet(location) {
        let text = manifest.file.text;
        let is_job = |body: &&[Member]| {
            body.iter().any(|member| member.key.ends_with("command") && is_attribute(member, text))
                && !is_removed(&puppet_settings(body, text))
        };
        // Any body whose fields are all there is read when the walk comes to its minute.
        for body in puppet_bodies(member.value.members(), text).filter(is_job) {
            let extent = body[0].key_span.through(body[body.len() - 1].value.span);
            if !manifest.settled.cover(extent) {
                manifest.document.pass_over(extent, PARTIAL);
            }
        }
    }
}

/// The fields of one schedule are named alike, as `backup_cron_minute` and `backup_cron_hour` are.
fn read_field(trail: &Trail, unit: &str, manifest: &mut Manifest) {
    let (field, location) = (trail.member, &manifest.file.location);
    let key = squeezed(&field.key);
    let (prefix, settings) = (key.trim_end_matches(unit), settings_beside(trail, manifest));
    let find =
        |name: &str| settings.iter().find(|setting| setting.key.strip_prefix(prefix) == Some(name));
    let has_word =
        |name: &str, words: &[&str]| words.iter().any(|word| squeezed(name).contains(word));
    let is_named = names(trail).take(3).any(|name| has_word(name, &SCHEDULE_WORDS));
    let keys = settings.iter().map(|setting| &*setting.key);
    let is_for_work = is_configuration(location)
        && (prefix.is_empty() && keys.clone().any(|key| has_word(key, &WORK_WORDS))
            || names(trail).take(3).any(|name| has_word(name, &WORK_WORDS)));
    // With these it is a rate or a date, or belongs to a scheduler that cronx cannot guess.
    let is_other = prefix.ends_with("per") || find("second").is_some() || find("year").is_some();
    if !(is_named || is_for_work)
        || is_other
|| unit == "hour" && find("minute").is_some()
        || is_for_display(trail)
        || is_removed(&settings)
        // The task that it is for is reported.
        || manifest.resolver.is_used_by_role(&field.key)
    {
        return;
    }
    match find("hour")
        .and(find("minute"))
        .and_then(|_| assemble_plain(&settings, prefix, field.key_span))
    {
        Some(pieces) => {
            let text: String = pieces.iter().map(|(_, piece)| piece.as_str()).collect();
            let role = role(&text, trail, None, manifest);
            if role.dialect.accepts(&text) {
                manifest.document.add_assembled(&pieces, field.value.span, &role);
            }
        }
        None if is_configuration(location) && (is_named || is_puppet(location)) => {
            match find(unit).map(|setting| setting.value.as_deref()) {
                Some(Some(text)) if is_field_like(text) => {
                    manifest.document.pass_over(field.value.span, PARTIAL)
                }
                Some(None) if is_attribute(field, manifest.file.text) => {
                    manifest.document.pass_over(field.value.span, COMPUTED)
                }
                _ => {}
            }
        }
        None => {}
    }
}

fn settings_beside(trail: &Trail, manifest: &Manifest) -> Vec<Setting> {
    if !is_puppet(&manifest.file.location) {
        return settings_of(trail.siblings);
    }
    let (text, place) = (manifest.file.text, trail.member.key_span);
    let own = puppet_bodies(trail.siblings, text)
        .find(|body| body.iter().any(|member| member.key_span == place));
    puppet_settings(own.unwrap_or_default(), text)
}

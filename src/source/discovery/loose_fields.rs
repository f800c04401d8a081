//! Finds a minute and an hour that are given to something that cronx has no row for, such as a
//! project's own wrapper around `cron`.

use super::assumed::role;
use super::bodies::{Setting, settings_of};
use super::fields::{assemble_macro, assemble_plain, is_field_name, is_removed};
use super::naming::{PLAIN_WORDS, has_word, is_for_display, names};
use super::puppet;
use crate::dialect::is_field_like;
use crate::source::document::{COMPUTED, UNMODELLED};
use crate::source::formats::{Format, Member, Trail};
use crate::source::location::Location;
use crate::source::manifest::Manifest;
use crate::source::surroundings::squeezed;
use crate::source::templates::has_directive;
use crate::text::{after_each, holds, is_number, strip_suffix_any_case};

const PARTIAL: &str = "some of its fields are set elsewhere";

/// In configuration, one of these in a name around a field, or in a key beside it, suggests a job.
const WORK_WORDS: [&str; 10] =
    ["sync", "enabled", "timer", "job", "task", "command", "cmd", "script", "exec", "backup"];
/// One of these in a name around it outweighs them.
const OTHER_WORDS: [&str; 8] =
    ["window", "maint", "limit", "quota", "expir", "timeout", "duration", "retention"];

fn is_puppet(location: &Location) -> bool {
    location.is_called(&["*.pp"])
}

/// Source code has too many minutes and hours that are no schedule's.
fn is_configuration(location: &Location) -> bool {
    location.format == Some(Format::Yaml) || is_puppet(location) || location.is_called(&["*.nix"])
}

/// Whether it is given to a Puppet resource, and is no variable or parameter.
fn is_attribute(member: &Member, file: &str) -> bool {
    file[member.key_span.end()..].trim_start().starts_with("=>")
}

pub(super) fn may_be_in(location: &Location, text: &str) -> bool {
    let is_given_a_value = |rest: &str| {
        let value = rest.strip_prefix([':', '=']).unwrap_or_default();
        let value = value.trim_start_matches(['>', ' ', '"', '\'']);
        let after = value.trim_start_matches(|c: char| c.is_ascii_digit() || "*/-".contains(c));
        let is_field = after.len() < value.len()
            && !after.trim_start_matches(' ').starts_with(char::is_alphabetic);
        is_field || value.starts_with("{{ ")
    };
    // The ends of the words stand for both `minute` and `Minute`.
    let sets =
        |endings: &[&str]| endings.iter().any(|end| after_each(text, end).any(is_given_a_value));
    if is_configuration(location) {
        sets(&["inute", "INUTE", "hour", "HOUR"])
            || holds(text, if is_puppet(location) { "cron" } else { "special_time:" })
    } else {
        sets(&["inute", "INUTE"])
            && sets(&["hour", "Hour", "HOUR"])
            && ["cron", "Cron", "CRON", "chedul", "CHEDUL"].iter().any(|word| holds(text, word))
    }
}

pub(super) fn read(trail: &Trail, manifest: &mut Manifest) {
    let member = trail.member;
    let ends_key = |unit: &&str| strip_suffix_any_case(&member.key, unit).is_some();
    if let Some(unit) = ["minute", "hour", "special", "special_time"].into_iter().find(ends_key) {
        read_field(trail, &squeezed(unit), manifest);
    } else if member.is_call() && member.key.contains("cron") && is_puppet(&manifest.file.location)
    {
        note_wrapper(member, manifest);
    }
}

/// Lists each job of a Puppet resource as unchecked. One whose fields are then read is taken off the list.
fn note_wrapper(resource: &Member, manifest: &mut Manifest) {
    let text = manifest.file.text;
    let is_command = |member: &Member| {
        ["command", "cmd"].iter().any(|end| member.key.ends_with(end)) && is_attribute(member, text)
    };
    for body in puppet::titles(resource.value.members(), text) {
        let extent = body[0].key_span.through(body[body.len() - 1].value.span);
        let is_job = body.iter().any(is_command) && !is_removed(&puppet::attributes(body, text));
        if is_job && !manifest.document.settled.cover(extent) {
            manifest.document.pass_over(
                extent,
                "its fields are incomplete, or in a form that cronx does not read",
            );
        }
    }
}

/// The settings beside a field. Those of one schedule are named alike, as `backup_minute` and
/// `backup_hour` are.
struct Group {
    prefix: String,
    settings: Vec<Setting>,
}

impl Group {
    fn around(trail: &Trail, unit: &str, manifest: &Manifest) -> Self {
        let (text, place) = (manifest.file.text, trail.member.key_span);
        let settings = if is_puppet(&manifest.file.location) {
            let is_own = |body: &&[Member]| body.iter().any(|member| member.key_span == place);
            puppet::attributes(
                puppet::titles(trail.siblings, text).find(is_own).unwrap_or_default(),
                text,
            )
        } else {
            settings_of(trail.siblings)
        };
        Self { prefix: squeezed(&trail.member.key).trim_end_matches(unit).into(), settings }
    }

    fn get(&self, unit: &str) -> Option<&Setting> {
        self.settings.iter().find(|setting| setting.key.strip_prefix(&self.prefix) == Some(unit))
    }

    fn has_time(&self) -> bool {
        self.get("minute").is_some() && self.get("hour").is_some()
    }

    /// In YAML a bare `minute` and `hour` are as often amounts.
    fn is_time_of_day(&self, trail: &Trail) -> bool {
        let is_pattern = |unit| {
            self.get(unit)
                .and_then(|field| field.value.as_deref())
                .is_some_and(|text| !is_number(text))
        };
        let is_time = |name: &str| {
            ["time", "when", "_at"].iter().any(|end| strip_suffix_any_case(name, end).is_some())
        };
        !self.prefix.is_empty()
            || is_pattern("minute")
            || is_pattern("hour")
            || names(trail).nth(1).is_some_and(is_time)
    }

    /// Whether a name, or a key that is no field's, shows that it does not run every day.
    fn has_hidden_days(&self, trail: &Trail) -> bool {
        let mut keys =
            self.settings.iter().filter_map(|setting| setting.key.strip_prefix(&self.prefix));
        let is_about_days = |key: &&str| {
            ["day", "week", "month", "date", "dow", "dom"]
                .iter()
                .any(|start| key.starts_with(start))
        };
        let is_rare =
            |name: &str| ["weekly", "monthly", "yearly"].iter().any(|word| name.contains(word));
        keys.clone().filter(is_about_days).any(|key| !is_field_name(key))
            || names(trail).take(2).any(is_rare) && !keys.any(|key| is_about_days(&key))
    }

    fn is_for_job(&self, trail: &Trail, location: &Location) -> bool {
        let is_called = |words: &[&str]| names(trail).take(3).any(|name| has_word(name, words));
        let has_work = || {
            let mut keys = self.settings.iter().filter(|_| self.prefix.is_empty());
            is_called(&WORK_WORDS) || keys.any(|setting| has_word(&setting.key, &WORK_WORDS))
        };
        let is_time = || {
            self.has_time() && (location.format != Some(Format::Yaml) || self.is_time_of_day(trail))
        };
        let is_bound = |name: &str| name.starts_with("start") || name.starts_with("end");
        let is_denied = || is_called(&OTHER_WORDS) || names(trail).take(2).any(is_bound);
        let is_suggested = is_called(&PLAIN_WORDS)
            || is_configuration(location) && (has_work() || is_time()) && !is_denied();
        // With these it is a rate or a date, or belongs to a scheduler that cronx cannot guess.
        let is_other =
            self.prefix.ends_with("per") || self.get("second").or(self.get("year")).is_some();
        is_suggested && !is_other && !is_for_display(trail) && !is_removed(&self.settings)
    }
}

fn read_field(trail: &Trail, unit: &str, manifest: &mut Manifest) {
    let (field, location) = (trail.member, &manifest.file.location);
    let group = Group::around(trail, unit, manifest);
    let Some(own) = group.get(unit) else { return };
    if unit == "hour" && group.has_time()
        || !group.is_for_job(trail, location)
        // The task that it is for is reported.
        || manifest.resolver.is_used_by_role(&field.key)
    {
        return;
    }
    let (is_macro, is_whole) =
        (unit.starts_with("special"), group.has_time() && !group.has_hidden_days(trail));
    let pieces = if is_macro {
        assemble_macro(own)
    } else {
        is_whole.then(|| assemble_plain(&group.settings, &group.prefix, field.key_span)).flatten()
    };
    if let Some(pieces) = pieces {
        let text: String = pieces.iter().map(|(_, piece)| piece.as_str()).collect();
        let role = role(&text, trail, None, manifest);
        if role.dialect.accepts(&text) {
            manifest.document.add_assembled(&pieces, field.value.span, &role);
        } else if is_configuration(location) && !is_macro {
            manifest.document.pass_over(field.value.span, UNMODELLED);
        }
    } else if is_configuration(location) && !is_macro {
        let reason = match own.value.as_deref() {
            Some(text) if is_field_like(text) && !is_whole => PARTIAL,
            Some(text) if is_field_like(text) || has_directive(text) => COMPUTED,
            None if is_attribute(field, manifest.file.text) => COMPUTED,
            _ => return,
        };
        manifest.document.pass_over(field.value.span, reason);
    }
}

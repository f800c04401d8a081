//! What the names around a value say of it: that it is a schedule, or that it is only there to be shown.

use crate::source::formats::{Member, Trail};
use crate::source::manifest::Manifest;
use crate::source::surroundings::{squeezed, suggests_schedule};
use crate::text::{is_number, strip_suffix_any_case};

/// A schedule under one of these is there to be shown, and not to be run.
const DISPLAY_WORDS: [&str; 14] = [
    "example",
    "sample",
    "placeholder",
    "help",
    "hint",
    "description",
    "label",
    "title",
    "tooltip",
    "message",
    "preset",
    "choice",
    "suggest",
    "alias",
];

/// A function whose name begins with one of these only looks at a schedule.
const INSPECTING_WORDS: [&str; 8] =
    ["valid", "isvalid", "assert", "expect", "describe", "explain", "tostring", "humanize"];

/// A name with one of these is about a schedule, whatever else it says.
pub(super) const PLAIN_WORDS: [&str; 2] = ["cron", "schedul"];

pub(super) fn has_word(name: &str, words: &[&str]) -> bool {
    let name = squeezed(name);
    words.iter().any(|word| name.contains(word))
}

pub(super) fn is_suggested(trail: &Trail, manifest: &Manifest) -> bool {
    // A data file such as `schedules.json` names all that is in it.
    let location = &manifest.file.location;
    let is_named_by_file = location.is_yaml_or_json() && has_word(location.made_name, &PLAIN_WORDS);
    (is_named_by_file || names(trail).take(3).any(suggests_schedule)) && !is_for_display(trail)
}

/// The names that a value goes by, nearest first.
pub(super) fn names<'n>(trail: &Trail<'_, 'n>) -> impl Iterator<Item = &'n str> {
    // In a list of variables, and in `getenv(name, default)`, the name is a value too.
    let ends_with =
        |key: &str, ends: &[&str]| ends.iter().any(|end| strip_suffix_any_case(key, end).is_some());
    let is_paired =
        &*trail.member.key == "1" || ends_with(&trail.member.key, &["value", "default"]);
    let labels = trail.owner.entries().take(if is_paired { 16 } else { 0 });
    let labels = labels.filter(|(key, _)| *key == "0" || ends_with(key, &["name", "key"]));
    let paired =
        labels.filter_map(|(_, name)| name.text()).min_by_key(|name| !suggests_schedule(name));
    let keys = trail.outwards().map(|outer| &*outer.member.key).filter(|key| !is_number(key));
    paired.into_iter().chain(keys)
}

pub(super) fn is_for_display(trail: &Trail) -> bool {
    let is_display_name = |name: &str| {
        let name = squeezed(name);
        DISPLAY_WORDS.iter().any(|word| name.contains(word))
            || name.ends_with("options") && suggests_schedule(&name)
    };
    let is_menu_item =
        trail.sibling("label").is_some() && trail.member.key.eq_ignore_ascii_case("value");
    // A long table of constants offers schedules, and runs none.
    let is_constant = |member: &&Member| member.key.starts_with("EVERY_");
    let is_table = trail.siblings.iter().filter(is_constant).count() > 10;
    let is_inspection =
        |function: &str| INSPECTING_WORDS.iter().any(|word| squeezed(function).starts_with(word));
    is_menu_item
        || is_number(&trail.member.key)
            && trail.outer.is_some_and(|outer| outer.member.is_call())
            && trail.keys().nth(1).is_some_and(is_inspection)
        || is_table
        || names(trail).take(2).any(|name| is_display_name(name) && !name.contains("labels"))
}

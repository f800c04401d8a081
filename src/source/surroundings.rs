//! What the keys beside a schedule say of its job: its zone, its name, and whether it is switched off.

use super::formats::{Member, Node, Trail};
use super::references::{MOST_STEPS, Resolver, agreed};
use crate::dialect::ZoneSetting;
use crate::text::is_number;
use crate::zone::Zone;

const SCHEDULE_WORDS: [&str; 12] = [
    "cron",
    "schedul",
    "recurr",
    "repeat",
    "every",
    "frequency",
    "interval",
    "period",
    "trigger",
    "timer",
    "startat",
    "calendar",
];

/// A key in lower case, without what parts its words.
pub(crate) fn squeezed(key: &str) -> String {
    key.chars()
        .filter(|character| !matches!(character, '_' | '-'))
        .map(|character| character.to_ascii_lowercase())
        .collect()
}

pub(crate) fn suggests_schedule(key: &str) -> bool {
    let key = squeezed(key);
    SCHEDULE_WORDS.iter().any(|word| key.contains(word))
}

pub(crate) fn is_zone_name(key: &str) -> bool {
    let key = squeezed(key.rsplit('.').next().unwrap_or(key));
    [
        "timezone",
        "intimezone",
        "tz",
        "tzinfo",
        "timezoneid",
        "zoneid",
        "utcoffset",
        "celerytimezone",
    ]
    .contains(&&*key)
        || key.ends_with("timezone") && suggests_schedule(&key)
}

/// The keys beside it, with those of a call's options and of a map that is only about the schedule.
fn neighbours<'n>(trail: &Trail<'_, 'n>) -> impl Iterator<Item = &'n Member> {
    let own = trail.siblings;
    let options = own
        .iter()
        .filter(|member| is_number(&member.key))
        .flat_map(|member| member.value.members());
    let is_wrapper = |outer: &&Trail| {
        suggests_schedule(&outer.member.key) && outer.member.value.span == trail.owner.span
    };
    own.iter()
        .chain(options)
        .chain(trail.outer.filter(is_wrapper).map_or(&[][..], |outer| outer.siblings))
}

pub(crate) fn zone<'n>(trail: &Trail<'_, 'n>) -> Option<&'n Node> {
    let is_zone_argument = |member: &Member| {
        is_number(&member.key)
            && member
                .value
                .text()
                .is_some_and(|text| text.contains('/') && Zone::known(text).is_some())
    };
    let member =
        neighbours(trail).find(|member| is_zone_name(&member.key) || is_zone_argument(member));
    // It may be one of a list of variables, as a text or as a map with a name and a value.
    let in_list = || {
        let outer = trail.outer.filter(|_| &*trail.member.key == "value");
        zone_variable(&outer.unwrap_or(trail).member.value)
    };
    member.map(|member| &member.value).or_else(in_list)
}

/// The zone among a process's variables, in any of the forms that Compose and Kubernetes have for them.
pub(crate) fn zone_variable(variables: &Node) -> Option<&Node> {
    const MOST_VARIABLES: usize = 200;
    let listed = variables.parts().iter().take(MOST_VARIABLES).find_map(|item| match item.text() {
        Some(text) => is_zone_name(text.split_once('=')?.0).then_some(item),
        None => item.get("value").filter(|_| item.text_at(&["name"]).is_some_and(is_zone_name)),
    });
    listed.or(variables.get("TZ"))
}

/// The zone that a value plainly names, as `"Asia/Tokyo"`, `timezone("Asia/Tokyo")`, `timezone.utc`
/// and a variable that holds one of them do.
pub(crate) fn zone_setting(value: Option<&Node>, resolver: &Resolver) -> ZoneSetting {
    let Some(value) = value.filter(|value| !value.is_null() && value.text() != Some("")) else {
        return ZoneSetting::Unset;
    };
    zone_named_by(value, resolver, MOST_STEPS).map_or(ZoneSetting::Unknown, ZoneSetting::Set)
}

fn zone_named_by(value: &Node, resolver: &Resolver, steps: usize) -> Option<Zone> {
    let named = |text: &str| {
        let name = text.split_once('=').map_or(text, |(_, name)| name.trim_matches(['"', '\'']));
        Zone::known(name).filter(|_| name != "local")
    };
    if let Some(text) = resolver.text(value) {
        return named(&text);
    }
    let steps = steps.checked_sub(1)?;
    let arguments = value.calls().first().map_or(value, |call| &call.value);
    match (&value.literals()[..], arguments.members(), &resolver.assigned_to(value)[..]) {
        ([literal], ..) => named(literal.text()?),
        ([], [argument], _) => zone_named_by(&argument.value, resolver, steps),
        ([], _, []) => zone_of_constant(resolver.written(value)),
        ([], _, values) => agreed(values.iter().map(|value| zone_named_by(value, resolver, steps))),
        _ => None,
    }
}

/// A library's constant, such as `timezone.utc` or CDK's `TimeZone.ASIA_TOKYO`.
pub(crate) fn zone_of_constant(written: &str) -> Option<Zone> {
    let (owner, name) = written.rsplit_once('.').unwrap_or(("", written));
    if name.eq_ignore_ascii_case("utc") {
        return Some(Zone::UTC);
    }
    if !owner.ends_with("TimeZone") {
        return None;
    }
    let spelling = |zone: &&str| zone.replace(['/', '-'], "_").eq_ignore_ascii_case(name);
    Zone::named(chrono_tz::TZ_VARIANTS.iter().map(|zone| zone.name()).find(spelling)?).ok()
}

pub(crate) fn is_switched_off(trail: &Trail) -> bool {
    let own = squeezed(&trail.member.key);
    // `backup_enabled` is about `backup_cron`.
    let name = |member: &Member| match squeezed(&member.key) {
        key if key.strip_suffix("enabled").is_some_and(|job| own.starts_with(job)) => {
            "enabled".into()
        }
        key => key,
    };
    neighbours(trail).any(|member| match (&*name(member), member.value.as_flag()) {
        ("suspend" | "suspended" | "paused" | "disabled", flag) => flag == Some(true),
        ("enabled" | "enable", flag) => flag == Some(false),
        ("state" | "status" | "pausestatus", _) => member
            .value
            .text()
            .is_some_and(|state| ["disabled", "paused"].contains(&&*state.to_ascii_lowercase())),
        _ => false,
    })
}

pub(crate) fn job_name<'n>(trail: &Trail<'_, 'n>, file: &'n str) -> &'n str {
    const NAMES: [&str; 7] = ["name", "dag_id", "task", "path", "command", "class", "id"];
    let named = |key: &&str| {
        neighbours(trail).find(|member| member.key.eq_ignore_ascii_case(key))?.value.text()
    };
    let call = trail.outer.map(|outer| outer.member);
    let is_annotation = call.is_some_and(|call| file[..call.key_span.start()].ends_with('@'));
    let first_argument =
        || if is_number(&trail.member.key) { None } else { trail.sibling("0")?.text() };
    let object_name =
        || trail.outwards().find_map(|outer| outer.sibling("metadata")?.text_at(&["name"]));
    let is_telling = |key: &&str| {
        !is_number(key)
            && !["spec", "cron", "schedule", "cronjob", "value", "default"]
                .contains(&&*squeezed(key))
    };
    NAMES
        .iter()
        .find_map(named)
        .or_else(
            || if is_annotation { function_after(&file[trail.owner.span.end()..]) } else { None },
        )
        .or_else(first_argument)
        .or_else(object_name)
        .or_else(|| trail.keys().find(is_telling))
        .unwrap_or_default()
}

/// The first name before a `(` that is not an annotation's.
fn function_after(code: &str) -> Option<&str> {
    let heads = code[..crate::text::floor_boundary(code, 600)].split('(');
    let mut names = heads.filter_map(|head| head.split_whitespace().next_back());
    names.find(|name| name.chars().all(|character| character.is_alphanumeric() || character == '_'))
}

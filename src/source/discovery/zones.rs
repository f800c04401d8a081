//! The zones of platforms that do not keep them beside the schedule.

use crate::dialect::ZoneSetting::{self, Set, Unknown, Unset};
use crate::source::formats::{Node, Trail};
use crate::source::references::scope::{CELERY_ZONE, DJANGO_ZONE, PYTHON_SETTINGS, is_celery_zone};
use crate::source::references::{MOST_STEPS, Resolver, agreed};
use crate::source::surroundings::{is_zone_name, zone_setting};
use crate::text::is_number;
use crate::zone::Zone;

/// The setting that all are, or `None` if there are none.
fn common(settings: impl IntoIterator<Item = ZoneSetting>) -> Option<ZoneSetting> {
    let mut settings = settings.into_iter().map(Some).peekable();
    settings.peek()?;
    Some(agreed(settings).unwrap_or(Unknown))
}

/// The first value at any depth under a key that passes the test.
fn find(node: &Node, is_wanted: fn(&str) -> bool) -> Option<&Node> {
    let mut first = None;
    node.walk(&mut |trail| {
        if is_wanted(&trail.member.key) {
            first.get_or_insert(&trail.member.value);
        }
    });
    first
}

/// That of a DAG's timetable, or else of its `start_date`.
pub(crate) fn of_dag(trail: &Trail, resolver: &Resolver) -> ZoneSetting {
    let schedule = &trail.member.value;
    let timetables = [schedule].into_iter().chain(resolver.assigned_to(schedule));
    let own = timetables.filter_map(|timetable| find(timetable, is_zone_name));
    let of_start = |date| of_date(date, resolver, MOST_STEPS);
    if let Some(setting) = common(own.map(|zone| zone_setting(Some(zone), resolver))) {
        setting
    } else if let Some(date) = trail.sibling("start_date") {
        of_start(date)
    } else if let Some(defaults) = trail.sibling("default_args") {
        let variables = resolver.assigned_to(defaults).into_iter();
        common(variables.map(|defaults| of_defaults(defaults, resolver)))
            .unwrap_or_else(|| of_defaults(defaults, resolver))
    } else if trail.outer.is_some_and(|outer| outer.ends_with("DAG") || outer.ends_with("dag")) {
        if has_spread(trail.owner, resolver) { Unknown } else { Unset }
    } else {
        // It is kept for later, and so may be for any DAG in the file.
        let dates = resolver.settings("start_date").iter().take(100);
        common(dates.map(|date| of_start(&date.value))).unwrap_or(Unset)
    }
}

/// Whether a call or a dictionary takes further keys from `**others`.
fn has_spread(map: &Node, resolver: &Resolver) -> bool {
    let is_spread = |value: &Node| resolver.file.text[..value.span.start()].ends_with("**");
    map.entries().any(|(key, value)| is_number(key) && is_spread(value))
}

fn of_defaults(defaults: &Node, resolver: &Resolver) -> ZoneSetting {
    let call = defaults.calls().first().filter(|call| &*call.key == "dict");
    let map = call.map_or(defaults, |call| &call.value);
    match map.get("start_date") {
        Some(date) => of_date(date, resolver, MOST_STEPS),
        None if map.is_map() && !has_spread(map, resolver) => Unset,
        None => Unknown,
    }
}

/// The modules and functions whose dates have no zone, or UTC, unless they are given one.
const PLAIN_DATES: [&str; 8] =
    ["datetime", "dt", "date", "pendulum", "timezone", "airflow", "dates", "days_ago"];

fn of_date(date: &Node, resolver: &Resolver, steps: usize) -> ZoneSetting {
    let Some(steps) = steps.checked_sub(1) else { return Unknown };
    if let Some(zone) = find(date, is_zone_name) {
        return zone_setting(Some(zone), resolver);
    }
    let named = date.literals().into_iter().find_map(|literal| Zone::known(literal.text()?));
    let is_plain =
        |name: &str| name.split('.').next().is_some_and(|head| PLAIN_DATES.contains(&head));
    let converts =
        |name: &str| ["in_tz", "astimezone", "convert"].iter().any(|end| name.ends_with(end));
    match (named, date.calls(), date.parts()) {
        (Some(zone), ..) => Set(zone),
        _ if date.is_null() || date.text().is_some() => Unset,
        (_, calls @ [first, ..], _) => {
            let is_naive = is_plain(&first.key) && !calls.iter().any(|call| converts(&call.key));
            if is_naive { Unset } else { Unknown }
        }
        // A length of time is added to it.
        (_, _, [first, ..]) => of_date(first, resolver, steps),
        _ => {
            let values = resolver.assigned_to(date).into_iter();
            common(values.map(|value| of_date(value, resolver, steps))).unwrap_or(Unknown)
        }
    }
}

/// The app's `timezone`, from this file or the project's settings, or else Django's.
pub(crate) fn of_celery_app(resolver: &Resolver) -> ZoneSetting {
    let shared = |path, of_computed: &dyn Fn(&str) -> ZoneSetting| {
        let definitions = resolver.definitions(&PYTHON_SETTINGS, path).into_iter();
        common(definitions.map(|definition| match definition.is_literal {
            true => Zone::known(&definition.text).map_or(Unknown, Set),
            false => of_computed(&definition.text),
        }))
    };
    let of_django = || shared(DJANGO_ZONE, &|_| Unknown);
    let of_computed =
        |written: &str| written.ends_with(DJANGO_ZONE).then(of_django).flatten().unwrap_or(Unknown);
    let own = ["timezone", "CELERY_TIMEZONE"].into_iter().flat_map(|key| resolver.settings(key));
    let own = own.filter(|setting| is_celery_zone(&setting.path, resolver.file)).map(|setting| {
        match zone_setting(Some(&setting.value), resolver) {
            Unknown => of_computed(resolver.written(&setting.value)),
            known => known,
        }
    });
    common(own).or_else(|| shared(CELERY_ZONE, &of_computed)).or_else(of_django).unwrap_or(Unset)
}

/// The location that a Go file gives its scheduler.
pub(crate) fn of_go_scheduler(resolver: &Resolver) -> ZoneSetting {
    let calls =
        ["WithLocation", "NewWithLocation"].into_iter().flat_map(|key| resolver.settings(key));
    let of_call = |arguments: &Node| match arguments.get("0") {
        Some(location) if resolver.written(location) == "time.Local" => Unset,
        location => zone_setting(location, resolver),
    };
    common(calls.map(|call| of_call(&call.value))).unwrap_or(Unset)
}

//! Schedules that are written field by field. Each is put together into one expression.

use super::bodies::{self, Body, Setting};
use super::puppet;
use crate::dialect::{CELERY, Dialect, EVENTBRIDGE, VIXIE, is_field_like};
use crate::source::crontab::{Columns, Crontab};
use crate::source::document::COMPUTED;
use crate::source::formats::{Member, Trail, as_flag};
use crate::source::manifest::Manifest;
use crate::source::references::Resolver;
use crate::source::role::Role;
use crate::source::surroundings::zone_setting;
use crate::text::Span;

/// The names of the minute, hour, date, month and weekday, in lower case and as one word.
const NAMES: [&[&str]; 5] = [
    &["minute", "minutes"],
    &["hour", "hours"],
    &["day", "dom", "date", "monthday", "dayofmonth", "daymonth"],
    &["month", "monthofyear"],
    &["weekday", "dow", "dayofweek", "dayweek"],
];

pub(crate) struct FieldKeys {
    /// `None` for the daemon that runs crontabs.
    pub dialect: Option<&'static Dialect>,
    /// Which argument each field is, if they can be given by position.
    positions: Option<[&'static str; 5]>,
    /// Without this key it is no job.
    command: Option<&'static str>,
    /// The key that takes a macro's name in place of the fields.
    special: &'static str,
    /// Whether the result is in `cron()`, with a year and a `?`.
    is_for_aws: bool,
    /// Whether the dialect is only the nearest to the platform's own.
    is_near: bool,
    bodies: fn(&Trail, &Resolver) -> Vec<Body>,
    /// What the tool makes of a field before the scheduler sees it.
    rewrite: fn(&str) -> String,
}

const PLAIN: FieldKeys = FieldKeys {
    dialect: None,
    positions: None,
    command: None,
    special: "",
    is_for_aws: false,
    is_near: false,
    bodies: bodies::of_call,
    rewrite: str::to_owned,
};
pub(crate) static ANSIBLE: FieldKeys =
    FieldKeys { command: Some("job"), special: "specialtime", bodies: bodies::of_task, ..PLAIN };
pub(crate) static PUPPET: FieldKeys = FieldKeys {
    command: Some("command"),
    special: "special",
    bodies: puppet::bodies,
    rewrite: puppet::as_in_crontab,
    ..PLAIN
};
pub(crate) static SALT: FieldKeys =
    FieldKeys { special: "special", bodies: bodies::of_state, ..PLAIN };
pub(crate) static CELERY_FIELDS: FieldKeys =
    FieldKeys { dialect: Some(&CELERY), positions: Some(["0", "1", "3", "4", "2"]), ..PLAIN };
pub(crate) static CDK: FieldKeys =
    FieldKeys { dialect: Some(&EVENTBRIDGE), is_for_aws: true, ..PLAIN };
pub(crate) static AUTO_SCALING: FieldKeys =
    FieldKeys { dialect: Some(&VIXIE), is_near: true, ..PLAIN };
pub(crate) static LAUNCHD: FieldKeys =
    FieldKeys { dialect: Some(&VIXIE), is_near: true, bodies: bodies::of_items, ..PLAIN };

/// Reads the call or resource at `trail`.
pub(crate) fn read(trail: &Trail, keys: &FieldKeys, role: &Role, manifest: &mut Manifest) {
    for mut body in (keys.bodies)(trail, manifest.resolver) {
        body.settings.iter_mut().for_each(|setting| fill_in(setting, manifest.resolver));
        read_body(&body, keys, Role { is_assumed: keys.is_near, ..role.clone() }, manifest);
    }
}

pub(super) fn is_field_name(key: &str) -> bool {
    NAMES.iter().any(|names| names.contains(&key))
}

/// Gives a field the value of the variables in it. In source code only a constant is sure to keep its value.
fn fill_in(setting: &mut Setting, resolver: &Resolver) {
    let is_field = is_field_name(&setting.key);
    let Some(node) = setting.node.as_ref().filter(|_| is_field) else { return };
    let is_constant = !resolver.written(node).contains(char::is_lowercase);
    let value = match resolver.format.is_code() {
        true => (is_constant && setting.value.is_none()).then(|| resolver.text(node)).flatten(),
        false => resolver.filled_in(node),
    };
    setting.value = value.or(setting.value.take());
}

fn read_body(body: &Body, keys: &FieldKeys, mut role: Role, manifest: &mut Manifest) {
    let find = |key: &str| body.settings.iter().find(|setting| setting.key == key);
    let text_of = |key: &str| find(key)?.value.as_deref();
    let file = manifest.file.text;
    if keys.command.is_some_and(|key| find(key).is_none()) {
        return;
    }
    manifest.document.settled.add(body.extent);
    if is_removed(&body.settings) || find("env").is_some() {
        return;
    }
    if let Some(name) = ["name", "command", "job"].into_iter().find_map(text_of) {
        role.name = manifest.role(role.dialect, name, role.zones.setting).name;
    }
    role.is_suspended |=
        ["disabled", "commented"].into_iter().find_map(text_of).and_then(as_flag) == Some(true);
    if let Some(zone) = find("timezone") {
        role.zones.setting = zone_setting(zone.node.as_ref(), manifest.resolver);
    }
    let pieces = match find(keys.special).filter(|_| text_of(keys.special) != Some("absent")) {
        Some(special) => assemble_macro(special),
        None if body.is_open => None,
        None => assemble(&body.settings, "", keys, body.anchor),
    };
    let Some(pieces) = pieces else { return manifest.document.pass_over(body.extent, COMPUTED) };
    let command = keys.command.and_then(find).and_then(|command| verbatim(command, file));
    let host = manifest.file.deployment.host;
    if let Some(entry) = manifest.document.add_assembled(&pieces, body.extent, &role)
        && let Some(command) = command.filter(|_| !role.is_suspended)
    {
        let crontab = Crontab::of_one_job(file, role.dialect, Columns::of_command(command), host);
        entry.extras_mut().written_into = crontab.map(Box::new);
    }
}

/// Whether the settings take a job away. One that a condition may take away is still a job.
pub(super) fn is_removed(settings: &[Setting]) -> bool {
    let state = settings.iter().find(|setting| ["state", "ensure"].contains(&&*setting.key));
    state.is_some_and(|state| state.value.as_deref() == Some("absent"))
}

/// Where a command is written, if that is just as the crontab will have it.
fn verbatim(command: &Setting, file: &str) -> Option<Span> {
    let text = command.node.as_ref()?.text()?.trim();
    let at =
        command.span.of(file).find(text).filter(|_| !text.is_empty() && !text.contains('\n'))?;
    Some(Span::all(text).shifted(command.span.start() + at))
}

/// The macro that a setting such as `special_time: daily` names, unless it is computed.
pub(super) fn assemble_macro(special: &Setting) -> Option<Vec<(Span, String)>> {
    let name = special.value.as_deref()?.trim_start_matches('@');
    name.bytes()
        .all(|byte| byte.is_ascii_lowercase())
        .then(|| vec![(special.span, format!("@{name}"))])
}

/// The pieces of the expression, or `None` if one is computed. A field that is left out is `*`,
/// and stands at `anchor`.
fn assemble(
    settings: &[Setting],
    prefix: &str,
    keys: &FieldKeys,
    anchor: Span,
) -> Option<Vec<(Span, String)>> {
    let find = |names: &[&str]| {
        settings.iter().find(|setting| {
            setting.key.strip_prefix(prefix).is_some_and(|key| names.contains(&key))
        })
    };
    let mut given: Vec<_> = (0..5)
        .map(|index| {
            find(NAMES[index]).or(keys.positions.and_then(|positions| find(&[positions[index]])))
        })
        .collect();
    let mut defaults = ["*"; 6];
    if keys.is_for_aws {
        given.push(find(&["year"]));
        defaults[if given[4].is_some() { 2 } else { 4 }] = "?";
    }
    let last = given.len() - 1;
    let piece = |(index, setting): (usize, Option<&Setting>)| {
        let (span, text) = match setting {
            Some(setting) => (
                setting.span,
                setting.value.as_deref().map(keys.rewrite).filter(|text| {
                    is_field_like(text) && !text.is_empty() && !text.contains(' ')
                })?,
            ),
            None => (anchor, defaults[index].into()),
        };
        let opening = if keys.is_for_aws && index == 0 { "cron(" } else { "" };
        let closing = if index < last {
            " "
        } else if keys.is_for_aws {
            ")"
        } else {
            ""
        };
        Some((span, [opening, &text, closing].concat()))
    };
    given.into_iter().enumerate().map(piece).collect()
}

/// The expression that the settings whose keys begin with `prefix` make, as a crontab would have it.
pub(super) fn assemble_plain(
    settings: &[Setting],
    prefix: &str,
    anchor: Span,
) -> Option<Vec<(Span, String)>> {
    assemble(settings, prefix, &PUPPET, anchor)
}

pub(crate) fn read_rate(member: &Member, role: &Role, manifest: &mut Manifest) {
    let extent = member.key_span.through(member.value.span);
    let calls = member.value.get("0").map(|argument| argument.calls());
    let length = calls.filter(|calls| calls.len() == 1).and_then(<[Member]>::first);
    let rate = length.and_then(|call| {
        let (unit, count) =
            (call.key.rsplit('.').next()?.to_ascii_lowercase(), call.value.text_at(&["0"])?);
        let unit = ["minute", "hour", "day"]
            .into_iter()
            .find(|known| unit.strip_suffix('s') == Some(known))?;
        Some(format!(
            "rate({})",
            crate::text::english::count(count.parse::<u16>().ok()?, unit).replace(',', "")
        ))
    });
    match rate {
        Some(rate) => _ = manifest.document.add_assembled(&[(extent, rate)], extent, role),
        None => manifest.document.pass_over(extent, COMPUTED),
    }
}

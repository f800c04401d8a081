//! Schedules that are written field by field. Each is put together into one expression.

use crate::dialect::{CELERY, Dialect, EVENTBRIDGE, is_field_like};
use crate::source::document::COMPUTED;

use crate::source::formats::{Member, Node};
use crate::source::manifest::Manifest;
use crate::source::role::Role;
use crate::source::surroundings::squeezed;
use crate::text::Span;

/// The names of the minute, hour, date, month and weekday, in lower case and as one word.
const NAMES: [&[&str]; 5] = [
    &["minute", "minutes"],
    &["hour", "hours"],
    &["day", "dom", "date", "monthday", "dayofmonth"],
    &["month", "monthofyear"],
    &["weekday", "dow", "dayofweek"],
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
}

const PLAIN: FieldKeys =
    FieldKeys { dialect: None, positions: None, command: None, special: "", is_for_aws: false };
pub(crate) static ANSIBLE: FieldKeys =
    FieldKeys { command: Some("job"), special: "specialtime", ..PLAIN };
pub(crate) static PUPPET: FieldKeys =
    FieldKeys { command: Some("command"), special: "special", ..PLAIN };
pub(crate) static CELERY_FIELDS: FieldKeys =
    FieldKeys { dialect: Some(&CELERY), positions: Some(["0", "1", "3", "4", "2"]), ..PLAIN };
pub(crate) static CDK: FieldKeys =
    FieldKeys { dialect: Some(&EVENTBRIDGE), is_for_aws: true, ..PLAIN };

/// A key, and its value unless that is computed.
struct Setting {
    key: String,
    span: Span,
    value: Option<String>,
}

fn settings_of(members: &[Member]) -> Vec<Setting> {
    let setting = |member: &Member| {
        let items: Option<Vec<_>> = member.value.one_or_many().iter().map(Node::text).collect();
        Setting {
            key: squeezed(&member.key),
            span: member.value.span,
            value: items.map(|items| items.join(",").replace(", ", ",")),
        }
    };
    members.iter().filter(|member| !member.value.is_null()).map(setting).collect()
}

/// Ansible's short form, `name=prune hour=4`.
fn settings_in(line: &str, file: &str) -> Vec<Setting> {
    let pairs = line
        .split_whitespace()
        .filter_map(|word| word.trim_start_matches(['"', '\'']).split_once('='));
    let setting = |(key, value): (&str, &str)| Setting {
        key: squeezed(key),
        span: Span::locate(value, file),
        value: Some(value.trim_matches(['"', '\'']).into()),
    };
    pairs.map(setting).collect()
}

/// Reads the call or resource that `member` is.
pub(crate) fn read(member: &Member, keys: &FieldKeys, mut role: Role, manifest: &mut Manifest) {
    let (file, value) = (manifest.file.text, &member.value);
    let extent = member.key_span.through(value.span);
    let map = value.get("0").filter(|options| options.is_map()).unwrap_or(value);
    let settings = match value.text() {
        Some(_) => settings_in(value.span.of(file), file),
        None if map.is_map() => settings_of(map.members()),
        None => return,
    };
    let find = |key: &str| settings.iter().find(|setting| setting.key == key);
    let is_removed = ["state", "ensure"]
        .iter()
        .any(|key| find(key).is_some_and(|state| state.span.of(file).contains("absent")));
    if keys.command.is_some_and(|key| find(key).is_none()) || is_removed || find("env").is_some() {
        return;
    }
    if let Some(name) =
        ["name", "command", "job"].iter().find_map(|key| find(key)?.value.as_deref())
    {
        role.name = manifest.role(role.dialect, name, role.zones.setting).name;
    }
    role.is_suspended |= map.flag("disabled") == Some(true);
    if let Some(zone) = map.get("timeZone") {
        role.zones.setting = crate::source::surroundings::zone_setting(Some(zone), file);
    }
    let has_hidden_keys = keys.command.is_none()
        && settings
            .iter()
            .any(|setting| setting.value.is_none() && crate::text::is_number(&setting.key));
    let pieces =
        match find(keys.special).filter(|special| !special.span.of(file).contains("absent")) {
            Some(special) => special
                .value
                .as_ref()
                .filter(|name| name.bytes().all(|byte| byte.is_ascii_lowercase()))
                .map(|name| vec![(special.span, format!("@{name}"))]),
            None if has_hidden_keys => None,
            None => assemble(&settings, "", keys, member.key_span),
        };
    match pieces {
        Some(pieces) => manifest.document.add_assembled(&pieces, extent, &role),
        None => manifest.document.pass_over(extent, COMPUTED),
    }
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
                setting.value.as_deref().filter(|text| {
                    is_field_like(text) && !text.is_empty() && !text.contains(' ')
                })?,
            ),
            None => (anchor, defaults[index]),
        };
        let opening = if keys.is_for_aws && index == 0 { "cron(" } else { "" };
        let closing = if index < last {
            " "
        } else if keys.is_for_aws {
            ")"
        } else {
            ""
        };
        Some((span, [opening, text, closing].concat()))
    };
    given.into_iter().enumerate().map(piece).collect()
}

/// The expression that `minute` and its siblings make, if there is an hour that is
/// named like it, as `backup_cron_minute` and `backup_cron_hour` are.
pub(crate) fn beside_minute(minute: &Member, siblings: &[Member]) -> Option<Vec<(Span, String)>> {
    let key = squeezed(&minute.key);
    let (prefix, settings) = (key.strip_suffix("minute")?, settings_of(siblings));
    let has =
        |name: &str| settings.iter().any(|setting| setting.key.strip_prefix(prefix) == Some(name));
    // With these it is a date, or belongs to a scheduler that cronx cannot guess.
    if !has("hour") || has("second") || has("year") {
        return None;
    }
    assemble(&settings, prefix, &PLAIN, minute.key_span)
}

pub(crate) fn read_rate(member: &Member, role: &Role, manifest: &mut Manifest) {
    let extent = member.key_span.through(member.value.span);
    let length =
        member.value.get("0").and_then(|argument| argument.parts().first()?.members().first());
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
        Some(rate) => manifest.document.add_assembled(&[(extent, rate)], extent, role),
        None => manifest.document.pass_over(extent, COMPUTED),
    }
}

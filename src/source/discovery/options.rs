//! Finds the schedules that are given to a program as the value of an option.

use std::cell::LazyCell;

use super::assumed::likeliest;
use crate::dialect::{
    Dialect, EVENTBRIDGE, EVENTBRIDGE_RULES, EVENTBRIDGE_SCHEDULER, KUBERNETES, SYSTEMD,
    ZoneSetting,
};
use crate::source::document::{Document, TEMPLATED, UNMODELLED};
use crate::source::file::File;
use crate::source::formats::{Format, statements};
use crate::source::role::Role;
use crate::source::shape;
use crate::source::surroundings::{is_zone_name, suggests_schedule};
use crate::source::templates::is_templated;
use crate::text::{Span, after_each, holds, words};
use crate::zone::Zone;

/// The words of a command, its option, and the dialect of that option's value.
#[rustfmt::skip]
static PROGRAMS: [(&str, &str, &Dialect); 6] = [
    ("create cronjob ", "schedule", &KUBERNETES),
    ("create cj ", "schedule", &KUBERNETES),
    ("events put-rule ", "schedule-expression", &EVENTBRIDGE_RULES),
    ("scheduler create-schedule ", "schedule-expression", &EVENTBRIDGE_SCHEDULER),
    ("scheduler update-schedule ", "schedule-expression", &EVENTBRIDGE_SCHEDULER),
    ("systemd-run ", "on-calendar", &SYSTEMD),
];

/// The name and the value of each `--name value` and `--name=value`, also as items of a list.
pub(super) fn options_in(command: &str) -> impl Iterator<Item = (&str, &str)> {
    command.match_indices("--").filter_map(|(at, _)| {
        let rest = &command[at + 2..];
        let rest = &rest[..crate::text::floor_boundary(rest, 400)];
        let (name, rest) =
            rest.split_at(rest.find(|c: char| !c.is_alphanumeric() && !"-_.".contains(c))?);
        let opening = command[..at].chars().next_back().filter(|quote| ['"', '\''].contains(quote));
        let value = match (opening, rest.strip_prefix('=')) {
            (Some(quote), Some(value)) if !value.starts_with(['"', '\'']) => {
                value.split(quote).next()?
            }
            (_, Some(value)) => first_word(value)?,
            (_, None) => {
                let rest = opening.and_then(|quote| rest.strip_prefix(quote)).unwrap_or(rest);
                let rest =
                    rest.trim_start_matches(|c: char| c.is_whitespace() || ",\\".contains(c));
                match rest.strip_prefix("- ") {
                    Some(item) if !item.starts_with(['"', '\'']) => item.lines().next()?.trim_end(),
                    item => first_word(item.unwrap_or(rest))?,
                }
            }
        };
        Some((name, value))
    })
}

fn first_word(text: &str) -> Option<&str> {
    let quoted = |quote| text.strip_prefix(quote)?.split_once(quote).map(|(inside, _)| inside);
    let bare = || text.split(|c: char| c.is_whitespace() || ";\"'".contains(c)).next();
    ["\"", "'", "\\\""].into_iter().find_map(quoted).or_else(bare)
}

/// Reads the options of the programs that are known, and in a script those of any other.
pub(crate) fn read<'a>(file: &File<'a>, format: Format, document: &mut Document<'a>) {
    let is_telling = |rest: &str| {
        rest.split([' ', '=', '\n']).next().is_some_and(|name| {
            name.len() < 80 && (suggests_schedule(name) || name == "on-calendar")
        })
    };
    let starts = after_each(file.text, "--");
    if !starts.map(|rest| &rest[..crate::text::floor_boundary(rest, 80)]).any(is_telling) {
        return;
    }
    let is_run = |statement: &&str| {
        let first = words(statement).next().unwrap_or_default();
        holds(statement, "--")
            && !statement.starts_with('#')
            && !statement.starts_with("//")
            && !["echo", "printf", "description:"].contains(&first)
    };
    for statement in statements(file.text).filter(is_run) {
        let program = PROGRAMS.iter().find(|(words, ..)| holds(statement, words));
        let zone = LazyCell::new(|| zone_option(statement));
        for (name, value) in options_in(statement) {
            let place = Span::locate(value, file.text);
            let role = |dialect, zone| Role::new(dialect, file.name, zone, &file.deployment);
            match program.filter(|(_, option, _)| *option == name) {
                Some(_) if is_templated(value) || value.contains(['$', '`', '%', '<', '\\']) => {
                    document.pass_over(place, TEMPLATED)
                }
                Some((.., dialect)) if !value.is_empty() && !value.starts_with('-') => {
                    document.add_verbatim(place, &role(dialect, *zone));
                }
                None if format == Format::Script && is_schedule_option(name, value) => {
                    let role = match shape::is_for_aws(value) {
                        // Some of AWS's other services take what EventBridge refuses.
                        true if !EVENTBRIDGE.accepts(value) => {
                            document.pass_over(place, UNMODELLED);
                            continue;
                        }
                        true => role(&EVENTBRIDGE, *zone),
                        false => Role { is_assumed: true, ..role(likeliest(value, None), *zone) },
                    };
                    document.add_verbatim(place, &role);
                }
                _ => {}
            }
        }
    }
}

pub(super) fn is_schedule_option(name: &str, value: &str) -> bool {
    suggests_schedule(name) && shape::is_schedule(value) && shape::zone_prefix(value).is_none()
}

pub(super) fn zone_option(command: &str) -> ZoneSetting {
    let option = options_in(command).find(|(name, _)| is_zone_name(name));
    option.map_or(ZoneSetting::Unset, |(_, name)| {
        Zone::known(name).map_or(ZoneSetting::Unknown, ZoneSetting::Set)
    })
}

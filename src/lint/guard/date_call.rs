//! What a call of `date` prints, and for which day.

use super::Setting;
use crate::dialect::ZoneSetting;
use crate::shell::{Script, Simple};
use crate::text::Span;
use crate::zone::Zone;

/// The format and the days ahead of a word that is one call of `date`, on the schedule's own clock.
pub(super) fn read(script: &Script, word: Span, setting: &Setting) -> Option<(String, u32)> {
    let bare = Span::locate(script.at(word).trim_matches('"'), &script.text);
    let (_, commands) = script.substitutions.iter().find(|(span, _)| *span == bare)?;
    let mut own = script.commands[commands.clone()].iter().filter(|command| {
        let is_deeper = |(span, _): &(Span, _)| {
            *span != bare
                && bare.covers(*span)
                && command.words.first().is_some_and(|first| span.covers(*first))
        };
        !script.substitutions.iter().any(is_deeper)
    });
    let (call, before) = (own.next_back()?, own.next_back());
    let is_unset = before
        .is_some_and(|before| before.words.iter().map(|word| script.at(*word)).eq(["unset", "TZ"]));
    if !["date", "/bin/date", "/usr/bin/date"].contains(&script.name(call))
        || before.is_some() && !is_unset
        || own.next().is_some()
    {
        return None;
    }
    let (mut format, mut is_utc, mut shift) = (None, false, String::new());
    for word in &call.words[1..] {
        match script.at(*word).replace(['"', '\'', ' ', '\\'], "") {
            word if word.starts_with("+%") => format = Some(word[2..].into()),
            word if word == "-u" || word == "--utc" => is_utc = true,
            word => shift += &word,
        }
    }
    let is_on_clock = if is_utc {
        setting.zone == Some(Zone::UTC)
    } else {
        reads_own_clock(script, call, is_unset, setting)
    };
    if is_on_clock { format.zip(days_ahead(&shift)) } else { None }
}

fn reads_own_clock(script: &Script, call: &Simple, is_unset: bool, setting: &Setting) -> bool {
    let given =
        call.assignments.iter().find_map(|assignment| script.at(*assignment).strip_prefix("TZ="));
    match given.map(|value| value.trim_matches(['"', '\''])) {
        Some("$CRON_TZ") => setting.zone_setting != ZoneSetting::Unset,
        Some(name) => Zone::posix(name).is_ok_and(|zone| Some(zone) == setting.zone),
        None => {
            let sets_zone = |command: &Simple| {
                ["", "export"].contains(&script.name(command))
                    && (command.assignments.iter().chain(&command.words))
                        .any(|word| script.at(*word).starts_with("TZ="))
            };
            let has_own_zone = setting.job.has_own_zone || script.commands.iter().any(sets_zone);
            setting.zone_setting == ZoneSetting::Unset && (is_unset || !has_own_zone)
        }
    }
}

/// `arguments` are those of `date` but its format, without blanks and quotes.
fn days_ahead(arguments: &str) -> Option<u32> {
    let Some(when) =
        ["--date=", "--date", "-d"].iter().find_map(|flag| arguments.strip_prefix(flag))
    else {
        return arguments.is_empty().then_some(0);
    };
    // This is how it is written for BusyBox, whose `date` has no words.
    if let Some((_, seconds)) =
        when.strip_prefix("@$((").and_then(|sum| sum.split_once("date-d12:00+%s)+"))
    {
        return seconds
            .strip_suffix("))")?
            .parse::<u32>()
            .ok()
            .filter(|seconds| seconds % 86_400 == 0)
            .map(|seconds| seconds / 86_400);
    }
    let when = when.trim_start_matches('+').trim_end_matches('s').replace("next", "1");
    let counted = |unit, days: u32| {
        when.strip_suffix(unit)?.parse::<u8>().ok().map(|count| u32::from(count) * days)
    };
    if when == "tomorrow" { Some(1) } else { counted("day", 1).or(counted("week", 7)) }
}

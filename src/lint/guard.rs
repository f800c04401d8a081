//! Reads a test of the date at the start of a command, such as `[ "$(date +\%u)" = 7 ] && job`, and
//! takes the days on which it fails out of the schedule.

use crate::dialect::{Shell, ZoneSetting};
use crate::schedule::{Bits, Calendar, Dates, DayRule, Days, Field, Weekdays};
use crate::shell::{Primary, Script, Simple};
use crate::source::crontab::Columns;
use crate::text::{Span, english};
use crate::zone::Zone;

/// Each way in which the conditions can turn out is tried.
const MOST_CONDITIONS: usize = 4;

pub(crate) enum Guard {
    /// The job does its work only on days that pass all of these.
    Days(Vec<Restriction>),
    /// The date decides whether it does any work, in a way that cronx does not follow.
    Unread,
}

#[derive(Clone, Copy)]
pub(crate) enum Restriction {
    Weekdays(Bits),
    Dates(Bits),
    /// Days before the last of the month.
    FromEnd(Bits),
    Months(Bits),
}

/// The clock that a job's schedule is on, and what its command is given.
pub(crate) struct Setting<'a> {
    pub job: &'a Columns,
    pub zone_setting: ZoneSetting,
    pub zone: Option<Zone>,
}

pub(crate) fn read(script: &Script, setting: &Setting) -> Option<Guard> {
    if script.substitutions.is_empty() || !script.text.contains("date") {
        return None;
    }
    let mut conditions = Vec::new();
    script.reachable_work(&mut |primary| {
        if let Primary::Binary(left, _, right) = primary
            && [left, right].iter().any(|word| script.at(*word).contains("date "))
        {
            conditions.push(primary);
        }
        None
    })?;
    if conditions.len() > MOST_CONDITIONS {
        return Some(Guard::Unread);
    }
    let holds = |outcome: u32, index: usize| outcome >> index & 1 == 1;
    let does_work = |&outcome: &u32| {
        let mut judge = |primary| {
            conditions.iter().position(|known| *known == primary).map(|index| holds(outcome, index))
        };
        script.reachable_work(&mut judge).is_some_and(|work| !work.is_empty())
    };
    match (0..1 << conditions.len()).filter(does_work).collect::<Vec<_>>()[..] {
        ref all if all.len() == 1 << conditions.len() || all.is_empty() => None,
        [outcome] => {
            let each = conditions.iter().enumerate().map(|(index, condition)| {
                restriction(script, *condition, holds(outcome, index), setting)
            });
            Some(each.collect::<Option<_>>().map_or(Guard::Unread, Guard::Days))
        }
        _ => Some(Guard::Unread),
    }
}

/// The days on which a condition comes out as `wanted`.
fn restriction(
    script: &Script,
    condition: Primary,
    wanted: bool,
    setting: &Setting,
) -> Option<Restriction> {
    let Primary::Binary(left, operator, right) = condition else { return None };
    let is_swapped = script.literal(left).is_some();
    let (call, literal) =
        if is_swapped { (right, script.literal(left)?) } else { (left, script.literal(right)?) };
    let (format, days_ahead) = date_call(script, call, setting)?;
    let (field, print): (Field, fn(u32) -> String) = match &*format {
        "w" => (Field::Weekday, |day| day.to_string()),
        "u" => (Field::Weekday, |day| ((day + 6) % 7 + 1).to_string()),
        "a" => (Field::Weekday, |day| english::weekday(day)[..3].into()),
        "A" => (Field::Weekday, |day| english::weekday(day).into()),
        "d" => (Field::Date, |date| format!("{date:02}")),
        "-d" => (Field::Date, |date| date.to_string()),
        "e" if script.at(call).starts_with('"') => (Field::Date, |date| format!("{date:2}")),
        "e" => (Field::Date, |date| date.to_string()),
        "m" => (Field::Month, |month| format!("{month:02}")),
        "-m" => (Field::Month, |month| month.to_string()),
        _ => return None,
    };
    let mut passing = Bits::EMPTY;
    for value in field.all().iter() {
        let printed = print(value);
        let (left, right) =
            if is_swapped { (&*literal, &*printed) } else { (&*printed, &*literal) };
        if compare(left, script.at(operator), right, setting.job.shell)? == wanted {
            passing |= Bits::one(value);
        }
    }
    match (field, days_ahead) {
        (Field::Weekday, _) => Some(Restriction::Weekdays(
            passing.iter().map(|day| (day + 7 - days_ahead % 7) % 7).collect(),
        )),
        (Field::Date, 0) => Some(Restriction::Dates(passing)),
        // So few days ahead, a date this low is in the next month.
        (Field::Date, ..=27) if passing.last() <= days_ahead => {
            Some(Restriction::FromEnd(passing.iter().map(|date| days_ahead - date).collect()))
        }
        (Field::Month, 0) => Some(Restriction::Months(passing)),
        _ => None,
    }
}

fn compare(left: &str, operator: &str, right: &str, shell: Shell) -> Option<bool> {
    let order = || Some(left.trim().parse::<i64>().ok()?.cmp(&right.trim().parse().ok()?));
    Some(match operator {
        "=" => left == right,
        "==" if shell != Shell::Dash => left == right,
        "!=" => left != right,
        "-eq" => order()?.is_eq(),
        "-ne" => order()?.is_ne(),
        "-lt" => order()?.is_lt(),
        "-le" => order()?.is_le(),
        "-gt" => order()?.is_gt(),
        "-ge" => order()?.is_ge(),
        _ => return None,
    })
}

/// The format and the days ahead of a word that is one call of `date`, on the schedule's own clock.
fn date_call(script: &Script, word: Span, setting: &Setting) -> Option<(String, u32)> {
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
            setting.zone_setting == ZoneSetting::Unset && (is_unset || !setting.job.has_own_zone)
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

impl Restriction {
    /// The calendar's runs that pass, if one calendar can hold them.
    pub(crate) fn narrow(self, calendar: &Calendar) -> Option<Calendar> {
        let Days { dates, weekdays, rule } = calendar.simplified().days;
        let (dates, weekdays) = if weekdays.is_plain() {
            (dates, weekdays)
        } else {
            (calendar.days.dates, calendar.days.weekdays)
        };
        let days = match (self, rule) {
            (Self::Months(months), _) => {
                return Some(Calendar { months: calendar.months & months, ..*calendar });
            }
            (Self::Weekdays(days), DayRule::Both) => {
                Days::both(dates, Weekdays::every(weekdays.every & days))
            }
            (Self::Weekdays(days), DayRule::Either) if weekdays.every.covers(days) => {
                Days::both(Dates::ALL, Weekdays::every(days))
            }
            (Self::Dates(passing), DayRule::Both) if dates.is_plain() => {
                Days::both(Dates::fixed(dates.fixed & passing), weekdays)
            }
            (Self::Dates(passing), DayRule::Either) if dates.fixed.covers(passing) => {
                Days::both(Dates::fixed(passing), Weekdays::ALL)
            }
            (Self::FromEnd(offsets), DayRule::Both) if dates.is_plain() => {
                let lengths: Bits =
                    calendar.months.iter().flat_map(crate::schedule::Month::lengths_of).collect();
                let falls_on = |offset: u32| Bits(lengths.0 >> offset);
                let kept: Bits =
                    offsets.iter().filter(|&offset| dates.fixed.meets(falls_on(offset))).collect();
                if !kept.iter().all(|offset| dates.fixed.covers(falls_on(offset))) {
                    return None;
                }
                Days::both(Dates { from_end: kept, ..Dates::default() }, weekdays)
            }
            _ => return None,
        };
        Some(Calendar { days, ..*calendar })
    }
}

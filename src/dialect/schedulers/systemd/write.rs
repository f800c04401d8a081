//! Writes schedules as systemd's timers take them.

use super::span;
use crate::dialect::definition::Dialect;
use crate::grammar::{Grammar, Inexpressible, Line, Written};
use crate::schedule::{Bits, Calendar, Dates, DayRule, Days, Field, Schedule, Weekdays, Years};
use crate::text::{Edit, Span, english};

pub(super) fn schedule(_: &Dialect, schedule: &Schedule, _: &str) -> Written<Vec<String>> {
    let keyed = |event, length| {
        let (key, _) = super::SPAN_TRIGGERS
            .iter()
            .find(|(_, own)| *own == event)
            .ok_or(Inexpressible::kind_of(schedule))?;
        Ok(vec![format!("{key}={}", span::write(length))])
    };
    match schedule {
        Schedule::Calendar(calendar) | Schedule::Once(calendar) => {
            Ok(vec![write_calendar(calendar)?])
        }
        Schedule::Interval(interval) => keyed(None, interval.length),
        Schedule::After(event, delay) => keyed(Some(*event), *delay),
    }
}

fn write_calendar(calendar: &Calendar) -> Written<String> {
    let Days { dates, weekdays, .. } = plain_days(calendar.days)?;
    let mut words = Vec::new();
    if !weekdays.is_all() {
        words.push(self::weekdays(weekdays.every));
    }
    words.push(format!(
        "{}-{}{}",
        years(&calendar.years)?,
        values(Field::Month, calendar.months),
        write_dates(&dates)?
    ));
    words.push(
        [Field::Hour, Field::Minute, Field::Second]
            .map(|field| values(field, calendar.values(field)))
            .join(":"),
    );
    Ok(words.join(" "))
}

/// The same days, with a weekday's place in the month said by its dates.
fn plain_days(days: Days) -> Written<Days> {
    let Days { dates, weekdays, rule } = days;
    if rule == DayRule::Either {
        return Err(Inexpressible::new("a date or a weekday in one expression"));
    }
    if weekdays.is_plain() {
        return Ok(days);
    }
    let chosen: Bits = weekdays.placed().map(|(_, day)| day).collect();
    let weeks: Bits = weekdays.placed().map(|(week, _)| week).collect();
    if !dates.is_all()
        || !weekdays.every.is_empty()
        || weekdays.placed().count() as u32 != chosen.len() * weeks.len()
    {
        return Err(Inexpressible::new("these weekdays in one expression"));
    }
    let mut dates = Dates::default();
    for week in weeks.iter() {
        match week {
            Weekdays::LAST_WEEK => dates.from_end = Bits::range(0, 6),
            _ => dates.fixed |= Weekdays::dates_of_week(week, 31),
        }
    }
    Ok(Days::both(dates, Weekdays::every(chosen)))
}

/// The day, with the `-` or `~` before it.
fn write_dates(dates: &Dates) -> Written<String> {
    if !(dates.nearest | dates.nearest_from_end).is_empty() {
        Err(Inexpressible::new("the weekday nearest a date"))
    } else if dates.from_end.is_empty() {
        Ok(format!("-{}", values(Field::Date, dates.fixed)))
    } else if dates.fixed.is_empty() && dates.from_end.last() < 28 {
        Ok(format!("~{}", runs(Bits(dates.from_end.0 << 1).runs())))
    } else {
        Err(Inexpressible::new("these days from the end of a month in one expression"))
    }
}

pub(super) fn weekdays(days: Bits) -> String {
    let from_monday: Bits = (1..=7).filter(|day| days.contains(day % 7)).collect();
    let name = |day| &english::weekday(day)[..3];
    let items = from_monday.runs().map(|(first, last)| match last - first {
        0 => name(first).to_owned(),
        1 => format!("{},{}", name(first), name(last)),
        _ => format!("{}..{}", name(first), name(last)),
    });
    items.collect::<Vec<_>>().join(",")
}

fn years(years: &Years) -> Written<String> {
    if *years == Years::All {
        return Ok("*".into());
    }
    let (low, high) = Field::Year.bounds();
    match years.progression() {
        _ if years.runs().iter().any(|&(first, last)| first < low || last > high) => {
            Err(Inexpressible(format!("years outside {low} to {high}")))
        }
        Some((first, last, step)) => Ok(format!("{first}..{last}/{step}")),
        _ => Ok(runs(years.runs().into_iter())),
    }
}

/// A step is left open only for minutes or seconds that go evenly round. On the others systemd can
/// lose a run as the step carries into the next day.
fn values(field: Field, values: Bits) -> String {
    let (first, last) = (values.first(), values.last());
    match values.step() {
        _ if values == field.all() => "*".into(),
        Some(step @ 2..)
            if field.size() == 60 && values.len() > 2 && values.cyclic_step(60).is_some() =>
        {
            format!("{first:02}/{step}")
        }
        Some(step @ 2..) if values.len() > 4 => format!("{first:02}..{last:02}/{step}"),
        _ => runs(values.runs()),
    }
}

fn runs(runs: impl Iterator<Item = (u32, u32)>) -> String {
    let items = runs.map(|(first, last)| match last - first {
        0 => format!("{first:02}"),
        1 => format!("{first:02},{last:02}"),
        _ => format!("{first:02}..{last:02}"),
    });
    items.collect::<Vec<_>>().join(",")
}

pub(super) fn edit_field(_: &Grammar, line: &Line, field: Field, meant: &Calendar) -> Option<Edit> {
    let place = line.field(field)?;
    match field {
        Field::Date => Some(Edit::new(
            Span::new(place.start() - 1, place.end()),
            write_dates(&meant.days.dates).ok()?,
        )),
        Field::Weekday => Some(Edit::new(place, weekdays(meant.values(field)))),
        _ => Some(Edit::new(place, values(field, meant.values(field)))),
    }
}

//! Writes schedules in a grammar, as a person would.

use super::choices::{BareStep, DayTest, Grammar, LastWeekday, Numbering, QuestionMark};
use super::item::{Item, Term};
use super::line::Line;
use crate::schedule::{
    Bits, Calendar, Dates, DayRule, Days, Duration, Event, Field, Schedule, Weekdays, Years,
};
use crate::text::{Edit, english};

/// What a dialect has no way to say.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub(crate) struct Inexpressible(pub String);

impl Inexpressible {
    pub(crate) fn new(what: &str) -> Self {
        Self(what.into())
    }

    pub(crate) fn too_many() -> Self {
        Self(format!("this in {} expressions or fewer", crate::limits::CONVERTED_EXPRESSIONS))
    }

    pub(crate) fn kind_of(schedule: &Schedule) -> Self {
        Self::new(match schedule {
            Schedule::Interval(_) => "an interval that counts from a start and not by the clock",
            Schedule::After(Event::Boot, Duration::ZERO) => "a run at start-up",
            Schedule::After(..) => "a run that follows an event and not the clock",
            Schedule::Calendar(_) | Schedule::Once(_) => "these times",
        })
    }
}

pub(crate) type Written<T> = Result<T, Inexpressible>;

/// Checks that a calendar restricts nothing that the grammar has no field for.
pub(crate) fn check_fields(grammar: &Grammar, calendar: &Calendar) -> Written<()> {
    if !grammar.has(Field::Second) && calendar.times.seconds != Bits::one(0) {
        Err(Inexpressible::new("seconds"))
    } else if !grammar.has(Field::Year) && calendar.years != Years::All {
        Err(Inexpressible::new("years"))
    } else {
        Ok(())
    }
}

/// One row of fields for a calendar that has runs.
pub(crate) fn write_calendar(grammar: &Grammar, calendar: &Calendar) -> Written<String> {
    check_fields(grammar, calendar)?;
    let (dates, weekdays) = write_days(grammar, &calendar.days)?;
    let mut fields = Vec::new();
    for &field in grammar.fields {
        let is_optional = grammar.optional == Some(field);
        fields.push(match field {
            Field::Date => dates.clone(),
            Field::Weekday => weekdays.clone(),
            Field::Year if calendar.years == Years::All && is_optional => continue,
            Field::Second if calendar.times.seconds == Bits::one(0) && is_optional => continue,
            Field::Year => write_years(&calendar.years)?,
            _ => write_values(grammar, field, calendar.values(field)),
        });
    }
    Ok(fields.join(" "))
}

fn write_days(grammar: &Grammar, days: &Days) -> Written<(String, String)> {
    let (dates, weekdays) =
        (write_dates(grammar, &days.dates)?, write_weekdays(grammar, &days.weekdays)?);
    let unused = if grammar.question_mark == QuestionMark::OneDayField { "?" } else { "*" };
    if days.rule == DayRule::Either {
        if !grammar.can_join_days_with_or() {
            return Err(Inexpressible::new(
                "a date or a weekday, without running twice when they meet",
            ));
        }
        // A leading star would turn the "or" into an "and".
        let starless = |field, values| write_plain(grammar, field, values, false);
        let dates =
            if days.dates.is_plain() { starless(Field::Date, days.dates.fixed) } else { dates };
        return Ok((
            dates,
            if days.weekdays.is_plain() {
                starless(Field::Weekday, days.weekdays.every)
            } else {
                weekdays
            },
        ));
    }
    if days.weekdays.is_all() {
        return Ok((dates, unused.into()));
    }
    if days.dates.is_all() {
        return Ok((unused.into(), weekdays));
    }
    // A star with a step too large to land again stands for the field's first value alone.
    let led_by_star = |star: &str, field: Field, values: Bits| {
        let rest = values - Bits::one(field.bounds().0);
        let listed =
            if rest.is_empty() { String::new() } else { write_plain(grammar, field, rest, false) };
        (rest != values).then(|| [star, &listed].join(",").trim_end_matches(',').to_owned())
    };
    let written = match grammar.day_test {
        DayTest::AlwaysBoth if unused == "*" => Some((dates, weekdays)),
        DayTest::FirstCharacter if dates.starts_with('*') => Some((dates, weekdays)),
        DayTest::FirstCharacter => match led_by_star("*/7", Field::Weekday, days.weekdays.every) {
            Some(weekdays) => Some((dates, weekdays)),
            None => {
                led_by_star("*/32", Field::Date, days.dates.fixed).map(|dates| (dates, weekdays))
            }
        },
        _ => None,
    };
    written.ok_or(Inexpressible::new("a date that must also be a given weekday"))
}

fn write_dates(grammar: &Grammar, dates: &Dates) -> Written<String> {
    let allowed = grammar.calendar_items;
    let has_lone_last = dates.nearest_from_end.contains(0);
    if !dates.nearest.is_empty() && !allowed.nearest || has_lone_last && !allowed.nearest_last {
        return Err(Inexpressible::new("the weekday nearest a date"));
    }
    if dates.from_end.contains(0) && !allowed.last_date
        || dates.from_end.last() > 0 && allowed.least_offset.is_none()
    {
        return Err(Inexpressible::new("days counted from the end of a month"));
    }
    if dates.nearest_from_end.last() > 0 && !allowed.nearest_counted_back {
        return Err(Inexpressible::new(
            "the weekday nearest a day counted from the end of a month",
        ));
    }
    if !dates.is_plain() && !allowed.lists_dates && dates.len() > 1 {
        return Err(Inexpressible::new("a list with `L` or `W`"));
    }
    let counted_back = |offset| if offset == 0 { "L".into() } else { format!("L-{offset}") };
    let fixed = (!dates.fixed.is_empty()).then(|| write_values(grammar, Field::Date, dates.fixed));
    let items = fixed
        .into_iter()
        .chain(dates.nearest.iter().map(|date| format!("{date}W")))
        .chain(dates.from_end.iter().map(counted_back))
        .chain(dates.nearest_from_end.iter().map(|offset| counted_back(offset) + "W"));
    Ok(items.collect::<Vec<_>>().join(","))
}

fn write_weekdays(grammar: &Grammar, weekdays: &Weekdays) -> Written<String> {
    let every =
        (!weekdays.every.is_empty()).then(|| write_values(grammar, Field::Weekday, weekdays.every));
    let placed = weekdays.placed().map(|(week, day)| write_placed(grammar, week, day));
    let items: Vec<_> = every.into_iter().chain(placed).collect();
    let allowed = grammar.calendar_items;
    let has = |is_last| weekdays.placed().any(|(week, _)| (week == Weekdays::LAST_WEEK) == is_last);
    if has(true) && allowed.last_weekday.is_none() {
        Err(Inexpressible::new("the last given weekday of a month"))
    } else if has(false) && !allowed.nth_weekday {
        Err(Inexpressible::new("that weekday in one week of the month"))
    } else if !weekdays.is_plain() && items.len() > 1 && !allowed.lists_weekdays {
        Err(Inexpressible::new("a list with `#` or `L`"))
    } else {
        Ok(items.join(","))
    }
}

fn write_placed(grammar: &Grammar, week: u32, weekday: u32) -> String {
    let day = write_value(grammar, Field::Weekday, weekday);
    match (week, grammar.calendar_items.last_weekday) {
        (Weekdays::LAST_WEEK, Some(LastWeekday::Prefix)) => format!("L{weekday}"),
        (Weekdays::LAST_WEEK, Some(LastWeekday::AsWeek)) => day + "#L",
        (Weekdays::LAST_WEEK, _) => day + "L",
        _ => format!("{day}#{week}"),
    }
}

/// An item of the day of week, with names for its numbers.
pub(crate) fn write_named(grammar: &Grammar, item: &Item) -> Option<String> {
    match item.term {
        Term::InWeek { weekday, week } => {
            Some(write_placed(grammar, week, grammar.weekday(weekday)))
        }
        Term::Drawn(..) => None,
        _ => {
            let values = item.values(grammar);
            (!values.is_empty()).then(|| write_values(grammar, Field::Weekday, values))
        }
    }
}

fn write_years(years: &Years) -> Written<String> {
    if *years == Years::All {
        return Ok("*".into());
    }
    let (runs, (low, high)) = (years.runs(), Field::Year.bounds());
    if runs.iter().any(|&(first, last)| first < low || last > high) {
        return Err(Inexpressible(format!("years outside {low} to {high}")));
    }
    Ok(match years.progression() {
        Some((first, last, step)) if last + step > high => format!("{first}/{step}"),
        Some((first, last, step)) => format!("{first}-{last}/{step}"),
        None => write_runs(runs.into_iter(), |year| year.to_string()),
    })
}

/// The edit that gives one field of `line` what `meant` has in it.
pub(crate) fn edit_field(
    grammar: &Grammar,
    line: &Line,
    field: Field,
    meant: &Calendar,
) -> Option<Edit> {
    let written = match field {
        Field::Date => write_dates(grammar, &meant.days.dates).ok()?,
        _ => write_values(grammar, field, meant.values(field)),
    };
    Some(Edit::new(line.field(field)?, written))
}

/// A field for a set of the model's values that is not empty.
pub(crate) fn write_values(grammar: &Grammar, field: Field, values: Bits) -> String {
    write_plain(grammar, field, values & field.all(), true)
}

fn write_plain(grammar: &Grammar, field: Field, values: Bits, may_use_star: bool) -> String {
    if values == field.all() && may_use_star {
        return "*".into();
    }
    let (first, last, high) = (values.first(), values.last(), field.bounds().1);
    if field != Field::Weekday
        && let Some(step @ 2..) = values.step()
    {
        let is_from_star = values == Bits::stepped(grammar.star(field).0, high, step) & field.all();
        let is_even = values.cyclic_step(field.size()).is_some();
        // A short list says it better than a step that leaves an odd gap.
        let is_long = values.len() > 4 || values.len() > 3 && is_even;
        let is_customary = is_even && (values.len() > 2 || field.size() == 60) || is_long;
        let takes_star = step <= (grammar.largest_step)(field.bounds().0, high);
        if is_from_star && may_use_star && is_customary && takes_star {
            return format!("*/{step}");
        }
        if is_long && takes_star && last + step > high && grammar.bare_step == BareStep::ToTop {
            return format!("{first}/{step}");
        }
        if is_long {
            return format!("{first}-{}/{step}", if last + step > high { high } else { last });
        }
    }
    let name = |value| write_value(grammar, field, value);
    match (field, values.runs().collect::<Vec<_>>().as_slice()) {
        (Field::Weekday, [(0, 0), (first @ ..6, 6)])
            if grammar.numbering == Numbering::MondayFirst =>
        {
            format!("{}-{}", name(*first), name(0))
        }
        // One run over the end of the field is split there, and keeps its order.
        (Field::Hour | Field::Month | Field::Weekday, &[early @ (start, _), late @ (_, end)])
            if (start, end) == field.bounds() && (values.len() > 2 || field == Field::Weekday) =>
        {
            let half = |(first, last)| {
                if first == last { name(first) } else { format!("{}-{}", name(first), name(last)) }
            };
            [half(late), half(early)].join(",")
        }
        (_, runs) => write_runs(runs.iter().copied(), name),
    }
}

fn write_runs(runs: impl Iterator<Item = (u32, u32)>, name: impl Fn(u32) -> String) -> String {
    let items = runs.map(|(first, last)| match last - first {
        0 => name(first),
        1 => format!("{},{}", name(first), name(last)),
        _ => format!("{}-{}", name(first), name(last)),
    });
    items.collect::<Vec<_>>().join(",")
}

fn write_value(grammar: &Grammar, field: Field, value: u32) -> String {
    match field {
        Field::Weekday if grammar.has_names() => english::weekday(value)[..3].to_ascii_uppercase(),
        Field::Weekday => (value + grammar.sunday()).to_string(),
        _ => value.to_string(),
    }
}

impl Grammar {
    /// What `first/step` is meant to say, with the range written out.
    pub(crate) fn ranged_step(&self, field: Field, first: u32, step: u32) -> String {
        let (low, high) = self.star(field);
        // In a day field a star would change the day rule.
        if first == low && !field.is_day() {
            format!("*/{step}")
        } else {
            format!("{first}-{high}/{step}")
        }
    }
}

//! Says in English when a schedule runs. It reads only the model, never the expression.

mod days;
mod fields;
mod instants;
mod sets;
mod times;

pub use fields::field;
pub use instants::{
    clock_change, clock_time, day_and_time, long_date, push_date, push_rfc3339, push_time, rfc3339,
    short_date,
};

use crate::fire::first_reading;
use crate::schedule::{Calendar, Days, Field, Schedule, StandIn, Years};
use crate::text::english::{self, capitalized};

/// One schedule of a job, with the zone that its own text gives it, if any.
pub type Clause<'a> = (&'a Schedule, Option<&'a str>);

/// The sentence for one schedule.
pub fn sentence(schedule: &Schedule) -> String {
    job([(schedule, None)], None)
}

/// The sentence for all the schedules of a job.
#[inline]
pub fn job<'a>(clauses: impl IntoIterator<Item = Clause<'a>>, stand_in: Option<StandIn>) -> String {
    let mut out = String::with_capacity(96);
    let mut clauses = clauses.into_iter().peekable();
    while let Some((schedule, zone)) = clauses.next() {
        let is_alone = out.is_empty() && clauses.peek().is_none();
        if !is_alone && schedule.calendar().is_some_and(Calendar::is_empty) {
            continue;
        }
        if !out.is_empty() {
            out.push_str("; and also ");
        }
        push_schedule(&mut out, schedule);
        if let Some(zone) = zone {
            out.extend([", ", zone, " time"]);
        }
    }
    if out.is_empty() {
        out.push_str("never, because there is no schedule line");
    }
    out.push_str(match stand_in {
        None => ".",
        Some(StandIn::Hashed) => " (a stand-in: the job's name decides each H).",
        Some(StandIn::Random) => " (a stand-in: each ~ is drawn at random).",
    });
    out[..1].make_ascii_uppercase();
    out
}

fn push_schedule(out: &mut String, schedule: &Schedule) {
    match schedule {
        Schedule::Calendar(calendar) => push_calendar(out, calendar),
        Schedule::Interval(interval) => {
            let period = english::every(interval.millis);
            let from = if interval.runs_at_start { "beginning" } else { "counted from" };
            out.extend([&period, ", ", from, " when the schedule starts"]);
        }
        Schedule::Once(calendar) => {
            let when = first_reading(calendar)
                .map(|wall| format!("once, at {} on {}", clock_time(wall), long_date(wall)));
            out.push_str(when.as_deref().unwrap_or("never"));
        }
        Schedule::AtBoot => out.push_str("once at start-up, when the machine boots"),
    }
}

fn push_calendar(out: &mut String, calendar: &Calendar) {
    let has_all_days = calendar.days == Days::ALL && calendar.is_open(Field::Month);
    if (!has_all_days || calendar.times.is_empty()) && calendar.is_empty() {
        out.extend(["never, because ", &why_never(calendar)]);
        return;
    }
    let is_daily = has_all_days && calendar.years == Years::All;
    let start = out.len();
    let shape = times::push_times(out, &calendar.times, is_daily);
    days::push_days(out, calendar, shape, out.as_bytes()[start..].contains(&b','));
    days::push_years(out, &calendar.years);
}

/// The reason why an empty calendar matches nothing.
pub fn why_never(calendar: &Calendar) -> String {
    let is_blank = |field: &Field| match field {
        Field::Date => calendar.days.dates.is_empty(),
        Field::Weekday => calendar.days.weekdays.is_empty(),
        Field::Year => false,
        _ => calendar.values(*field).is_empty(),
    };
    if let Some(field) = Field::ALL.into_iter().find(is_blank) {
        return format!("no {} is chosen", field.name());
    }
    let in_any_year = Calendar { years: Years::All, ..*calendar };
    if !in_any_year.is_empty() {
        return "that day does not occur in any of the chosen years".into();
    }
    let months = english::list(calendar.months.iter().map(english::month));
    let verb = if calendar.months.len() == 1 { "has" } else { "have" };
    let dates = &calendar.days.dates;
    if dates.is_plain() && calendar.days.weekdays.is_plain() {
        let mut missing = String::new();
        english::push_list(&mut missing, dates.fixed.iter(), " or ", english::push_ordinal);
        format!("{} {verb} no {missing}", capitalized(&months))
    } else if calendar.is_open(Field::Month) {
        "no day fits both day fields".into()
    } else {
        format!("{months} {verb} no such day")
    }
}

//! Whole sentences.

use super::instants::{clock_time, long_date};
use super::{days, drawn, durations, times};
use crate::fire::first_reading;
use crate::schedule::{
    Calendar, Days, Draw, Drawn, Duration, Event, Field, Lapse, Schedule, Years,
};
use crate::text::english::{self, capitalized};
use crate::zone::Zone;

/// One schedule of a job.
#[derive(Clone, Copy)]
pub(crate) struct Clause<'a> {
    pub schedule: &'a Schedule,
    pub drawn: Option<&'a Drawn>,
    /// The zone that its own text gives it.
    pub zone: Option<Zone>,
}

/// The sentence for all the schedules of a job.
pub(crate) fn job<'a>(clauses: impl IntoIterator<Item = Clause<'a>>) -> String {
    let mut out = String::with_capacity(96);
    let mut clauses = clauses.into_iter().peekable();
    let mut drawn_by = None;
    while let Some(Clause { schedule, drawn, zone }) = clauses.next() {
        let is_alone = out.is_empty() && clauses.peek().is_none();
        let widest = drawn.map(|drawn| &drawn.widest).or(schedule.calendar());
        if !is_alone && widest.is_some_and(Calendar::is_empty) {
            continue;
        }
        if !out.is_empty() {
            out.push_str("; and also ");
        }
        match (schedule, drawn) {
            (Schedule::Calendar(stand_in), Some(Drawn { by, widest })) if !widest.is_empty() => {
                drawn::push_calendar(&mut out, stand_in, widest);
                drawn_by = Some(by);
            }
            _ => push_schedule(&mut out, schedule),
        }
        if let Some(zone) = zone {
            out.extend([", ", &zone.name(), " time"]);
        }
    }
    if out.is_empty() {
        out.push_str("never, because there is no schedule line");
    }
    out.push_str(match drawn_by {
        None => ".",
        Some(Draw::Hash) => " (the job's name decides when).",
        Some(Draw::Random) => " (drawn at random).",
    });
    out[..1].make_ascii_uppercase();
    out
}

fn push_schedule(out: &mut String, schedule: &Schedule) {
    match schedule {
        Schedule::Calendar(calendar) => push_calendar(out, calendar),
        Schedule::Interval(interval) => {
            let period = durations::every(interval.length);
            let from = if interval.runs_at_start { "beginning" } else { "counted from" };
            out.extend([&period, ", ", from, " when the schedule starts"]);
        }
        Schedule::Once(calendar) => {
            let when = first_reading(calendar)
                .map(|wall| format!("once, at {} on {}", clock_time(wall), long_date(wall)));
            out.push_str(when.as_deref().unwrap_or("never"));
        }
        Schedule::After(event, delay) => push_event(out, *event, *delay),
    }
}

fn push_event(out: &mut String, event: Event, delay: Duration) {
    let days;
    let (how_often, moment) = match event {
        Event::Overdue(Lapse::Days(0)) => ("", "anacron starts"),
        Event::Overdue(Lapse::Days(1)) => ("once a day, ", "anacron starts"),
        Event::Overdue(Lapse::Days(7)) => ("once a week, ", "anacron starts"),
        Event::Overdue(Lapse::Days(count)) => {
            days = format!("once in {count} days, ");
            (&*days, "anacron starts")
        }
        Event::Overdue(Lapse::Month) => ("once a month, ", "anacron starts"),
        Event::Overdue(Lapse::Year) => ("once a year, ", "anacron starts"),
        Event::Boot => ("once at start-up, ", "the machine boots"),
        Event::ManagerStart => ("once, ", "the service manager starts"),
        Event::TimerStart => ("once, ", "the timer starts"),
        Event::RunEnd => ("", "each run ends"),
        Event::ClockSet => ("", "the clock is set"),
        Event::ZoneSet => ("", "the time zone is changed"),
    };
    let when =
        if delay == Duration::ZERO { "when".into() } else { durations::duration(delay) + " after" };
    out.extend([how_often, &when, " ", moment]);
}

fn push_calendar(out: &mut String, calendar: &Calendar) {
    let has_all_days = calendar.days == Days::ALL && calendar.is_open(Field::Month);
    if (!has_all_days || calendar.times.is_empty()) && calendar.is_empty() {
        out.extend(["never, because ", &why_never(calendar)]);
        return;
    }
    let is_daily = has_all_days && calendar.years == Years::All;

    let shape = times::push_times(out, &calendar.times, is_daily);
    days::push_days(out, calendar, shape);
    days::push_years(out, &calendar.years);
}

/// The reason why an empty calendar matches nothing.
pub(crate) fn why_never(calendar: &Calendar) -> String {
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

//! What comes closest to a job that a dialect cannot express.

use super::request::Nearest;
use super::rewrite::rewrite;
use super::target::Target;
use crate::describe::every;
use crate::dialect::{ParseContext, QUARTZ};
use crate::schedule::{
    Bits, Calendar, Dates, DayRule, Days, Duration, Field, Interval, Schedule, Times, Weekdays,
    Years,
};
use crate::text::english::list;

/// Something to give up, and what that costs.
type Concession = (fn(Calendar) -> Calendar, &'static str);

const WHOLE_MINUTES: Concession = (
    |calendar| Calendar { times: Times { seconds: Bits::one(0), ..calendar.times }, ..calendar },
    "runs once at the start of each minute that had a run",
);
const EVERY_YEAR: Concession =
    (|calendar| Calendar { years: Years::All, ..calendar }, "runs in every year");

/// From the least loss to the greatest.
const OF_DAYS: [Concession; 4] = [
    (|calendar| calendar, ""),
    (without_nearest, "does not move off weekends"),
    (
        every_possible_date,
        "runs on every date that could be the right one, so the job must test the day",
    ),
    (
        |calendar| Calendar { days: Days::ALL, months: Field::Month.all(), ..calendar },
        "runs every day, so the job must test the day",
    ),
];

fn without_nearest(mut calendar: Calendar) -> Calendar {
    let dates = calendar.days.dates;
    let fixed = Dates::fixed(dates.fixed | dates.nearest);
    calendar.days.dates = Dates { from_end: dates.from_end | dates.nearest_from_end, ..fixed };
    calendar
}

fn every_possible_date(calendar: Calendar) -> Calendar {
    let lengths = calendar.months.iter().flat_map(crate::schedule::Month::lengths_of);
    let dates =
        lengths.flat_map(|length| (0..7).map(move |first| calendar.days.in_month(length, first)));
    Calendar {
        days: Days::both(
            Dates::fixed(dates.fold(Bits::EMPTY, |all, more| all | more)),
            Weekdays::ALL,
        ),
        ..calendar
    }
}

pub(crate) fn nearest(schedules: &[Schedule], shift: i64, target: Target) -> Option<Nearest> {
    // Days are best given up after the move, in the dialect that can say the most about them.
    if shift != 0
        && let Ok(moved) = rewrite(schedules, shift, Target { dialect: &QUARTZ, ..target })
    {
        let lines =
            moved.iter().flat_map(|text| QUARTZ.parse(text, &ParseContext::default()).lines);
        return nearest(&lines.map(|line| line.schedule).collect::<Vec<_>>(), 0, target);
    }
    match schedules {
        [Schedule::Interval(interval)] => return nearest_to_interval(*interval, target),
        [Schedule::Calendar(calendar)] => {
            if let Some(nearest) = as_two_jobs(calendar, shift, target) {
                return Some(nearest);
            }
        }
        _ => {}
    }
    let others = [&[][..], &[WHOLE_MINUTES], &[EVERY_YEAR], &[WHOLE_MINUTES, EVERY_YEAR]];
    let original: Vec<_> = schedules.iter().filter_map(Schedule::calendar).copied().collect();
    let mut tried = vec![original.clone()];
    OF_DAYS.iter().flat_map(|days| others.map(|others| [others, &[*days]].concat())).find_map(
        |concessions| {
            let concede = |calendar: &Calendar| {
                concessions.iter().fold(*calendar, |calendar, (give_up, _)| give_up(calendar))
            };
            let relaxed: Vec<_> = original.iter().map(concede).collect();
            if tried.contains(&relaxed) {
                return None;
            }
            tried.push(relaxed.clone());
            let relaxed: Vec<_> = relaxed.into_iter().map(Schedule::Calendar).collect();
            let costs = concessions.iter().map(|(_, cost)| *cost).filter(|cost| !cost.is_empty());
            Some(Nearest {
                expressions: rewrite(&relaxed, shift, target).ok()?,
                difference: format!("it {}", list(costs)),
            })
        },
    )
}

fn as_two_jobs(calendar: &Calendar, shift: i64, target: Target) -> Option<Nearest> {
    let Days { dates, weekdays, rule: DayRule::Either } = calendar.days else { return None };
    let halves = [Days::both(dates, Weekdays::ALL), Days::both(Dates::ALL, weekdays)];
    let [dates, weekdays] = halves
        .map(|days| rewrite(&[Schedule::Calendar(Calendar { days, ..*calendar })], shift, target));
    let difference = "both of them fire on a day that matches both fields".into();
    Some(Nearest { expressions: [dates.ok()?, weekdays.ok()?].concat(), difference })
}

/// The even spacing on the clock, or the coarser interval, that is closest to the period.
fn nearest_to_interval(interval: Interval, target: Target) -> Option<Nearest> {
    let rounded = [Duration::SECOND, Duration::MINUTE].into_iter().find_map(|unit| {
        let length = unit * ((interval.length * 2 + unit).whole(unit) / 2).max(1);
        let expressions =
            rewrite(&[Schedule::Interval(Interval { length, ..interval })], 0, target).ok()?;
        Some(Nearest { expressions, difference: format!("it runs {}", every(length)) })
    });
    rounded.or_else(|| {
        let midnight = Calendar::daily(Times::at(0, 0, 0));
        let weekly =
            Calendar { days: Days::both(Dates::ALL, Weekdays::every(Bits::one(0))), ..midnight };
        let mut options = vec![(86_400, midnight), (7 * 86_400, weekly)];
        let mut finer = midnight;
        for (field, unit) in [(Field::Hour, 3_600), (Field::Minute, 60), (Field::Second, 1)] {
            for step in (1..field.size()).rev().filter(|step| field.size().is_multiple_of(*step)) {
                finer.set(field, Bits::stepped(0, field.bounds().1, step));
                options.push((i64::from(step) * unit, finer));
            }
        }
        options
            .sort_by_key(|(seconds, _)| (Duration::from_seconds(*seconds) - interval.length).abs());
        options.into_iter().find_map(|(seconds, calendar)| {
            let expressions = rewrite(&[Schedule::Calendar(calendar)], 0, target).ok()?;
            Some(Nearest {
                expressions,
                difference: format!(
                    "it runs {} by the clock",
                    every(Duration::from_seconds(seconds))
                ),
            })
        })
    })
}

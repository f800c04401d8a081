//! What comes closest to a job that a dialect cannot express.

use super::interval;
use super::request::{Nearest, Request};
use super::rewrite::rewrite;
use super::target::Target;
use crate::dialect::{ParseContext, QUARTZ};
use crate::schedule::{
    Bits, Calendar, Dates, DayRule, Days, Field, Schedule, Times, Weekdays, Years,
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

const EVERY_POSSIBLE_DATE: Concession =
    (every_possible_date, "runs on every date that could be the right one");
const SAME_DAYS: Concession = (|calendar| calendar, "");

/// From the least loss to the greatest.
const OF_DAYS: [Concession; 4] = [
    SAME_DAYS,
    (without_nearest, "does not move off weekends"),
    EVERY_POSSIBLE_DATE,
    (
        |calendar| Calendar { days: Days::ALL, months: Field::Month.all(), ..calendar },
        "runs every day",
    ),
];

/// Those that only add runs, which a test of the date can take away again.
const GUARDED: [&[Concession]; 3] =
    [&[EVERY_YEAR], &[EVERY_POSSIBLE_DATE], &[EVERY_YEAR, EVERY_POSSIBLE_DATE]];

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

pub(crate) fn nearest(
    request: &Request,
    schedules: &[Schedule],
    shift: i64,
    target: Target,
) -> Option<Nearest> {
    // Days are best given up after the move, in the dialect that can say the most about them.
    if shift != 0
        && let Ok(moved) = rewrite(schedules, shift, Target { dialect: &QUARTZ, ..target })
    {
        let lines =
            moved.iter().flat_map(|text| QUARTZ.parse(text, &ParseContext::default()).lines);
        return nearest(request, &lines.map(|line| line.schedule).collect::<Vec<_>>(), 0, target);
    }
    if let [Schedule::Interval(interval)] = schedules {
        return interval::nearest(request, *interval, target);
    }
    let original: Vec<_> = schedules.iter().filter_map(Schedule::calendar).copied().collect();
    let concede = |concessions: &[Concession]| {
        let relax = |calendar: &Calendar| {
            concessions.iter().fold(*calendar, |calendar, (give_up, _)| give_up(calendar))
        };
        let relaxed = Some(original.iter().map(relax).collect::<Vec<_>>())
            .filter(|relaxed| *relaxed != original)?;
        let schedules: Vec<_> = relaxed.iter().copied().map(Schedule::Calendar).collect();
        let costs = concessions.iter().map(|(_, cost)| *cost).filter(|cost| !cost.is_empty());
        Some((
            Nearest::new(rewrite(&schedules, shift, target).ok()?, format!("it {}", list(costs))),
            relaxed,
        ))
    };
    let guarded = GUARDED.into_iter().filter(|_| shift == 0).filter_map(concede).find_map(
        |(nearest, wider)| {
            Some(Nearest { guard: Some(request.shell().keep_days(&original, &wider)?), ..nearest })
        },
    );
    let others = [&[][..], &[WHOLE_MINUTES], &[EVERY_YEAR], &[WHOLE_MINUTES, EVERY_YEAR]];
    let mut all = OF_DAYS.iter().flat_map(|days| others.map(|others| [others, &[*days]].concat()));
    guarded
        .or_else(
            || if let [only] = &original[..] { as_two_jobs(only, shift, target) } else { None },
        )
        .or_else(|| all.find_map(|concessions| Some(concede(&concessions)?.0)))
}

fn as_two_jobs(calendar: &Calendar, shift: i64, target: Target) -> Option<Nearest> {
    let Days { dates, weekdays, rule: DayRule::Either } = calendar.days else { return None };
    let halves = [Days::both(dates, Weekdays::ALL), Days::both(Dates::ALL, weekdays)];
    let [dates, weekdays] = halves
        .map(|days| rewrite(&[Schedule::Calendar(Calendar { days, ..*calendar })], shift, target));
    let difference = "both of them fire on a day that matches both fields".into();
    Some(Nearest::new([dates.ok()?, weekdays.ok()?].concat(), difference))
}

//! Puts an interval on the clock, for a dialect that has none of its length.

use super::request::{Nearest, Request};
use super::rewrite::rewrite;
use super::target::Target;
use crate::describe::every;
use crate::schedule::{
    Bits, Calendar, DAY, Dates, Days, Duration, Field, Interval, Month, Schedule, Times, Weekdays,
};

const WEEK: i64 = 7 * DAY;

/// The calendars that have just the interval's gaps, from its start or else from midnight.
pub(super) fn as_calendars(request: &Request, interval: Interval) -> Option<Vec<Schedule>> {
    let seconds = Some(interval.length.whole(Duration::SECOND))
        .filter(|_| interval.length.is_multiple_of(Duration::SECOND))?;
    let first = first_of(request, seconds);
    let calendars = match seconds {
        WEEK => vec![first],
        ..=DAY => Times::evenly_spaced(seconds as u32, first.times.iter().next()?)?
            .into_iter()
            .map(Calendar::daily)
            .collect(),
        _ => return None,
    };
    Some(calendars.into_iter().map(Schedule::Calendar).collect())
}

/// The time of day of the start, and for whole weeks its weekday. Without one, Sunday at 00:00.
fn first_of(request: &Request, seconds: i64) -> Calendar {
    let start = request.source.start.map(|start| request.target_zone().wall_at(start));
    let (hour, minute, second) = Times::split(start.map_or(0, |start| start.second_of_day()));
    let weekday =
        Weekdays::every(Bits::one(start.map_or(0, |start| Month::weekday_of(start.day()))));
    let days = Days::both(Dates::ALL, if seconds % WEEK == 0 { weekday } else { Weekdays::ALL });
    Calendar { days, ..Calendar::daily(Times::at(hour, minute, second)) }
}

pub(super) fn nearest(request: &Request, interval: Interval, target: Target) -> Option<Nearest> {
    let rounded = || {
        [Duration::SECOND, Duration::MINUTE].into_iter().find_map(|unit| {
            let length = unit * ((interval.length * 2 + unit).whole(unit) / 2).max(1);
            let expressions =
                rewrite(&[Schedule::Interval(Interval { length, ..interval })], 0, target).ok()?;
            Some(Nearest::new(expressions, format!("it runs {}", every(length))))
        })
    };
    guarded(request, interval.length, target)
        .or_else(rounded)
        .or_else(|| evenly_spaced(interval.length, target))
}

/// A schedule that runs more often, and the test that keeps the interval's runs.
fn guarded(request: &Request, length: Duration, target: Target) -> Option<Nearest> {
    let (seconds, shell) = (length.whole(Duration::SECOND), request.shell());
    let divides = |gap: &i64| 3_600 % gap == 0 && seconds % gap == 0;
    let gap = [WEEK, DAY]
        .into_iter()
        .find(|gap| seconds % gap == 0)
        .or_else(|| (60..=3_600).rev().step_by(60).find(divides));
    let gap = gap.filter(|_| length.is_multiple_of(Duration::MINUTE))?;
    let spacing = Duration::from_seconds(gap);
    let wider = as_calendars(request, Interval { length: spacing, runs_at_start: false })?;
    let expressions = rewrite(&wider, 0, target).ok()?;
    let first = request.source.start.or_else(|| request.next_run(&expressions))?;
    let day = request.target_zone().wall_at(first).day();
    let guard = match gap {
        WEEK => shell.keep_one_in(seconds / gap, Field::Weekday, day),
        DAY => shell.keep_one_in(seconds / gap, Field::Date, day),
        _ => shell.keep_spaced(seconds / gap, spacing, first),
    };
    Some(Nearest {
        guard: Some(guard),
        ..Nearest::new(expressions, format!("it runs {}", every(spacing)))
    })
}

/// The even spacing on the clock that is closest to `length`.
fn evenly_spaced(length: Duration, target: Target) -> Option<Nearest> {
    let mut options: Vec<_> =
        (1..=DAY).filter(|seconds| DAY % seconds == 0).map(Duration::from_seconds).collect();
    options.sort_by_key(|spacing| (*spacing - length).abs());
    options.into_iter().find_map(|spacing| {
        let [times] = Times::evenly_spaced(spacing.whole(Duration::SECOND) as u32, 0)?[..] else {
            return None;
        };
        let expressions = rewrite(&[Schedule::Calendar(Calendar::daily(times))], 0, target).ok()?;
        Some(Nearest::new(expressions, format!("it runs {} by the clock", every(spacing))))
    })
}

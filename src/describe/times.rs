//! The part of a sentence that gives the times of day.

use smallvec::SmallVec;

use super::instants::push_time;
use super::sets::{
    SHORT_LIST, is_listed, is_mixed, push_every, push_every_nth, push_from_to, push_moments,
    push_pieces, push_windows, telling_step,
};
use crate::schedule::{Bits, Direction, Field, Times};
use crate::text::english::{count, push_list, push_number, push_two_digits};

/// How the times were put, which decides how the days join on.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Shape {
    /// "At 09:00".
    Listed,
    /// "Every hour from 09:00 to 17:00".
    Window,
    /// "Every 6 hours, at 00:00, 06:00, 12:00 and 18:00", after which the days need a comma.
    WindowWithAside,
    /// "Every 5 minutes", which needs no "every day".
    AllDay,
    /// "Every 30 minutes, at :15 and :45".
    AllDayWithAside,
}

impl Shape {
    pub(crate) fn is_all_day(self) -> bool {
        matches!(self, Self::AllDay | Self::AllDayWithAside)
    }

    /// What comes between the times and the days.
    pub(crate) fn lead(self) -> &'static str {
        if matches!(self, Self::WindowWithAside | Self::AllDayWithAside) { ", " } else { " " }
    }
}

const MOST_WINDOWS: usize = 3;
const LONG_LIST: u32 = 12;

/// `is_daily` lets a window run on past midnight.
pub(crate) fn push_times(out: &mut String, times: &Times, is_daily: bool) -> Shape {
    let with_seconds = times.seconds != Bits::one(0);
    let clock = move |out: &mut String, time| push_time(out, time, with_seconds);
    if times.hours == Field::Hour.all() {
        push_within_each_hour(out, times);
        let is_simple = if with_seconds {
            step_from_zero(times.seconds).is_some() && times.minutes == Field::Minute.all()
        } else {
            step_from_zero(times.minutes).is_some()
        };
        return if is_simple { Shape::AllDay } else { Shape::AllDayWithAside };
    }
    if times.len() > SHORT_LIST {
        if let Some(((step, unit), windows)) = windows(times, is_daily) {
            push_every(out, step, unit);
            let shape = if windows.len() > 2 { Shape::WindowWithAside } else { Shape::Window };
            push_windows(out, windows.into_iter(), clock);
            return shape;
        }
        if times.len() == times.hours.len() && !is_listed(times.hours, 24) {
            let past = times.edge(Direction::Forward) % 3_600;
            let label = |out: &mut String, hour| clock(out, hour * 3_600 + past);
            push_moments(out, times.hours, ("hour", 24), "at ", label);
            return if is_mixed(times.hours, 24) { Shape::WindowWithAside } else { Shape::Window };
        }
        if times.len() > LONG_LIST.max(times.hours.len()) {
            push_within_some_hours(out, times);
            return Shape::WindowWithAside;
        }
    }
    let is_once_an_hour = times.len() == times.hours.len();
    let even_step = times.hours.cyclic_step(24).filter(|&step| step < 12 && is_once_an_hour);
    if let Some(step) = even_step {
        push_every(out, step, "hour");
        out.push_str(", ");
    }
    out.push_str("at ");
    push_list(out, times.iter(), " and ", clock);
    if even_step.is_some() { Shape::WindowWithAside } else { Shape::Listed }
}

/// The step of seconds or minutes that are evenly spaced from 0, right round their cycle.
fn step_from_zero(values: Bits) -> Option<u32> {
    if values.contains(0) { values.cyclic_step(60) } else { None }
}

type Windows = SmallVec<[(u32, u32); MOST_WINDOWS + 1]>;

/// The times as a few windows, with one step inside them all.
fn windows(times: &Times, is_daily: bool) -> Option<((u32, &'static str), Windows)> {
    let Times { hours, minutes, seconds } = *times;
    let (varying, field) =
        if seconds.len() > 1 { (seconds, Field::Second) } else { (minutes, Field::Minute) };
    let step = if varying.len() > 1 { varying.step()? } else { 60 };
    let fills_its_cycle = step * varying.len() == 60;
    let window = |(first_hour, last_hour), (first_minute, last_minute)| {
        let first = Times::join(first_hour, first_minute, seconds.first());
        (first, Times::join(last_hour, last_minute, seconds.last()))
    };
    let whole = (minutes.first(), minutes.last());
    let spans_hours = fills_its_cycle && (field == Field::Minute || minutes == Field::Minute.all());
    let each_hour = hours.iter().map(|hour| (hour, hour));
    let few = MOST_WINDOWS + 1;
    let mut windows: Windows = match field {
        _ if spans_hours => hours.runs().map(|run| window(run, whole)).take(few).collect(),
        Field::Minute => each_hour.map(|hour| window(hour, whole)).take(few).collect(),
        _ if fills_its_cycle => each_hour
            .flat_map(|hour| minutes.runs().map(move |run| window(hour, run)))
            .take(few)
            .collect(),
        _ => each_hour
            .flat_map(|hour| minutes.iter().map(move |minute| window(hour, (minute, minute))))
            .take(few)
            .collect(),
    };
    if windows.len() > MOST_WINDOWS {
        return None;
    }
    if is_daily && spans_hours && hours.contains(0) && hours.contains(23) {
        let (_, after_midnight) = windows.remove(0);
        windows.last_mut()?.1 = after_midnight;
    }
    let (every, seconds_apart) = match field {
        _ if step == 60 => ((1, "hour"), 3_600),
        Field::Minute => ((step, "minute"), step * 60),
        _ => ((step, "second"), step),
    };
    let holds_three = |&(first, last): &(u32, u32)| first.abs_diff(last) >= 2 * seconds_apart;
    let is_worth_it = windows.iter().all(holds_three) || times.len() > 2 * LONG_LIST;
    is_worth_it.then_some((every, windows))
}

pub(crate) fn minute_label(out: &mut String, minute: u32) {
    out.push(':');
    push_two_digits(out, minute);
}

pub(crate) fn hour_label(out: &mut String, hour: u32) {
    push_time(out, hour * 3_600, false);
}

/// For times that are the same in all 24 hours.
fn push_within_each_hour(out: &mut String, times: &Times) {
    let minutes = times.minutes;
    let Some(second) = times.seconds.only() else {
        push_seconds(out, times);
        if minutes != Field::Minute.all() {
            out.push_str(" of every hour");
        }
        return;
    };
    match (minutes.only(), minutes.cyclic_step(60)) {
        (Some(0), _) if second == 0 => return out.push_str("every hour, on the hour"),
        (Some(minute), _) if second != 0 => {
            let (minute, second) = (count(minute, "minute"), count(second, "second"));
            return out.extend(["every hour, at ", &minute, " ", &second, " past"]);
        }
        (_, Some(step)) => push_cycle(out, minutes, step),
        _ if is_listed(minutes, 60) || is_mixed(minutes, 60) => {
            out.push_str(if is_mixed(minutes, 60) { "in every hour, " } else { "every hour " });
            push_moments(out, minutes, ("minute", 60), "at ", minute_label);
        }
        _ => {
            push_moments(out, minutes, ("minute", 60), "at ", minute_label);
            out.push_str(" of every hour");
        }
    }
    push_lone_second(out, second);
}

/// Minutes that are evenly spaced right round the hour.
fn push_cycle(out: &mut String, minutes: Bits, step: u32) {
    push_every(out, step, "minute");
    if minutes.first() == 0 {
        return;
    }
    if minutes.len() <= SHORT_LIST {
        out.push_str(", at ");
        push_list(out, minutes.iter(), " and ", minute_label);
    } else {
        push_from_to(out, (minutes.first(), minutes.last()), minute_label);
    }
}

fn push_lone_second(out: &mut String, second: u32) {
    if second != 0 {
        out.extend([", at ", &count(second, "second"), " past the minute"]);
    }
}

/// For times that fit no simpler pattern.
fn push_within_some_hours(out: &mut String, times: &Times) {
    let Times { hours, minutes, seconds } = *times;
    let hour_step = hours.step().filter(|&step| step == 1 && hours.len() > 2);
    let hour_step = hour_step.or(telling_step(hours, 24));
    let push_hours = |out: &mut String| match hour_step {
        Some(step) => {
            push_every_nth(out, step, "hour");
            let ends = (times.edge(Direction::Forward), times.edge(Direction::Backward));
            push_from_to(out, ends, |out, time| push_time(out, time, seconds != Bits::one(0)));
        }
        None => {
            out.push_str(if hours.len() == 1 {
                "the hour starting "
            } else {
                "the hours starting "
            });
            push_pieces(out, hours, hour_label);
        }
    };
    let push_minutes =
        |out: &mut String| push_moments(out, minutes, ("minute", 60), "at ", minute_label);
    if seconds.len() > 1 {
        push_seconds(out, times);
        out.push_str(if minutes == Field::Minute.all() { " during " } else { " of " });
    } else if let Some(step) = step_from_zero(minutes) {
        push_every(out, step, "minute");
        out.push_str(" during ");
    } else if is_mixed(minutes, 60) {
        // Put last, the hours would seem to apply to the window alone.
        out.push_str("in ");
        push_hours(out);
        out.push_str(", ");
        push_minutes(out);
        return push_lone_second(out, seconds.first());
    } else {
        push_minutes(out);
        out.push_str(match hour_step {
            Some(_) if is_listed(minutes, 60) => " past ",
            Some(_) => " of ",
            None => " in ",
        });
    }
    push_hours(out);
    if let (Some(second), None) = (seconds.only(), hour_step) {
        push_lone_second(out, second);
    }
}

/// Several seconds, and the minutes in which they fall.
fn push_seconds(out: &mut String, times: &Times) {
    let Times { minutes, seconds, .. } = *times;
    let aligned_step = step_from_zero(seconds);
    match aligned_step {
        Some(step) => push_every(out, step, "second"),
        None => push_second_values(out, seconds),
    }
    if minutes == Field::Minute.all() {
        return out.push_str(if aligned_step.is_some() { "" } else { " of every minute" });
    }
    out.push_str(if aligned_step.is_some() { " during " } else { " of " });
    if let Some(step) = telling_step(minutes, 60) {
        push_every_nth(out, step, "minute");
        push_from_to(out, (minutes.first(), minutes.last()), minute_label);
    } else {
        out.push_str(if minutes.len() == 1 { "minute " } else { "minutes " });
        push_pieces(out, minutes, minute_label);
    }
}

/// `at seconds 5 and 20`, `every 2 seconds from second 10 to second 40`.
pub(crate) fn push_second_values(out: &mut String, seconds: Bits) {
    if is_listed(seconds, 60) {
        out.push_str(if seconds.len() == 1 { "at second " } else { "at seconds " });
        return push_list(out, seconds.iter(), " and ", push_number);
    }
    push_moments(out, seconds, ("second", 60), "at ", |out, second| {
        out.push_str("second ");
        push_number(out, second);
    });
}

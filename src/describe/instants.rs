//! Writes dates and times. Digit by digit, because a format string costs more than finding a run.

use chrono::Datelike;

use crate::schedule::{Moment, Month, Times, Wall};
use crate::text::english::{self, push_number, push_two_digits};
use crate::zone::{Change, Zone};

/// Appends `2027-01-03`.
pub(crate) fn push_date(out: &mut String, wall: Wall) {
    let month = Month::containing(wall.day());
    let year = month.year.max(0) as u32;
    if year > 9_999 {
        push_number(out, year / 10_000);
    }
    push_two_digits(out, year / 100);
    push_two_digits(out, year % 100);
    for part in [month.number, (wall.day() - month.first_day + 1) as u32] {
        out.push('-');
        push_two_digits(out, part);
    }
}

/// Appends `09:00`, or `09:00:30`.
pub(crate) fn push_time(out: &mut String, second_of_day: u32, with_seconds: bool) {
    let (hour, minute, second) = Times::split(second_of_day);
    push_two_digits(out, hour);
    out.push(':');
    push_two_digits(out, minute);
    if with_seconds {
        out.push(':');
        push_two_digits(out, second);
    }
}

fn push_millis(out: &mut String, moment: Moment) {
    let millis = moment.0.rem_euclid(1_000) as u32;
    if millis != 0 {
        out.push('.');
        push_number(out, millis / 100);
        push_two_digits(out, millis % 100);
    }
}

/// `09:00`, with seconds only if there are any.
pub(crate) fn clock_time(wall: Wall) -> String {
    let mut out = String::new();
    push_time(&mut out, wall.second_of_day(), wall.0 % 60 != 0);
    out
}

/// `Sunday 14 March 2027`.
pub(crate) fn long_date(wall: Wall) -> String {
    let date = wall.civil();
    let weekday = english::weekday(Month::weekday_of(wall.day()));
    format!("{weekday} {} {} {}", date.day(), english::month(date.month()), date.year())
}

/// `Sun 2027-03-14`.
pub(crate) fn short_date(wall: Wall) -> String {
    let mut out = String::with_capacity(36);
    out.extend([&english::weekday(Month::weekday_of(wall.day()))[..3], " "]);
    push_date(&mut out, wall);
    out
}

/// `jump from 02:00 to 03:00`, or `go back from 02:00 to 01:00`.
pub(crate) fn clock_change(change: Change) -> String {
    let (first, end) = change.readings();
    let (verb, from, to) =
        if change.shift() > 0 { ("jump", first, end) } else { ("go back", end, first) };
    format!("{verb} from {} to {}", clock_time(from), clock_time(to))
}

/// `Sun 2027-03-14 03:00 EDT`. Seconds are shown if there are any, or if `with_seconds`.
pub(crate) fn day_and_time(moment: Moment, zone: Zone, with_seconds: bool) -> String {
    let wall = zone.wall_at(moment);
    let mut out = short_date(wall);
    out.push(' ');
    let has_seconds = wall.0 % 60 != 0 || moment.0 % 1_000 != 0;
    push_time(&mut out, wall.second_of_day(), with_seconds || has_seconds);
    push_millis(&mut out, moment);
    out.extend([" ", &zone.abbreviation_at(moment)]);
    out
}

/// `2027-01-03T09:00:00+00:00`.
pub(crate) fn rfc3339(moment: Moment, zone: Zone) -> String {
    let mut out = String::with_capacity(29);
    push_rfc3339(&mut out, moment, zone);
    out
}

pub(crate) fn push_rfc3339(out: &mut String, moment: Moment, zone: Zone) {
    // The format has no room for the odd seconds of old offsets. The instant stays exact.
    let offset = zone.offset_at(moment) / 60 * 60;
    let wall = Wall(moment.seconds() + offset);
    push_date(out, wall);
    out.push('T');
    push_time(out, wall.second_of_day(), true);
    push_millis(out, moment);
    out.push(if offset < 0 { '-' } else { '+' });
    push_time(out, offset.unsigned_abs() as u32, false);
}

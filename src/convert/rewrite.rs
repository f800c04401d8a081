//! Tries ways of writing a job in a dialect until one is proved to have the same runs.

use super::grouping::merged;
use super::regroup;
use super::target::{Target, Written};
use crate::fire::first_reading;
use crate::grammar::Inexpressible;
use crate::schedule::{Bits, Calendar, Dates, Days, Schedule, Times, Wall, Weekdays};

/// The expressions that give the same runs on a clock that is `shift` seconds ahead.
pub(crate) fn rewrite(schedules: &[Schedule], shift: i64, target: Target) -> Written {
    let proved = |expressions: Vec<String>| {
        let expressions = target.finish(expressions)?;
        let is_exact = target.proves(schedules, shift, &expressions);
        is_exact.then_some(expressions).ok_or(Inexpressible("these days on that clock".into()))
    };
    let live: Vec<_> = schedules
        .iter()
        .filter_map(Schedule::calendar)
        .filter(|calendar| !calendar.is_empty())
        .copied()
        .collect();
    let direct = match schedules {
        [Schedule::Once(calendar)] => {
            let moved = first_reading(calendar).map_or(*calendar, |wall| {
                Calendar::only_at(Wall(wall.0 + shift).civil(), calendar.clock)
            });
            return target.write(&Schedule::Once(moved)).and_then(proved);
        }
        [schedule @ (Schedule::Interval(_) | Schedule::After(..))] => {
            return target.write(schedule).and_then(proved);
        }
        _ if live.is_empty() => {
            return target
                .write_calendar(&never(schedules.iter().filter_map(Schedule::calendar).next()))
                .and_then(proved)
                .map_err(|_| Inexpressible::new("a schedule that never runs"));
        }
        _ if shift == 0 => Some(target.write_all(&merged(live.clone())).and_then(proved)),
        _ => None,
    };
    match direct {
        Some(Ok(expressions)) => Ok(expressions),
        // The plain attempt has the clearer reason.
        Some(Err(lack)) if live.len() == 1 => {
            regroup::write(&live, shift, target).and_then(proved).map_err(|_| lack)
        }
        _ => regroup::write(&live, shift, target).and_then(proved),
    }
}

/// 30 February, at the original's times if it has any.
fn never(original: Option<&Calendar>) -> Calendar {
    let times = original
        .map(|calendar| calendar.times)
        .filter(|times| times.len() == 1 && times.seconds == Bits::one(0));
    let days = Days::both(Dates::fixed(Bits::one(30)), Weekdays::ALL);
    Calendar { days, months: Bits::one(2), ..Calendar::daily(times.unwrap_or(Times::at(0, 0, 0))) }
}

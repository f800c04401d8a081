//! Tries ways of writing a job in a dialect until one is proved to have the same runs.

use super::{calendars, regroup};
use crate::dialect::{Dialect, Inexpressible, Options};
use crate::fire::{Timetable, Track, first_reading, have_same_runs};
use crate::limits;
use crate::schedule::{
    Bits, Calendar, DAY, Dates, Days, Field, Moment, Month, Schedule, Times, Wall, Weekdays,
};
use crate::zone::Zone;

type Written = Result<Vec<String>, Inexpressible>;

#[derive(Clone, Copy)]
pub struct Target<'a> {
    pub dialect: &'static Dialect,
    /// The job's name, for dialects that need one.
    pub name: &'a str,
}

/// The expressions that give the same runs on a clock that is `shift` seconds ahead.
pub fn rewrite(schedules: &[Schedule], shift: i64, target: Target) -> Written {
    let proved = |expressions: Vec<String>| {
        let expressions = target.finish(expressions)?;
        let is_exact = target.proves(schedules, shift, &expressions);
        is_exact.then_some(expressions).ok_or(Inexpressible("these days on that clock".into()))
    };
    let live: Vec<_> =
        calendars(schedules).filter(|calendar| !calendar.is_empty()).copied().collect();
    let direct = match schedules {
        [Schedule::Once(calendar)] => {
            let moved = first_reading(calendar).map_or(*calendar, |wall| {
                Calendar::only_at(Wall(wall.0 + shift).civil(), calendar.clock)
            });
            return target.write(&Schedule::Once(moved)).and_then(proved);
        }
        [schedule @ (Schedule::Interval(_) | Schedule::AtBoot)] => {
            return target.write(schedule).and_then(proved);
        }
        _ if live.is_empty() => {
            return target.write_calendar(&never(calendars(schedules).next())).and_then(proved);
        }
        _ if shift == 0 => Some(target.write_all(&regroup::merged(live.clone())).and_then(proved)),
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

impl Target<'_> {
    fn write(&self, schedule: &Schedule) -> Written {
        (self.dialect.syntax.write)(self.dialect, schedule, self.name)
    }

    pub fn write_all(&self, calendars: &[Calendar]) -> Written {
        let mut expressions = Vec::new();
        for calendar in calendars {
            expressions.extend(self.write_calendar(calendar)?);
            if expressions.len() > limits::CONVERTED_EXPRESSIONS {
                return Err(Inexpressible::too_many());
            }
        }
        Ok(expressions)
    }

    /// Writes a calendar in its plainest form, else as it is, else one weekday item at a time.
    fn write_calendar(&self, calendar: &Calendar) -> Written {
        let simplified = if calendar.is_empty() { *calendar } else { calendar.simplified() };
        let write = |days| self.write(&Schedule::Calendar(Calendar { days, ..simplified }));
        let plain = simplified.days;
        let lack = match write(plain) {
            Ok(expressions) => return Ok(expressions),
            Err(lack) => lack,
        };
        let as_it_is = (plain != calendar.days && !plain.weekdays.is_plain())
            .then(|| write(calendar.days).ok())
            .flatten();
        let one_at_a_time = || {
            let every =
                (!plain.weekdays.every.is_empty()).then_some(Weekdays::every(plain.weekdays.every));
            let placed = plain
                .weekdays
                .placed()
                .map(|(week, day)| Weekdays::default().with_week(week, Bits::one(day)));
            let pieces = every
                .into_iter()
                .chain(placed)
                .map(|weekdays| write(Days { weekdays, ..plain }).ok());
            Some(pieces.collect::<Option<Vec<_>>>()?.concat())
        };
        as_it_is.or_else(one_at_a_time).ok_or(lack)
    }

    /// Puts the expressions into the dialect's form for a whole job.
    pub fn finish(&self, expressions: Vec<String>) -> Written {
        match self.dialect.syntax.bundle {
            _ if expressions.len() > limits::CONVERTED_EXPRESSIONS => {
                Err(Inexpressible::too_many())
            }
            Some(bundle) => Ok(vec![bundle(&expressions)]),
            None => Ok(expressions),
        }
    }

    /// Parses the result and compares it with the source over the whole calendar. Each expression
    /// counts separately, so two that fire together fail the proof.
    fn proves(&self, schedules: &[Schedule], shift: i64, expressions: &[String]) -> bool {
        let specs: Vec<_> =
            expressions.iter().map(|text| self.dialect.parse(text, &Options::default())).collect();
        let result: Vec<_> =
            specs.iter().flat_map(|spec| &spec.lines).map(|line| line.schedule).collect();
        specs.iter().all(|spec| spec.is_valid())
            && match (schedules, &result[..]) {
                ([Schedule::Interval(source)], [Schedule::Interval(result)]) => {
                    source.millis == result.millis
                }
                ([Schedule::Interval(_) | Schedule::AtBoot], _) => schedules == result,
                _ => {
                    let source = Timetable::coalescing(
                        schedules.iter().map(|&schedule| Track::new(schedule, Zone::UTC)),
                    );
                    let zone = Zone::fixed(shift as i32);
                    let result = Timetable::independent(
                        result.into_iter().map(|schedule| Track::new(schedule, zone)),
                    );
                    have_same_runs(&source, &result, start_of_proof(schedules))
                }
            }
    }
}

/// Just before the earliest year that a year field can name.
fn start_of_proof(schedules: &[Schedule]) -> Moment {
    let earliest = calendars(schedules)
        .filter(|calendar| !calendar.is_open(Field::Year))
        .filter_map(|calendar| calendar.years.iter().next());
    let year = earliest.fold(Field::Year.bounds().0 as i32, i32::min);
    Moment::from_seconds((Month::new(year, 1).first_day - 2) * DAY)
}

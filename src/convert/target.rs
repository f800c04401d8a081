//! Writes calendars in the dialect that is asked for, and proves that the text has their runs.

use crate::dialect::{Dialect, Form, ParseContext};
use crate::fire::{Timetable, Track, have_same_runs};
use crate::grammar::{self, Inexpressible};
use crate::limits;
use crate::schedule::{Bits, Calendar, DAY, Days, Field, Moment, Month, Schedule, Weekdays};
use crate::zone::Zone;

pub(crate) type Written = grammar::Written<Vec<String>>;

#[derive(Clone, Copy)]
pub(crate) struct Target<'a> {
    pub dialect: &'static Dialect,
    /// The job's name, for dialects that need one.
    pub name: &'a str,
}

impl Target<'_> {
    pub(crate) fn write(&self, schedule: &Schedule) -> Written {
        (self.dialect.syntax.write)(self.dialect, schedule, self.name)
    }

    pub(crate) fn write_all(&self, calendars: &[Calendar]) -> Written {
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
    pub(crate) fn write_calendar(&self, calendar: &Calendar) -> Written {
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
    pub(crate) fn finish(&self, expressions: Vec<String>) -> Written {
        match self.dialect.syntax.form {
            _ if expressions.len() > limits::CONVERTED_EXPRESSIONS => {
                Err(Inexpressible::too_many())
            }
            Form::Settings { bundle } => Ok(vec![bundle(&expressions)]),
            Form::Expression | Form::Lines => Ok(expressions),
        }
    }

    /// Parses the result and compares it with the source over the whole calendar. Each expression
    /// counts separately, so two that fire together fail the proof.
    pub(crate) fn proves(
        &self,
        schedules: &[Schedule],
        shift: i64,
        expressions: &[String],
    ) -> bool {
        let specs: Vec<_> = expressions
            .iter()
            .map(|text| self.dialect.parse(text, &ParseContext::default()))
            .collect();
        let result: Vec<_> =
            specs.iter().flat_map(|spec| &spec.lines).map(|line| line.schedule).collect();
        specs.iter().all(|spec| spec.is_valid())
            && match (schedules, &result[..]) {
                ([Schedule::Interval(source)], [Schedule::Interval(result)]) => {
                    source.length == result.length
                }
                ([Schedule::Interval(_) | Schedule::After(..)], _) => schedules == result,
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
    let earliest = schedules
        .iter()
        .filter_map(Schedule::calendar)
        .filter(|calendar| !calendar.is_open(Field::Year))
        .filter_map(|calendar| calendar.years.iter().next());
    let year = earliest.fold(Field::Year.bounds().0 as i32, i32::min);
    Moment::from_seconds((Month::new(year, 1).first_day - 2) * DAY)
}

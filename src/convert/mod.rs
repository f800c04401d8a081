//! Rewrites a job for another dialect or clock, and proves the result before giving it.

mod day_set;
mod grouping;
mod guard;
mod interval;
mod nearest;
mod regroup;
mod remarks;
mod request;
mod rewrite;
mod seasons;
mod target;
mod units;

pub(crate) use request::{Conversion, Nearest, Request, Season};
pub(crate) use units::{Units, unit_name};

use crate::dialect::{DefaultZone, Form};
use crate::schedule::Schedule;
use target::Target;

pub(crate) fn convert(request: &Request) -> Conversion {
    let (source, dialect) = (request.source, request.to_dialect);
    if dialect.timekeeping.default_zone == DefaultZone::AlwaysUtc
        && request.to_zone.is_some_and(|zone| !zone.is_utc_in(source.year))
    {
        return Conversion::refused(format!("{} is always on UTC", dialect.scheduler));
    }
    if dialect == source.dialect
        && request.target_zone() == request.zone
        && source.spec.draw().is_some()
    {
        return Conversion {
            expressions: vec![source.text.into()],
            is_exact: true,
            ..Conversion::default()
        };
    }
    let tracks = source.timetable().tracks;
    if tracks.iter().any(|track| track.zone != request.zone) {
        return Conversion::refused(
            "its lines are on different clocks; convert them one at a time".into(),
        );
    }
    let schedules: Vec<_> = tracks.iter().map(|track| track.schedule).collect();
    let name = source.spec.lines.first().and_then(|line| line.name);
    let name = match name {
        Some(name) if source.dialect == dialect => name.of(source.text),
        _ => "job",
    };
    let mut conversion = write(request, &schedules, Target { dialect, name });
    // A scheduler may refuse a schedule for reasons of the day, such as years that have passed.
    let mut errors =
        conversion.expressions.iter().flat_map(|text| dialect.parse(text, &source.context).errors);
    if let Some(error) = errors.next() {
        return Conversion::refused(error.to_string());
    }
    remarks::add(request, &mut conversion);
    conversion
}

fn write(request: &Request, schedules: &[Schedule], target: Target) -> Conversion {
    let mut seasons: Vec<Season> = Vec::new();
    let spells = seasons::spells_with_runs(request);
    for spell in &spells {
        let earlier = spells.iter().zip(&seasons).find(|(earlier, _)| earlier.shift == spell.shift);
        let (expressions, nearest) = match earlier {
            Some((_, season)) => (season.expressions.clone(), season.nearest.clone()),
            None => match rewrite::rewrite(schedules, spell.shift, target)
                .or_else(|lack| on_the_clock(request, schedules, target).ok_or(lack))
            {
                Ok(expressions) => (Ok(expressions), None),
                Err(lack) => (Err(lack), nearest::nearest(request, schedules, spell.shift, target)),
            },
        };
        seasons.push(Season { period: spell.period, expressions, nearest });
    }
    let Season { expressions, nearest, .. } = &seasons[0];
    let is_all_year = seasons
        .iter()
        .all(|season| (&season.expressions, &season.nearest) == (expressions, nearest));
    let expressions = if is_all_year {
        Some(expressions.clone())
    } else {
        by_month(request, schedules, target).map(Ok)
    };
    match expressions {
        None => {
            let (from, to) = (request.zone.name(), request.target_zone().name());
            let reason = format!("the gap between {from} and {to} is not the same at every run");
            Conversion { seasons, ..Conversion::refused(reason) }
        }
        Some(Ok(expressions)) if request.source.spec.draw().is_some() => Conversion {
            nearest: Some(Nearest::new(
                expressions,
                "each drawn value is at the bottom of its range".into(),
            )),
            ..Conversion::refused(
                "the values drawn for `H` or `~` are not known; for `H`, give `--job`".into(),
            )
        },
        Some(Ok(expressions)) => Conversion {
            expressions: remarks::keep_clock_policy(request, expressions),
            ..Conversion::default()
        },
        Some(Err(lack)) => Conversion {
            nearest: nearest.clone(),
            ..Conversion::refused(format!("{} cannot express {lack}", target.dialect.scheduler))
        },
    }
}

/// An interval that fits a day or a week has the gaps of some calendars.
fn on_the_clock(request: &Request, schedules: &[Schedule], target: Target) -> Option<Vec<String>> {
    let [Schedule::Interval(interval)] = schedules else { return None };
    rewrite::rewrite(&interval::as_calendars(request, *interval)?, 0, target).ok()
}

/// A job whose months each lie within one season has expressions that are right all year.
fn by_month(request: &Request, schedules: &[Schedule], target: Target) -> Option<Vec<String>> {
    let ([Schedule::Calendar(calendar)], Form::Expression | Form::Lines) =
        (schedules, target.dialect.syntax.form)
    else {
        return None;
    };
    let parts = seasons::split_by_month(request, calendar)?.into_iter();
    let written = parts
        .map(|(shift, part)| rewrite::rewrite(&[Schedule::Calendar(part)], shift, target).ok());
    Some(written.collect::<Option<Vec<_>>>()?.concat())
        .filter(|expressions| !expressions.is_empty())
}

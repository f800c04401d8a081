//! Works out a clause's days, months and years from its parts.

use super::part::{Joint, Part, Placed, Unclear, Unit};
use super::{Cycle, Reading};
use crate::describe::why_never;
use crate::schedule::{
    Bits, Calendar, Dates, DayRule, Days, Duration, Field, Times, Weekdays, Years,
};
use crate::text::Span;

#[derive(Default)]
struct Draft {
    /// One for each time that they are named, since `1 May and 25 December` pairs them off.
    dates: Vec<Dates>,
    months: Vec<Bits>,
    weekdays: Option<Weekdays>,
    is_either: bool,
    has_same_months: bool,
    /// The dates, weekdays and months that are left out.
    excepted: [Bits; 3],
    first_month: Option<u32>,
    years: Option<Years>,
    /// From `every week` and the like, shortest first.
    periods: Vec<(Unit, u32)>,
    /// From `of the month` and the like.
    scope: Option<Unit>,
}

/// Calendars whose times are still to be set.
pub(super) fn of(clause: &[Placed], reading: &mut Reading) -> Result<Vec<Calendar>, Unclear> {
    let span = clause[0].span.through(clause[clause.len() - 1].span);
    let mut draft = gather(clause)?;
    check_counts(clause, &draft)?;
    let is_frequent =
        clause.iter().any(|one| matches!(one.part, Part::Step(..) | Part::Values(..)));
    if let [Placed { part: Part::Months(_), is_introduced: true, .. }] =
        clause.iter().filter(|one| !matches!(one.part, Part::Times(_))).collect::<Vec<_>>()[..]
    {
        draft.periods.push((Unit::Month, 1));
    }
    fill_in_days(&mut draft, is_frequent, span, reading)?;
    if let Some(&(unit @ (Unit::Day | Unit::Week), count @ 2..)) =
        draft.periods.iter().find(|(_, count)| *count > 1)
    {
        let length = Duration::DAY * i64::from(count) * if unit == Unit::Week { 7 } else { 1 };
        reading.cycle =
            Some(Cycle { length, is_weekly: unit == Unit::Week, is_plain: clause.len() == 1 });
    }
    let is_paired = draft.dates.len() > 1 && !draft.months.is_empty();
    let pairs = if !is_paired {
        vec![(draft.dates.iter().copied().reduce(Dates::or), months(&draft, span, reading)?)]
    } else if draft.dates.len() == draft.months.len() && draft.scope != Some(Unit::Month) {
        draft.dates.iter().map(|&dates| Some(dates)).zip(draft.months.iter().copied()).collect()
    } else {
        return Err(Unclear::new(
            span,
            "it is not clear which dates go with which months",
            "give each date its month",
        ));
    };
    let calendar = |(dates, months): (Option<Dates>, Bits)| {
        let [no_dates, no_weekdays, no_months] = draft.excepted;
        let (mut dates, mut weekdays) =
            (dates.unwrap_or(Dates::ALL), draft.weekdays.unwrap_or(Weekdays::ALL));
        let can_except = !draft.is_either
            && (no_dates.is_empty() || dates.is_plain())
            && (no_weekdays.is_empty() || weekdays.is_plain());
        (dates.fixed, weekdays.every) = (dates.fixed - no_dates, weekdays.every - no_weekdays);
        let days = Days {
            dates,
            weekdays,
            rule: if draft.is_either { DayRule::Either } else { DayRule::Both },
        };
        let calendar = Calendar {
            days,
            months: months - no_months,
            years: draft.years.unwrap_or(Years::All),
            ..Calendar::daily(Times::ALL)
        };
        let leap = clause.iter().find(|one| matches!(one.part, Part::LeapYears));
        // `in leap years` may only repeat what some of the days imply.
        let fifth = Weekdays::default().with_week(5, weekdays.in_week(5));
        let pieces = [
            days,
            Days::both(if draft.is_either { dates } else { Dates::ALL }, Weekdays::ALL),
            Days::both(Dates::ALL, if fifth.is_empty() { Weekdays::ALL } else { fifth }),
        ];
        let has_common_years = leap.is_some()
            && pieces.into_iter().all(|days| Calendar { days, ..calendar }.fits_length(28));
        match leap {
            _ if !can_except && !(no_dates | no_weekdays).is_empty() => Err(Unclear::new(
                span,
                "these days cannot be left out of those",
                "say when it does run",
            )),
            _ if calendar.is_empty() => Err(Unclear::new(
                span,
                format!("this never runs, because {}", why_never(&calendar)),
                "choose a day that exists",
            )),
            Some(leap) if calendar.months != Bits::one(2) || has_common_years => Err(Unclear::new(
                leap.span,
                "a schedule cannot be kept to leap years",
                "list the years",
            )),
            _ => Ok(calendar),
        }
    };
    pairs.into_iter().map(calendar).collect()
}

fn gather(clause: &[Placed]) -> Result<Draft, Unclear> {
    let (mut draft, mut is_excepting) = (Draft::default(), false);
    for (index, &Placed { ref part, mut joint, span, .. }) in clause.iter().enumerate() {
        // In `and every day from Monday to Wednesday`, the joint is that of the weekdays.
        if let [
            ..,
            Placed {
                part: Part::Period(1, Unit::Day),
                joint: earlier @ (Joint::And | Joint::Also),
                ..
            },
        ] = clause[..index]
            && joint == Joint::Nothing
        {
            joint = earlier;
        }
        // An exception may go on, as in `except the 1st of the month and Sundays`.
        let follows_exception = std::mem::replace(&mut is_excepting, joint == Joint::Except);
        // Unless it is given again, for the days that follow.
        let is_repeated = |one: &Placed| {
            one.joint == Joint::Except
                && matches!(one.part, Part::Months(months) if months == draft.excepted[2])
        };
        is_excepting |= follows_exception
            && (joint == Joint::And || matches!(part, Part::Scope(_)))
            && !clause[index..].iter().any(is_repeated);
        let has_other_kind = match part {
            Part::Dates(_) => draft.weekdays.is_some() && draft.dates.is_empty(),
            Part::Weekdays(_) => draft.weekdays.is_none() && !draft.dates.is_empty(),
            _ => false,
        };
        match *part {
            Part::Dates(dates) if is_excepting && dates.is_plain() => {
                draft.excepted[0] |= dates.fixed
            }
            Part::Weekdays(days) if is_excepting && days.is_plain() => {
                draft.excepted[1] |= days.every
            }
            Part::Months(months) if is_excepting => draft.excepted[2] |= months,
            Part::Scope(unit) => draft.scope = draft.scope.max(Some(unit)),
            Part::Times(_) if joint == Joint::Except => {}
            Part::Dates(_) | Part::Weekdays(_) | Part::Months(_)
                if follows_exception && joint == Joint::Nothing =>
            {
                return Err(Unclear::new(
                    span,
                    "it is not clear whether this belongs to the exception",
                    "an exception may have weekdays, dates or months, each by itself; say instead when it does run",
                ));
            }
            _ if is_excepting => {
                return Err(Unclear::new(span, "this cannot be left out", "say when it does run"));
            }
            _ if has_other_kind && joint == Joint::Comma => {
                return Err(Unclear::new(
                    span,
                    "this can mean on either of these days, or only when both fall together",
                    "write `and also`, or `but only`",
                ));
            }
            Part::Dates(dates) => draft.dates.push(dates),
            Part::Weekdays(days) => match draft.weekdays {
                Some(earlier)
                    if earlier != days
                        && !matches!(joint, Joint::And | Joint::Also | Joint::Comma) =>
                {
                    return Err(Unclear::clash(span));
                }
                earlier => draft.weekdays = Some(earlier.unwrap_or_default().or(days)),
            },
            Part::WeekdayOnDates(days, dates)
                if draft.weekdays.is_none()
                    && !clause
                        .iter()
                        .any(|one| matches!(one.part, Part::Dates(_) | Part::Weekdays(_))) =>
            {
                (draft.weekdays, draft.dates) = (Some(days), vec![dates]);
            }
            Part::Months(months) => draft.months.push(months),
            Part::SameMonths => draft.has_same_months = true,
            Part::FirstMonth(month) => draft.first_month = Some(month),
            Part::Years(years) if draft.years.is_none() => draft.years = Some(years),
            Part::Period(count, unit) => draft.periods.push((unit, count)),
            Part::WeekdayOnDates(..) | Part::Years(_) | Part::AtBoot => {
                return Err(Unclear::clash(span));
            }
            _ => {}
        }
        draft.is_either |=
            has_other_kind && matches!(joint, Joint::And | Joint::Also) && !is_excepting;
    }
    draft.periods.sort();
    Ok(draft)
}

/// `twice a week` needs days that bear it out.
fn check_counts(clause: &[Placed], draft: &Draft) -> Result<(), Unclear> {
    let dates: u32 = draft.dates.iter().map(Dates::len).sum();
    let weekdays = draft.weekdays.unwrap_or_default();
    for one in clause {
        let (count, given) = match one.part {
            Part::Count(count, Unit::Week) => (count, weekdays.every.len()),
            Part::Count(count, Unit::Month | Unit::Quarter) => {
                (count, dates + weekdays.placed().count() as u32)
            }
            Part::Count(count, Unit::Year) => {
                (count, draft.months.iter().map(|months| months.len()).sum())
            }
            _ => continue,
        };
        if count != given || matches!(one.part, Part::Count(_, Unit::Quarter)) {
            return Err(Unclear::new(
                one.span,
                "this does not say on which days",
                "name them, as in `on Monday and Thursday` or `on the 1st and 15th`",
            ));
        }
    }
    Ok(())
}

/// Gives `weekly` its weekday and `monthly` its date, where the phrase does not.
fn fill_in_days(
    draft: &mut Draft,
    is_frequent: bool,
    span: Span,
    reading: &mut Reading,
) -> Result<(), Unclear> {
    let (has_dates, has_weekdays) = (!draft.dates.is_empty(), draft.weekdays.is_some());
    let is_every_week = !has_dates && draft.weekdays.is_some_and(|days| days.is_plain());
    let which_day = |advice| Err(Unclear::new(span, "this does not say on which day", advice));
    match draft.periods.first().map(|(unit, _)| *unit) {
        _ if has_dates && draft.scope == Some(Unit::Week) => {
            return which_day(
                "name the weekday, since weeks do not begin on the same day everywhere",
            );
        }
        Some(Unit::Week) if has_dates && !draft.is_either => return Err(Unclear::clash(span)),
        Some(Unit::Week | Unit::Month | Unit::Quarter | Unit::Year)
            if !has_dates && !has_weekdays && is_frequent =>
        {
            return which_day("name it, or write `every day`");
        }
        Some(Unit::Week) if !has_weekdays => {
            reading.assume("a week's run is on Sunday");
            draft.weekdays = Some(Weekdays::every(Bits::one(0)));
        }
        Some(Unit::Month | Unit::Quarter) if is_every_week => {
            return which_day("say which in the month, as in `the first Monday`");
        }
        Some(Unit::Year) if is_every_week && draft.months.is_empty() => {
            return which_day("say which, as in `the first Monday of May`");
        }
        Some(Unit::Month | Unit::Quarter | Unit::Year) if !has_dates && !has_weekdays => {
            reading.assume("a month's run is on the 1st");
            draft.dates.push(Dates::fixed(Bits::one(1)));
        }
        _ => {}
    }
    Ok(())
}

fn months(draft: &Draft, span: Span, reading: &mut Reading) -> Result<Bits, Unclear> {
    let named = draft.months.first().copied();
    if draft.months.iter().any(|months| Some(*months) != named)
        || draft.is_either && draft.months.len() == 1 && !draft.has_same_months
    {
        return Err(Unclear::new(
            span,
            "it is not clear which days go with which months",
            "part two schedules with `;`, or add `in those months`",
        ));
    }
    let in_months = |(unit, count): (Unit, u32)| match unit {
        Unit::Month => Some(count),
        Unit::Quarter => Some(3 * count),
        Unit::Year => Some(12 * count),
        _ => None,
    };
    // Days that come in every week or month are not counted within a longer scope.
    let has_counted_days =
        !draft.dates.is_empty() || draft.weekdays.is_some_and(|days| !days.is_plain());
    let scope = if has_counted_days { draft.scope.map(|unit| (unit, 1)) } else { None };
    let mut steps = draft.periods.iter().copied().chain(scope).filter_map(in_months);
    let step = if has_counted_days { steps.max() } else { steps.find(|step| *step != 12) };
    match (step.unwrap_or(1), named) {
        (step, _) if !12_u32.is_multiple_of(step) => Err(Unclear::new(
            span,
            format!("a year is not a whole number of steps of {step} months"),
            "list the months, or the years",
        )),
        (1, _) if draft.first_month.is_some() => Err(Unclear::new(
            span,
            "this says when to begin, which no calendar can",
            "give a range of months, such as `from March to May`",
        )),
        (1 | 12, Some(named)) => Ok(named),
        (step, Some(named)) => {
            if (named.len(), Bits(named.0 >> 1).cyclic_step(12)) == (12 / step, Some(step)) {
                Ok(named)
            } else {
                Err(Unclear::clash(span))
            }
        }
        (1, None) => Ok(Field::Month.all()),
        (step, None) => {
            let first = first_month(draft, step, span, reading)?;
            Ok(Bits::stepped((first - 1) % step + 1, 12, step))
        }
    }
}

/// The last day of a quarter or a year is in its last month.
fn first_month(
    draft: &Draft,
    step: u32,
    span: Span,
    reading: &mut Reading,
) -> Result<u32, Unclear> {
    if let Some(first) = draft.first_month {
        return Ok(first);
    }
    let dates = draft.dates.iter().copied().fold(Dates::default(), Dates::or);
    let weeks: Bits = draft.weekdays.unwrap_or_default().placed().map(|(week, _)| week).collect();
    let is_from_end = !(dates.from_end | dates.nearest_from_end).is_empty()
        || weeks.contains(Weekdays::LAST_WEEK);
    let is_from_start = !(dates.fixed | dates.nearest).is_empty()
        || !(weeks - Bits::one(Weekdays::LAST_WEEK)).is_empty();
    let is_within = draft.scope > Some(Unit::Month)
        || draft.scope.is_none() && draft.periods.iter().any(|(unit, _)| *unit > Unit::Month);
    match (is_from_end && is_within, is_from_start) {
        (true, true) => Err(Unclear::new(
            span,
            "these days fall in different months",
            "part two schedules with `;`",
        )),
        (true, false) => Ok(step),
        (false, _) => {
            reading.assume("the months are counted from January");
            Ok(1)
        }
    }
}

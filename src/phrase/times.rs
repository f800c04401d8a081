//! Works out a clause's times of day from its parts.

use super::clock_parts::field_of;
use super::part::{ClockTime, DayPart, Form, Joint, Part, Placed, Unclear, Unit};
use super::{Cycle, Reading};
use crate::describe::duration;
use crate::schedule::{Bits, Duration, Field, Times};
use crate::text::Span;

const DAY: u32 = 86_400;
const HALF_DAY: u32 = DAY / 2;

#[derive(Default)]
struct Draft {
    listed: Vec<u32>,
    excepted: Vec<u32>,
    /// The end is after the start, and past a day if it runs over midnight.
    windows: Vec<(u32, u32)>,
    start: Option<u32>,
    /// The seconds, minutes and hours that are given as values, and as steps.
    values: [Option<Bits>; 3],
    steps: [Option<u32>; 3],
    /// The parts about times.
    span: Option<Span>,
}

pub(super) fn of(clause: &[Placed], reading: &mut Reading) -> Result<Vec<Times>, Unclear> {
    let draft = gather(clause, reading)?;
    let span = draft.span.unwrap_or(clause[0].span);
    let restricts_days = |one: &Placed| {
        matches!(
            one.part,
            Part::Dates(_)
                | Part::Weekdays(_)
                | Part::WeekdayOnDates(..)
                | Part::Months(_)
                | Part::Years(_)
        )
    };
    let mut seconds =
        match (draft.steps.iter().flatten().count(), draft.values.iter().flatten().count()) {
            (0, 0) => listed_times(&draft, clause, reading)?,
            (1, 0)
                if clause.iter().any(restricts_days)
                    && draft.start > draft.steps.iter().flatten().next().copied() =>
            {
                return Err(Unclear::new(
                    span,
                    "it is not clear whether these days have runs before the start",
                    "give an end too, as in `from 8am to 11pm`",
                ));
            }
            (1, 0) => stepped_times(&draft, span, clause.len() == 1, reading)?,
            _ => combined_times(&draft, span)?,
        };
    if seconds.iter().any(|&second| second >= DAY) && clause.iter().any(restricts_days) {
        let problem =
            "this runs past midnight, and those runs may belong to the day before or to their own";
        return Err(Unclear::new(
            span,
            problem,
            "end the window at 23:59, and after a `;` give the early hours their own days",
        ));
    }
    let is_one_night = clause.iter().any(|one| matches!(one.part, Part::DayPart(DayPart::Night)))
        && clause.iter().any(restricts_days);
    if is_one_night && seconds.iter().any(|&second| second < HALF_DAY) {
        return Err(Unclear::new(
            span,
            "a night's early hours can be those of its own day or of the next",
            "name the day on which the time falls",
        ));
    }
    seconds.iter_mut().for_each(|second| *second %= DAY);
    seconds.retain(|second| !draft.excepted.contains(second));
    seconds.sort_unstable();
    seconds.dedup();
    for one in clause {
        let Part::Count(count, unit @ (Unit::Day | Unit::Hour | Unit::Minute)) = one.part else {
            continue;
        };
        if unit.seconds().map(|length| DAY / length * count) != Some(seconds.len() as u32) {
            return Err(Unclear::new(
                one.span,
                "this does not say at which times",
                "give them, or the gap between them, as in `every 12 hours` or `every 30 minutes`",
            ));
        }
    }
    if seconds.is_empty() && reading.cycle.is_none() {
        return Err(Unclear::clash(span));
    }
    Ok(Times::cover(&seconds))
}

fn gather(clause: &[Placed], reading: &mut Reading) -> Result<Draft, Unclear> {
    let day_part = clause
        .iter()
        .find_map(|one| if let Part::DayPart(part) = one.part { Some(part) } else { None });
    let (mut draft, mut ends) = (Draft::default(), [None, None]);
    for &Placed { ref part, joint, span, .. } in clause {
        match part {
            Part::Times(times) => {
                let is_24_hour = times.iter().any(|time| {
                    time.form == Form::Certain
                        && !(3_600..13 * 3_600).contains(&time.second)
                        && time.span.len() < 4
                });
                // In `5:30 and 6:30 pm`, the `pm` may be for both.
                if let [.., open, last] = times[..]
                    && open.form == Form::Unpadded
                    && last.form == Form::WithHalf
                    && last.second >= HALF_DAY
                    && open.second < HALF_DAY
                {
                    return Err(either_half(open));
                }
                let seconds = times.iter().map(|&time| {
                    if is_24_hour { Ok(time.second) } else { second_of(time, day_part, reading) }
                });
                let list =
                    if joint == Joint::Except { &mut draft.excepted } else { &mut draft.listed };
                list.extend(seconds.collect::<Result<Vec<_>, _>>()?);
            }
            Part::Windows(_)
            | Part::Start(_)
            | Part::End(_)
            | Part::Step(..)
            | Part::Values(..)
                if joint == Joint::Except =>
            {
                return Err(Unclear::new(
                    span,
                    "only single times and whole days can be left out",
                    "say when it does run",
                ));
            }
            Part::Windows(windows) => {
                for &window in windows {
                    draft.windows.push(window_of(window, day_part, reading)?);
                }
            }
            Part::Start(time) if ends[0].replace(*time).is_none() => {}
            Part::End(time) if ends[1].replace(*time).is_none() => {}
            Part::Step(length, unit)
                if draft.steps[*unit as usize]
                    .replace(*length)
                    .is_none_or(|earlier| earlier == *length) => {}
            Part::Start(_) | Part::End(_) | Part::Step(..) => return Err(Unclear::clash(span)),
            Part::Values(field, values) => {
                *draft.values[*field as usize].get_or_insert(Bits::EMPTY) |= *values
            }
            _ => continue,
        }
        draft.span = Some(draft.span.unwrap_or(span).through(span));
    }
    match ends {
        [Some(start), Some(end)] => draft.windows.push(window_of((start, end), day_part, reading)?),
        [Some(start), None] => draft.start = Some(second_of(start, day_part, reading)?),
        [None, Some(end)] => draft.windows.push((0, second_of(end, day_part, reading)?)),
        [None, None] => {}
    }
    Ok(draft)
}

fn second_of(
    time: ClockTime,
    day_part: Option<DayPart>,
    reading: &Reading,
) -> Result<u32, Unclear> {
    let (early, hour) = (time.second % HALF_DAY, time.second / 3_600 % 12);
    match (time.form, day_part) {
        (Form::WithHalf | Form::Certain, _) | (Form::Unpadded, None) => Ok(time.second),
        (_, Some(DayPart::Morning)) => Ok(early),
        (_, Some(DayPart::Afternoon)) => Ok(early + HALF_DAY),
        (_, Some(DayPart::Night | DayPart::Nightly)) if hour < 6 => Ok(early),
        // A time in UTC is often nobody's night.
        (_, Some(DayPart::Night | DayPart::Nightly))
            if reading.zone != Some(crate::zone::Zone::UTC) =>
        {
            Ok(early + HALF_DAY)
        }
        _ => Err(either_half(time)),
    }
}

fn either_half(time: ClockTime) -> Unclear {
    let (hour, minute) = (time.second / 3_600 % 12, time.second / 60 % 60);
    Unclear::new(
        time.span,
        format!("this can be {hour:02}:{minute:02} or {:02}:{minute:02}", hour + 12),
        "add `am` or `pm`",
    )
}

/// An end that does not say which half of the day it is in takes that from the other.
fn window_of(
    (mut first, mut last): (ClockTime, ClockTime),
    day_part: Option<DayPart>,
    reading: &mut Reading,
) -> Result<(u32, u32), Unclear> {
    let is_open = |time: ClockTime| matches!(time.form, Form::Bare | Form::Unpadded);
    if day_part.is_some() && is_open(first) && is_open(last) {
        let end = if day_part == Some(DayPart::Morning) { &mut first } else { &mut last };
        *end =
            ClockTime { second: second_of(*end, day_part, reading)?, form: Form::WithHalf, ..*end };
    }
    let (start, end) = match (is_open(first), is_open(last)) {
        (true, false) if last.form == Form::WithHalf => {
            let same_half = first.second % HALF_DAY + last.second / HALF_DAY * HALF_DAY;
            (
                if same_half <= last.second { same_half } else { (same_half + HALF_DAY) % DAY },
                last.second,
            )
        }
        (true, true) if first.form == Form::Bare && first.second <= last.second => {
            return Err(either_half(first));
        }
        (_, true)
            if last.second < first.second
                && first.second < last.second + HALF_DAY
                && (is_open(first) || first.form == Form::WithHalf || last.form == Form::Bare) =>
        {
            reading.assume("the window ends in the afternoon or evening");
            (first.second, last.second + HALF_DAY)
        }
        _ => (first.second, last.second),
    };
    if start == end {
        return Err(Unclear::new(
            first.span.through(last.span),
            "this window ends as it begins",
            "leave it out to run all day",
        ));
    }
    reading.assume("a window has a run at its very end if one falls there, and none after");
    Ok((start, if end < start { end + DAY } else { end }))
}

fn listed_times(
    draft: &Draft,
    clause: &[Placed],
    reading: &mut Reading,
) -> Result<Vec<u32>, Unclear> {
    let vague = clause.iter().find(|one| matches!(one.part, Part::DayPart(_)));
    let is_every_night = |one: &Placed| {
        matches!(one.part, Part::DayPart(DayPart::Nightly))
            && !clause.iter().any(|other| matches!(other.part, Part::Weekdays(_) | Part::Dates(_)))
    };
    let listed: Vec<_> = draft.listed.iter().copied().chain(draft.start).collect();
    match (vague, draft.span) {
        (_, Some(span)) if !draft.windows.is_empty() => Err(Unclear::new(
            span,
            "this gives a window, but not how often to run in it",
            "add a step, such as `every 15 minutes`",
        )),
        _ if !listed.is_empty() => Ok(listed),
        (Some(vague), _) if !is_every_night(vague) => {
            Err(Unclear::new(vague.span, "this is no exact time", "add one, such as `at 9am`"))
        }
        _ => {
            reading.assume("with no time given, it runs at 00:00");
            Ok(vec![0])
        }
    }
}

/// The times of one step, in its windows or else all day.
fn stepped_times(
    draft: &Draft,
    span: Span,
    is_alone: bool,
    reading: &mut Reading,
) -> Result<Vec<u32>, Unclear> {
    let step = draft.steps.iter().flatten().copied().sum::<u32>();
    if !draft.windows.is_empty() {
        let within =
            draft.windows.iter().flat_map(|&(start, end)| (start..=end).step_by(step as usize));
        return Ok(within.chain(draft.listed.iter().copied()).collect());
    }
    let length = Duration::from_seconds(step.into());
    if !DAY.is_multiple_of(step) {
        reading.cycle = Some(Cycle { length, is_weekly: false, is_plain: true });
        let problem = format!(
            "a day is not a whole number of steps of {}, so their times change from day to day",
            duration(length)
        );
        return if is_alone {
            Ok(Vec::new())
        } else {
            Err(Unclear::new(
                span,
                problem,
                "give a window, such as `from 00:00 to 23:59`, or list the times",
            ))
        };
    }
    let first = draft.start.or(draft.listed.first().copied());
    if first.is_none() && !3_600_u32.is_multiple_of(step) {
        reading.assume("the steps are counted from midnight");
    } else if draft.start.is_some_and(|start| start >= step) {
        reading.assume("the steps go on round the clock");
    }
    let all: Vec<_> = (first.unwrap_or(0) % step..DAY).step_by(step as usize).collect();
    // One time gives the steps their start, if they are hours apart. Several must be all of them.
    let agrees = match draft.listed.len() {
        0 => true,
        1 => step > 3_600 || draft.listed[0] < step,
        count => count == all.len() && draft.listed.iter().all(|second| all.contains(second)),
    };
    if agrees { Ok(all) } else { Err(Unclear::clash(span)) }
}

/// The times when seconds, minutes and hours are each given in their own way.
fn combined_times(draft: &Draft, span: Span) -> Result<Vec<u32>, Unclear> {
    let finest = (0..3)
        .find(|&level| draft.values[level].is_some() || draft.steps[level].is_some())
        .unwrap_or(0);
    let windows = if draft.windows.is_empty() {
        vec![(draft.start, None)]
    } else {
        draft.windows.iter().map(|&(start, end)| (Some(start), Some(end))).collect()
    };
    let mut seconds = Vec::new();
    for (start, end) in windows {
        let level = |unit: Unit| {
            let (field, length) = field_of(unit).zip(unit.seconds())?;
            let (size, anchor) = (field.size(), start.map(|start| start / length % field.size()));
            match (
                draft.values[unit as usize],
                draft.steps[unit as usize].map(|step| step / length),
            ) {
                (Some(values), None | Some(1)) => Some(values),
                (Some(values), Some(step)) if values.cyclic_step(size) == Some(step) => {
                    Some(values)
                }
                (Some(values), Some(step)) if size.is_multiple_of(step) => {
                    Some(Bits::stepped(values.only()? % step, size - 1, step))
                }
                (Some(_), Some(_)) => None,
                (None, Some(step)) if size.is_multiple_of(step) => {
                    Some(Bits::stepped(anchor.unwrap_or(0) % step, size - 1, step))
                }
                (None, Some(step)) if field == Field::Hour => {
                    anchor.zip(end).map(|(first, end)| {
                        (first..=end / length)
                            .step_by(step as usize)
                            .map(|hour| hour % 24)
                            .collect()
                    })
                }
                (None, Some(_)) => None,
                (None, None) if (unit as usize) < finest => Some(Bits::one(anchor.unwrap_or(0))),
                (None, None) => Some(field.all()),
            }
        };
        let (Some(in_minute), Some(minutes), Some(hours), []) =
            (level(Unit::Second), level(Unit::Minute), level(Unit::Hour), &draft.listed[..])
        else {
            return Err(Unclear::clash(span));
        };
        let all = Times { hours, minutes, seconds: in_minute }.iter();
        match start.zip(end) {
            Some((start, end)) => seconds.extend(
                all.map(|second| if second < start { second + DAY } else { second })
                    .filter(|second| *second <= end),
            ),
            None => seconds.extend(all),
        }
    }
    Ok(seconds)
}

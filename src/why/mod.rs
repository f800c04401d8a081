//! Why a job does or does not run at a given time, or on a given day.

mod clock_effect;
mod fields;

pub(crate) use fields::{FieldVerdict, Fit};

use crate::analysis::{Consequence, Job};
use crate::describe::clock_time;
use crate::fire::{Timetable, Track, WallSearch};
use crate::grammar::Line;
use crate::lint::DateTest;
use crate::schedule::{
    Calendar, DAY, DayRule, Direction, Duration, Field, Moment, Period, Schedule, Wall,
};
use crate::zone::{GivenTime, Occurrence, When, Zone};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Answer {
    Yes,
    No,
    /// The scheduler starts it, but its command cannot work.
    Fails,
    /// It hangs on what is drawn for `H` or `~`, or on a test of the date that was not read.
    Maybe,
    /// It hangs on an interval's start, or on a zone that is not known.
    Unknown,
}

pub(crate) struct Inquiry {
    pub answer: Answer,
    pub zone: Zone,
    pub wall: Wall,
    pub is_whole_day: bool,
    /// The instants asked about: none in a gap, two for a reading in a fold, and a day's first.
    pub instants: Vec<Moment>,
    /// The runs there that are certain.
    pub starts: Vec<Moment>,
    pub schedules: Vec<ScheduleVerdict>,
    /// The runs on either side, if the job has any that can be dated.
    pub neighbours: Option<[Option<Moment>; 2]>,
}

pub(crate) struct ScheduleVerdict {
    pub description: String,
    pub fields: Vec<FieldVerdict>,
    /// How the day fields combine, and why.
    pub day_rule: Option<(DayRule, String)>,
    pub clock_change: Option<String>,
    /// Why it has no fields.
    pub remark: Option<&'static str>,
}

pub(crate) fn inquire(job: &Job, zone: Zone, when: GivenTime) -> Inquiry {
    let when = to_resolution(job, when.resolve(job.now(), zone));
    let (moment, is_whole_day) = (when.moment_in(zone), matches!(when, When::Date(_)));
    let (wall, instants) = match when {
        When::Instant(moment) => (zone.wall_at(moment), vec![moment]),
        When::Date(midnight) => (midnight, vec![zone.start_of_day(midnight.day())]),
        When::Reading(wall) => match zone.occurrence(wall) {
            Occurrence::Once(moment) => (wall, vec![moment]),
            Occurrence::Twice(first, second) => (wall, vec![first, second]),
            Occurrence::Skipped(_) => (wall, Vec::new()),
        },
    };
    let asked = |&first: &Moment| {
        if is_whole_day {
            Period::starting(first, zone.start_of_day(wall.day() + 1))
        } else {
            Period::instant(first)
        }
    };
    let periods: Vec<_> = instants.iter().map(asked).collect();
    let runs_in = |timetable: &Timetable| {
        periods.iter().flat_map(|&period| timetable.within(period)).collect::<Vec<_>>()
    };
    let timetable = job.runs();
    let certain = timetable.as_ref().map(|timetable| {
        with_lines(job, timetable, |line, track| line.drawn.is_none().then_some(track))
    });
    let starts = certain.as_ref().map(runs_in).unwrap_or_default();
    // On a day that is not itself drawn, a job runs whatever time is drawn for it.
    let has_drawn_run = |is_wanted: &dyn Fn(&Calendar, &Calendar) -> bool| {
        let widened = |line: &Line, track: Track| {
            let widest = line.drawn.as_ref()?.widest;
            is_wanted(line.schedule.calendar()?, &widest)
                .then_some(Track { schedule: Schedule::Calendar(widest), ..track })
        };
        timetable
            .as_ref()
            .is_some_and(|timetable| !runs_in(&with_lines(job, timetable, widened)).is_empty())
    };
    let is_sure = !starts.is_empty()
        || is_whole_day
            && has_drawn_run(&|chosen, widest| {
                (chosen.days, chosen.months) == (widest.days, widest.months)
            });
    let answer = match &timetable {
        None if job.consequence == Consequence::ZoneUnknown => Answer::Unknown,
        None => Answer::No,
        Some(_) if is_sure && job.has_broken_command() => Answer::Fails,
        Some(_) if is_sure && matches!(job.date_test, DateTest::Unread) => Answer::Maybe,
        Some(_) if is_sure => Answer::Yes,
        Some(_) if has_drawn_run(&|_, _| true) => Answer::Maybe,
        Some(timetable) if !timetable.is_datable() => Answer::Unknown,
        Some(_) => Answer::No,
    };
    let (before, after) = match (periods.first(), periods.last()) {
        (Some(day), _) if is_whole_day => (day.from.just_after(), day.to),
        (Some(_), _) => {
            (starts.first().copied().unwrap_or(moment), starts.last().copied().unwrap_or(moment))
        }
        _ => (moment.just_after(), moment),
    };
    let neighbours = timetable.filter(Timetable::is_datable).map(|timetable| {
        [timetable.runs(before, Direction::Backward).next(), timetable.next_after(after)]
    });
    let verdict = |line: &Line| {
        let track = job.dialect.track(line, job.zones, job.start);
        let is_same_clock = track.zone == zone || is_whole_day || job.zone().is_none();
        judge(
            job,
            line,
            &track,
            if is_same_clock { wall } else { track.zone.wall_at(moment) },
            is_whole_day,
        )
    };
    let schedules = job.spec.running_lines().map(verdict).collect();
    Inquiry { answer, zone, wall, is_whole_day, instants, starts, schedules, neighbours }
}

/// A log shows a minutely scheduler's job a few seconds after its minute.
fn to_resolution(job: &Job, when: When) -> When {
    let grammar = &job.dialect.grammar;
    let counts_seconds = |line: &Line| {
        line.schedule.calendar().is_none_or(|calendar| calendar.times.seconds.last() > 0)
    };
    match when {
        _ if grammar.has(Field::Second)
            || grammar.fields.is_empty()
            || job.spec.running_lines().any(counts_seconds) =>
        {
            when
        }
        When::Instant(moment) => When::Instant(moment.rounded_down(Duration::MINUTE)),
        When::Reading(wall) => When::Reading(Wall(wall.0 - wall.0.rem_euclid(60))),
        When::Date(_) => when,
    }
}

/// The job's timetable with each line's track changed, or left out.
fn with_lines(
    job: &Job,
    timetable: &Timetable,
    change: impl Fn(&Line, Track) -> Option<Track>,
) -> Timetable {
    let tracks = job
        .spec
        .running_lines()
        .zip(&timetable.tracks)
        .filter_map(|(line, track)| change(line, *track));
    Timetable { tracks: tracks.collect(), ..*timetable }
}

fn judge(job: &Job, line: &Line, track: &Track, wall: Wall, is_whole_day: bool) -> ScheduleVerdict {
    let mut verdict = ScheduleVerdict {
        description: line.describe(),
        fields: Vec::new(),
        day_rule: None,
        clock_change: None,
        remark: matches!(job.date_test, DateTest::Applied(_))
            .then_some("The days are those that pass the command's own test of the date."),
    };
    let Some((calendar, widest)) = track.schedule.calendar().zip(line.widest()) else {
        verdict.remark = Some(match track.schedule {
            Schedule::After(..) => "It has no times: it does not run by the clock.",
            _ if track.is_datable() => {
                "An interval counts from its start, whatever the clock says."
            }
            _ => "An interval's times depend on when it began; give that with --start.",
        });
        return verdict;
    };
    let is_shown = |field: &Field| match field {
        Field::Second | Field::Minute | Field::Hour if is_whole_day => false,
        Field::Second => {
            job.dialect.grammar.has(*field) || wall.0 % 60 != 0 || calendar.times.seconds.last() > 0
        }
        Field::Year => !calendar.is_open(*field),
        _ => true,
    };
    verdict.fields = Field::ALL
        .into_iter()
        .filter(is_shown)
        .map(|field| fields::judge(field, calendar, widest, wall))
        .collect();
    verdict.day_rule = Some((calendar.days.rule, fields::day_rule(job.dialect, calendar)));
    let reading =
        if is_whole_day { first_reading_at_change(track, calendar, wall) } else { Some(wall) };
    verdict.clock_change = reading.and_then(|reading| {
        let effect = clock_effect::clock_effect(job.dialect.scheduler, track, calendar, reading)?;
        Some(if is_whole_day { format!("{}: {effect}", clock_time(reading)) } else { effect })
    });
    verdict
}

/// The first of a day's runs that the clocks skip or repeat.
fn first_reading_at_change(track: &Track, calendar: &Calendar, midnight: Wall) -> Option<Wall> {
    let around = Period::new(
        Moment::from_seconds(midnight.0 - DAY),
        Moment::from_seconds(midnight.0 + 2 * DAY),
    );
    track.zone.changes(around).find_map(|change| {
        let (first, end) = change.readings();
        let reading = WallSearch::new(calendar, Direction::Forward).seek(first.max(midnight))?;
        (reading < end && reading.day() == midnight.day()).then_some(reading)
    })
}

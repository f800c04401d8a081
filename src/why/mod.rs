//! Why a job does or does not run at a given time, or on a given day.

mod asked;
mod clock_effect;
mod fields;
mod runs;

pub(crate) use asked::Asked;
pub(crate) use fields::{FieldVerdict, Fit};
pub(crate) use runs::StartWindow;

use crate::analysis::{Consequence, Job};
use crate::describe::{clock_time, long_date};
use crate::fire::{Timetable, Track, WallSearch};
use crate::grammar::Line;
use crate::lint::DateTest;
use crate::schedule::{
    Calendar, DAY, DayRule, Direction, Duration, Field, Moment, Period, Schedule, Wall,
};
use crate::source::Installed;
use crate::zone::{GivenTime, When, Zone};
use runs::Runs;

/// Where several schedules answer one question, the first of these wins.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Answer {
    Yes,
    /// It hangs on a random delay, on what is drawn for `H` or `~`, or on a test of the date that
    /// was not read.
    Maybe,
    /// The scheduler starts it, but its command cannot work.
    Fails,
    /// It hangs on an interval's start, a zone that is not known, or a past that is not recorded.
    Unknown,
    No,
}

pub(crate) struct Inquiry {
    pub answer: Answer,
    pub asked: Asked,
    /// The runs there that are certain.
    pub starts: Vec<Moment>,
    /// The run that may start then, if it is only its lateness that leaves a doubt.
    pub window: Option<StartWindow>,
    /// Whether the job has had runs before `asked` whose times are not recorded.
    pub has_lost_past: bool,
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
    pub remark: Option<String>,
}

/// One answer for all the jobs at a place, and the job that settles it.
pub(crate) fn inquire_of_all<'j, 'a>(
    jobs: &'j [Job<'a>],
    when: GivenTime,
) -> Option<(&'j Job<'a>, Inquiry)> {
    let mut each: Vec<_> = jobs.iter().map(|job| (job, inquire(job, when))).collect();
    let schedules = each.iter_mut().flat_map(|(_, inquiry)| inquiry.schedules.drain(..)).collect();
    each.sort_by_key(|(job, inquiry)| (inquiry.answer, !job.consequence.has_known_runs()));
    let mut each = each.into_iter();
    let (job, mut all) = each.next()?;
    for (_, other) in each {
        if other.answer == all.answer {
            all.starts.extend(other.starts);
        }
        all.neighbours =
            all.neighbours.into_iter().chain(other.neighbours).reduce(|one, other| {
                [one[0].max(other[0]), one[1].into_iter().chain(other[1]).min()]
            });
    }
    all.starts.sort();
    Some((job, Inquiry { schedules, ..all }))
}

pub(crate) fn inquire(job: &Job, when: GivenTime) -> Inquiry {
    let zone = job.zone().unwrap_or(Zone::UTC);
    let asked = Asked::new(to_resolution(job, when.resolve(job.now(), zone)), zone);
    let runs = Runs::of(job);
    let mut starts = runs.as_ref().map(|runs| runs.certain_in(job, &asked)).unwrap_or_default();
    let window = runs.as_ref().and_then(|runs| runs.window(job.lateness()?, &asked, &starts));
    let has_drawn_run = |is_wanted: &dyn Fn(&Calendar, &Calendar) -> bool| {
        let widened = |line: &Line, track: Track| {
            let widest = line.drawn.as_ref()?.widest;
            is_wanted(line.schedule.calendar()?, &widest)
                .then_some(Track { schedule: Schedule::Calendar(widest), ..track })
        };
        runs.as_ref().is_some_and(|runs| {
            asked.runs_in(&with_lines(job, &runs.timetable, widened)).next().is_some()
        })
    };
    // On a day that is not itself drawn, a job runs whatever time is drawn for it.
    let is_sure = !starts.is_empty()
        || asked.is_whole_day
            && has_drawn_run(&|chosen, widest| {
                (chosen.days, chosen.months) == (widest.days, widest.months)
            });
    let recorded = runs.as_ref().and_then(|runs| runs.recorded);
    let is_before_record = recorded.is_some_and(|run| asked.wall.day() < zone.wall_at(run).day());
    let answer = match &runs {
        None if job.consequence == Consequence::ZoneUnknown => Answer::Unknown,
        None => Answer::No,
        Some(_) if is_before_record => Answer::Unknown,
        Some(_) if window.is_some() => Answer::Maybe,
        Some(_) if is_sure && job.has_broken_command() => Answer::Fails,
        Some(_) if is_sure && matches!(job.date_test, DateTest::Unread) => Answer::Maybe,
        Some(_) if is_sure => Answer::Yes,
        Some(_) if has_drawn_run(&|_, _| true) => Answer::Maybe,
        Some(runs) if !runs.timetable.is_datable() => Answer::Unknown,
        Some(_) => Answer::No,
    };
    // A late start is judged by the time at which it was due.
    let due = window.filter(|_| !asked.is_whole_day).map(|window| window.due);
    let (before, after) = due.map_or_else(|| asked.edges(&starts), |due| (due, due));
    let neighbours = runs
        .filter(|runs| runs.timetable.is_datable() && !is_before_record)
        .map(|runs| [runs.before(before), runs.after(after)]);
    let verdict = |line: &Line| {
        let track = job.dialect.track(line, job.zones, job.start);
        let is_same_clock = track.zone == zone || asked.is_whole_day || job.zone().is_none();
        let wall = match due {
            None if is_same_clock => asked.wall,
            _ => track.zone.wall_at(due.unwrap_or(asked.moment)),
        };
        judge(job, line, &track, wall, asked.is_whole_day)
    };
    let lines = job.spec.running_lines().filter(|_| !job.is_misaligned());
    let schedules = lines.map(verdict).collect();
    if window.is_some() {
        starts.clear();
    }
    let has_lost_past = recorded.is_some_and(|run| before <= run);
    Inquiry { answer, asked, starts, window, has_lost_past, schedules, neighbours }
}

/// A log shows a minutely scheduler's job a few seconds after its minute.
fn to_resolution(job: &Job, when: When) -> When {
    let grammar = &job.dialect.grammar;
    let counts_seconds = |line: &Line| {
        line.schedule.calendar().is_none_or(|calendar| calendar.times.seconds.last() > 0)
    };
    let is_exact = grammar.has(Field::Second)
        || grammar.fields.is_empty()
        || job.spec.running_lines().any(counts_seconds);
    match when {
        _ if is_exact && times_from_machine(job).is_none() => when,
        When::Instant(moment) => When::Instant(moment.rounded_down(Duration::MINUTE)),
        When::Reading(wall) => When::Reading(Wall(wall.0 - wall.0.rem_euclid(60))),
        When::Date(_) => when,
    }
}

/// What the machine says of a job whose own text gives it no times.
fn times_from_machine<'j>(job: &'j Job) -> Option<&'j Installed> {
    job.entry.extras().installed.as_deref().filter(|installed| installed.schedule.is_some())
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
            .then(|| "The days are those that pass the command's own test of the date.".into()),
    };
    if let Some(installed) = times_from_machine(job) {
        let record = match installed.last_run {
            Some(run) => format!("it last ran on {}", long_date(track.zone.wall_at(run))),
            None => "it has not run yet".into(),
        };
        verdict.remark = Some(format!(
            "By {}'s record, {record}. Times of day are those of a machine that stays on.",
            job.dialect.scheduler
        ));
        return verdict;
    }
    let Some((calendar, widest)) = track.schedule.calendar().zip(line.widest()) else {
        let remark = match track.schedule {
            Schedule::After(..) => "It has no times: it does not run by the clock.",
            _ if track.is_datable() => {
                "An interval counts from its start, whatever the clock says."
            }
            _ => "An interval's times depend on when it began; give that with --start.",
        };
        verdict.remark = Some(remark.into());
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

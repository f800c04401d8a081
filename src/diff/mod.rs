//! Whether two expressions have the same runs, and how they differ if not.

pub(crate) mod since;

use crate::dialect::Family;
use crate::fire::{
    Difference, Frequency, Timetable, differences_between, first_differences, have_same_runs,
};
use crate::lint::Subject;
use crate::schedule::{Calendar, Duration, Field, Period, Schedule};
use crate::zone::Zone;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Verdict {
    Same,
    Different,
    /// The same on the wall clock, but not on the nights when it changes.
    DifferentAtClockChanges,
    /// They differ in their runs at start-up, or after other events.
    DifferentAtEvents,
    /// They differ or not, as the values for `H` or `~` are drawn.
    DependsOnDraws,
    /// An interval agrees with a calendar if it began on the hour, which is not known.
    DependsOnStart,
}

pub(crate) struct Comparison {
    pub verdict: Verdict,
    /// The first runs gained and lost, however far off.
    pub first: Difference,
    /// The next twelve months.
    pub in_year: Difference,
    pub runs_in_year: [u64; 2],
    /// Whether an interval with no start was taken to have started at the last midnight, UTC.
    pub assumes_start: bool,
}

/// All that a comparison needs of one job.
#[derive(Clone)]
pub(crate) struct Side {
    timetable: Timetable,
    year: Period,
    has_start: bool,
    is_phrase: bool,
    /// Everything that each line with stand-ins could turn out to be, in the order of the draws.
    drawn: Vec<Calendar>,
    drawn_fields: Vec<Field>,
}

impl Side {
    pub(crate) fn of(subject: &Subject) -> Self {
        let pairs = || {
            subject.spec.lines.iter().filter_map(|line| line.schedule.calendar().zip(line.widest()))
        };
        let is_drawn = |field: &Field| {
            pairs().any(|(chosen, widest)| chosen.values(*field) != widest.values(*field))
        };
        let drawn = subject.spec.lines.iter().filter_map(|line| line.drawn.as_ref());
        Self {
            timetable: subject
                .timetable_from(subject.start.or(Some(subject.now().rounded_down(Duration::DAY)))),
            year: subject.year,
            has_start: subject.start.is_some(),
            is_phrase: subject.dialect.family == Family::Words,
            drawn: drawn.map(|drawn| drawn.widest.simplified()).collect(),
            drawn_fields: Field::ALL.into_iter().filter(is_drawn).collect(),
        }
    }
}

pub(crate) fn compare(sides: [&Side; 2], wanted: usize) -> Comparison {
    let (year, now) = (sides[0].year, sides[0].year.from);
    let mut timetables = sides.map(|side| side.timetable.clone());
    for (phrase, other) in [(0, 1), (1, 0)] {
        // A phrase has no scheduler, so it is taken to be for the other's.
        let policy = timetables[other]
            .tracks
            .iter()
            .find_map(|track| Some(track.schedule.calendar()?.clock));
        if sides[phrase].is_phrase
            && let Some(policy) = policy
        {
            for track in &mut timetables[phrase].tracks {
                if let Schedule::Calendar(calendar) = &mut track.schedule {
                    calendar.clock = policy;
                }
            }
        }
    }
    let [old, new] = &timetables;
    let has = |job: &Timetable, test: fn(&Schedule) -> bool| {
        job.tracks.iter().any(|track| test(&track.schedule))
    };
    let events = |job: &Timetable| {
        let schedules = job.tracks.iter().map(|track| track.schedule);
        schedules.filter(|schedule| matches!(schedule, Schedule::After(..))).collect::<Vec<_>>()
    };
    let is_interval = |job| has(job, |schedule| matches!(schedule, Schedule::Interval(_)));
    let assumes_start = !sides[0].has_start && (is_interval(old) || is_interval(new));
    let mut first = first_differences(old, new, now, wanted);
    let mut zones = old.tracks.iter().chain(&new.tracks).map(|track| track.zone);
    let is_one_clock = zones.next().is_none_or(|first| zones.all(|zone| zone == first));
    let drawn = sides.map(|side| &side.drawn[..]);
    let differs_whatever_is_drawn = || {
        let [old, new] = [old, new]
            .map(|job| with_fields_open(job, &sides.map(|side| &side.drawn_fields[..]).concat()));
        is_one_clock && !have_same_runs(&old, &new, now)
    };
    let is_same_on_wall =
        || have_same_runs(&old.on_steady_clock(Zone::UTC), &new.on_steady_clock(Zone::UTC), now);
    let verdict = if events(old) != events(new) && first.is_empty() {
        Verdict::DifferentAtEvents
    } else if drawn[0] == drawn[1] && first.is_empty() {
        if assumes_start && is_interval(old) != is_interval(new) {
            Verdict::DependsOnStart
        } else {
            Verdict::Same
        }
    } else if drawn.iter().any(|lines| !lines.is_empty()) && !differs_whatever_is_drawn() {
        // The stand-ins' differences need not be real ones.
        first = Difference::default();
        Verdict::DependsOnDraws
    } else if is_one_clock && is_same_on_wall() {
        Verdict::DifferentAtClockChanges
    } else {
        Verdict::Different
    };
    let in_year = if first.is_empty() {
        Difference::default()
    } else {
        differences_between(old, new, year, 0)
    };
    let runs_in_year = [old, new].map(|job| Frequency::of(job, year).runs);
    Comparison { verdict, first, runs_in_year, in_year, assumes_start }
}

/// Two jobs that still differ with the drawn fields left open differ under every draw.
fn with_fields_open(job: &Timetable, fields: &[Field]) -> Timetable {
    let mut job = job.clone();
    for track in &mut job.tracks {
        if let Schedule::Calendar(calendar) = &mut track.schedule {
            fields.iter().for_each(|&field| calendar.set(field, field.all()));
        }
    }
    job
}

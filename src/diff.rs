//! Whether two expressions have the same runs, and how they differ if not.

use crate::dialect::Family;
use crate::fire::{
    Difference, Frequency, Timetable, differences_between, first_differences, have_same_runs,
};
use crate::lint::Subject;
use crate::schedule::{Calendar, Duration, Field, Schedule};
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

pub(crate) fn compare(subjects: [&Subject; 2], wanted: usize) -> Comparison {
    let (year, now) = (subjects[0].year, subjects[0].now());
    let midnight = now.rounded_down(Duration::DAY);
    let mut timetables =
        subjects.map(|subject| subject.timetable_from(subject.start.or(Some(midnight))));
    for (phrase, other) in [(0, 1), (1, 0)] {
        // A phrase has no scheduler, so it is taken to be for the other's.
        let policy = timetables[other]
            .tracks
            .iter()
            .find_map(|track| Some(track.schedule.calendar()?.clock));
        if let (Family::Words, Some(policy)) = (subjects[phrase].dialect.family, policy) {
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
    let assumes_start = subjects[0].start.is_none() && (is_interval(old) || is_interval(new));
    let mut first = first_differences(old, new, now, wanted);
    let mut zones = old.tracks.iter().chain(&new.tracks).map(|track| track.zone);
    let is_one_clock = zones.next().is_none_or(|first| zones.all(|zone| zone == first));
    let drawn = subjects.map(drawn_lines);
    let differs_whatever_is_drawn = || {
        let [old, new] = [old, new].map(|job| with_fields_open(job, &drawn_fields(subjects)));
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
    } else if drawn != [[], []] && !differs_whatever_is_drawn() {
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

/// Everything that each line with stand-ins could turn out to be, in the order of the draws.
fn drawn_lines(subject: &Subject) -> Vec<Calendar> {
    let drawn = subject.spec.lines.iter().filter_map(|line| line.drawn.as_ref());
    drawn.map(|drawn| drawn.widest.simplified()).collect()
}

fn drawn_fields(subjects: [&Subject; 2]) -> Vec<Field> {
    let items = subjects.into_iter().flat_map(|subject| &subject.spec.lines);
    let pairs: Vec<_> =
        items.filter_map(|line| line.schedule.calendar().zip(line.widest())).collect();
    let is_drawn = |field: &Field| {
        pairs.iter().any(|(chosen, widest)| chosen.values(*field) != widest.values(*field))
    };
    Field::ALL.into_iter().filter(is_drawn).collect()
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

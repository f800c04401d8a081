//! Whether two expressions have the same runs, and how they differ if not.

use crate::fire::{
    Difference, Frequency, Timetable, differences_between, first_differences, have_same_runs,
};
use crate::lint::Subject;
use crate::schedule::{Calendar, DAY, Moment, Schedule, Wall};
use crate::zone::Zone;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Same,
    Different,
    /// The same on the wall clock, but not on the nights when it changes.
    DifferentAtClockChanges,
    /// Only one of them runs at start-up.
    DifferentAtBoot,
    /// The stand-ins agree, but the values really drawn need not.
    DependsOnDraws,
    /// An interval agrees with a calendar if it began on the hour, which is not known.
    DependsOnStart,
}

pub struct Comparison {
    pub verdict: Verdict,
    /// The first runs gained and lost, however far off.
    pub first: Difference,
    /// The next twelve months.
    pub in_year: Difference,
    pub runs_in_year: [u64; 2],
    /// Whether an interval with no start was taken to have started at the last midnight, UTC.
    pub assumes_start: bool,
}

pub fn compare(subjects: [&Subject; 2], wanted: usize) -> Comparison {
    let year @ (now, year_end) = subjects[0].year;
    let midnight = Moment::from_seconds(Wall(now.seconds()).day() * DAY);
    let [old, new] = &subjects
        .map(|subject| Subject { start: subject.start.or(Some(midnight)), ..*subject }.timetable());
    let has = |job: &Timetable, test: fn(&Schedule) -> bool| {
        job.tracks.iter().any(|track| test(&track.schedule))
    };
    let at_boot = |job| has(job, |schedule| *schedule == Schedule::AtBoot);
    let is_interval = |job| has(job, |schedule| matches!(schedule, Schedule::Interval(_)));
    let assumes_start = subjects[0].start.is_none() && (is_interval(old) || is_interval(new));
    let first = first_differences(old, new, now, wanted);
    let is_one_clock = old
        .tracks
        .iter()
        .chain(&new.tracks)
        .all(|track| old.tracks.first().is_some_and(|first| first.zone == track.zone));
    let in_year = if first.is_empty() {
        Difference::default()
    } else {
        differences_between(old, new, year, 0)
    };
    let verdict = match first.is_empty() {
        false
            if is_one_clock
                && have_same_runs(&on_steady_clock(old), &on_steady_clock(new), now) =>
        {
            Verdict::DifferentAtClockChanges
        }
        false => Verdict::Different,
        true if at_boot(old) != at_boot(new) => Verdict::DifferentAtBoot,
        true if draws(subjects[0]) != draws(subjects[1]) => Verdict::DependsOnDraws,
        true if assumes_start && is_interval(old) != is_interval(new) => Verdict::DependsOnStart,
        true => Verdict::Same,
    };
    let old_runs = Frequency::of(old, now, year_end).runs;

    Comparison {
        verdict,
        first,
        runs_in_year: [old_runs, old_runs + in_year.gained.count - in_year.lost.count],
        in_year,
        assumes_start,
    }
}

fn on_steady_clock(job: &Timetable) -> Timetable {
    let mut job = job.clone();
    for track in &mut job.tracks {
        (track.zone, track.paused_by) = (Zone::UTC, None);
    }
    job
}

/// Everything that each line with a stand-in could turn out to be, in the order of the draws.
fn draws(subject: &Subject) -> Vec<Option<Calendar>> {
    let drawn = subject.spec.lines.iter().filter(|line| line.stand_in.is_some());
    drawn
        .map(|line| {
            line.widest(subject.dialect, subject.text).map(|calendar| calendar.simplified())
        })
        .collect()
}

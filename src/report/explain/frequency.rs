//! The line that says how often a job runs.

use crate::describe::duration_range;
use crate::fire::{Frequency, Timetable, Track};
use crate::schedule::{Duration, Period};
use crate::text::english::count;
use crate::zone::Zone;

/// The count is of real runs. So are the gaps of a job that runs round the clock. Other gaps are by
/// the wall clock, so that daily reads as 1 day, and what the clock changes add or take is said.
pub(crate) fn describe(timetable: &Timetable, year: Period) -> String {
    let real = Frequency::of(timetable, year);
    let zone = timetable.tracks.first().map_or(Zone::UTC, |track| track.zone);
    let is_shifting = zone.changes(year).next().is_some()
        && timetable.tracks.iter().all(|track| track.zone == zone);
    let is_round_the_clock = real.gaps.is_some_and(|(_, longest)| longest <= Duration::HOUR * 2)
        && real.runs >= 360 * 24;
    let gaps = if is_shifting && !is_round_the_clock {
        let steady = Zone::fixed(zone.offset_at(year.from) as i32);
        Frequency::of(&timetable.on_steady_clock(steady), year).gaps
    } else {
        real.gaps
    };
    let mut line = if real.runs == 0 { "no runs".into() } else { count(real.runs, "run") };
    line.push_str(" in the next 12 months");
    if let Some((shortest, longest)) = gaps {
        line.extend([", ", &duration_range(shortest, longest), " apart"]);
    }
    let (lost, repeated) = timetable
        .tracks
        .iter()
        .map(|track| at_clock_changes(track, year))
        .fold((0, 0), |sum, more| (sum.0 + more.0, sum.1 + more.1));
    if !is_round_the_clock {
        line.push_str(&match (lost, repeated) {
            (0, 0) => String::new(),
            (_, 0) => format!("; clock changes lose {}", count(lost, "run")),
            (0, _) => format!("; clock changes repeat {}", count(repeated, "run")),
            _ => format!("; clock changes lose {} and repeat {repeated}", count(lost, "run")),
        });
    }
    line
}

/// How many of the readings that match are lost at clock changes, and how many run twice.
fn at_clock_changes(track: &Track, year: Period) -> (u64, u64) {
    let Some(calendar) = track.schedule.calendar() else { return (0, 0) };
    let alone = Timetable::coalescing([*track]);
    let mut changes: Vec<_> = [track.zone]
        .into_iter()
        .chain(track.paused_by)
        .flat_map(|zone| zone.changes(year))
        .collect();
    changes.sort_by_key(|change| change.at);
    changes.dedup_by(|later, earlier| later.at - earlier.at < Duration::HOUR * 6);
    changes.iter().fold((0, 0), |(lost, repeated), change| {
        let (first, end) = (change.at - Duration::HOUR * 12, change.at + Duration::HOUR * 12);
        let due =
            u64::from(calendar.count_between(track.zone.wall_at(first), track.zone.wall_at(end)));
        let real = Frequency::of(&alone, Period::starting(first, end)).runs;
        (lost + due.saturating_sub(real), repeated + real.saturating_sub(due))
    })
}

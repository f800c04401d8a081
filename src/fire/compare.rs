//! The exact comparison of two jobs, which `diff` reports and `convert` proves itself with.

use std::cmp::Ordering;

use super::survey::{Summary, Survey};
use super::{CalendarRuns, Timetable};
use crate::schedule::{Calendar, ClockPolicy, DAY, Direction, Field, Moment, Month, Schedule};
use crate::zone::{SETTLED_YEAR, Zone};

/// Each of the 14 kinds of year (leap or not, by first weekday) recurs within this many years.
const YEARS_FOR_EVERY_KIND: i32 = 40;

/// The runs that only one of two jobs has.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Difference {
    /// Runs of the second job alone.
    pub gained: Unshared,
    /// Runs of the first job alone.
    pub lost: Unshared,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Unshared {
    pub count: u64,
    pub first: Vec<Moment>,
    /// How many `first` may hold.
    room: usize,
}

impl Unshared {
    fn record(&mut self, position: Moment) {
        self.count += 1;
        if self.first.len() < self.room {
            self.first.push(position);
        }
    }

    fn append(&mut self, later: &Self, distance: i64) {
        self.count += later.count;
        self.room = self.room.max(later.room);
        let kept = later.first.iter().take(self.room - self.first.len());
        self.first.extend(kept.map(|run| run.plus_millis(distance)));
    }
}

impl Difference {
    pub fn is_empty(&self) -> bool {
        self.gained.count == 0 && self.lost.count == 0
    }
}

impl Summary for Difference {
    fn append(&mut self, later: &Self, distance: i64) {
        self.gained.append(&later.gained, distance);
        self.lost.append(&later.lost, distance);
    }
}

fn survey<'a>(
    old: &'a Timetable,
    new: &'a Timetable,
    room: usize,
) -> Survey<'a, Difference, impl FnMut(Moment, Moment) -> Difference> {
    Survey::new(old.tracks.iter().chain(&new.tracks), move |start: Moment, end: Moment| {
        let runs = |job: &'a Timetable| {
            let runs = job.between(start.plus_millis(-1), end.plus_millis(-1));
            runs.map(move |run| run.plus_millis(-start.0)).peekable()
        };
        let (mut old, mut new) = (runs(old), runs(new));
        let none = Unshared { room, ..Unshared::default() };
        let mut found = Difference { gained: none.clone(), lost: none };
        loop {
            let order = match (old.peek(), new.peek()) {
                (Some(old), Some(new)) => old.cmp(new),
                (Some(_), None) => Ordering::Less,
                (None, Some(_)) => Ordering::Greater,
                (None, None) => return found,
            };
            match (old.next_if(|_| order.is_le()), new.next_if(|_| order.is_ge())) {
                (Some(run), None) => found.lost.record(run),
                (None, Some(run)) => found.gained.record(run),
                _ => {}
            }
        }
    })
}

/// Counts the unshared runs after `from`, up to and including `to`, and gives the first `wanted`.
pub fn differences_between(
    old: &Timetable,
    new: &Timetable,
    (from, to): (Moment, Moment),
    wanted: usize,
) -> Difference {
    let (start, mut found) = (from.plus_millis(1), Difference::default());
    found.append(&survey(old, new, wanted).summarize(start, to.plus_millis(1)), start.0);
    found
}

/// The first `wanted` runs gained and lost after `from`. Empty only if the jobs never differ.
///
/// Once year fields have run out and zones have settled, a year's runs depend only on its kind,
/// so the search is complete when every kind has been seen.
pub fn first_differences(
    old: &Timetable,
    new: &Timetable,
    from: Moment,
    wanted: usize,
) -> Difference {
    let tracks = || old.tracks.iter().chain(&new.tracks);
    let last_special_year = tracks().filter_map(|track| match track.schedule.calendar() {
        Some(calendar) => calendar.years.last_listed(),
        None => track.start.map(Moment::year),
    });
    let are_clocks_steady =
        tracks().all(|track| track.zone.fixed_offset().is_some() && track.paused_by.is_none());
    let settled = last_special_year
        .fold(from.year().max(if are_clocks_steady { 0 } else { SETTLED_YEAR }), i32::max);
    // An interval drifts against the calendar, so its years would each have to be measured.
    let drifts = tracks().any(|track| matches!(track.schedule, Schedule::Interval(_)));
    let mut survey = survey(old, new, wanted);
    let mut found = Difference::default();
    let mut start = from.plus_millis(1);
    for year in from.year()..=(settled + 1 + YEARS_FOR_EVERY_KIND).min(Moment::LAST.year() + 1) {
        let end = Moment::from_seconds(Month::new(year + 1, 1).first_day * DAY);
        found.append(&survey.summarize(start, end), start.0);
        let has_enough = found.gained.count.min(found.lost.count) >= wanted as u64;
        if !found.is_empty() && (has_enough || drifts) {
            break;
        }
        start = end;
    }
    found
}

pub fn have_same_runs(old: &Timetable, new: &Timetable, from: Moment) -> bool {
    // One calendar on a clock that never changes is its own proof, however it was written.
    let plainest = |job: &Timetable| {
        let (calendar, zone) = job.only_calendar()?;
        Some((
            Calendar { clock: ClockPolicy::FOLLOW_CLOCK, ..calendar.simplified() },
            zone.fixed_offset()?,
        ))
    };
    plainest(old).is_some_and(|old| Some(old) == plainest(new))
        || first_differences(old, new, from, 0).is_empty()
}

/// The first instant after `from` at which two calendars in UTC, with only plain dates, both match.
pub fn first_shared_run(one: &Calendar, other: &Calendar, from: Moment) -> Option<Moment> {
    let mut shared = *one;
    for field in Field::ALL {
        shared.set(field, one.values(field) & other.values(field));
    }
    CalendarRuns::new(&shared, Zone::UTC, from, Direction::Forward).next()
}

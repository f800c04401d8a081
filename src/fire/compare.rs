//! The exact comparison of two jobs, which `diff` reports and `convert` proves itself with.

use std::cmp::Ordering;

use super::survey::{Summary, Survey};
use super::timetable::Timetable;
use super::zoned::CalendarRuns;
use crate::schedule::{
    Calendar, ClockPolicy, DAY, Direction, Duration, Field, Moment, Month, Period, Schedule,
};
use crate::zone::{SETTLED_YEAR, Zone};

/// Each of the 14 kinds of year (leap or not, by first weekday) recurs within this many years.
const YEARS_FOR_EVERY_KIND: i32 = 40;

/// The runs that only one of two jobs has.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Difference {
    /// Runs of the second job alone.
    pub gained: Unshared,
    /// Runs of the first job alone.
    pub lost: Unshared,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Unshared {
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

    fn append(&mut self, later: &Self, distance: Duration) {
        self.count += later.count;
        self.room = self.room.max(later.room);
        let kept = later.first.iter().take(self.room - self.first.len());
        self.first.extend(kept.map(|run| *run + distance));
    }
}

impl Difference {
    pub(crate) fn is_empty(&self) -> bool {
        self.gained.count == 0 && self.lost.count == 0
    }
}

impl Summary for Difference {
    fn append(&mut self, later: &Self, distance: Duration) {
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
            let runs = job.within(Period::starting(start, end));
            // As if the window began in 1970, so that `append` can move it anywhere.
            runs.map(move |run| Moment(0) + (run - start)).peekable()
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

/// Counts the unshared runs in `period`, and gives the first `wanted`.
pub(crate) fn differences_between(
    old: &Timetable,
    new: &Timetable,
    period: Period,
    wanted: usize,
) -> Difference {
    let mut found = Difference::default();
    found.append(&survey(old, new, wanted).summarize(period), period.from.just_after() - Moment(0));
    found
}

/// The first `wanted` runs gained and lost after `from`. Empty only if the jobs never differ.
///
/// Once year fields have run out and zones have settled, a year's runs depend only on its kind,
/// so the search is complete when every kind has been seen.
pub(crate) fn first_differences(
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
    let mut start = from.just_after();
    for year in from.year()..=(settled + 1 + YEARS_FOR_EVERY_KIND).min(Moment::LAST.year() + 1) {
        let end = Moment::from_seconds(Month::new(year + 1, 1).first_day * DAY);
        found.append(&survey.summarize(Period::starting(start, end)), start - Moment(0));
        let has_enough = found.gained.count.min(found.lost.count) >= wanted as u64;
        if !found.is_empty() && (has_enough || drifts) {
            break;
        }
        start = end;
    }
    found
}

pub(crate) fn have_same_runs(old: &Timetable, new: &Timetable, from: Moment) -> bool {
    // One calendar is its own proof, however it was written.
    let plainest = |job: &Timetable| {
        let (calendar, zone) = job.only_calendar()?;
        let is_steady = zone.fixed_offset().is_some();
        let clock = if is_steady { ClockPolicy::FOLLOW_CLOCK } else { calendar.clock };
        Some((Calendar { clock, ..calendar.simplified() }, zone))
    };
    plainest(old).is_some_and(|old| Some(old) == plainest(new))
        || first_differences(old, new, from, 0).is_empty()
}

/// The first instant after `from` at which two calendars in UTC, with only plain dates, both match.
pub(crate) fn first_shared_run(one: &Calendar, other: &Calendar, from: Moment) -> Option<Moment> {
    let mut shared = *one;
    for field in Field::ALL {
        shared.set(field, one.values(field) & other.values(field));
    }
    CalendarRuns::new(&shared, Zone::UTC, from, Direction::Forward).next()
}

//! Sums up the runs in a long period without visiting each one.
//!
//! Two years, months, days or hours with the same signature hold the same runs at the same
//! distances from their starts. Each kind is measured once, with the ordinary iterator, and reused.

use foldhash::HashMap;

use super::timetable::Track;
use super::wall::WallSearch;
use crate::schedule::{DAY, Direction, Duration, HOUR, Moment, Month, Period, Wall};
use crate::zone::{Pass, Zone};

/// What is measured about a window. Positions in it count from the window's start.
pub(crate) trait Summary: Clone + Default {
    /// Adds the window that begins `distance` after this one does.
    fn append(&mut self, later: &Self, distance: Duration);
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Scale {
    Year,
    Month,
    Day,
    Hour,
}

impl Scale {
    /// The start and end, in seconds, of the UTC year, month, day or hour that holds `second`.
    fn window_at(self, second: i64) -> (i64, i64) {
        let aligned = |length: i64| {
            let start = second - second.rem_euclid(length);
            (start, start + length)
        };
        match self {
            Self::Year => {
                let year = Moment::from_seconds(second).year();
                (Month::new(year, 1).first_day * DAY, Month::new(year + 1, 1).first_day * DAY)
            }
            Self::Month => {
                let month = Month::containing(Wall(second).day());
                (month.first_day * DAY, month.day_of(month.length + 1) * DAY)
            }
            Self::Day => aligned(DAY),
            Self::Hour => aligned(HOUR),
        }
    }

    fn finer(self) -> Option<Self> {
        match self {
            Self::Year => Some(Self::Month),
            Self::Month => Some(Self::Day),
            Self::Day => Some(Self::Hour),
            Self::Hour => None,
        }
    }
}

pub(crate) struct Survey<'a, S, M> {
    tracks: Vec<(&'a Track, Option<WallSearch<'a>>)>,
    /// Summarises the runs from one moment up to but not including another.
    measure: M,
    known: HashMap<Vec<i64>, S>,
    signature: Vec<i64>,
}

impl<'a, S: Summary, M: FnMut(Moment, Moment) -> S> Survey<'a, S, M> {
    pub(crate) fn new(tracks: impl IntoIterator<Item = &'a Track>, measure: M) -> Self {
        let with_search = |track: &'a Track| {
            let calendar = track.schedule.calendar();
            (track, calendar.map(|calendar| WallSearch::new(calendar, Direction::Forward)))
        };
        let tracks = tracks.into_iter().map(with_search).collect();
        Self { tracks, measure, known: HashMap::default(), signature: Vec::new() }
    }

    /// Summarises the runs in `period`, which is one window from its first millisecond.
    pub(crate) fn summarize(&mut self, period: Period) -> S {
        self.walk(Some(Scale::Year), period.from.just_after(), period.to.just_after())
    }

    fn walk(&mut self, scale: Option<Scale>, start: Moment, end: Moment) -> S {
        let Some(scale) = scale else { return (self.measure)(start, end) };
        let mut total = S::default();
        let mut from = start;
        while from < end {
            let window = scale.window_at(from.seconds());
            let (first, next) = (Moment::from_seconds(window.0), Moment::from_seconds(window.1));
            let to = next.min(end);
            let is_signed = (from, to) == (first, next) && self.sign(scale, window);
            if let Some(known) = is_signed.then(|| self.known.get(&self.signature)).flatten() {
                total.append(known, from - start);
            } else {
                let signature = is_signed.then(|| self.signature.clone());
                let part = self.walk(scale.finer(), from, to);
                total.append(&part, from - start);
                self.known.extend(signature.map(|signature| (signature, part)));
            }
            from = to;
        }
        total
    }

    /// Records all that the window's runs depend on. False for an hour with a clock change.
    fn sign(&mut self, scale: Scale, window: (i64, i64)) -> bool {
        let (start, end) = window;
        let signature = &mut self.signature;
        signature.clear();
        signature.push(end - start);
        let month = matches!(scale, Scale::Year | Scale::Month)
            .then(|| Month::containing(Wall(start).day()));
        for (track, search) in &mut self.tracks {
            let Some(search) = search else {
                signature.push(wait_for_interval(track, window).unwrap_or(0));
                continue;
            };
            let unsigned = signature.len();
            let offset = sign_changes(track.zone, window, signature);
            track.paused_by.into_iter().for_each(|host| _ = sign_changes(host, window, signature));
            let is_steady =
                signature.len() - unsigned == 2 + 2 * usize::from(track.paused_by.is_some());
            let calendar = search.calendar;
            let mut chosen_days = |days: &[i64]| {
                days.iter().fold(0, |bits, &day| bits << 1 | i64::from(search.matches_day(day)))
            };
            let (first, last) = (Wall(start + offset), Wall(end - 1 + offset));
            // In local time a window reaches into its neighbours, and further if the clocks change.
            let around = [first.day() - 1, first.day(), last.day(), last.day() + 1];
            let edges = if is_steady { &around[1..3] } else { &around[..] };
            match (scale, month) {
                (Scale::Year, Some(january)) => {
                    signature.extend(
                        (january.year - 1..=january.year + 1)
                            .map(|year| i64::from(calendar.years.contains(year))),
                    );
                    signature.push(january.first_weekday().into());
                }
                (Scale::Month, Some(month)) => {
                    signature.extend([calendar.dates_in(month).0 as i64, chosen_days(edges)])
                }
                (Scale::Hour, _) if !is_steady => return false,
                (Scale::Hour, _) => signature.extend([first, last].map(|wall| {
                    i64::from(calendar.times.hours.contains(wall.second_of_day() / HOUR as u32))
                        & chosen_days(&[wall.day()])
                })),
                _ => signature.push(chosen_days(edges)),
            }
        }
        true
    }
}

/// How far into the window an interval first runs.
fn wait_for_interval(track: &Track, (start, end): (i64, i64)) -> Option<i64> {
    let before = Moment::from_seconds(start).just_before();
    let first = track.runs(before, Direction::Forward).next()?;
    Some((first.0 - before.0).min((end - start) * 1_000 + 1))
}

/// Adds the offset at the window's start, which it returns, each clock change, and an end mark.
fn sign_changes(zone: Zone, (start, end): (i64, i64), signature: &mut Vec<i64>) -> i64 {
    let first = zone.stretch_at(start);
    signature.push(first.offset);
    if first.pass != Pass::Only || first.end < end {
        for stretch in zone.stretches(start, end - 1).filter(|stretch| stretch.pass != Pass::Only) {
            signature.extend([stretch.start - start, stretch.shift.into(), stretch.pass as i64]);
        }
    }
    signature.push(i64::MIN);
    first.offset
}

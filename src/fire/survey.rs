//! Sums up the runs in a long period without visiting each one.
//!
//! Two years, days or hours with the same signature hold the same runs at the same distances from
//! their starts. Each kind is measured once, with the ordinary iterator, and then reused.

use foldhash::HashMap;

use super::{Track, WallSearch, interval};
use crate::schedule::{DAY, Direction, HOUR, Moment, Month, Schedule, Wall};
use crate::zone::{Pass, Zone};

/// What is measured about a window. Positions in it are milliseconds from the window's start.
pub trait Summary: Clone + Default {
    /// Adds the window that begins `distance` milliseconds after this one does.
    fn append(&mut self, later: &Self, distance: i64);
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Scale {
    Year,
    Day,
    Hour,
}

impl Scale {
    /// The start and end, in seconds, of the UTC year, day or hour that holds `second`.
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
            Self::Day => aligned(DAY),
            Self::Hour => aligned(HOUR),
        }
    }

    fn finer(self) -> Option<Self> {
        match self {
            Self::Year => Some(Self::Day),
            Self::Day => Some(Self::Hour),
            Self::Hour => None,
        }
    }
}

pub struct Survey<'a, S, M> {
    tracks: Vec<(&'a Track, Option<WallSearch<'a>>)>,
    /// Summarises the runs from one moment up to but not including another.
    measure: M,
    known: HashMap<Vec<i64>, S>,
    signature: Vec<i64>,
}

impl<'a, S: Summary, M: FnMut(Moment, Moment) -> S> Survey<'a, S, M> {
    pub fn new(tracks: impl IntoIterator<Item = &'a Track>, measure: M) -> Self {
        let with_search = |track: &'a Track| {
            let calendar = track.schedule.calendar();
            (track, calendar.map(|calendar| WallSearch::new(calendar, Direction::Forward)))
        };
        let tracks = tracks.into_iter().map(with_search).collect();
        Self { tracks, measure, known: HashMap::default(), signature: Vec::new() }
    }

    /// Summarises the runs from `start` up to but not including `end`.
    pub fn summarize(&mut self, start: Moment, end: Moment) -> S {
        self.walk(Some(Scale::Year), start, end)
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
                total.append(known, from.0 - start.0);
            } else {
                let signature = is_signed.then(|| self.signature.clone());
                let part = self.walk(scale.finer(), from, to);
                total.append(&part, from.0 - start.0);
                self.known.extend(signature.map(|signature| (signature, part)));
            }
            from = to;
        }
        total
    }

    /// Records all that the window's runs depend on. False for a day or hour with a clock change.
    fn sign(&mut self, scale: Scale, window: (i64, i64)) -> bool {
        let (start, end) = window;
        let length = end - start;
        let signature = &mut self.signature;
        signature.clear();
        signature.push(length);
        for (track, search) in &mut self.tracks {
            match (search, &track.schedule, track.start) {
                (Some(search), ..) if scale == Scale::Year => {
                    let year = Moment::from_seconds(start).year();
                    let years = &search.calendar.years;
                    // In local time the window reaches into a neighbouring year.
                    signature.extend((year - 1..=year + 1).map(|y| i64::from(years.contains(y))));
                    signature.push(Month::weekday_of(start / DAY).into());
                    for zone in [track.zone].into_iter().chain(track.paused_by) {
                        sign_changes(zone, window, signature);
                    }
                }
                (Some(search), ..) => {
                    let steady = |zone: Zone| {
                        let stretch = zone.stretch_at(start);
                        (stretch.pass == Pass::Only && stretch.end >= end).then_some(stretch.offset)
                    };
                    let is_host_steady = track.paused_by.is_none_or(|host| steady(host).is_some());
                    let Some(offset) = steady(track.zone).filter(|_| is_host_steady) else {
                        return false;
                    };
                    let hours = search.calendar.times.hours;
                    let mut is_chosen = |wall: Wall| {
                        (scale == Scale::Day || hours.contains(wall.second_of_day() / HOUR as u32))
                            && search.matches_day(wall.day())
                    };
                    let ends = [start, end - 1].map(|second| is_chosen(Wall(second + offset)));
                    signature.push(offset * 4 + i64::from(ends[0]) * 2 + i64::from(ends[1]));
                }
                (None, &Schedule::Interval(interval), Some(began)) => {
                    let before = Moment::from_seconds(start).plus_millis(-1);
                    let next =
                        interval::IntervalRuns::new(interval, began, before, Direction::Forward)
                            .next()
                            .map_or(i64::MAX, |run| run.0 - before.0);
                    signature.push(next.min(length * 1_000 + 1));
                }
                _ => {}
            }
        }
        true
    }
}

fn sign_changes(zone: Zone, (start, end): (i64, i64), signature: &mut Vec<i64>) {
    signature.push(zone.stretch_at(start).offset);
    for stretch in zone.stretches(start, end - 1).filter(|stretch| stretch.pass != Pass::Only) {
        signature.extend([stretch.start - start, stretch.shift.into(), stretch.pass as i64]);
    }
    signature.push(i64::MIN);
}

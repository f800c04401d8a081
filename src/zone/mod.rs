//! Time zones: the offset at an instant, and the gaps and folds that clock changes make.
//!
//! Gaps and folds are only data here. What a scheduler does about them is its `ClockPolicy`.

mod names;
mod rules;
mod spellings;
mod stretch;
mod when;

pub use names::UnknownZone;
pub(crate) use names::{fixed_zone_hint, looks_like_zone};
pub(crate) use rules::releases;
pub(crate) use spellings::{Surprise, java_surprise, posix_surprise};
pub(crate) use stretch::{Change, OFFSET_SPREAD, Pass, Stretch};
pub(crate) use when::{GivenTime, NamedDay, PartialTime, When};

use std::borrow::Cow;

use crate::schedule::{DAY, Moment, Period, Wall};
use stretch::Timeline;

/// From this year on, each zone's clock changes follow one yearly rule.
pub(crate) const SETTLED_YEAR: i32 = 2100;

/// A time zone.
#[derive(Clone, Copy)]
pub struct Zone(Kind);

#[derive(Clone, Copy)]
enum Kind {
    Fixed(i32),
    Named(&'static Timeline),
}

/// The instants at which a zone's clocks show a reading.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Occurrence {
    Once(Moment),
    Twice(Moment, Moment),
    Skipped(Change),
}

impl Zone {
    /// Coordinated Universal Time.
    pub const UTC: Self = Self::fixed(0);

    /// A clock that is always `offset` seconds ahead of UTC.
    pub(crate) const fn fixed(offset: i32) -> Self {
        Self(Kind::Fixed(offset))
    }

    /// The zone with this IANA name, in any case.
    pub fn named(name: &str) -> Result<Self, UnknownZone> {
        Self::known(name).ok_or_else(|| UnknownZone::new(name))
    }

    /// As `named`, without the search for what a wrong name may have meant.
    pub(crate) fn known(name: &str) -> Option<Self> {
        if name.eq_ignore_ascii_case("UTC") {
            return Some(Self::UTC);
        }
        Some(Self(Kind::Named(Timeline::named(name)?)))
    }

    /// The zone with exactly this IANA name, as schedulers require.
    pub(crate) fn spelled(name: &str) -> Result<Self, UnknownZone> {
        Self::known(name).filter(|zone| zone.name() == name).ok_or_else(|| UnknownZone::new(name))
    }

    /// Its IANA name, its POSIX rule, or `UTC+05:30`.
    pub(crate) fn name(self) -> Cow<'static, str> {
        match self.0 {
            Kind::Fixed(0) => "UTC".into(),
            Kind::Fixed(offset) => {
                let (sign, minutes) = (if offset < 0 { '-' } else { '+' }, offset.abs() / 60);
                format!("UTC{sign}{:02}:{:02}", minutes / 60, minutes % 60).into()
            }
            Kind::Named(timeline) => timeline.rules.name.into(),
        }
    }

    /// Whether its clocks show UTC throughout `period`, under whatever name.
    pub(crate) fn is_utc_in(self, period: Period) -> bool {
        self.offset_at(period.to) == 0 && self.changes(period).next().is_none()
    }

    /// The offset, if it is known never to change.
    pub(crate) fn fixed_offset(self) -> Option<i64> {
        if let Kind::Fixed(offset) = self.0 { Some(offset.into()) } else { None }
    }

    /// The stretch that holds `second`, counted from 1970 in UTC.
    pub(crate) fn stretch_at(self, second: i64) -> Stretch {
        match self.0 {
            Kind::Fixed(offset) => Stretch::endless(offset.into()),
            Kind::Named(timeline) => timeline.stretch_at(second),
        }
    }

    /// Seconds ahead of UTC.
    pub(crate) fn offset_at(self, moment: Moment) -> i64 {
        self.stretch_at(moment.seconds()).offset
    }

    pub(crate) fn wall_at(self, moment: Moment) -> Wall {
        Wall(moment.seconds() + self.offset_at(moment))
    }

    /// `GMT`, `EDT`, or `+0545` where there is no customary one.
    pub(crate) fn abbreviation_at(self, moment: Moment) -> String {
        match self.0 {
            Kind::Fixed(_) => self.name().into(),
            Kind::Named(timeline) => timeline.rules.abbreviation_at(moment.seconds()),
        }
    }

    /// The stretches that hold any second from `start` to `end`.
    pub(crate) fn stretches(self, start: i64, end: i64) -> impl Iterator<Item = Stretch> {
        std::iter::successors(Some(self.stretch_at(start)), move |stretch| {
            (stretch.end <= end).then(|| self.stretch_at(stretch.end))
        })
    }

    pub(crate) fn changes(self, Period { from, to }: Period) -> impl Iterator<Item = Change> {
        let stretches = self.stretches(from.seconds(), to.seconds());
        stretches.filter_map(Stretch::opening_change).filter(move |change| change.at > from)
    }

    pub(crate) fn occurrence(self, wall: Wall) -> Occurrence {
        let mut found = None;
        for stretch in self.stretches(wall.0 - OFFSET_SPREAD, wall.0 + OFFSET_SPREAD) {
            let second = wall.0 - stretch.offset;
            if stretch.contains(second) {
                let moment = Moment::from_seconds(second);
                found = Some(match found {
                    Some(Occurrence::Once(first)) => Occurrence::Twice(first, moment),
                    _ => Occurrence::Once(moment),
                });
            } else if let Some(change) = stretch.opening_change().filter(|gap| gap.skips(wall)) {
                found = Some(Occurrence::Skipped(change));
            }
        }
        found.unwrap_or(Occurrence::Once(Moment::from_seconds(wall.0)))
    }

    /// The first instant of a day, counted from 1970-01-01.
    pub(crate) fn start_of_day(self, day: i64) -> Moment {
        match self.occurrence(Wall(day * DAY)) {
            Occurrence::Once(moment) | Occurrence::Twice(moment, _) => moment,
            Occurrence::Skipped(change) => change.at,
        }
    }

    /// The first instant at which the clocks show `wall`, or the last one before they skip it.
    pub(crate) fn moment_at(self, wall: Wall) -> Moment {
        match self.occurrence(wall) {
            Occurrence::Once(moment) | Occurrence::Twice(moment, _) => moment,
            Occurrence::Skipped(change) => change.at.just_before(),
        }
    }
}

impl PartialEq for Zone {
    fn eq(&self, other: &Self) -> bool {
        match (self.0, other.0) {
            (Kind::Fixed(mine), Kind::Fixed(theirs)) => mine == theirs,
            (Kind::Named(mine), Kind::Named(theirs)) => std::ptr::eq(mine, theirs),
            _ => false,
        }
    }
}

impl Eq for Zone {}

impl std::fmt::Debug for Zone {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.write_str(&self.name())
    }
}

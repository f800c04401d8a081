//! Time zones: the offset at an instant, and the gaps and folds that clock changes make.
//!
//! Gaps and folds are only data here. What a scheduler does about them is its `ClockPolicy`.

mod names;
mod rules;
mod stretch;

pub use names::{UnknownZone, fixed_zone_hint};
pub use rules::releases;
pub use stretch::{Change, Pass, Stretch};

use crate::schedule::{DAY, Moment, Wall};
use stretch::Timeline;

/// From this year on, each zone's clock changes follow one yearly rule.
pub const SETTLED_YEAR: i32 = 2100;

/// More than any two offsets differ by, in seconds.
pub const OFFSET_SPREAD: i64 = 2 * DAY;

#[derive(Clone, Copy)]
pub struct Zone(Kind);

#[derive(Clone, Copy)]
enum Kind {
    Fixed(i32),
    Named(&'static Timeline),
}

/// The instants at which a zone's clocks show a reading.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Occurrence {
    Once(Moment),
    Twice(Moment, Moment),
    Skipped(Change),
}

impl Zone {
    pub const UTC: Self = Self::fixed(0);

    /// A clock that is always `offset` seconds ahead of UTC.
    pub const fn fixed(offset: i32) -> Self {
        Self(Kind::Fixed(offset))
    }

    /// The zone with this IANA name, in any case.
    pub fn named(name: &str) -> Result<Self, UnknownZone> {
        if name.eq_ignore_ascii_case("UTC") {
            return Ok(Self::UTC);
        }
        let timeline = Timeline::named(name).ok_or_else(|| UnknownZone::new(name))?;
        Ok(Self(Kind::Named(timeline)))
    }

    /// The zone with exactly this IANA name, as schedulers require.
    pub fn spelled(name: &str) -> Result<Self, UnknownZone> {
        Self::named(name)
            .ok()
            .filter(|zone| zone.name() == name)
            .ok_or_else(|| UnknownZone::new(name))
    }

    pub fn name(self) -> &'static str {
        match self.0 {
            Kind::Fixed(0) => "UTC",
            Kind::Fixed(_) => "a fixed offset",
            Kind::Named(timeline) => timeline.rules.name,
        }
    }

    /// The offset, if it is known never to change.
    #[inline]
    pub fn fixed_offset(self) -> Option<i64> {
        if let Kind::Fixed(offset) = self.0 { Some(offset.into()) } else { None }
    }

    /// The stretch that holds `second`, counted from 1970 in UTC.
    #[inline(always)]
    pub fn stretch_at(self, second: i64) -> Stretch {
        match self.0 {
            Kind::Fixed(offset) => Stretch::endless(offset.into()),
            Kind::Named(timeline) => timeline.stretch_at(second),
        }
    }

    /// Seconds ahead of UTC.
    pub fn offset_at(self, moment: Moment) -> i64 {
        self.stretch_at(moment.seconds()).offset
    }

    pub fn wall_at(self, moment: Moment) -> Wall {
        Wall(moment.seconds() + self.offset_at(moment))
    }

    /// `GMT`, `EDT`, or `+0545` where there is no customary one.
    pub fn abbreviation_at(self, moment: Moment) -> String {
        match self.0 {
            Kind::Fixed(_) => self.name().into(),
            Kind::Named(timeline) => timeline.rules.abbreviation_at(moment.seconds()),
        }
    }

    /// The stretches that hold any second from `start` to `end`.
    pub fn stretches(self, start: i64, end: i64) -> impl Iterator<Item = Stretch> {
        std::iter::successors(Some(self.stretch_at(start)), move |stretch| {
            (stretch.end <= end).then(|| self.stretch_at(stretch.end))
        })
    }

    /// The clock changes after `from`, up to `to`.
    pub fn changes(self, from: Moment, to: Moment) -> impl Iterator<Item = Change> {
        let stretches = self.stretches(from.seconds(), to.seconds());
        stretches.filter_map(Stretch::opening_change).filter(move |change| change.at > from)
    }

    pub fn occurrence(self, wall: Wall) -> Occurrence {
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

    /// The first instant at which the clocks show `wall`, or the last one before they skip it.
    pub fn moment_at(self, wall: Wall) -> Moment {
        match self.occurrence(wall) {
            Occurrence::Once(moment) | Occurrence::Twice(moment, _) => moment,
            Occurrence::Skipped(change) => change.at.plus_millis(-1),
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
        formatter.write_str(self.name())
    }
}

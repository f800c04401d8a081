//! The time or the day that is asked about.

use crate::fire::Timetable;
use crate::schedule::{Moment, Period, Wall};
use crate::zone::{Occurrence, When, Zone};

pub(crate) struct Asked {
    pub zone: Zone,
    pub wall: Wall,
    pub is_whole_day: bool,
    /// None in a gap, two for a reading in a fold, and a day's first.
    pub instants: Vec<Moment>,
    /// The first of those, or the last instant before the gap.
    pub(super) moment: Moment,
    /// The whole day, or each instant.
    pub(super) periods: Vec<Period>,
}

impl Asked {
    pub(crate) fn new(when: When, zone: Zone) -> Self {
        let is_whole_day = matches!(when, When::Date(_));
        let (wall, instants) = match when {
            When::Instant(moment) => (zone.wall_at(moment), vec![moment]),
            When::Date(midnight) => (midnight, vec![zone.start_of_day(midnight.day())]),
            When::Reading(wall) => match zone.occurrence(wall) {
                Occurrence::Once(moment) => (wall, vec![moment]),
                Occurrence::Twice(first, second) => (wall, vec![first, second]),
                Occurrence::Skipped(_) => (wall, Vec::new()),
            },
        };
        let period = |&first: &Moment| match is_whole_day {
            true => Period::starting(first, zone.start_of_day(wall.day() + 1)),
            false => Period::instant(first),
        };
        let periods = instants.iter().map(period).collect();
        Self { zone, wall, is_whole_day, instants, moment: when.moment_in(zone), periods }
    }

    pub(super) fn runs_in(&self, timetable: &Timetable) -> impl Iterator<Item = Moment> {
        self.periods.iter().flat_map(|&period| timetable.within(period))
    }

    /// The instants from which to look back and ahead for other runs than `starts`.
    pub(super) fn edges(&self, starts: &[Moment]) -> (Moment, Moment) {
        match (self.periods.first(), starts.first().zip(starts.last())) {
            (Some(day), _) if self.is_whole_day => (day.from.just_after(), day.to),
            (Some(_), Some((first, last))) => (*first, *last),
            (Some(_), None) => (self.moment, self.moment),
            (None, _) => (self.moment.just_after(), self.moment),
        }
    }
}

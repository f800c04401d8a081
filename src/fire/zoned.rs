//! Turns a calendar's wall-clock matches into instants, by its policy for gaps and folds.

use super::wall::WallSearch;
use crate::schedule::{Calendar, Direction, FoldPolicy, GapPolicy, Moment, Wall};
use crate::zone::{Change, OFFSET_SPREAD, Pass, Stretch, Zone};

/// The runs of a calendar in a zone. The same code walks forward and back.
pub(crate) struct CalendarRuns<'a> {
    search: WallSearch<'a>,
    zone: Zone,
    /// The nearest second not yet examined.
    cursor: i64,
    stretch: Stretch,
    /// Further starts owed at the second just passed.
    repeats: u32,
}

impl<'a> CalendarRuns<'a> {
    pub(crate) fn new(
        calendar: &'a Calendar,
        zone: Zone,
        from: Moment,
        direction: Direction,
    ) -> Self {
        let cursor = direction.pick(from.seconds() + 1, from.just_before().seconds());
        let search = WallSearch::new(calendar, direction);
        Self { search, zone, cursor, stretch: zone.stretch_at(cursor), repeats: 0 }
    }

    fn next_second(&mut self) -> Option<i64> {
        let direction = self.search.direction;
        let sign = direction.sign();
        if self.repeats > 0 {
            self.repeats -= 1;
            return Some(self.cursor - sign);
        }
        loop {
            if !self.stretch.contains(self.cursor) {
                self.stretch = self.zone.stretch_at(self.cursor);
            }
            let Stretch { start, end, offset, pass, .. } = self.stretch;
            let exit = direction.pick(end, start - 1);
            if pass != Pass::Only
                && let Some(starts) = starts_by_policy(self.search.calendar, self.stretch)
            {
                self.cursor = exit;
                if starts == 0 {
                    continue;
                }
                self.repeats = starts - 1;
                return Some(start);
            }
            let found = self.search.seek(Wall(self.cursor + offset)).map(|wall| wall.0 - offset);
            self.cursor = match found {
                Some(second) if self.stretch.contains(second) => {
                    self.cursor = second + sign;
                    return Some(second);
                }
                // A fold this close could bring back readings that the search has left behind.
                _ if (exit - self.cursor).abs() < OFFSET_SPREAD => exit,
                Some(second) => {
                    let approach = second - sign * OFFSET_SPREAD;
                    direction.pick(exit.max(approach), exit.min(approach))
                }
                None => return None,
            };
        }
    }
}

/// How many runs the whole stretch has, where the policy and not the wall clock decides it.
fn starts_by_policy(calendar: &Calendar, stretch: Stretch) -> Option<u32> {
    match (stretch.pass, calendar.clock.for_shift(stretch.shift.into()).fold) {
        (Pass::First, FoldPolicy::Second) | (Pass::Second, FoldPolicy::First) => Some(0),
        (Pass::AfterGap, _) => Some(starts_after_gap(calendar, stretch.opening_change()?)),
        _ => None,
    }
}

/// How many runs start at the instant when a gap ends.
pub(crate) fn starts_after_gap(calendar: &Calendar, gap: Change) -> u32 {
    let (first_skipped, resumed) = gap.readings();
    let due = u32::from(calendar.matches(resumed));
    let skipped = calendar.count_between(first_skipped, resumed);
    match calendar.clock.for_shift(gap.shift()).gap {
        GapPolicy::Skip => due,
        GapPolicy::RunEachAfter => due + skipped,
        GapPolicy::RunOnceAfter => (due + skipped).min(1),
    }
}

impl Iterator for CalendarRuns<'_> {
    type Item = Moment;

    fn next(&mut self) -> Option<Moment> {
        self.next_second().map(Moment::from_seconds)
    }
}

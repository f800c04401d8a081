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
    /// The runs of that stretch, if the policy decides them.
    fixed_starts: Option<u32>,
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
        let (stretch, fixed_starts) = stretch_for(calendar, zone, cursor);
        Self { search, zone, cursor, stretch, fixed_starts, repeats: 0 }
    }

    fn next_second(&mut self) -> Option<i64> {
        let direction = self.search.direction;
        let sign = direction.sign();
        if self.repeats > 0 {
            self.repeats -= 1;
            return Some(self.stretch.end - 1);
        }
        loop {
            if !self.stretch.contains(self.cursor) {
                (self.stretch, self.fixed_starts) =
                    stretch_for(self.search.calendar, self.zone, self.cursor);
            }
            let Stretch { start, end, offset, .. } = self.stretch;
            let exit = direction.pick(end, start - 1);
            if let Some(starts) = self.fixed_starts {
                let is_behind = direction == Direction::Backward && self.cursor < end - 1;
                self.cursor = exit;
                if starts == 0 || is_behind {
                    continue;
                }
                self.repeats = starts - 1;
                return Some(end - 1);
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

/// The stretch at `second`, and how many runs start at its last second if the policy, and not the
/// wall clock, decides its runs.
fn stretch_for(calendar: &Calendar, zone: Zone, second: i64) -> (Stretch, Option<u32>) {
    let stretch = zone.stretch_at(second);
    let Some(change) = stretch.change() else { return (stretch, None) };
    match (stretch.pass, change.policy_for(calendar).fold) {
        (Pass::First, FoldPolicy::Second) | (Pass::Second, FoldPolicy::First) => (stretch, Some(0)),
        (Pass::AfterGap, _) => match starts_after_gap(calendar, change) {
            (at, starts) if second <= at.seconds() => {
                (Stretch { end: at.seconds() + 1, ..stretch }, Some(starts))
            }
            (at, _) => (Stretch { start: at.seconds() + 1, ..stretch }, None),
        },
        _ => (stretch, None),
    }
}

/// When the runs that a gap skipped are made up, and how many runs start then in all.
pub(crate) fn starts_after_gap(calendar: &Calendar, gap: Change) -> (Moment, u32) {
    let (first_skipped, resumed) = gap.readings();
    let due = u32::from(calendar.matches(resumed));
    let skipped = calendar.count_between(first_skipped, resumed);
    match gap.policy_for(calendar).gap {
        GapPolicy::RunEachAfter => (gap.at, due + skipped),
        GapPolicy::RunOnceAfter if skipped > 0 => (gap.at, 1),
        GapPolicy::ShiftFirst if skipped > 0 => {
            let first = WallSearch::new(calendar, Direction::Forward).seek(first_skipped);
            (Moment::from_seconds(first.unwrap_or(first_skipped).0 - gap.before), 1)
        }
        _ => (gap.at, due),
    }
}

impl Iterator for CalendarRuns<'_> {
    type Item = Moment;

    fn next(&mut self) -> Option<Moment> {
        self.next_second().map(Moment::from_seconds)
    }
}

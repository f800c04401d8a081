//! How often a job runs in a period.

use std::ops::Range;

use super::interval;
use super::survey::{Summary, Survey};
use super::timetable::{Timetable, Track};
use crate::schedule::{Bits, Calendar, DAY, Duration, HOUR, Moment, Month, Period, Schedule, Wall};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Frequency {
    pub runs: u64,
    /// The shortest and longest time between neighbouring runs.
    pub gaps: Option<(Duration, Duration)>,
    /// Where the first and last run lie.
    ends: Option<(Duration, Duration)>,
}

impl Frequency {
    const ONE_RUN: Self =
        Self { runs: 1, gaps: None, ends: Some((Duration::ZERO, Duration::ZERO)) };

    pub(crate) fn of(timetable: &Timetable, period: Period) -> Self {
        let period = period.clipped_to(timetable.lifetime);
        if let [Track { schedule: Schedule::Interval(spacing), start: Some(start), .. }] =
            timetable.tracks[..]
        {
            let up_to = |end: Moment| interval::count_up_to(spacing, start, end.min(Moment::LAST));
            let runs = (up_to(period.to) - up_to(period.from)).max(0) as u64;
            let gaps = (runs > 1).then_some((spacing.length, spacing.length));
            return Self { runs, gaps, ends: None };
        }
        let measure = |start: Moment, end: Moment| {
            let mut total = Self::default();
            for run in timetable.within(Period::starting(start, end)) {
                total.append(&Self::ONE_RUN, run - start);
            }
            total
        };
        let mut survey = Survey::new(&timetable.tracks, measure);
        let Some((calendar, zone)) = timetable.only_calendar() else {
            return survey.summarize(period);
        };
        // Away from the clock changes, the readings that match are the runs.
        let (readings, mut total, mut from) =
            (Readings::new(calendar), Self::default(), period.from);
        let around = Period::new(period.from - Duration::DAY * 2, period.to + Duration::DAY * 2);
        let unsettled = zone.changes(around).map(|change| {
            let reach = Duration::from_seconds(change.shift().abs()) + Duration::HOUR;
            (change.at - reach, change.at + reach)
        });
        for (start, end) in unsettled.chain([(period.to, period.to)]) {
            let start = start.min(period.to).max(from);
            let end = end.min(period.to).max(start);
            total.append(
                &readings.within(Period::new(from, start), zone.offset_at(start)),
                from - period.from,
            );
            total.append(&survey.summarize(Period::new(start, end)), start - period.from);
            from = end;
        }
        total
    }

    fn note_gaps(&mut self, (shortest, longest): (Duration, Duration)) {
        let (least, most) = self.gaps.unwrap_or((shortest, longest));
        self.gaps = Some((least.min(shortest), most.max(longest)));
    }
}

impl Summary for Frequency {
    fn append(&mut self, later: &Self, distance: Duration) {
        let Some((first, last)) = later.ends else { return };
        let (first, last) = (first + distance, last + distance);
        if let Some((_, previous)) = self.ends {
            self.note_gaps((first - previous, first - previous));
        }
        if let Some(gaps) = later.gaps {
            self.note_gaps(gaps);
        }
        self.runs += later.runs;
        self.ends = Some((self.ends.map_or(first, |(first, _)| first), last));
    }
}

/// A calendar's readings, summed up a whole minute, hour or day at a time.
struct Readings<'a> {
    calendar: &'a Calendar,
    /// What a second, a minute, an hour and a day hold, if they are chosen.
    whole: [Frequency; 4],
}

impl<'a> Readings<'a> {
    const SECONDS_IN: [i64; 4] = [1, 60, HOUR, DAY];

    fn new(calendar: &'a Calendar) -> Self {
        let mut readings = Self { calendar, whole: [Frequency::ONE_RUN; 4] };
        for level in 1..4 {
            let mut total = Frequency::default();
            readings.add(&mut total, level - 1, readings.chosen(level - 1), 0, &(0..DAY));
            readings.whole[level] = total;
        }
        readings
    }

    fn chosen(&self, level: usize) -> Bits {
        let times = self.calendar.times;
        [times.seconds, times.minutes, times.hours][level]
    }

    /// Adds what the `chosen` units of one level, counted from `origin`, have in `range`.
    fn add(
        &self,
        total: &mut Frequency,
        level: usize,
        chosen: Bits,
        origin: i64,
        range: &Range<i64>,
    ) {
        let length = Self::SECONDS_IN[level];
        for start in chosen.iter().map(|unit| origin + i64::from(unit) * length) {
            if range.start <= start && start + length <= range.end {
                total.append(&self.whole[level], Duration::from_seconds(start - range.start));
            } else if range.start < start + length && start < range.end {
                self.add(total, level - 1, self.chosen(level - 1), start, range);
            }
        }
    }

    /// The runs in a period all through which the clock is `offset` seconds ahead.
    fn within(&self, period: Period, offset: i64) -> Frequency {
        let [first, end] = [period.from, period.to].map(|edge| edge.seconds() + 1);
        let (range, mut total) = (first + offset..end + offset, Frequency::default());
        let months =
            std::iter::successors(Some(Month::containing(Wall(range.start).day())), |month| {
                Some(month.next())
            });
        for month in months.take_while(|month| month.first_day * DAY < range.end) {
            self.add(
                &mut total,
                3,
                self.calendar.dates_in(month),
                (month.first_day - 1) * DAY,
                &range,
            );
        }
        let mut placed = Frequency::default();
        placed.append(&total, Moment::from_seconds(first) - period.from.just_after());
        placed
    }
}

/// The least time between two runs in the year from the next one, or else between the next two.
pub(crate) fn shortest_gap(timetable: &Timetable, from: Moment) -> Option<Duration> {
    let mut runs = timetable.after(from);
    let (first, second) = (runs.next()?, runs.next()?);
    let gaps =
        Frequency::of(timetable, Period::new(first.just_before(), first.a_year_later())).gaps;
    Some(gaps.map_or(second - first, |(shortest, _)| shortest))
}

//! The runs of an agenda's jobs: in time order, job by job, and where they crowd together.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::collections::binary_heap::PeekMut;

use super::{Agenda, Place};
use crate::fire::{Frequency, Outcome, Play, Running, Timetable};
use crate::schedule::{Direction, Duration, Moment, Period};

/// What an agenda covers.
#[derive(Clone, Copy)]
pub(crate) struct Window {
    pub period: Period,
    /// How long one run takes.
    pub run_length: Option<Duration>,
}

/// Schedules that share one overlap policy: a crontab line, a Jenkins spec, a base name.
#[derive(Clone, Copy)]
pub(crate) struct Job<'a> {
    agenda: &'a Agenda,
    /// Its rows, of which there is at least one.
    first: u32,
    end: u32,
}

pub(crate) struct Run<'a> {
    pub time: Moment,
    pub place: Place<'a>,
    /// Only with a duration.
    pub outcome: Option<Outcome>,
}

/// A minute in which several jobs start.
pub(crate) struct Crowd<'a> {
    pub minute: Moment,
    pub jobs: u32,
    /// The first few of them.
    pub places: Vec<Place<'a>>,
}

impl Agenda {
    pub(crate) fn jobs(&self) -> impl Iterator<Item = Job<'_>> {
        let job_at = |first: u32| (first < self.rows.len() as u32).then(|| self.job_around(first));
        std::iter::successors(job_at(0), move |job| job_at(job.end))
    }

    fn job_around(&self, row: u32) -> Job<'_> {
        let (before, after) = self.rows.split_at(row as usize);
        let is_own = |other: &&super::Row| other.job == after[0].job;
        let first = row - before.iter().rev().take_while(is_own).count() as u32;
        Job { agenda: self, first, end: row + after.iter().take_while(is_own).count() as u32 }
    }

    fn place_at(&self, row: u32) -> Place<'_> {
        self.place(&self.rows[row as usize])
    }

    /// The runs of these jobs in time order, and those of each script that one starts.
    pub(crate) fn runs<'a>(
        &'a self,
        jobs: impl Iterator<Item = Job<'a>>,
        window: Window,
    ) -> impl Iterator<Item = Run<'a>> {
        let mut running = Vec::new();
        running.resize_with(window.run_length.map_or(0, |_| self.rows.len()), Running::default);
        self.starts(jobs, window.period).flat_map(move |(time, row)| {
            let place = self.place_at(row);
            let outcome = window.run_length.map(|length| {
                let following = || self.job_around(row).timetable().next_after(time);
                let job = self.rows[row as usize].job as usize;
                running[job].admit(time, place.shape.overlap, length, following)
            });
            place.by_script().map(move |place| Run { time, place, outcome })
        })
    }

    /// Each start's time and row. Only a row's next time is kept, and its search begins anew there.
    fn starts<'a>(
        &'a self,
        jobs: impl Iterator<Item = Job<'a>>,
        period: Period,
    ) -> impl Iterator<Item = (Moment, u32)> {
        let first_of =
            |row| Some(Reverse((self.place_at(row).timetable().within(period).next()?, row)));
        let mut heads: BinaryHeap<_> =
            jobs.flat_map(|job| job.first..job.end).filter_map(first_of).collect();
        let mut latest = None;
        let starts_of_next_row = move || {
            let mut head = heads.peek_mut()?;
            let Reverse((time, row)) = *head;
            let timetable = self.place_at(row).timetable();
            let mut runs = timetable.within(Period::new(time.just_before(), period.to)).peekable();
            // After a gap, several runs may be made up at one instant.
            let count = std::iter::from_fn(|| runs.next_if_eq(&time)).count();
            match runs.next() {
                Some(next) => *head = Reverse((next, row)),
                None => _ = PeekMut::pop(head),
            }
            let start = (time, self.rows[row as usize].job);
            let is_shared = latest.replace(start) == Some(start) && timetable.coalesces;
            Some(std::iter::repeat_n((time, row), if is_shared { 0 } else { count }))
        };
        std::iter::from_fn(starts_of_next_row).flatten()
    }

    /// The `wanted` minutes in which most jobs start, each with the first `named` of those jobs.
    /// The scripts that one job starts do not run together, so they count once.
    pub(crate) fn busiest(&self, period: Period, wanted: usize, named: usize) -> Vec<Crowd<'_>> {
        let minute_of = |moment: Moment| moment.0.div_euclid(Duration::MINUTE.millis());
        let start_of = |minute: i64| Moment(0) + Duration::MINUTE * minute;
        let from_minute = |minute: i64| Period::new(start_of(minute).just_before(), period.to);
        let first_minute = minute_of(period.from);
        let mut counts = vec![0_u32; (minute_of(period.to) - first_minute + 1).max(0) as usize];
        for timetable in self.jobs().map(Job::timetable) {
            let (mut runs, mut counted) = (timetable.within(period), None);
            while let Some(minute) = runs.next().map(minute_of) {
                if counted.replace(minute) == Some(minute) {
                    runs = timetable.within(from_minute(minute + 1));
                } else {
                    counts[(minute - first_minute) as usize] += 1;
                }
            }
        }
        let mut crowded: Vec<_> =
            (first_minute..).zip(counts).filter(|&(_, count)| count > 1).collect();
        crowded.sort_by_key(|&(_, count)| Reverse(count));
        let crowd = |(minute, jobs)| {
            let period =
                Period::starting(start_of(minute), start_of(minute + 1)).clipped_to(period);
            let places = self.jobs().filter_map(|job| job.first_to_run(period)).take(named);
            Crowd { minute: start_of(minute), jobs, places: places.collect() }
        };
        crowded.into_iter().take(wanted).map(crowd).collect()
    }
}

impl<'a> Job<'a> {
    pub(crate) fn places(self) -> impl Iterator<Item = Place<'a>> {
        (self.first..self.end).map(|row| self.agenda.place_at(row))
    }

    /// Its places, with one for each script that it starts.
    pub(crate) fn places_by_script(self) -> impl Iterator<Item = Place<'a>> {
        self.places().flat_map(Place::by_script)
    }

    fn timetable(self) -> Timetable {
        let mut timetable = self.agenda.place_at(self.first).timetable();
        timetable.tracks.extend(self.places().skip(1).map(|place| place.track()));
        timetable
    }

    /// The schedule that gives it its first run in `period`, if it has one.
    pub(crate) fn first_to_run(self, period: Period) -> Option<Place<'a>> {
        let (time, track) =
            self.timetable().runs_by_track(period.from, Direction::Forward).next()?;
        (time <= period.to).then(|| self.agenda.place_at(self.first + track as u32))
    }

    /// Calls `visit` with what becomes of each of its first `most` runs, if they have a length.
    pub(crate) fn play(self, window: Window, most: usize, visit: impl FnMut(Outcome)) {
        let Some(length) = window.run_length else { return };
        let timetable = self.timetable();
        let runs = timetable.runs_by_track(window.period.from, Direction::Forward);
        let played = Play::new(runs, self.agenda.place_at(self.first).shape.overlap, length);
        let within = played.take_while(|(time, _)| *time <= window.period.to).take(most);
        within.map(|(_, (_, outcome))| outcome).for_each(visit);
    }

    /// How many runs it has, if that is so many that listing them would drown the other jobs.
    pub(crate) fn count_if_dense(self, period: Period) -> Option<u64> {
        const MOST_IN_A_DAY: i64 = 12;
        const COUNTED_ONE_BY_ONE: usize = 2_000;
        let (timetable, days) = (self.timetable(), (period.to - period.from).whole(Duration::DAY));
        let count = match timetable.within(period).take(COUNTED_ONE_BY_ONE).count() {
            COUNTED_ONE_BY_ONE => Frequency::of(&timetable, period).runs,
            few => few as u64,
        };
        (count as i64 > MOST_IN_A_DAY.max(days * MOST_IN_A_DAY / 2)).then_some(count)
    }
}

//! A job's runs around the time that is asked about, and how late they may start.

use super::{Asked, times_from_machine, with_lines};
use crate::analysis::Job;
use crate::fire::Timetable;
use crate::schedule::{Direction, Duration, Moment};

pub(super) struct Runs {
    pub timetable: Timetable,
    /// A past run, of a job whose timetable only counts on from there.
    pub recorded: Option<Moment>,
}

/// The times between which one run starts.
#[derive(Clone, Copy)]
pub(crate) struct StartWindow {
    pub due: Moment,
    pub latest: Moment,
}

impl Runs {
    pub(super) fn of(job: &Job) -> Option<Self> {
        let recorded = times_from_machine(job).and_then(|installed| installed.last_run);
        Some(Self { timetable: job.runs()?, recorded })
    }

    /// The runs that fall due then, apart from those whose times are drawn.
    pub(super) fn certain_in(&self, job: &Job, asked: &Asked) -> Vec<Moment> {
        let certain =
            with_lines(job, &self.timetable, |line, track| line.drawn.is_none().then_some(track));
        let is_asked = |run: &Moment| asked.periods.iter().any(|period| period.contains(*run));
        self.recorded.filter(is_asked).into_iter().chain(asked.runs_in(&certain)).collect()
    }

    pub(super) fn before(&self, moment: Moment) -> Option<Moment> {
        let recorded = self.recorded.filter(|run| *run < moment);
        self.timetable.runs(moment, Direction::Backward).next().max(recorded)
    }

    pub(super) fn after(&self, moment: Moment) -> Option<Moment> {
        self.recorded.filter(|run| *run > moment).or_else(|| self.timetable.next_after(moment))
    }

    /// The run that may or may not start at what is asked. `starts` are those that fall due there.
    pub(super) fn window(
        &self,
        lateness: Duration,
        asked: &Asked,
        starts: &[Moment],
    ) -> Option<StartWindow> {
        let window = |due: Moment| StartWindow { due, latest: (due + lateness).min(Moment::LAST) };
        // Every scheduler has a minute's slack, which leaves no doubt about a run's own time or day.
        let is_slack = lateness <= Duration::MINUTE;
        if is_slack && (asked.is_whole_day || !starts.is_empty()) {
            return None;
        }
        asked.periods.iter().find_map(|period| match starts.first() {
            Some(&due) => {
                Some(window(due)).filter(|window| window.latest > period.to || !asked.is_whole_day)
            }
            None => {
                let first = period.from.just_after();
                let window = window(self.before(first)?);
                (first < window.latest || first == window.latest && !is_slack).then_some(window)
            }
        })
    }
}

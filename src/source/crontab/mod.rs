//! The parts of a crontab: its assignments, and the columns of each job's line.

mod command;
mod environment;
mod line;

pub(crate) use command::Command;
pub(crate) use environment::{Assignment, Environment, ZoneVariable};
pub(crate) use line::{Columns, starts_like_job, time_fields};

use crate::dialect::{Daemon, Dialect, ParseContext};
use crate::schedule::{Calendar, ClockPolicy, Schedule};
use crate::zone::Zone;

#[derive(Clone)]
pub(crate) struct Crontab<'a> {
    pub text: &'a str,
    pub dialect: &'static Dialect,
    pub daemon: Daemon,
    pub host: Option<Zone>,
    /// False for one pasted line, which has no line endings to judge.
    pub is_whole_file: bool,
    /// Whether a template engine fills it in before the daemon sees it.
    pub is_template: bool,
    pub marked_encoding: Option<&'static str>,
    /// Whether its lines have a user column.
    pub is_system: bool,
    /// Its name, if it is in `cron.d` and is not a template for another.
    pub cron_d_name: Option<&'a str>,
    /// One for each of the document's entries.
    pub jobs: Vec<Columns>,
    pub assignments: Vec<Assignment<'a>>,
}

impl<'a> Crontab<'a> {
    /// A user's crontab, of which only this job is known. `None` if the dialect has no crontabs.
    pub(crate) fn of_one_job(
        text: &'a str,
        dialect: &'static Dialect,
        job: Columns,
        host: Option<Zone>,
    ) -> Option<Self> {
        Some(Self {
            text,
            dialect,
            daemon: dialect.daemon?,
            host,
            is_whole_file: false,
            is_template: true,
            marked_encoding: None,
            is_system: false,
            cron_d_name: None,
            jobs: vec![job],
            assignments: Vec::new(),
        })
    }

    /// A job's runs, in a form that is equal however they are written.
    pub(crate) fn canonical_runs(&self, job: &Columns) -> Option<Schedule> {
        let spec = self.dialect.parse(job.fields.of(self.text), &ParseContext::default());
        let line =
            spec.lines.first().filter(|line| line.drawn.is_none() && job.extra_field.is_none())?;
        Some(match line.schedule {
            Schedule::Calendar(calendar) => Schedule::Calendar(Calendar {
                clock: ClockPolicy::FOLLOW_CLOCK,
                ..calendar.simplified()
            }),
            other => other,
        })
    }
}

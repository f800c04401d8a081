//! The parts of a crontab: its assignments, and the columns of each job's line.

mod environment;
mod line;

pub(crate) use environment::{Assignment, Environment, ZoneVariable};
pub(crate) use line::{Columns, starts_like_job, time_fields};

use crate::dialect::{Daemon, Dialect};
use crate::zone::Zone;

pub(crate) struct Crontab<'a> {
    pub text: &'a str,
    pub dialect: &'static Dialect,
    pub daemon: Daemon,
    pub host: Option<Zone>,
    /// False for one pasted line, which has no line endings to judge.
    pub is_whole_file: bool,
    pub marked_encoding: Option<&'static str>,
    /// Whether its lines have a user column.
    pub is_system: bool,
    /// Its name, if it is in `cron.d` and is not a template for another.
    pub cron_d_name: Option<&'a str>,
    /// One for each of the document's entries.
    pub jobs: Vec<Columns>,
    pub assignments: Vec<Assignment<'a>>,
}

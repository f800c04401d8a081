//! What can be known of a file or a job only from the place where it is installed.

use crate::schedule::{Duration, Moment, Schedule};

/// What keeps a file or a line from running as it reads, though its text is sound.
#[derive(Clone)]
pub(crate) enum SetupFault {
    /// `run-parts` passes over a script of this name.
    ScriptName,
    ScriptNotExecutable,
    /// Its `#!` line ends in a carriage return.
    ScriptLineEnding,
    ScriptWithoutInterpreter,
    /// The unit that a timer is to start.
    MissingUnit(String),
    /// The mode that it has, and one that the daemon takes.
    Mode(u32, &'static str),
    /// The account that must own it.
    Owner(String),
    UnknownUser(String),
    /// The path and line of the same job.
    Duplicate(String, usize),
}

#[derive(Default)]
pub(crate) struct Installed {
    pub user: String,
    /// Whether it does nothing on this machine, such as where a timer has taken over from it.
    pub stands_down: bool,
    /// The scripts that it starts through `run-parts`, if that is all that it does.
    pub scripts: Vec<String>,
    /// When it runs on this machine, if its text gives no times.
    pub schedule: Option<Schedule>,
    /// How long after its time a run may start.
    pub lateness: Option<Duration>,
    /// Its last run, if `schedule` only counts on from that.
    pub last_run: Option<Moment>,
}

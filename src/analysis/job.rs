//! A job, and what becomes of it.

use std::ops::Deref;

use serde::Serialize;

use crate::finding::{Finding, Harm};
use crate::fire::Timetable;
use crate::lint::Subject;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Consequence {
    Runs,
    /// It has an error, and the scheduler starts it all the same.
    RunsAnyway,
    /// The scheduler refuses it or passes over it, or can never reach its command.
    LineDropped,
    /// A fault elsewhere makes the scheduler ignore its whole file.
    FileIgnored,
    Suspended,
    /// On this machine its command tests for something, such as systemd, and then does nothing.
    StandsDown,
    /// It runs, but on a clock that is set to something that cronx cannot read.
    ZoneUnknown,
}

impl Consequence {
    pub(crate) fn has_known_runs(self) -> bool {
        matches!(self, Self::Runs | Self::RunsAnyway)
    }
}

pub(crate) struct Job<'a> {
    pub(super) subject: Subject<'a>,
    /// Placed in the file, gravest first, and without those that are silenced. Each finding about
    /// the file as a whole goes with the one job that is nearest.
    pub findings: Vec<Finding>,
    /// Silencing a finding does not change this, or `harm`.
    pub consequence: Consequence,
    /// The worst that its own faults do to it.
    pub harm: Option<Harm>,
    /// The line and rule of the fault that stops its file, if one does.
    pub file_fault: Option<(usize, &'static str)>,
}

impl<'a> Deref for Job<'a> {
    type Target = Subject<'a>;
    fn deref(&self) -> &Subject<'a> {
        &self.subject
    }
}

impl Job<'_> {
    /// When the scheduler starts it. `None` if it does not, or if nobody can say when.
    pub(crate) fn runs(&self) -> Option<Timetable> {
        self.consequence.has_known_runs().then(|| self.subject.timetable())
    }

    pub(crate) fn has_broken_command(&self) -> bool {
        self.harm == Some(Harm::BreaksCommand)
    }
}

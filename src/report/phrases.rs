//! Wording that several screens share.

use crate::analysis::{Consequence, Job};
use crate::describe::{clock_time, duration};
use crate::finding::Finding;
use crate::fire::Outcome;
use crate::lint::DateTest;
use crate::schedule::{Duration, Schedule};
use crate::text::quote;
use crate::zone::Zone;

/// A finding's message, help and fix as one run of text.
pub(crate) fn in_one_line(finding: &Finding) -> String {
    let mut text = finding.message.clone();
    if let Some(help) = &finding.help {
        text.extend(["; ", help]);
    }
    if let Some(fix) = finding.fixed_expression() {
        text.extend([" (fix: ", &quote(fix), ")"]);
    }
    text
}

/// Why a job's runs cannot be listed, if they cannot.
pub(crate) fn why_no_runs(job: &Job) -> Option<String> {
    let scheduler = job.dialect.scheduler;
    match (job.consequence, job.file_fault) {
        (Consequence::FileIgnored, Some((line, rule))) => {
            Some(format!("{scheduler} ignores the whole file, because of line {line} ({rule})"))
        }
        (Consequence::LineDropped | Consequence::FileIgnored, _) => {
            Some("its fault keeps it from running".into())
        }
        (Consequence::Suspended, _) => Some("it is suspended".into()),
        (Consequence::StandsDown, _) => Some("it has nothing to do on this machine".into()),
        (Consequence::ZoneUnknown, _) => Some("its zone is not known".into()),
        (Consequence::Runs | Consequence::RunsAnyway, _) => {
            job.spec.running_lines().find_map(|line| match line.schedule {
                Schedule::After(..) => Some("it does not run by the clock".into()),
                Schedule::Interval(_) if job.start.is_none() => {
                    Some("an interval counts from when it began; give that with --start".into())
                }
                _ => None,
            })
        }
    }
}

/// A job's sentence. For an invalid one that its scheduler takes, that is of what really runs.
pub(crate) fn heading(job: &Job) -> String {
    match (job.spec.is_valid(), job.spec.is_accepted()) {
        _ if job.is_misaligned() => "Not valid.".into(),
        (true, _) if matches!(job.date_test, DateTest::Unread) => {
            job.spec.describe() + " The command tests the date, and may skip some of these runs."
        }
        (true, _) => job.spec.describe(),
        (false, true) => {
            format!("Not valid, but {} takes it as: {}", job.dialect.scheduler, job.spec.describe())
        }
        (false, false) => "Not valid.".into(),
    }
}

/// What to say of a run that may start late. Every scheduler has a minute's slack.
pub(crate) fn lateness_note(lateness: Option<Duration>) -> Option<String> {
    lateness
        .filter(|&lateness| lateness > Duration::MINUTE)
        .map(|lateness| format!("up to {} late", duration(lateness)))
}

/// What to say beside a run that does not simply start alone.
pub(crate) fn outcome_note(outcome: Outcome, zone: Zone) -> Option<String> {
    match outcome {
        Outcome::Starts { at_once: 1 } => None,
        Outcome::Starts { at_once } => Some(format!("overlaps: {at_once} at once")),
        Outcome::Waits { until } => {
            Some(format!("waits until {}", clock_time(zone.wall_at(until))))
        }
        Outcome::Skipped => Some("skipped".into()),
        Outcome::Replaces => Some("replaces the last run".into()),
    }
}

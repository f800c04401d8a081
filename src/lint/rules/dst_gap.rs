use crate::describe::clock_time;
use crate::finding::Severity;
use crate::fire::starts_after_gap;
use crate::lint::clock_change::first_encounter;
use crate::lint::{Check, Findings, LineSubject, Rule};
use crate::schedule::GapPolicy;

pub(crate) static RULE: Rule = Rule {
    name: "dst-gap",
    severity: Severity::Warning,
    summary: "A run falls in time that the clocks skip",
    explanation: "When the clocks go forward in the next 12 months, this run's time does not \
                  occur. Debian's cron and cronie run a fixed-time job just after the gap, and so \
                  does GitHub. Airflow and some others move it by an hour, and the rest skip it. It is a note for a job that runs at least \
                  every six hours round the clock, and where it depends on an unknown `H`. It \
                  needs a zone.",
    example: "cronx '30 2 * * *' --tz America/New_York",
    checks: &[Check::Line(check)],
};

fn check(subject: &LineSubject, findings: &mut Findings) {
    let Some(gap) = first_encounter(subject, |change| change.shift() > 0) else { return };
    let (at, starts) = starts_after_gap(&gap.calendar, gap.change);
    let (affected, resumed) = (gap.affected(), clock_time(gap.zone.wall_at(at)));
    let outcome = match (gap.calendar.clock.gap, starts) {
        (GapPolicy::Skip, _) => format!("skips {affected}"),
        (_, starts @ 2..) if gap.is_certain => {
            format!("moves {affected} to {resumed}, so that {starts} start together")
        }
        (GapPolicy::RunOnceAfter | GapPolicy::ShiftFirst, _) if gap.runs > 1 => {
            format!("replaces {affected} with one at {resumed}")
        }
        _ => format!("moves {affected} to {resumed}"),
    };
    findings.push(gap.finding(subject, &outcome, true));
}

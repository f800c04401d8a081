use crate::describe::{clock_time, short_date};
use crate::finding::{Finding, Severity};
use crate::fire::{Timetable, Track};
use crate::lint::clock_change::first_encounter;
use crate::lint::{Check, Findings, LineSubject, Rule};
use crate::schedule::{Duration, Field, FoldPolicy, Period};

pub(crate) static RULE: Rule = Rule {
    name: "dst-fold",
    severity: Severity::Warning,
    summary: "A run falls in time that the clocks repeat",
    explanation: "When the clocks go back in the next 12 months, this run's time occurs twice. \
                  Kubernetes, Jenkins, Spring and BusyBox run it twice, and so do the other \
                  daemons if the minute or hour begins with a star. It is a note where the job \
                  runs once, runs at least every six hours round the clock, or depends on an \
                  unknown `H`. It needs a zone.",
    example: "cronx '30 1 * * *' --tz America/New_York --dialect kubernetes",
    checks: &[Check::Line(own_clock), Check::Line(host_clock)],
};

fn own_clock(subject: &LineSubject, findings: &mut Findings) {
    let Some(fold) = first_encounter(subject, |change| change.shift() < 0) else { return };
    let (affected, policy) = (fold.affected(), fold.calendar.clock.fold);
    let outcome = match policy {
        _ if !subject.dialect.timekeeping.is_fold_known => {
            format!("does not say whether it repeats {affected}; cronx lists the first pass only")
        }
        FoldPolicy::Both => format!("starts {affected} twice"),
        FoldPolicy::First => {
            format!("starts {affected} once, in the first pass, and nothing in the second")
        }
        FoldPolicy::Second => {
            format!("starts {affected} once, in the second pass, and nothing in the first")
        }
    };
    findings.push(fold.finding(subject, &outcome, policy == FoldPolicy::Both));
}

/// Under `CRON_TZ`, cronie starts no fixed-time job while the host's own clock repeats.
fn host_clock(subject: &LineSubject, findings: &mut Findings) {
    let track = subject.track();
    let Some(host) = track.paused_by else { return };
    let unpaused = Timetable::coalescing([Track { paused_by: None, ..track }]);
    let lost = host.changes(subject.year).find_map(|fold| {
        let repeated = Period::starting(fold.at, fold.at - Duration::from_seconds(fold.shift()));
        unpaused.within(repeated).next()
    });
    let Some(wall) = lost.map(|run| track.zone.wall_at(run)) else { return };
    let message = format!(
        "on {} the host's clocks in {} go back; cronie then loses the {} run, despite CRON_TZ",
        short_date(wall),
        host.name(),
        clock_time(wall),
    );
    let is_harmful = subject.line.drawn.is_none() && !subject.calendar.is_open(Field::Hour);
    let finding =
        Finding::new(Severity::warning_if(is_harmful), subject.place(Field::Hour), message);
    findings.push(finding.help("choose another time, or run the host in UTC"));
}

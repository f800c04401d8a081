use crate::describe::duration;
use crate::finding::{Finding, Fix, Severity};
use crate::fire::{Timetable, Track, shortest_gap};
use crate::lint::{Check, Findings, LineSubject, Rule};
use crate::schedule::{Duration, Field};
use crate::text::Edit;
use crate::zone::Zone;

pub(crate) static RULE: Rule = Rule {
    name: "too-frequent",
    severity: Severity::Warning,
    summary: "Runs closer together than the platform allows",
    explanation: "GitHub runs a workflow at most every five minutes. A denser schedule is valid, \
                  but some of its runs are dropped, and GitHub does not say which.",
    example: "cronx '*/2 * * * *' --dialect github",
    checks: &[Check::Line(check)],
};

fn check(subject: &LineSubject, findings: &mut Findings) {
    let Some(floor) = subject.dialect.shortest_gap else { return };
    let timetable = Timetable::coalescing([Track::new(subject.line.schedule, Zone::UTC)]);
    let Some(gap) = shortest_gap(&timetable, subject.now()).filter(|&gap| gap < floor) else {
        return;
    };
    let message = format!(
        "runs are as little as {} apart, but {} starts one at most every {}",
        duration(gap),
        subject.dialect.scheduler,
        duration(floor),
    );
    let place = subject.place(Field::Minute);
    // Only a job that is meant to run as often as it can is served by running as often as it may.
    let is_dense = subject
        .calendar
        .times
        .minutes
        .step()
        .is_some_and(|step| Duration::MINUTE * step.into() < floor);
    let fix = (is_dense && place.of(subject.text).starts_with('*'))
        .then(|| Fix::guess([Edit::new(place, format!("*/{}", floor.whole(Duration::MINUTE)))]));
    findings.push(
        Finding::warning(place, message)
            .help("space the runs out, or loop inside one run")
            .fix(fix),
    );
}

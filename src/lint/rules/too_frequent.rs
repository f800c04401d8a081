use crate::finding::{Finding, Severity};
use crate::fire::{Timetable, Track, shortest_gap};
use crate::lint::{Check, Findings, LineSubject, Rule};
use crate::schedule::{Field, MINUTE};
use crate::text::Edit;
use crate::text::english::duration;
use crate::zone::Zone;

pub static RULE: Rule = Rule {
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
    let Some(gap) = shortest_gap(&timetable, subject.year.0).filter(|&gap| gap < floor * 1_000)
    else {
        return;
    };
    let message = format!(
        "runs are as little as {} apart, but {} starts one at most every {}",
        duration(gap),
        subject.dialect.scheduler,
        duration(floor * 1_000),
    );
    let place = subject.place(Field::Minute);
    let fix = place
        .of(subject.text)
        .starts_with('*')
        .then(|| Edit::new(place, format!("*/{}", floor / MINUTE)));
    findings.push(
        Finding::warning(place, message)
            .help("space the runs out, or loop inside one run")
            .fix(fix),
    );
}

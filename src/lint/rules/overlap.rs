use crate::describe::duration;
use crate::finding::{Finding, Severity};
use crate::fire::{most_at_once, shortest_gap};
use crate::lint::{Check, Findings, Rule, Subject};
use crate::schedule::OverlapPolicy;
use crate::text::Span;
use crate::text::english::{count, grouped};

pub(crate) static RULE: Rule = Rule {
    name: "overlap",
    severity: Severity::Warning,
    summary: "A run takes longer than the shortest gap",
    explanation: "With `--duration`, cronx says what this scheduler does when a run falls due \
                  while another is going: start it anyway, skip it, hold it back, or replace the \
                  old one.",
    example: "cronx '*/5 * * * *' --duration 12m",
    checks: &[Check::Job(check)],
};

fn check(subject: &Subject, findings: &mut Findings) {
    let Some(length) = subject.run_length else { return };
    // An interval's gaps are the same whenever it starts.
    let now = subject.now();
    let timetable = subject.timetable_from(subject.start.or(Some(now)));
    let Some(gap) = shortest_gap(&timetable, now).filter(|&gap| gap < length) else { return };
    let at_once = || most_at_once(&timetable, now, length);
    let (outcome, help) = match subject.overlap() {
        OverlapPolicy::Skip { ceiling } if at_once() > u64::from(ceiling) => {
            let going = if ceiling == 1 {
                "another is".into()
            } else {
                format!("{} are", count(ceiling, "run"))
            };
            (format!("skips a run that falls due while {going} going"), "space the runs out")
        }
        OverlapPolicy::PileUp | OverlapPolicy::Skip { .. } => (
            format!("lets them pile up, to {} at once", grouped(at_once())),
            "space the runs out, or have the job take a lock",
        ),
        OverlapPolicy::Queue => {
            ("makes one run wait, and merges later ones into it".into(), "space the runs out")
        }
        OverlapPolicy::Owe { .. } => (
            "starts the latest run late, if any deadline allows, and drops the others".into(),
            "space the runs out",
        ),
        OverlapPolicy::Replace => {
            ("stops the old run before it can finish".into(), "space the runs out")
        }
    };
    let message = format!(
        "a run takes {}, but the shortest gap is {}; {} {outcome}",
        duration(length),
        duration(gap),
        subject.dialect.scheduler,
    );
    let place = subject.spec.lines.first().map_or(Span::default(), |line| line.span);
    findings.push(Finding::warning(place, message).help(help));
}

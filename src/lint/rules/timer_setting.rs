use crate::describe::duration;
use crate::finding::{Finding, Severity};
use crate::fire::shortest_gap;
use crate::lint::{Check, Findings, Rule, Subject};
use crate::source::Document;
use crate::text::Span;
use crate::zone::Zone;

pub(crate) static RULE: Rule = Rule {
    name: "timer-setting",
    severity: Severity::Warning,
    summary: "A timer's setting that does not do what it seems to",
    explanation: "`Persistent=` works only with `OnCalendar=`. A drop-in's trigger adds to the timer's own, unless an empty one comes first. `Requires=` on the service also runs it whenever the timer starts; many timers have it, so that is a note. Runs closer together than `AccuracySec=`, which is one minute by default, are merged, and a random delay longer than the gap loses some.",
    example: "printf '[Timer]\\nOnCalendar=*:*:0/10\\n' > a.timer && cronx check .",
    checks: &[Check::Document(settings), Check::Job(window)],
};

fn settings(document: &Document, findings: &mut Findings) {
    let (Some(timer), Some(first)) = (&document.timer, document.entries.first()) else { return };
    if let (Some(place), false) = (timer.persistent, timer.has_calendar || timer.is_drop_in) {
        let message = "this makes up missed runs only for `OnCalendar=`, and on systemd 257 it can cancel an overdue `OnBootSec=`";
        findings.push(Finding::warning(place, message).help("take it out, or use `OnCalendar=`"));
    }
    if timer.is_drop_in && !timer.has_reset {
        let finding = Finding::warning(
            first.extent,
            "this adds to the timer's own triggers, and does not replace them",
        );
        findings.push(finding.help("put an empty `OnCalendar=` above it"));
    }
    if let Some(place) = timer.starts_service {
        let finding = Finding::note(
            place,
            "this also runs the service whenever the timer starts, so at every boot",
        );
        findings.push(finding.help("take it out; a timer starts its service by itself"));
    }
}

fn window(subject: &Subject, findings: &mut Findings) {
    let Some(timer) = &subject.document.timer else { return };
    let Some(gap) = shortest_gap(
        &subject.timetable_from(Some(subject.now())).on_steady_clock(Zone::UTC),
        subject.now(),
    ) else {
        return;
    };
    let is_calendar = subject.spec.lines.iter().any(|line| line.schedule.calendar().is_some());
    let place = Span::all(subject.text);
    // A drop-in's timer may set an accuracy of its own.
    if gap < timer.accuracy() && (timer.given_accuracy.is_some() || !timer.is_drop_in) {
        let message = format!(
            "runs are as little as {} apart, but the timer's accuracy is {}, so some are merged",
            duration(gap),
            duration(timer.accuracy())
        );
        findings.push(Finding::warning(place, message).help("set `AccuracySec=1s`"));
    } else if let Some(delay) = timer.random_delay.filter(|&delay| is_calendar && gap < delay) {
        let message = format!(
            "runs are as little as {} apart, but each may be delayed by {}, so some are lost",
            duration(gap),
            duration(delay)
        );
        findings.push(Finding::warning(place, message).help("shorten `RandomizedDelaySec=`"));
    }
}

use super::reversed_range::empty_ranges;
use crate::describe::{day_and_time, why_never};
use crate::finding::{Finding, Severity};
use crate::fire::Track;
use crate::lint::{Check, Findings, LineSubject, Rule, Subject};
use crate::schedule::{Calendar, Direction, Field, Schedule};
use crate::text::Span;

pub(crate) static RULE: Rule = Rule {
    name: "never-runs",
    severity: Severity::Warning,
    summary: "There is no future run",
    explanation: "The date does not exist, the years have passed, or the clocks skip every run. \
                  To park a job on 30 February on purpose, say so in an ignore comment. Intervals, `@reboot` and suspended jobs are exempt.",
    example: "cronx '0 0 30 2 *'",
    checks: &[Check::Line(line), Check::Job(whole_job)],
};

pub(crate) fn applies(subject: &LineSubject) -> bool {
    let mut track = subject.track();
    if subject.line.drawn.is_some()
        && let Some(widest) = subject.line.widest().copied()
    {
        track = Track { schedule: Schedule::Calendar(widest), ..track };
    }
    track.runs(subject.now(), Direction::Forward).next().is_none()
}

fn line(subject: &LineSubject, findings: &mut Findings) {
    if subject.entry.is_suspended || !applies(subject) || empty_ranges(subject).next().is_some() {
        return;
    }
    let track = subject.track();
    findings.push(if subject.calendar.is_empty() {
        let message = format!("this never runs, because {}", why_never(subject.calendar));
        Finding::warning(subject.place(Field::Date), message)
            .also_at(subject.place(Field::Month))
            .help("choose a date that exists")
        } else if track.schedule.calendar().is_some_and(Calendar::is_empty) {
        Finding::warning(subject.line.span, "this never does its work, because the command's test of the date fails on all of its days")
            .help("`%u` is 1 to 7, `%w` is 0 to 6, and `%d` has two digits")
    } else if let Some(last) = track.runs(subject.now().just_after(), Direction::Backward).next() {
        let last = day_and_time(last, track.zone, false);
        Finding::warning(
            subject.place(Field::Year),
            match track.schedule {
                Schedule::Once(_) => {
                    format!("{last} has passed; a new schedule for it would fire at once")
                }
                _ => format!("this never runs again; its last run was {last}"),
            },
        )
    } else {
        let outcome = if matches!(track.schedule, Schedule::Once(_)) {
            "may never run"
        } else {
            "never runs"
        };
        let message =
            format!("this {outcome}, because the clocks in {} skip its time", track.zone.name());
        Finding::warning(subject.place(Field::Hour), message).help("choose another hour")
    });
}

fn whole_job(subject: &Subject, findings: &mut Findings) {
    let cause = match subject.spec.lines.is_empty() {
        _ if !subject.spec.is_valid() || subject.entry.is_suspended => return,
        true => "it has no schedule line",
        false
            if subject.entry.extras().end.is_some()
                && subject.timetable().lifetime.to < subject.now() =>
        {
            "its end date has passed"
        }
        false => return,
    };
    findings.push(Finding::warning(
        Span::all(subject.text),
        format!("this never runs, because {cause}"),
    ));
}

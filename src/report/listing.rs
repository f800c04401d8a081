//! `explain --file`: one short entry for each job in a file.

use super::explain::{Explanation, why_undatable};
use super::{Paint, in_one_line, outcome_note};
use crate::describe::day_and_time;
use crate::finding::Severity;
use crate::text::english::rough_duration;
use crate::text::{clip, printable};

pub fn entry(explanation: &Explanation, is_suspended: bool, paint: Paint) -> String {
    let Explanation { subject, zone, origin, .. } = *explanation;
    let heading =
        if subject.spec.is_valid() { subject.spec.describe() } else { "Not valid.".into() };
    let mut out = format!(
        "{}  {}\n",
        paint.faint(&format!("{:>4}", origin.line.unwrap_or(1))),
        paint.strong(&heading)
    );
    let mut row = |text: &str| out.extend(["      ", text, "\n"]);
    let timetable = subject.timetable();
    let runs = explanation.runs(&timetable);
    if is_suspended {
        row("next: none while it is suspended");
    } else if subject.spec.is_valid() && runs.is_empty() && explanation.count > 0 {
        row(&format!("next: {}", why_undatable(&timetable).unwrap_or("none")));
    }
    for (run, outcome) in runs.into_iter().filter(|_| !is_suspended) {
        let note = subject
            .duration
            .and_then(|_| outcome_note(outcome, zone))
            .map(|note| format!(", {note}"));
        let wait = rough_duration(run.0 - subject.year.0.0);
        row(&format!(
            "next: {}, in {wait}{}",
            day_and_time(run, zone, false),
            note.unwrap_or_default()
        ));
    }
    if let Some(command) = origin.command {
        row(&paint.literal(&printable(&clip(command, 200))));
    }
    for finding in explanation.findings.iter().filter(|finding| finding.severity != Severity::Note)
    {
        let fix = finding.fix.as_ref().map(|edit| subject.fixed_schedule(edit));
        row(&format!(
            "{}: {}",
            paint.label(finding.severity, finding.rule),
            printable(&in_one_line(finding, fix.as_deref()))
        ));
    }
    out
}

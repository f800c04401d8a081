//! One short entry for each job in a file.

use super::explain::Explanation;
use super::paint::Paint;
use super::phrases::{heading, in_one_line, lateness_note, outcome_note, why_no_runs};
use crate::describe::{day_and_time, rough_duration};
use crate::finding::Severity;
use crate::text::{clip, printable};

const INDENT: usize = 6;

pub(crate) fn entry(explanation: &Explanation, paint: Paint) -> String {
    let (job, zone, line) = (explanation.job, explanation.zone(), explanation.line());
    let number = format!("{line:>4}  ");
    let mut out = paint.faint(&number)
        + &paint.strong(&paint.wrap(&heading(job), number.len(), INDENT))
        + "\n";
    let mut row = |text: &str| out.extend(["      ", text, "\n"]);
    let runs = explanation.runs();
    if runs.is_empty() && explanation.count > 0 && job.is_valid() {
        let why = why_no_runs(job).map_or("none".into(), |why| format!("none to list: {why}"));
        row(&paint.wrap(&format!("next: {why}"), INDENT, INDENT * 2));
    }
    for (run, outcome) in runs {
        let mut next = format!(
            "next: {}, in {}",
            day_and_time(run, zone, false),
            rough_duration(run - job.now())
        );
        let stand_in = job.spec.draw().map(|_| "a stand-in".to_owned());
        for note in stand_in
            .into_iter()
            .chain(lateness_note(job.lateness()))
            .chain(job.run_length.and(outcome_note(outcome, zone)))
        {
            next.extend([", ", &note]);
        }
        row(&paint.wrap(&next, INDENT, INDENT * 2));
    }
    if job.document.timer.as_ref().is_some_and(|timer| timer.persistent.is_some())
        && job.spec.lines.iter().any(|line| line.schedule.calendar().is_some())
    {
        row(&paint.wrap("one run makes up for any that are missed", INDENT, INDENT));
    }
    if job.entry.is_assumed {
        row(&paint
            .faint(&format!("read as {}, since its scheduler is not known", job.dialect.name)));
    }
    if let Some(command) = explanation.command() {
        row(&paint.literal(&paint.shorten(&printable(&clip(command, 200)), INDENT)));
    }
    if let Some(received) = explanation.received_command() {
        row(&paint.faint(
            &paint.shorten(&format!("the shell gets: {}", printable(&clip(received, 200))), INDENT),
        ));
    }
    for finding in job.findings.iter().filter(|finding| finding.severity != Severity::Note) {
        let own_line = explanation.lines.line_at(finding.at);
        let place = if own_line == line { String::new() } else { format!("line {own_line}: ") };
        let message = place + &printable(&in_one_line(finding));
        let column = INDENT + finding.severity.name().len() + finding.rule.len() + 4;
        row(&format!(
            "{}: {}",
            paint.label(finding.severity, finding.rule),
            paint.wrap(&message, column, INDENT + 2)
        ));
    }
    out
}

//! The answer to `why`.

use serde_json::{Value, json};

use super::explain::Explanation;
use super::paint::Paint;
use super::phrases::why_no_runs;
use super::table::push_table;
use crate::analysis::Job;
use crate::describe::{clock_time, day_and_time, long_date, rfc3339, rough_duration};
use crate::finding::Severity;
use crate::schedule::{DayRule, Moment};
use crate::text::english::{list, times};
use crate::why::{Answer, FieldVerdict, Fit, Inquiry, ScheduleVerdict};
use crate::zone::Pass;

const LISTED_STARTS: usize = 6;

pub(crate) fn text(job: &Job, inquiry: &Inquiry, paint: Paint) -> String {
    let mut out = verdict(job, inquiry, paint) + "\n";
    for schedule in &inquiry.schedules {
        push_schedule(&mut out, schedule, paint);
    }
    let Some([previous, next]) = inquiry.neighbours else { return out };
    let neighbour = |title: &str, run: Option<Moment>, word: &str| {
        let distance = match (run, inquiry.instants.first()) {
            (Some(run), Some(&at)) if !inquiry.is_whole_day => {
                format!("{} {word}", rough_duration((run - at).abs()))
            }
            _ => String::new(),
        };
        [
            title.into(),
            run.map_or("none".into(), |run| day_and_time(run, inquiry.zone, false)),
            distance,
        ]
    };
    out.push('\n');
    if job.spec.draw().is_some() {
        out.push_str("These times are stand-ins, from the bottom of each range.\n");
    }
    let rows =
        [neighbour("Run before", previous, "earlier"), neighbour("Run after", next, "later")];
    push_table(
        &mut out,
        paint,
        &rows,
        |(_, column), cell| if column == 2 { paint.faint(cell) } else { cell.into() },
    );
    out
}

fn verdict(job: &Job, inquiry: &Inquiry, paint: Paint) -> String {
    let Inquiry { zone, wall, ref starts, .. } = *inquiry;
    let time_of = |run: Moment| match zone.stretch_at(run.seconds()).pass {
        Pass::First | Pass::Second => {
            format!("{} {}", clock_time(zone.wall_at(run)), zone.abbreviation_at(run))
        }
        _ => clock_time(zone.wall_at(run)),
    };
    let day = format!("on {}", long_date(wall))
        + &job.zone().map(|_| format!(" ({})", zone.name())).unwrap_or_default();
    let how_often = if starts.len() > 1 { times(starts.len() as u64) + " " } else { String::new() };
    let when = match (&inquiry.instants[..], &starts[..]) {
        (_, []) if inquiry.is_whole_day => day,
        (_, [first, .., last]) if inquiry.is_whole_day && starts.len() > LISTED_STARTS => {
            format!("{how_often}{day}, from {} to {}", time_of(*first), time_of(*last))
        }
        _ if inquiry.is_whole_day => {
            format!("at {} {day}", list(starts.iter().map(|&run| time_of(run))))
        }
        (&[only], _) => format!("{how_often}at {} {day}", time_of(only)),
        _ => format!("{how_often}at {} {day}", clock_time(wall)),
    };
    let cause = if job.consequence.has_known_runs() { None } else { why_no_runs(job) };
    let cause = cause.map(|cause| format!(": {cause}")).unwrap_or_default();
    let (word, severity, rest) = match inquiry.answer {
        Answer::Yes => ("Yes:", None, format!("it runs {when}")),
        Answer::No => ("No:", Some(Severity::Error), format!("it does not run {when}{cause}")),
        Answer::Fails => (
            "No:",
            Some(Severity::Error),
            format!("it is started {when}, but its command cannot work as written"),
        ),
        Answer::Maybe => (
            "Maybe:",
            Some(Severity::Warning),
            match job.spec.draw() {
                Some(_) => {
                    format!("it may run {when}; that depends on what is drawn for `H` or `~`")
                }
                None => format!(
                    "it is started {when}, and its command's test of the date decides the rest"
                ),
            },
        ),
        Answer::Unknown => (
            "Unknown:",
            Some(Severity::Warning),
            format!("there is no telling whether it runs {when}{cause}"),
        ),
    };
    let label = severity.map_or(paint.good(word), |severity| paint.severity(severity, word));
    format!("{label} {}.", paint.wrap(&rest, word.len() + 2, 0))
}

fn push_schedule(out: &mut String, schedule: &ScheduleVerdict, paint: Paint) {
    out.extend(["\n", &paint.strong(&paint.wrap(&schedule.description, 0, 0)), "\n"]);
    let row = |verdict: &FieldVerdict| {
        let mark = match verdict.fit {
            Fit::Matches => "matches",
            Fit::MayMatch => "may match",
            Fit::Differs => "does not match",
        };
        [verdict.field.name().into(), verdict.value.clone(), mark.into(), verdict.allowed.clone()]
    };
    let rows: Vec<_> = schedule.fields.iter().map(row).collect();
    push_table(out, paint, &rows, |(row, column), cell| match (column, schedule.fields[row].fit) {
        (2, Fit::Matches) => paint.good(cell),
        (2, Fit::MayMatch) => paint.severity(Severity::Warning, cell),
        (2, Fit::Differs) => paint.severity(Severity::Error, cell),
        _ => cell.into(),
    });
    out.push('\n');
    let day_rule = schedule.day_rule.as_ref().map(|(_, words)| words.as_str());
    for remark in
        [day_rule, schedule.clock_change.as_deref(), schedule.remark].into_iter().flatten()
    {
        out.extend([&paint.wrap(remark, 0, 0), "\n"]);
    }
}

pub(crate) fn json(explanation: &Explanation, inquiry: &Inquiry) -> Value {
    let job = explanation.job;
    let time = |moment: &Moment| rfc3339(*moment, inquiry.zone);
    let rule_name = |rule| if rule == DayRule::Both { "both" } else { "either" };
    let schedules = inquiry.schedules.iter().map(|schedule| {
        let fields = schedule.fields.iter().map(|verdict| {
            json!({
                "field": verdict.field.name(),
                "value": verdict.value,
                "allowed": verdict.allowed,
                "matches": verdict.fit != Fit::Differs,
            })
        });
        json!({
            "description": schedule.description,
            "fields": fields.collect::<Value>(),
            "day_rule": schedule.day_rule.as_ref().map(|(rule, _)| rule_name(*rule)),
            "clock_change": schedule.clock_change,
        })
    });
    let [previous, next] = inquiry.neighbours.unwrap_or_default();
    json!({
        "expression": job.text,
        "valid": job.is_valid(),
        "dialect": job.dialect.name,
        "timezone": job.zone().map(|zone| zone.name()),
        "time": inquiry.instants.first().map(time),
        "runs": inquiry.answer == Answer::Yes,
        "starts": inquiry.starts.iter().map(time).collect::<Value>(),
        "certain": !matches!(inquiry.answer, Answer::Maybe | Answer::Unknown),
        "stand_in": job.spec.draw().is_some(),
        "consequence": job.consequence,
        "schedules": schedules.collect::<Value>(),
        "previous": previous.as_ref().map(time),
        "next": next.as_ref().map(time),
        "findings": explanation.finding_objects().collect::<Vec<_>>(),
    })
}

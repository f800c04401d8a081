//! The answer to `why`.

use serde_json::{Value, json};

use super::{Paint, push_table};
use crate::describe::{clock_time, day_and_time, long_date, rfc3339};
use crate::finding::Severity;
use crate::inquiry::Inquiry;
use crate::lint::Subject;
use crate::schedule::{DayRule, Moment};
use crate::text::english::{rough_duration, times};
use crate::zone::Pass;

pub fn text(subject: &Subject, inquiry: &Inquiry, paint: Paint) -> String {
    let Inquiry { zone, wall, ref starts, ref instants, .. } = *inquiry;
    let pass = match instants[..] {
        [only] if matches!(zone.stretch_at(only.seconds()).pass, Pass::First | Pass::Second) => {
            format!(" {}", zone.abbreviation_at(only))
        }
        _ => String::new(),
    };
    let when = format!("at {}{pass} on {} ({})", clock_time(wall), long_date(wall), zone.name());
    let mut out = match starts.len() as u64 {
        _ if inquiry.is_uncertain => format!(
            "{} there is no telling whether it runs {when}.",
            paint.severity(Severity::Warning, "Unknown:")
        ),
        0 => format!("{} it does not run {when}.", paint.severity(Severity::Error, "No:")),
        1 => format!("{} it runs {when}.", paint.good("Yes:")),
        several => format!("{} it runs {} {when}.", paint.good("Yes:"), times(several)),
    };
    out.push('\n');
    for schedule in &inquiry.schedules {
        out.extend(["\n", &paint.strong(&schedule.description), "\n"]);
        let row = |verdict: &crate::inquiry::FieldVerdict| {
            let mark = if verdict.matches { "matches" } else { "does not match" };
            [
                verdict.field.name().into(),
                verdict.value.clone(),
                mark.into(),
                verdict.allowed.clone(),
            ]
        };
        push_table(
            &mut out,
            &schedule.fields.iter().map(row).collect::<Vec<_>>(),
            |column, cell| match (column, cell) {
                (2, "matches") => paint.good(cell),
                (2, _) => paint.severity(Severity::Error, cell),
                _ => cell.into(),
            },
        );
        out.push('\n');
        for remark in schedule.day_rule.iter().map(|(_, words)| words).chain(&schedule.remark) {
            out.extend([remark, "\n"]);
        }
    }
    if subject.spec.stand_in().is_some() {
        out.push_str(
            "These times are stand-ins, from the bottom of each range that is drawn from.\n",
        );
    }
    let neighbour = |title: &str, run: Option<Moment>, word: &str| {
        let distance = run
            .zip(instants.first())
            .map(|(run, at)| format!("{} {word}", rough_duration((run.0 - at.0).abs())));
        [
            title.into(),
            run.map_or("none".into(), |run| day_and_time(run, zone, false)),
            distance.unwrap_or_default(),
        ]
    };
    if subject.timetable().is_datable() {
        out.push('\n');
        let rows = [
            neighbour("Run before", inquiry.previous, "earlier"),
            neighbour("Run after", inquiry.next, "later"),
        ];
        push_table(
            &mut out,
            &rows,
            |column, cell| if column == 2 { paint.faint(cell) } else { cell.into() },
        );
    }
    out
}

pub fn json(subject: &Subject, inquiry: &Inquiry) -> Value {
    let time = |moment: &Moment| rfc3339(*moment, inquiry.zone);
    let rule_name = |rule| if rule == DayRule::Both { "both" } else { "either" };
    let schedules = inquiry.schedules.iter().map(|schedule| {
        let fields = schedule.fields.iter().map(|verdict| {
            json!({
                "field": verdict.field.name(),
                "value": verdict.value,
                "allowed": verdict.allowed,
                "matches": verdict.matches,
            })
        });
        json!({
            "description": schedule.description,
            "fields": fields.collect::<Value>(),
            "day_rule": schedule.day_rule.as_ref().map(|(rule, _)| rule_name(*rule)),
            "clock_change": schedule.remark.as_ref().filter(|_| schedule.is_at_clock_change),
        })
    });
    json!({
        "expression": subject.text,
        "valid": true,
        "dialect": subject.dialect.name,
        "timezone": inquiry.zone.name(),
        "time": inquiry.instants.first().map(time),
        "runs": !inquiry.starts.is_empty(),
        "starts": inquiry.starts.iter().map(time).collect::<Value>(),
        "certain": !inquiry.is_uncertain,
        "stand_in": subject.spec.stand_in().is_some(),
        "schedules": schedules.collect::<Value>(),
        "previous": inquiry.previous.as_ref().map(time),
        "next": inquiry.next.as_ref().map(time),
    })
}

//! What `convert` says beside its expressions, and its JSON.

use serde_json::{Value, json};

use super::explain::Explanation;
use super::paint::Paint;
use crate::convert::{Conversion, Nearest, Request, Season};
use crate::describe::{day_and_time, rfc3339};
use crate::finding::Severity;
use crate::schedule::{Duration, Moment};
use crate::text::printable;

pub(crate) fn expression_lines(conversion: &Conversion) -> String {
    let lines = conversion.expressions.iter().flat_map(|expression| expression.lines());
    lines.map(|line| printable(line) + "\n").collect()
}

/// Each expression between its job's place and its command.
pub(crate) fn lines_in_file(place: &str, conversion: &Conversion, command: Option<&str>) -> String {
    let command = command.map(|command| format!("  {}", printable(command))).unwrap_or_default();
    expression_lines(conversion).lines().map(|line| format!("{place}: {line}{command}\n")).collect()
}

/// The refusal, with its alternatives, and any remarks.
pub(crate) fn commentary(request: &Request, conversion: &Conversion, paint: Paint) -> String {
    let mut out = String::new();
    let indented = |expressions: &[String]| {
        expressions
            .iter()
            .map(|text| format!("  {}\n", paint.literal(&printable(text))))
            .collect::<String>()
    };
    if let Some(reason) = &conversion.refusal {
        out.extend([&paint.severity(Severity::Error, "No exact equivalent:"), " ", reason, ".\n"]);
    }
    if let Some(nearest) = &conversion.nearest {
        out.extend([
            "\nThis comes nearest, but ",
            &nearest.difference,
            ":\n",
            &indented(&nearest.expressions),
            &guard_advice(nearest, paint),
        ]);
    }
    for season in &conversion.seasons {
        let [from, until] = edges(season).map(|edge| {
            day_and_time(edge.rounded_down(Duration::MINUTE), request.target_zone(), false)
        });
        out.push_str(&format!("\nFrom {from} until {until}:\n"));
        out.push_str(&match (&season.expressions, &season.nearest) {
            (Ok(expressions), _) => indented(expressions),
            (Err(lack), None) => format!("  none, as the dialect cannot express {lack}\n"),
            (Err(_), Some(nearest)) => format!(
                "{}  This only comes nearest: {}.\n{}",
                indented(&nearest.expressions),
                nearest.difference,
                guard_advice(nearest, paint)
            ),
        });
    }
    out.push_str(if out.is_empty() || conversion.remarks.is_empty() { "" } else { "\n" });
    out.extend(
        conversion
            .remarks
            .iter()
            .map(|remark| format!("{} {remark}\n", paint.severity(Severity::Note, "note:"))),
    );
    out
}

fn guard_advice(nearest: &Nearest, paint: Paint) -> String {
    let advice = |guard: &String| {
        format!("To make it exact, start the job's command with:\n  {}\n", paint.literal(guard))
    };
    nearest.guard.as_ref().map(advice).unwrap_or_default()
}

/// A season's first instant, and the first after it.
fn edges(season: &Season) -> [Moment; 2] {
    [season.period.from, season.period.to]
        .map(|edge| edge.just_after().rounded_down(Duration::SECOND))
}

fn nearest_json(nearest: &Nearest) -> Value {
    json!({ "expressions": nearest.expressions, "difference": nearest.difference, "guard": nearest.guard })
}

pub(crate) fn json(request: &Request, conversion: &Conversion) -> Value {
    let zone = request.target_zone();
    let seasons = conversion.seasons.iter().map(|season| {
        json!({
            "from": rfc3339(edges(season)[0], zone),
            "until": rfc3339(edges(season)[1], zone),
            "expressions": season.expressions.as_deref().unwrap_or_default(),
        "nearest": season.nearest.as_ref().map(nearest_json),
        })
    });
    json!({
        "expression": request.source.text,
        "valid": true,
        "dialect": request.source.dialect.name,
        "timezone": request.zone.name(),
        "to": request.to_dialect.name,
        "to_timezone": zone.name(),
        "exact": conversion.is_exact,
        "expressions": conversion.expressions,
        "reason": conversion.refusal,
        "nearest": conversion.nearest.as_ref().map(nearest_json),
        "guard": conversion.nearest.as_ref().and_then(|nearest| nearest.guard.as_ref()),
        "seasons": seasons.collect::<Value>(),
        "remarks": conversion.remarks,
    })
}

pub(crate) fn json_in_file(
    job: &Explanation,
    request: &Request,
    conversion: &Conversion,
    unit: Option<String>,
) -> Value {
    let mut object = json(request, conversion);
    object["path"] = job.path.into();
    object["line"] = job.line().into();
    object["command"] = job.command().into();
    object["consequence"] = json!(job.job.consequence);
    if let Some(name) = unit {
        object["unit"] = name.into();
    }
    object
}

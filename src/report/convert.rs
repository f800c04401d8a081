//! What `convert` says beside its expressions, and its JSON.

use serde_json::{Value, json};

use super::Paint;
use crate::convert::{Conversion, Request};
use crate::describe::{day_and_time, rfc3339};
use crate::finding::Severity;
use crate::text::printable;

/// The refusal, with its alternatives, and any remarks.
pub fn commentary(request: &Request, conversion: &Conversion, paint: Paint) -> String {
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
        ]);
    }
    for season in &conversion.seasons {
        let [from, until] = [season.from, season.until].map(|edge| {
            day_and_time(edge.plus_millis(-edge.0.rem_euclid(60_000)), request.target_zone(), false)
        });
        out.push_str(&format!("\nFrom {from} until {until}:\n"));
        out.push_str(&season.expressions.as_ref().map_or_else(
            |lack| format!("  none, as the dialect cannot express {lack}\n"),
            |found| indented(found),
        ));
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

pub fn json(request: &Request, conversion: &Conversion) -> Value {
    let zone = request.target_zone();
    let seasons = conversion.seasons.iter().map(|season| {
        json!({
            "from": rfc3339(season.from, zone),
            "until": rfc3339(season.until, zone),
            "expressions": season.expressions.as_deref().unwrap_or_default(),
        })
    });
    json!({
        "expression": request.source.text,
        "valid": true,
        "dialect": request.source.dialect.name,
        "timezone": request.zone.name(),
        "to": request.to_dialect.name,
        "to_timezone": zone.name(),
        "exact": conversion.refusal.is_none(),
        "expressions": conversion.expressions,
        "reason": conversion.refusal,
        "nearest": conversion.nearest.as_ref().map(|nearest| json!({
            "expressions": nearest.expressions,
            "difference": nearest.difference,
        })),
        "seasons": seasons.collect::<Value>(),
        "remarks": conversion.remarks,
    })
}

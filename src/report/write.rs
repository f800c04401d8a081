//! What `write` says beside its expressions, and its JSON.

use serde_json::{Value, json};

use super::convert;
use super::explain::Explanation;
use super::paint::Paint;
use crate::convert::{Conversion, Request};
use crate::limits;
use crate::text::clip;
use crate::write::Phrase;

/// The sentence read back, what was assumed, and then whatever `convert` would say.
pub(crate) fn commentary(
    phrase: &Phrase,
    request: &Request,
    conversion: &Conversion,
    paint: Paint,
) -> String {
    let mut out = paint.strong(&paint.wrap(&phrase.description(), 0, 0)) + "\n";
    for assumption in &phrase.assumptions {
        out.extend([&paint.faint("assumed:"), " ", &paint.wrap(assumption, 9, 9), "\n"]);
    }
    out + &convert::commentary(request, conversion, paint)
}

pub(crate) fn json(phrase: &Phrase, request: &Request, conversion: &Conversion) -> Value {
    let converted = convert::json(request, conversion);
    let mut object = json!({
        "words": request.source.text,
        "description": phrase.description(),
        "timezone": converted["to_timezone"],
        "assumptions": phrase.assumptions,
    });
    for key in ["to", "expressions", "reason", "nearest", "guard", "seasons", "remarks"] {
        object[key] = converted[key].clone();
    }
    object
}

pub(crate) fn unclear_json(explanation: &Explanation) -> Value {
    let job = explanation.job;
    let reason = job.findings.first().map(|finding| match &finding.help {
        Some(help) => format!("{}; {help}", finding.message),
        None => finding.message.clone(),
    });
    json!({
        "words": clip(job.text, limits::ECHOED_CHARACTERS),
        "description": null,
        "timezone": null,
        "assumptions": [],
        "expressions": [],
        "reason": reason,
        "nearest": null,
        "guard": null,
        "findings": explanation.finding_objects().collect::<Vec<_>>(),
    })
}

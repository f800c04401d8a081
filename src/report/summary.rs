//! The totals that `check` ends with.

use super::paint::Paint;
use crate::check::Tally;
use crate::finding::Severity;
use crate::text::english::{count, grouped};

/// One line of totals, then a line for anything that limits what they mean.
pub(crate) fn summary(tally: &Tally, are_notes_shown: bool, paint: Paint) -> String {
    let severities = [Severity::Error, Severity::Warning, Severity::Note].into_iter();
    let counts = severities.filter(|&severity| tally.findings[severity as usize] > 0);
    let mut counts: Vec<_> = counts
        .map(|severity| {
            paint.severity(severity, &count(tally.findings[severity as usize], severity.name()))
        })
        .collect();
    let [notes, warnings, errors] = tally.findings;
    if warnings + errors == 0 {
        counts.insert(0, paint.good(if tally.old > 0 { "no new problems" } else { "no problems" }));
    }
    let mut out = if tally.schedules + tally.not_checked + notes + warnings + errors == 0 {
        "No schedules found.".to_owned()
    } else {
        let hidden = if notes > 0 && !are_notes_shown { " (--notes shows notes)" } else { "" };
        format!(
            "Checked {} in {}: {}{hidden}.",
            count(tally.schedules, "schedule"),
            count(tally.files, "file"),
            counts.join(", ")
        )
    };
    let unread = if are_notes_shown {
        ", computed or in a form that cronx does not read."
    } else {
        ", computed or in a form that cronx does not read (--notes lists them)."
    };
    let caveats = [
        (tally.not_checked, "Not checked: ", unread),
        (
            tally.assumed,
            "The scheduler was assumed for ",
            "; an override in cronx.toml can name it.",
        ),
        (
            tally.zoneless,
            "Clock changes were not checked for ",
            " with no known zone; pass --tz for a machine's, or set `tz` in cronx.toml.",
        ),
        (
            tally.on_controller_clock,
            "UTC was assumed for ",
            " with no timeZone; Kubernetes really uses its controller's zone.",
        ),
    ];
    match tally.fixable {
        [0, 0] => {}
        [safe, 0] => out += &format!("\n--fix mends {}.", count(safe, "finding")),
        [0, guesses] => {
            out += &format!(
                "\n--fix --unsafe-fixes mends {}, by guessing what was meant.",
                count(guesses, "finding")
            )
        }
        [safe, guesses] => {
            out += &format!(
                "\n--fix mends {}, and with --unsafe-fixes {} more.",
                count(safe, "finding"),
                grouped(guesses)
            )
        }
    }
    if tally.old > 0 {
        out.extend([
            "\nLeft out: ",
            &count(tally.old, "finding"),
            " that the earlier revision had too.",
        ]);
    }
    if tally.unlisted > 0 {
        out.extend([
            "\nNot listed: ",
            &count(tally.unlisted, "finding"),
            " past the limit for one file.",
        ]);
    }
    for (number, before, after) in caveats.into_iter().filter(|(number, ..)| *number > 0) {
        out.extend(["\n", before, &count(number, "schedule"), after]);
    }
    if tally.foreign_files > 0 {
        out.extend([
            "\nPassed over: ",
            &count(tally.foreign_files, "file"),
            " of no kind that cronx reads.",
        ]);
    }
    out + "\n"
}

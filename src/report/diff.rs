//! The answer to `diff`.

use serde_json::{Value, json};

use super::paint::Paint;
use super::table::push_table;

use crate::describe::{day_and_time, rfc3339};
use crate::diff::{Comparison, Verdict};
use crate::finding::Severity;
use crate::lint::Subject;
use crate::schedule::Moment;
use crate::text::english::{count, grouped};
use crate::zone::Zone;

/// Each expression, and the zone that it is on.
pub(crate) type Sides<'a> = [(&'a Subject<'a>, Zone); 2];

pub(crate) fn text(sides: Sides, comparison: &Comparison, paint: Paint) -> String {
    let differ = |words| paint.severity(Severity::Warning, words);
    let mut out = match comparison.verdict {
        Verdict::Same => paint.good("Same runs."),
        Verdict::Different => differ("The runs differ."),
        Verdict::DifferentAtClockChanges => {
            differ("The runs differ, but only when the clocks change.")
        }
        Verdict::DifferentAtEvents => {
            differ("The runs differ: they do not follow the same event, such as start-up.")
        }
        Verdict::DependsOnStart => {
            differ("The runs may differ: that depends on when the interval began.")
        }
        Verdict::DependsOnDraws => {
            differ("The runs may differ: that depends on what is drawn for `H` or `~`.")
        }
    };
    out.push_str("\n\n");
    let row = |(label, (subject, zone)): (&str, (&Subject, Zone))| {
        [
            label.into(),
            subject.spec.describe(),
            format!("({}, {})", subject.dialect.name, zone.name()),
        ]
    };
    let rows: Vec<_> = ["A", "B"].into_iter().zip(sides).map(row).collect();
    push_table(
        &mut out,
        paint,
        &rows,
        |(_, column), cell| if column == 2 { paint.faint(cell) } else { cell.into() },
    );
    if comparison.assumes_start {
        out.push_str(
            "\nIntervals are taken to have begun at 00:00 UTC today; --start gives another time.\n",
        );
    }
    let (first, in_year, [old, new]) =
        (&comparison.first, &comparison.in_year, comparison.runs_in_year);
    if first.is_empty() {
        return out;
    }
    if sides.iter().any(|(subject, _)| subject.spec.draw().is_some()) {
        out.push_str("\nThe times below are stand-ins, from the bottom of each range.\n");
    }
    let (gained, lost) = (grouped(in_year.gained.count), grouped(in_year.lost.count));
    out.push_str(&format!(
        "\nIn the next 12 months A has {} and B has {}: {gained} gained, {lost} lost.\n",
        count(old, "run"),
        grouped(new)
    ));
    let lists = [
        ("First runs gained (B only)", paint.good("+"), &first.gained),
        ("First runs lost (A only)", paint.severity(Severity::Error, "-"), &first.lost),
    ];
    for (title, mark, runs) in lists.into_iter().filter(|(.., runs)| !runs.first.is_empty()) {
        out.extend(["\n", &paint.strong(title), "\n"]);
        out.extend(
            runs.first
                .iter()
                .map(|&run| format!("  {mark} {}\n", day_and_time(run, sides[0].1, false))),
        );
    }
    out
}

pub(crate) fn json(sides: Sides, comparison: &Comparison) -> Value {
    let side = |index: usize| {
        let (subject, zone) = sides[index];
        json!({
            "expression": subject.text,
            "dialect": subject.dialect.name,
            "timezone": zone.name(),
            "description": subject.spec.describe(),
            "runs_in_year": comparison.runs_in_year[index],
        })
    };
    let times =
        |runs: &[Moment]| runs.iter().map(|&run| rfc3339(run, sides[0].1)).collect::<Value>();
    json!({
        "valid": true,
        "same": comparison.verdict == Verdict::Same,
        "certain": !matches!(comparison.verdict, Verdict::DependsOnDraws | Verdict::DependsOnStart),
    "only_at_clock_changes": comparison.verdict == Verdict::DifferentAtClockChanges,
        "a": side(0),
        "b": side(1),
        "gained": times(&comparison.first.gained.first),
        "lost": times(&comparison.first.lost.first),
        "gained_in_year": comparison.in_year.gained.count,
        "lost_in_year": comparison.in_year.lost.count,
    })
}

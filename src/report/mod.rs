//! Output: one file for each screen or format. Whatever a user wrote is made printable here.

pub mod agenda;
pub mod calendar;
pub mod check;
pub mod convert;
pub mod diff;
pub mod explain;
pub mod github;
pub mod json;
pub mod listing;
pub mod reference;
pub mod sarif;
pub mod why;

mod paint;
mod snippet;

pub use paint::Paint;
pub use snippet::push_finding;

use crate::finding::Finding;
use crate::fire::Outcome;
use crate::text::quote;
use crate::zone::Zone;

/// A finding's message, help and fix as one run of text.
fn in_one_line(finding: &Finding, fix: Option<&str>) -> String {
    let mut text = finding.message.clone();
    if let Some(help) = &finding.help {
        text.extend(["; ", help]);
    }
    // A suggestion has already given the fix.
    if let Some(fix) = fix.filter(|_| !text.ends_with('?')) {
        text.extend(["; try ", &quote(fix)]);
    }
    text
}

/// What to say beside a run that does not simply start alone.
fn outcome_note(outcome: Outcome, zone: Zone) -> Option<String> {
    match outcome {
        Outcome::Starts { at_once: 1 } => None,
        Outcome::Starts { at_once } => Some(format!("overlaps: {at_once} at once")),
        Outcome::Waits { until } => {
            Some(format!("waits until {}", crate::describe::clock_time(zone.wall_at(until))))
        }
        Outcome::Skipped => Some("skipped".into()),
        Outcome::Replaces => Some("replaces the last run".into()),
    }
}

/// Appends `text`, then spaces up to `width` columns.
fn push_padded(out: &mut String, text: &str, width: usize) {
    out.push_str(text);
    out.extend(std::iter::repeat_n(' ', width.saturating_sub(columns(text))));
}

fn columns(text: &str) -> usize {
    if text.is_ascii() { text.len() } else { unicode_width::UnicodeWidthStr::width(text) }
}

/// Appends rows, indented, with all but the last cell of each padded to line up.
fn push_table<const N: usize>(
    out: &mut String,
    rows: &[[String; N]],
    style: impl Fn(usize, &str) -> String,
) {
    let widths: [usize; N] = std::array::from_fn(|column| {
        rows.iter().map(|row| columns(&row[column])).max().unwrap_or(0)
    });
    for row in rows {
        let last = row.iter().rposition(|cell| !cell.is_empty()).unwrap_or(0);
        for (column, cell) in
            row.iter().enumerate().take(last + 1).filter(|(column, _)| widths[*column] > 0)
        {
            out.extend(["  ", &style(column, cell)]);
            push_padded(out, "", if column < last { widths[column] - columns(cell) } else { 0 });
        }
        out.push('\n');
    }
}

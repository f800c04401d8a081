//! A finding, with the line that it points into.

use super::paint::{Paint, columns, push_padded};
use crate::finding::Finding;
use crate::text::{LineIndex, Span, clip, floor_boundary, printable};

/// How many characters of a long line are shown before the first mark, and from it on.
const BEFORE: usize = 60;
const AFTER: usize = 100;

/// `lines` is the text that the spans are in, and `path` is its file, if it is one.
pub(crate) fn push_finding(
    out: &mut String,
    paint: Paint,
    finding: &Finding,
    lines: &LineIndex,
    path: Option<&str>,
) {
    let place = path.map(|path| {
        let (line, column) = lines.position(finding.at);
        format!("{}:{line}:{column}", printable(path))
    });
    let label = paint.label(finding.severity, finding.rule);
    let (message, label_width) =
        (printable(&finding.message), finding.severity.name().len() + finding.rule.len() + 4);
    out.extend([&label, ": ", &paint.strong(&paint.wrap(&message, label_width, 4)), "\n"]);
    let number = lines.line_at(finding.spans[0].start());
    let is_numbered = place.is_some() || lines.span(2).is_some();
    let shown_number = if is_numbered { number.to_string() } else { " ".into() };
    let margin = " ".repeat(shown_number.len());
    let bar = paint.faint("|");
    if let Some(place) = place {
        out.extend([&margin, &paint.faint("-->"), " ", &place, "\n"]);
    }
    if let Some(line) = lines.span(number).filter(|line| !line.is_empty()) {
        let (source, marks) = excerpt(lines.text(), line, &finding.spans);
        let marks = paint.severity(finding.severity, &marks);
        out.extend([
            &margin,
            " ",
            &bar,
            "\n",
            &paint.faint(&shown_number),
            " ",
            &bar,
            " ",
            &source,
            "\n",
        ]);
        out.extend([&margin, " ", &bar, " ", &marks, "\n"]);
    }
    if let Some(help) = &finding.help {
        let indent = margin.len() + " = help: ".len();
        out.extend([&margin, " = help: ", &paint.wrap(&printable(help), indent, indent), "\n"]);
    }
    // A fix that spans lines would not be legible here; JSON has it.
    if let Some(fix) = finding.fixed_expression().filter(|fix| !fix.contains('\n')) {
        out.extend([&margin, " = fix: ", &paint.good(&printable(&clip(fix, 300))), "\n"]);
    }
}

/// The part of a line around its marks, and the row of carets to go under it.
fn excerpt(text: &str, line: Span, spans: &[Span]) -> (String, String) {
    let on_boundary = |at: usize| floor_boundary(text, at.clamp(line.start(), line.end()));
    let first = on_boundary(spans[0].start());
    let start = text[line.start()..first]
        .char_indices()
        .nth_back(BEFORE)
        .map_or(line.start(), |(at, _)| line.start() + at);
    let end =
        text[first..line.end()].char_indices().nth(AFTER).map_or(line.end(), |(at, _)| first + at);
    let lead = if start > line.start() { "…" } else { "" };
    let source =
        [lead, &printable(&text[start..end]), if end < line.end() { "…" } else { "" }].concat();
    let column = |at: usize| {
        columns(lead) + columns(&printable(&text[start..on_boundary(at).clamp(start, end)]))
    };
    let mut spans: Vec<_> = spans
        .iter()
        .enumerate()
        .filter(|(index, span)| *index == 0 || (start..end).contains(&span.start()))
        .collect();
    spans.sort_by_key(|(_, span)| span.start());
    let mut marks = String::new();
    for (_, span) in spans {
        let (from, to) = (column(span.start()), column(span.end()));
        let gap = from.saturating_sub(marks.len());
        push_padded(&mut marks, "", gap);
        marks.extend(std::iter::repeat_n('^', to.saturating_sub(from).max(1)));
    }
    (source, marks)
}

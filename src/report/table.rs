//! Rows of cells, lined up, and folded where the terminal is too narrow for them.

use super::paint::{Paint, columns, push_padded};

/// The least room that is worth wrapping a cell into.
const NARROWEST_CELL: usize = 30;

/// Appends rows, indented. `style` gets each cell with its row and column.
///
/// If the rows are too wide, the first columns stay lined up, and the other cells go one below
/// another beside them.
pub(crate) fn push_table<const N: usize>(
    out: &mut String,
    paint: Paint,
    rows: &[[String; N]],
    style: impl Fn((usize, usize), &str) -> String,
) {
    let widths: [usize; N] = std::array::from_fn(|column| {
        rows.iter().map(|row| columns(&row[column])).max().unwrap_or(0)
    });
    let start_of = |column: usize| {
        2 + widths[..column]
            .iter()
            .filter(|&&width| width > 0)
            .map(|width| width + 2)
            .sum::<usize>()
    };
    let lined_up = match paint.width {
        Some(width) if start_of(N) - 2 > width => {
            (0..N).rfind(|&column| start_of(column) + NARROWEST_CELL <= width).unwrap_or(0)
        }
        _ => N,
    };
    for (index, row) in rows.iter().enumerate() {
        let mut reached = 0;
        for (column, cell) in row.iter().enumerate().filter(|(_, cell)| !cell.is_empty()) {
            let start = start_of(column.min(lined_up));
            if reached > start {
                out.push('\n');
                reached = 0;
            }
            push_padded(out, "", start - reached);
            out.push_str(&style((index, column), &paint.wrap(cell, start, start)));
            reached = start + columns(cell);
        }
        out.push('\n');
    }
}

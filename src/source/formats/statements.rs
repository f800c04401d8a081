//! The statements of a script: its lines, with those that a backslash joins on.

use crate::text::{Span, lines};

pub(crate) fn statements(script: &str) -> impl Iterator<Item = &str> {
    let mut lines = lines(script).map(str::trim_start);
    std::iter::from_fn(move || {
        let mut last = lines.next()?;
        let mut whole = Span::locate(last, script);
        while last.ends_with('\\')
            && !last.starts_with('#')
            // A Dockerfile may have comments within a statement.
            && let Some(next) = lines.find(|line| !line.starts_with('#'))
        {
            (whole, last) = (whole.through(Span::locate(next, script)), next);
        }
        Some(whole.of(script))
    })
}

//! Finds the parts of a text that lie between an opening and its closing, as a template's directives do.

use super::Span;

/// Each part with its delimiters, up to the first that is never closed. The first pair that fits counts.
/// An opening must begin with `{`, `<`, `$` or `#`.
pub(crate) fn delimited<'t>(
    text: &'t str,
    pairs: &'static [(&'static str, &'static str)],
) -> impl Iterator<Item = Span> + 't {
    let mut end = 0;
    std::iter::from_fn(move || {
        let (start, (opening, closing)) =
            text[end..].match_indices(['{', '<', '$', '#']).find_map(|(at, _)| {
                let ahead = &text[end + at..];
                Some((end + at, pairs.iter().find(|(opening, _)| ahead.starts_with(opening))?))
            })?;
        let inside = start + opening.len();
        end = inside + text[inside..].find(closing)? + closing.len();
        Some(Span::new(start, end))
    })
}

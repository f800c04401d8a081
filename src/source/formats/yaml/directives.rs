//! Takes the directives of Helm, Jinja and ERB out of YAML, leaving everything else in its place.

use crate::text::delimited;

const DELIMITERS: &[(&str, &str)] = &[("{{", "}}"), ("{%", "%}"), ("<%", "%>")];

pub(crate) struct Masked {
    /// Each directive is overwritten, byte for byte, with something that parses: nothing if it has a
    /// line to itself, and otherwise a placeholder that reads as templated.
    pub text: String,
    /// The first directive that begins a line or a value, and so could add keys or take them away.
    pub first_shaping: Option<usize>,
}

/// `None` if there is no directive.
pub(crate) fn mask(text: &str) -> Option<Masked> {
    let mut masked = Masked { text: String::with_capacity(text.len()), first_shaping: None };
    let mut is_line_blank = true;
    for (start, end) in delimited(text, DELIMITERS).map(|place| (place.start(), place.end())) {
        let (before, directive) = (&text[masked.text.len()..start], &text[start..end]);
        is_line_blank = match before.rsplit_once('\n') {
            Some((_, line_start)) => line_start.trim().is_empty(),
            None => is_line_blank && before.trim().is_empty(),
        };
        if is_line_blank || before.trim_end().ends_with([':', '-']) {
            masked.first_shaping.get_or_insert(start);
        }
        masked.text.push_str(before);
        let is_key = text[end..].starts_with(':');
        if is_line_blank && !is_key || directive.contains('\n') {
            masked
                .text
                .extend(directive.bytes().map(|byte| if byte == b'\n' { '\n' } else { ' ' }));
        } else {
            masked.text.extend(["$(", &"_".repeat(directive.len() - 3), ")"]);
        }
    }
    let rest = &text[masked.text.len()..];
    (rest.len() < text.len()).then(|| Masked { text: masked.text + rest, ..masked })
}

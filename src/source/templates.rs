//! Tells values that are filled in later from those that are meant as written.

/// Whether a value holds a directive for a template engine or a build.
pub(crate) fn has_directive(value: &str) -> bool {
    let is_variable =
        |rest: &str| rest.starts_with(|c: char| c.is_ascii_uppercase() || "{(".contains(c));
    ["{{", "{%", "<%", "#{", "%{"].iter().any(|opening| value.contains(opening))
        || value.split('$').skip(1).any(is_variable)
}

/// Whether a value is filled in later: it has a directive, or is a mark for search and replace, such
/// as `CRON_SCHEDULE`, `__zone__`, `@WHEN@` or `<schedule>`.
pub(crate) fn is_templated(value: &str) -> bool {
    let is_one_word = value.contains(char::is_alphabetic)
        && value.chars().all(|c| c.is_ascii_alphanumeric() || "_@%<>-".contains(c));
    let is_enclosed = [("_", "_"), ("%", "%"), ("@", "@"), ("<", ">")]
        .iter()
        .any(|(open, close)| value.starts_with(open) && value.ends_with(close));
    let is_constant_name = value.contains('_') && !value.contains(char::is_lowercase);
    has_directive(value) || is_one_word && (is_enclosed || is_constant_name)
}

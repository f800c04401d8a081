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

/// Whether a value stands for a schedule that is given elsewhere.
pub(crate) fn is_placeholder(value: &str) -> bool {
    // No schedule is one word with an underscore, whatever its case.
    let is_name = value.contains('_') && !value.contains([' ', '@']);
    let is_enclosed = |open, close| value.starts_with(open) && value.ends_with(close);
    is_templated(value) || is_name || is_enclosed('{', '}') || is_enclosed('%', '%')
}

/// The name and any default in the `${name:default}` of Spring, Quarkus and Micronaut.
pub(crate) fn property(value: &str) -> Option<(&str, Option<&str>)> {
    let inside = value.trim_start_matches(['\\', '$']).strip_prefix('{')?.strip_suffix('}')?;
    Some(inside.split_once(':').map_or((inside, None), |(name, default)| (name, Some(default))))
}

pub(crate) fn property_default(value: &str) -> Option<&str> {
    property(value)?.1.filter(|default| {
        !is_switched_off(default) && !is_placeholder(default) && !default.contains('`')
    })
}

/// Whether a value is one that these frameworks take for no schedule at all.
pub(crate) fn is_switched_off(value: &str) -> bool {
    ["", "-", "off", "disabled"].contains(&value)
}

//! Tells values that are filled in later from those that are meant as written.

use crate::text::{Span, delimited, holds, lines};

/// Whether a value holds a directive for a template engine or a build.
pub(crate) fn has_directive(value: &str) -> bool {
    let is_variable =
        |rest: &str| rest.starts_with(|c: char| c.is_ascii_uppercase() || "{(".contains(c));
    ["{{", "{%", "<%", "#{", "%{"].iter().any(|opening| value.contains(opening))
        || value.split('$').skip(1).any(is_variable)
}

/// Whether a whole file looks like one for Jinja, ERB or Go's templates.
pub(crate) fn has_template_marks(file: &str) -> bool {
    ["{{", "{%", "<%"].iter().any(|mark| holds(file, mark))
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
    // No schedule is one word with an underscore, or one that calls itself a schedule.
    let is_name = (value.contains('_') || value.contains("chedule")) && !value.contains([' ', '@']);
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

#[rustfmt::skip]
const DIRECTIVES: &[(&str, &str)] = &[
    ("{{", "}}"), ("{%", "%}"), ("{#", "#}"), ("<%", "%>"), ("${", "}"), ("#{", "}"), ("$((", "))"), ("$(", ")"),
];

/// The place of each directive, up to the first that is never closed, and whether it gives a value.
pub(crate) fn directives(text: &str) -> impl Iterator<Item = (Span, bool)> {
    let gives_value = |directive: &str| {
        directive.starts_with("<%=")
            || !["{%", "{#", "<%"].iter().any(|opening| directive.starts_with(opening))
    };
    delimited(text, DIRECTIVES).map(move |place| (place, gives_value(place.of(text))))
}

/// A line with a `0` for each value that a template fills in, and without its other directives.
pub(crate) fn with_stand_ins(line: &str) -> String {
    let (mut plain, mut end) = (String::new(), 0);
    for (place, gives_value) in directives(line) {
        plain.extend([&line[end..place.start()], if gives_value { "0" } else { "" }]);
        end = place.end();
    }
    plain + &line[end..]
}

/// The lines of a template, with those that a directive runs over taken as one.
pub(crate) fn template_lines(text: &str) -> impl Iterator<Item = &str> {
    let (mut lines, mut directives) = (lines(text), directives(text).peekable());
    std::iter::from_fn(move || {
        let mut whole = Span::locate(lines.next()?, text);
        while let Some((directive, _)) =
            directives.next_if(|(place, _)| place.start() < whole.end())
        {
            while whole.end() < directive.end() {
                whole = whole.through(Span::locate(lines.next()?, text));
            }
        }
        Some(whole.of(text))
    })
}

/// Whether a line only steers its template, or is Ansible's comment that the file is generated.
pub(crate) fn is_only_directive(line: &str) -> bool {
    const KEYWORDS: [&str; 7] = ["ansible_managed", "if", "else", "end", "range", "with", "/*"];
    let is_keyword = |action: &str| {
        let first = action.trim_start_matches(['-', ' ']).split([' ', '|', '}']).next();
        first.is_some_and(|word| KEYWORDS.contains(&word)) || action.contains(":=")
    };
    line.starts_with(['{', '<'])
        && match with_stand_ins(line).trim() {
            "0" => line.strip_prefix("{{").is_some_and(is_keyword),
            rest => rest.is_empty(),
        }
}

//! Reads a reference to a value, in the syntax of each tool.

use super::scope::{APPLICATION, CHART, MODULE, SERVICE, Scope};
use crate::source::formats::Format;
use crate::source::templates::property;

/// Where a value may be defined.
#[derive(Clone)]
pub(crate) enum Name {
    /// At the end of this path, in the same document.
    Local(String),
    /// As a variable or constant in the same source file.
    Variable(String),
    /// At this path, in one of the scope's files.
    Shared(&'static Scope, String),
}

fn is_path_part(character: char) -> bool {
    character.is_alphanumeric() || "_-.".contains(character)
}

/// The dotted name that follows `mark`.
fn after<'t>(text: &'t str, mark: &str) -> Option<&'t str> {
    text.split_once(mark)?
        .1
        .split(|character| !is_path_part(character))
        .next()
        .filter(|name| !name.is_empty())
}

pub(crate) fn names_in(written: &str, format: Format) -> Vec<Name> {
    let bare = written.trim_matches(['"', '\'']);
    let unwrapped =
        bare.strip_prefix("${").and_then(|inner| inner.strip_suffix('}')).unwrap_or(bare);
    let whole = Some(unwrapped).filter(|name| name.chars().all(is_path_part));
    let words: Vec<_> = bare
        .split(|character: char| !character.is_alphanumeric())
        .filter(|word| !word.is_empty())
        .collect();
    if format.is_code() || format == Format::Xml {
        return match property(bare) {
            Some((name, _)) => vec![Name::Shared(&APPLICATION, name.into())],
            None => whole
                .and_then(|name| name.rsplit('.').next())
                .map(|name| Name::Variable(name.into()))
                .into_iter()
                .collect(),
        };
    }
    if let Some(path) = after(bare, ".Values.")
        && bare.starts_with("{{")
        && bare.matches("}}").count() == 1
        && bare.ends_with("}}")
    {
        return vec![Name::Shared(&CHART, path.into())];
    }
    if let Some(path) = whole.and_then(|name| name.strip_prefix("var.")) {
        let (variable, rest) = path.split_at(path.find('.').unwrap_or(path.len()));
        return vec![
            Name::Shared(&MODULE, format!("variable.{variable}.default{rest}")),
            Name::Shared(&MODULE, path.into()),
        ];
    }
    if let Some(path) = whole.and_then(|name| name.strip_prefix("local.")) {
        return vec![Name::Shared(&MODULE, format!("locals.{path}"))];
    }
    match words[..] {
        ["self", ..] => {
            after(bare, "self:").map(|path| Name::Local(format!("^.{path}"))).into_iter().collect()
        }
        ["file", ..] => {
            after(bare, "):").map(|path| Name::Shared(&SERVICE, path.into())).into_iter().collect()
        }
        ["Ref" | "Sub", parameter] | ["Fn", "Sub", parameter] => {
            vec![Name::Local(format!("Parameters.{parameter}.Default"))]
        }
        ["FindInMap", map, first, .., last] | ["Fn", "FindInMap", map, first, .., last] => vec![
            Name::Local(format!("Mappings.{map}.*.{last}")),
            Name::Local(format!("Mappings.{map}.{first}.*")),
        ]
        .into_iter()
        .take(if first == "Ref" || words[words.len() - 2] != "Ref" { 1 } else { 2 })
        .collect(),
        _ => Vec::new(),
    }
}

/// Whether Helm would put the value into the YAML with no quotes around it.
pub(crate) fn is_left_unquoted(written: &str) -> bool {
    written.starts_with("{{")
        && !["quote", "toYaml", "toJson", "%q"].iter().any(|function| written.contains(function))
}

//! Reads a reference to a value, in the syntax of each tool.

use super::helm;
use super::resolver::Resolver;
use super::scope::{
    APPLICATION, CHART, CONSTANTS, FUNCTION_APP, JVM, MODULE, ROLE, SERVICE, Scope, file_key,
};
use crate::source::formats::{Format, Node};
use crate::source::templates::property;
use crate::text::{Span, lines};

/// Where a value may be defined. In a path, `*` is any key.
#[derive(Clone)]
pub(crate) enum Name {
    /// At the end of this path, in the same document.
    Local(String),
    /// As a variable or constant in the same source file.
    Variable(String),
    /// At this path, in one of the scope's files.
    Shared(&'static Scope, String),
}

/// Whether the two have the same keys, but for any `*` in the pattern.
pub(super) fn fits(path: &str, pattern: &str) -> bool {
    let mut keys = path.split('.');
    pattern.split('.').all(|wanted| keys.next().is_some_and(|key| wanted == key || wanted == "*"))
        && keys.next().is_none()
}

fn is_path_part(character: char) -> bool {
    character.is_alphanumeric() || "_-.".contains(character)
}

fn as_path(text: &str) -> Option<&str> {
    (!text.is_empty() && text.chars().all(is_path_part)).then_some(text)
}

/// The dotted name that follows `mark`.
fn after<'t>(text: &'t str, mark: &str) -> Option<&'t str> {
    text.split_once(mark)?.1.split(|character| !is_path_part(character)).next().and_then(as_path)
}

/// What the text that is written at `place` may refer to.
pub(super) fn names_in(written: &str, place: Span, resolver: &Resolver) -> Vec<Name> {
    let bare = written.trim_matches(['"', '\'']);
    if let Some(setting) = bare.strip_prefix('%').and_then(|rest| rest.strip_suffix('%')) {
        return vec![Name::Shared(&FUNCTION_APP, format!("Values.{}", setting.replace(':', "")))];
    }
    if resolver.format.is_code() || resolver.format == Format::Xml {
        return in_code(bare, resolver);
    }
    if let Some(action) = helm::sole_action(bare) {
        return in_template(action, place, resolver);
    }
    let inside = bare.strip_prefix("${").and_then(|inner| inner.strip_suffix('}'));
    let unwrapped = inside.unwrap_or(bare);
    if let Some(field) = unwrapped.strip_prefix("each.value") {
        return of_each(field, place, resolver);
    }
    let words: Vec<_> = bare
        .split(|character: char| !character.is_alphanumeric())
        .filter(|word| !word.is_empty())
        .collect();
    match words[..] {
        ["var" | "local", _, ..] => in_module(unwrapped, ""),
        ["self", ..] => after(bare, "self:").map_or(Vec::new(), |path| in_service(path, resolver)),
        ["file", ..] => in_included(bare, "").into_iter().collect(),
        ["Ref" | "Sub", parameter] | ["Fn", "Sub", parameter] => vec![of_parameter(parameter)],
        [parameter] if inside.is_some() => vec![of_parameter(parameter)],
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

fn of_parameter(name: &str) -> Name {
    Name::Local(format!("Parameters.{name}.Default"))
}

fn in_code(written: &str, resolver: &Resolver) -> Vec<Name> {
    let is_jvm = resolver.file.location.is_called(JVM);
    if let Some((name, _)) = property(written) {
        return is_jvm.then(|| Name::Shared(&APPLICATION, name.into())).into_iter().collect();
    }
    let Some(path) = as_path(written) else { return Vec::new() };
    let name = path.rsplit('.').next().unwrap_or(path);
    let classes = if is_jvm { classes_of(path, name, resolver.file.text) } else { Vec::new() };
    let constants = classes.iter().map(|class| Name::Shared(&CONSTANTS, format!("{class}.{name}")));
    [Name::Variable(name.into())].into_iter().chain(constants).collect()
}

/// The outermost classes that a constant may be in, going by its path or else by the imports.
fn classes_of<'t>(path: &'t str, name: &str, code: &'t str) -> Vec<&'t str> {
    let class_in = |path: &'t str| {
        path.rsplit_once('.')?.0.split('.').find(|part| part.starts_with(char::is_uppercase))
    };
    if path != name {
        return class_in(path).into_iter().collect();
    }
    let imports = lines(code).take(300).filter(|line| line.starts_with("import "));
    let imported = imports.filter_map(|line| line.trim_end_matches([';', ' ']).rsplit(' ').next());
    let is_source = |path: &&str| [Some(name), Some("*")].contains(&path.rsplit('.').next());
    imported.filter(is_source).filter_map(class_in).collect()
}

/// An action of Helm's, or one of Ansible's variables.
fn in_template(action: &str, place: Span, resolver: &Resolver) -> Vec<Name> {
    if as_path(action).is_some() && action.starts_with(char::is_alphabetic) {
        return vec![Name::Local(format!("vars.{action}")), Name::Shared(&ROLE, action.into())];
    }
    // The value is only a part of what this prints.
    if action.contains("printf") && action.contains(" *") {
        return Vec::new();
    }
    let paths = resolver.bindings().paths(action, place.start());
    paths.into_iter().map(|path| Name::Shared(&CHART, path)).collect()
}

/// Terraform's `var.name` or `local.name`, and then the keys in `more`.
fn in_module(written: &str, more: &str) -> Vec<Name> {
    let dotted = written.replace("[\"", ".").replace("\"]", "");
    let paths = match as_path(&dotted).and_then(|path| path.split_once('.')) {
        Some(("var", path)) => {
            let (variable, rest) = path.split_at(path.find('.').unwrap_or(path.len()));
            vec![format!("variable.{variable}.default{rest}"), path.into()]
        }
        Some(("local", path)) => vec![format!("locals.{path}")],
        _ => Vec::new(),
    };
    paths.into_iter().map(|path| Name::Shared(&MODULE, path + more)).collect()
}

/// `each.value` and then `field`, in a resource with `for_each`.
fn of_each(field: &str, place: Span, resolver: &Resolver) -> Vec<Name> {
    let field = field.replace("[\"", ".").replace("\"]", "");
    let collection = resolver.root.around(place).filter_map(|node| node.get("for_each")).last();
    let Some(collection) = collection.filter(|_| field.chars().all(is_path_part)) else {
        return Vec::new();
    };
    let written = collection.span.of(resolver.file.text);
    match written.strip_prefix("toset(").and_then(|rest| rest.strip_suffix(')')) {
        Some(list) => in_module(list, &field),
        None => in_module(written, &format!(".*{field}")),
    }
}

/// Serverless's `${self:path}`. Any key on the way may stand for another file.
fn in_service(path: &str, resolver: &Resolver) -> Vec<Name> {
    let (mut node, mut rest) = (resolver.root, path);
    while let (key, later) = rest.split_once('.').unwrap_or((rest, ""))
        && let Some(inner) = node.get(key)
    {
        (node, rest) = (inner, later);
    }
    let included = node.text().and_then(|text| in_included(text, rest));
    [Name::Local(format!("^.{path}"))].into_iter().chain(included).collect()
}

/// `${file(name):path}`, and then the keys in `more`.
fn in_included(written: &str, more: &str) -> Option<Name> {
    let (file, _) = written.strip_prefix("${file(")?.split_once(')')?;
    let name = file.rsplit('/').next().unwrap_or(file).trim_matches(['"', '\'']);
    let key = if name.contains('}') { "*".into() } else { file_key(name) };
    let keys = [&key, after(written, "):").unwrap_or_default(), more];
    let path: Vec<_> = keys.into_iter().filter(|key| !key.is_empty()).collect();
    Some(Name::Shared(&SERVICE, path.join(".")))
}

/// How a value with placeholders in it is written, without its quotes or CloudFormation's `Sub`.
pub(super) fn template_of<'t>(node: &Node, file: &'t str) -> &'t str {
    let written = node.get("Fn::Sub").unwrap_or(node).span.of(file);
    written.strip_prefix("!Sub").unwrap_or(written).trim().trim_matches(['"', '\''])
}

/// Splits `cron(${fields})` into the function's name and the reference.
pub(super) fn unwrap_call(template: &str) -> Option<(&'static str, &str)> {
    ["cron", "rate"].into_iter().find_map(|function| {
        let inside = template.strip_prefix(function)?.strip_prefix('(')?.strip_suffix(')')?;
        let is_one = inside.starts_with("${") && inside.find('}') == Some(inside.len() - 1);
        is_one.then_some((function, inside))
    })
}

/// Whether Helm would put the value into the YAML with no quotes around it.
pub(super) fn is_left_unquoted(written: &str) -> bool {
    written.starts_with("{{")
        && !["quote", "toYaml", "toJson", "%q"].iter().any(|function| written.contains(function))
}

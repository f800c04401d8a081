//! Finds the files that a YAML document holds as blocks of text, as a ConfigMap does.

use super::naming::is_for_display;
use super::sites::Sites;
use crate::source::file::File;
use crate::source::formats::{Format, Node, yaml};
use crate::source::mentions::Haystack;
use crate::source::shape;
use crate::text::{Span, holds};

/// Keys that hold YAML, though they are not named as files are, and a name for what they hold.
const YAML_KEYS: [(&str, &str); 4] = [
    ("patch", "patch"),
    ("patchesStrategicMerge", "patch"),
    ("values", "values.yaml"),
    ("valuesContent", "values.yaml"),
];

const PROSE_KEYS: [&str; 6] = ["notes", "note", "usage", "readme", "comment", "body"];

pub(crate) struct Nested<'a> {
    /// The outer file, under the name of the inner one. Places are those in the outer.
    pub file: File<'a>,
    pub format: Format,
    pub root: Node,
}

impl Nested<'_> {
    /// The rows that may apply to it, going by its own text alone.
    pub(crate) fn sites(&self) -> Sites {
        let text = Haystack::new(self.root.span.of(self.file.text));
        Sites::in_file(&self.file.location, &text)
    }
}

pub(crate) fn may_be_in(document: &str) -> bool {
    [" |", "'[", "'{"].iter().any(|opening| holds(document, opening))
}

/// Those that parse, and may have a schedule.
pub(crate) fn files_in<'a>(root: &Node, outer: &File<'a>) -> Vec<Nested<'a>> {
    let mut found = Vec::new();
    root.walk(&mut |trail| {
        for value in trail.member.value.one_or_many() {
            let block = verbatim_text(value.span.of(outer.text));
            if let Some(block) =
                block.filter(|block| shape::may_be_in(block) && !is_for_display(trail))
            {
                let key = trail.member.key_span.of(outer.text).trim_matches(['"', '\'']);
                found.extend(parse(key, Span::locate(block, outer.text), outer));
            }
        }
    });
    found
}

/// The text of a value that is written with no escapes: as a block, or as JSON in single quotes.
fn verbatim_text(written: &str) -> Option<&str> {
    let block = written.strip_prefix('|').and_then(|rest| rest.split_once('\n'));
    let quoted = written.strip_prefix('\'').and_then(|rest| rest.strip_suffix('\''));
    let json = quoted.filter(|text| text.starts_with(['[', '{']) && !text.contains('\''));
    block.map(|(_, block)| block).or(json)
}

fn parse<'a>(key: &'a str, block: Span, outer: &File<'a>) -> Option<Nested<'a>> {
    let alias = YAML_KEYS.iter().find(|(known, _)| *known == key).map(|(_, name)| *name);
    let location = outer.location.read_as(alias.unwrap_or(key));
    let format = match alias.map_or(location.format, |_| Some(Format::Yaml)) {
        Some(Format::Yaml | Format::Json) => Format::Yaml,
        Some(Format::Properties) => Format::Properties,
        Some(Format::Xml | Format::Hcl | Format::Code(_)) => return None,
        _ if location.is_prose() || PROSE_KEYS.contains(&key) => return None,
        // A script, or a text of no known kind, is read a line at a time.
        _ => Format::Assignments,
    };
    let root = match format.parse(outer.text, block) {
        Ok(root) => root,
        Err(error) => match yaml::parse_template(outer.text, block, error) {
            yaml::Template::Read(root) => root,
            _ => return None,
        },
    };
    Some(Nested { file: File { location, ..*outer }, format, root })
}

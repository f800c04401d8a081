//! `cronx.toml`.

use std::path::{Component, Path, PathBuf};

use ignore::gitignore::{Gitignore, GitignoreBuilder};
use serde::Deserialize;
use toml::Spanned;

use super::input::{STANDARD_INPUT, Unreadable, read_bytes};
use crate::dialect::Dialect;
use crate::limits;
use crate::lint::Rule;
use crate::text::LineIndex;
use crate::zone::Zone;

pub(crate) const CONFIG_FILE: &str = "cronx.toml";

/// Settings that can come from the command line, the file, or one of its overrides.
#[derive(Clone, Default)]
pub(crate) struct Preferences {
    pub dialect: Option<&'static Dialect>,
    pub zone: Option<Zone>,
    pub is_system: Option<bool>,
    pub ignored: Vec<&'static str>,
}

impl Preferences {
    /// `stronger` wins wherever it says anything; ignored rules add up.
    pub(crate) fn overlaid(&self, stronger: &Self) -> Self {
        Self {
            dialect: stronger.dialect.or(self.dialect),
            zone: stronger.zone.or(self.zone),
            is_system: stronger.is_system.or(self.is_system),
            ignored: [&self.ignored[..], &stronger.ignored].concat(),
        }
    }
}

/// The top level, or one `[[override]]`.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Table {
    dialect: Option<Spanned<String>>,
    #[serde(alias = "zone")]
    tz: Option<Spanned<String>>,
    system: Option<bool>,
    #[serde(default)]
    ignore: Vec<Spanned<String>>,
    exclude: Option<Spanned<Vec<Spanned<String>>>>,
    paths: Option<Spanned<Vec<Spanned<String>>>>,
    #[serde(default, rename = "override")]
    overrides: Vec<Spanned<Table>>,
}

/// A complaint, and its byte offset in the file.
type Fault = (usize, String);

#[derive(Default)]
pub(crate) struct Config {
    /// The current directory and the file's own, against which paths and patterns are resolved.
    folders: (PathBuf, PathBuf),
    preferences: Preferences,
    exclude: Option<Gitignore>,
    overrides: Vec<(Gitignore, Preferences)>,
}

impl Config {
    /// The nearest `cronx.toml` at or above `path`.
    pub(crate) fn find(path: &Path) -> Option<PathBuf> {
        let path = if path == Path::new(STANDARD_INPUT) { Path::new(".") } else { path };
        let start = resolve(&std::env::current_dir().ok()?, path);
        start.ancestors().map(|folder| folder.join(CONFIG_FILE)).find(|file| file.is_file())
    }

    pub(crate) fn load(path: &Path) -> Result<Self, Unreadable> {
        let current = std::env::current_dir().map_err(|error| Unreadable::new(path, error))?;
        let shown = path.strip_prefix(&current).unwrap_or(path);
        let mut bytes = Vec::new();
        read_bytes(path, limits::LINE_BYTES, &mut bytes)
            .map_err(|error| Unreadable::new(shown, error))?;
        let (text, ..) = encoding_rs::UTF_8.decode(&bytes);
        let folder = resolve(&current, path.parent().unwrap_or(path));
        Self::parse(&text, (current.clone(), folder)).map_err(|(offset, cause)| {
            let (line, column) = LineIndex::new(&text).position(offset);
            Unreadable { path: format!("{}:{line}:{column}", shown.display()), cause }
        })
    }

    fn parse(text: &str, folders: (PathBuf, PathBuf)) -> Result<Self, Fault> {
        let table: Table = toml::from_str(text).map_err(|error| {
            (error.span().map_or(0, |span| span.start), error.message().replace('\n', "; "))
        })?;
        if let Some(paths) = &table.paths {
            return Err((paths.span().start, "`paths` belongs in an `[[override]]`".into()));
        }
        let overrides = table.overrides.iter().map(|section| {
            let table = section.get_ref();
            match &table.paths {
                Some(paths) if table.exclude.is_none() && table.overrides.is_empty() => {
                    Ok((patterns(paths.get_ref())?, table.preferences()?))
                }
                Some(_) => Err((
                    section.span().start,
                    "an override takes `paths`, `dialect`, `tz`, `system` and `ignore`".into(),
                )),
                None => Err((section.span().start, "an override needs `paths`".into())),
            }
        });
        let overrides = overrides.collect::<Result<_, Fault>>()?;
        let exclude =
            table.exclude.as_ref().map(|exclude| patterns(exclude.get_ref())).transpose()?;
        Ok(Self { folders, preferences: table.preferences()?, exclude, overrides })
    }

    fn matches(&self, patterns: &Gitignore, path: &Path, is_folder: bool) -> bool {
        let (current, own) = &self.folders;
        let path = resolve(current, path);
        path.strip_prefix(own)
            .is_ok_and(|path| patterns.matched_path_or_any_parents(path, is_folder).is_ignore())
    }

    pub(crate) fn excludes(&self, path: &Path, is_folder: bool) -> bool {
        self.exclude.as_ref().is_some_and(|patterns| self.matches(patterns, path, is_folder))
    }

    /// The preferences for a file, and what the overrides give it in particular.
    pub(crate) fn preferences_for(&self, path: &Path) -> (Preferences, Preferences) {
        let matching =
            self.overrides.iter().filter(|(patterns, _)| self.matches(patterns, path, false));
        let particular = matching
            .fold(Preferences::default(), |all, (_, preferences)| all.overlaid(preferences));
        (self.preferences.overlaid(&particular), particular)
    }
}

impl Table {
    fn preferences(&self) -> Result<Preferences, Fault> {
        fn read<T, E: ToString>(
            text: &Spanned<String>,
            parse: fn(&str) -> Result<T, E>,
        ) -> Result<T, Fault> {
            parse(text.get_ref()).map_err(|error| (text.span().start, error.to_string()))
        }
        Ok(Preferences {
            dialect: self.dialect.as_ref().map(|name| read(name, Dialect::named)).transpose()?,
            zone: self.tz.as_ref().map(|name| read(name, Zone::named)).transpose()?,
            is_system: self.system,
            ignored: self
                .ignore
                .iter()
                .map(|name| Ok(read(name, Rule::named)?.name))
                .collect::<Result<_, Fault>>()?,
        })
    }
}

fn patterns(lines: &[Spanned<String>]) -> Result<Gitignore, Fault> {
    let mut builder = GitignoreBuilder::new("");
    for line in lines {
        let pattern = line.get_ref().strip_prefix('.').filter(|rest| rest.starts_with('/'));
        builder
            .add_line(None, pattern.unwrap_or(line.get_ref()))
            .map_err(|error| (line.span().start, error.to_string()))?;
    }
    builder.build().map_err(|error| (0, error.to_string()))
}

/// `path` made absolute, with each `..` taken off without following links.
fn resolve(current: &Path, path: &Path) -> PathBuf {
    let mut resolved = PathBuf::new();
    for part in current.join(path).components() {
        match part {
            Component::ParentDir => _ = resolved.pop(),
            other => resolved.push(other),
        }
    }
    resolved
}

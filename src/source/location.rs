//! What a file's path says about it.

use std::borrow::Cow;
use std::ffi::OsStr;
use std::path::{Path, PathBuf, is_separator};

use super::formats::Format;
use crate::text::{fits_pattern, strip_suffix_any_case};

const TEMPLATE_ENDINGS: [&str; 11] = [
    ".j2",
    ".jinja",
    ".jinja2",
    ".erb",
    ".epp",
    ".tpl",
    ".tmpl",
    ".gotmpl",
    ".tftpl",
    ".template",
    ".in",
];

const PROSE: [&str; 5] = ["*.md", "*.adoc", "*.rst", "*.html", "*.dockerignore"];

/// Folders of tests, docs, examples and other people's code.
const ASIDE_FOLDERS: [&str; 28] = [
    "test",
    "tests",
    "testdata",
    "testing",
    "spec",
    "specs",
    "e2e",
    "cypress",
    "fixtures",
    "factories",
    "mocks",
    "snapshots",
    "stories",
    "doc",
    "docs",
    "documentation",
    "example",
    "examples",
    "sample",
    "samples",
    "vendor",
    "vendored",
    "node_modules",
    "third_party",
    "third-party",
    "site-packages",
    "bower_components",
    "yarn",
];

/// A file's path, and how it came to be read.
#[derive(Clone, Copy)]
pub(crate) struct Location<'a> {
    pub path: &'a Path,
    /// The path from the directory that was walked, or `None` for a file that was named.
    pub below_root: Option<&'a Path>,
    pub file_name: &'a OsStr,
    /// The name of the folder that it is in, if the path gives one.
    pub folder_name: &'a str,
    /// Its name, or that of the file that it is a template for.
    pub made_name: &'a str,
    pub is_template: bool,
    /// The format that its name gives it.
    pub format: Option<Format>,
}

impl<'a> Location<'a> {
    pub(crate) fn new(path: &'a Path, below_root: Option<&'a Path>) -> Self {
        let mut parts = path.iter().rev();
        let (file_name, folder_name) =
            (parts.next().unwrap_or_default(), parts.next().map_or("", ending));
        let name = ending(file_name);
        let made_name =
            TEMPLATE_ENDINGS.iter().find_map(|ending| strip_suffix_any_case(name, ending));
        // Salt's states are all Jinja.
        let (is_template, made_name) =
            (made_name.is_some() || name.ends_with(".sls"), made_name.unwrap_or(name));
        Self {
            path,
            below_root,
            file_name,
            folder_name,
            made_name,
            is_template,
            format: format_of(made_name),
        }
    }

    /// The same place, read as a file of this name would be.
    pub(crate) fn read_as(self, name: &'a str) -> Self {
        let Self { made_name, is_template, format, .. } = Self::new(Path::new(name), None);
        Self { made_name, is_template: is_template || self.is_template, format, ..self }
    }

    pub(crate) fn name(&self) -> Cow<'a, str> {
        self.file_name.to_string_lossy()
    }

    pub(crate) fn is_named_by_user(&self) -> bool {
        self.below_root.is_none()
    }

    pub(crate) fn is_piped(&self) -> bool {
        self.path == Path::new("-")
    }

    /// Whether `made_name` fits one of these patterns, in which `*` is any text.
    pub(crate) fn is_called(&self, patterns: &[&str]) -> bool {
        patterns.iter().any(|pattern| fits_pattern(self.made_name, pattern))
    }

    /// Whether the file is directly in `folder`, even if the path as given does not say so.
    pub(crate) fn is_in(&self, folder: &str) -> bool {
        let is_parent =
            |path: PathBuf| path.parent().is_some_and(|parent| parent.ends_with(folder));
        // Asking for the current folder is slow, and the path nearly always settles it.
        (self.folder_name == "." || folder.ends_with(self.folder_name))
            && std::path::absolute(self.path).is_ok_and(is_parent)
    }

    /// Whether the two have one format or are one timer, and nothing in this path gives it another meaning.
    pub(crate) fn is_read_like(&self, other: &Location) -> bool {
        let is_same_timer = self.is_called(&["*.timer"]) && self.file_name == other.file_name;
        (self.format.is_some() || is_same_timer)
            && self.format == other.format
            && !self.is_called(&["*.cron.js"])
            && !self.is_in("workflows")
            && !self.is_in("cron.d")
    }

    pub(crate) fn is_prose(&self) -> bool {
        self.is_called(&PROSE)
    }

    pub(crate) fn is_yaml_or_json(&self) -> bool {
        matches!(self.format, Some(Format::Yaml | Format::Json))
    }

    /// Whether it is a test, a doc, an example or vendored, and was only come across.
    pub(crate) fn is_aside(&self) -> bool {
        let Some(below) = self.below_root else { return false };
        let below = below.to_string_lossy();
        let (folders, name) = below.rsplit_once(is_separator).unwrap_or(("", &below));
        // What follows is a package's name, such as `com/example`.
        let is_package_root = |folder: &str| ["java", "kotlin", "scala"].contains(&folder);
        let mut is_in_main = false;
        let mut folders = folders.split(is_separator).take_while(|&folder| {
            !(std::mem::replace(&mut is_in_main, folder == "main") && is_package_root(folder))
        });
        let stem = name.rsplit_once('.').map_or(name, |(stem, _)| stem);
        let is_test = stem.starts_with("test_")
            || [
                ".spec", ".test", "_test", "_spec", "-spec", "Test", "Tests", "conftest",
                ".stories", ".min",
            ]
            .iter()
            .any(|end| stem.ends_with(end));
        let is_chart_test = self.is_called(&["*-values.yaml"])
            && name.len() < below.len()
            && ["ci", ".ci"].contains(&self.folder_name);
        is_test
            || is_chart_test
            || folders.any(|folder| {
                let last_word = folder.trim_matches('_').rsplit('.').next().unwrap_or_default();
                ASIDE_FOLDERS.iter().any(|known| known.eq_ignore_ascii_case(last_word))
            })
    }
}

/// Of a name that is not UTF-8, the end is what tells its kind.
fn ending(name: &OsStr) -> &str {
    let last_chunk = || Some(name.as_encoded_bytes().utf8_chunks().last()?.valid());
    name.to_str().or_else(last_chunk).unwrap_or_default()
}

fn format_of(name: &str) -> Option<Format> {
    let fits = |patterns: &[&str]| patterns.iter().any(|pattern| fits_pattern(name, pattern));
    let extension = name.rsplit_once('.').map_or("", |(_, extension)| extension);
    let format = Format::of_extension(&extension.to_ascii_lowercase());
    match format {
        _ if fits(&["Jenkinsfile*"]) && !fits(&PROSE) => Format::of_extension("groovy"),
        Some(_) => format,
        None if fits(&PROSE) => None,
        None if fits(&[".env*"]) => Some(Format::Assignments),
        None => fits(&[
            "Dockerfile*",
            "Containerfile*",
            "*entrypoint",
            "*postinst",
            "*Makefile",
            "*justfile",
            "Vagrantfile",
        ])
        .then_some(Format::Script),
    }
}

/// Whether a file of this name is one of those that hold secrets beside their settings.
pub(crate) fn is_env_file(name: &str) -> bool {
    name.contains(".env")
}

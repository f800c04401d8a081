//! Decides which readers a file goes to, and runs them in order: the surest first.

use std::cell::OnceCell;

use super::discovery::nested::Nested;
use super::discovery::sites::Sites;
use super::discovery::{assumed, embedded, nested, options};
use super::document::Document;
use super::file::File;
use super::formats::Format;
use super::kind::{Kind, Reader, TreeReader};
use super::location::Location;
use super::manifest::Manifest;
use super::mentions::{Haystack, is_mentioned};
use super::platforms::{KINDS, crontab, crontab_names};
use super::references::{self, Links, Reference, Resolver};
use super::templates::has_template_marks;
use super::{recognise, roots};
use crate::grammar::SyntaxError;
use crate::limits;
use crate::text::{Span, lines};

fn kinds_of(location: &Location) -> impl Iterator<Item = &'static Kind> {
    KINDS.into_iter().filter(|kind| (kind.claims)(location))
}

fn has_reader_of_text(location: &Location) -> bool {
    KINDS.iter().any(|kind| matches!(kind.reader, Reader::Text(_)) && (kind.claims)(location))
}

/// Whether a file was asked for by name, or is named as a crontab.
pub(crate) fn is_surely_wanted(location: &Location) -> bool {
    location.is_named_by_user() || crontab_names::claims(location)
}

pub(crate) fn is_worth_opening(location: &Location) -> bool {
    let is_wanted_format = match location.format {
        Some(Format::Yaml | Format::Json | Format::Hcl | Format::Toml) => {
            !location.is_called(&["*-lock.json", "*-lock.yaml", "*.lock.json"])
        }
        Some(_) => !location.is_aside(),
        None => {
            location.is_template && !location.is_prose()
                || may_be_script(location)
                || crontab_names::hints(location)
        }
    };
    is_wanted_format || has_reader_of_text(location) || is_surely_wanted(location)
}

/// Whether only its first line could tell what it is.
fn may_be_script(location: &Location) -> bool {
    location.format.is_none()
        && !location.is_template
        && !location.made_name.contains('.')
        && !location.is_aside()
}

/// Whether it is opened only to see if it is a script.
fn is_only_tried(location: &Location) -> bool {
    may_be_script(location) && !is_surely_wanted(location) && !crontab_names::hints(location)
}

/// The size past which a file is left unread. Compiled programs are named as scripts are.
pub(crate) fn largest_size(location: &Location) -> usize {
    if is_only_tried(location) { limits::SCRIPT_BYTES } else { limits::FILE_BYTES }
}

/// Whether a reader may look in it for a zone, a variable or a unit, though it has no schedule.
pub(crate) fn may_be_consulted(location: &Location) -> bool {
    let is_data = location.format.is_some_and(|format| !format.is_code());
    is_data || location.is_called(&["*.java", "*.kt", "*.py", "*.service", "*.target", "*.conf"])
}

/// A cheap test on a file's bytes, which spares most files from being decoded.
pub(crate) fn may_hold_schedules(location: &Location, bytes: &[u8]) -> bool {
    // The words would not be found in UTF-16.
    let may_be_wide = bytes.starts_with(b"\xff\xfe")
        || bytes.starts_with(b"\xfe\xff")
        || bytes.iter().take(2).any(|&byte| byte == 0);
    may_be_wide
        || is_mentioned(bytes)
        || is_mentioned(location.name().as_bytes())
        || has_reader_of_text(location)
        || is_surely_wanted(location)
}

pub(crate) fn read<'a>(file: &File<'a>, links: &Links) -> Document<'a> {
    let mut document = Document::new(file.name, file.text);
    document.namesakes = file.namesakes;
    match identify(file) {
        Identity::Crontab => crontab::read(file, &mut document),
        Identity::CronJobTable => {
            let heading = Span::all(lines(file.text).next().unwrap_or_default());
            let error =
                SyntaxError::new(heading, "this is kubectl's table, which cronx does not read");
            document.errors.push(error.help("add `-o yaml` to `kubectl get`").certain());
        }
        Identity::Foreign => document.is_foreign = file.location.is_named_by_user(),
        Identity::Other(location) => {
            let file = File { location, ..*file };
            let to_answer = links.references_to(&file, |other| {
                read_other(other, links, &[], &mut Document::new(other.name, other.text))
            });
            let own = read_other(&file, links, &to_answer, &mut document);
            let followed = own.iter().filter(|reference| reference.is_answered(links, &file));
            let followed: std::collections::HashSet<_> =
                followed.map(|reference| reference.span).collect();
            document.unchecked.retain(|place| !followed.contains(&place.span));
        }
    }
    document.finish();
    document
}

/// Reads a file that is known to be a crontab, whatever its name.
pub(crate) fn read_crontab<'a>(file: &File<'a>) -> Document<'a> {
    let mut document = Document::new(file.name, file.text);
    crontab::read(file, &mut document);
    document.finish();
    document
}

enum Identity<'a> {
    Crontab,
    /// It is read as a file at this location would be.
    Other(Location<'a>),
    CronJobTable,
    Foreign,
}

fn identify<'a>(file: &File<'a>) -> Identity<'a> {
    let (location, text) = (file.location, file.text);
    let has_format = location.format.is_some();
    if has_reader_of_text(&location) {
        Identity::Other(location)
    } else if location.format.is_some_and(Format::is_code)
        && !location.is_named_by_user()
        && recognise::is_bundle(text)
    {
        Identity::Foreign
    } else if crontab_names::claims(&location) && !crontab_names::is_script(file) {
        Identity::Crontab
    } else if has_format
        && !(location.format == Some(Format::Assignments) && recognise::is_crontab(text))
    {
        Identity::Other(location)
    } else if location.is_named_by_user() && recognise::is_cron_job_table(text) {
        Identity::CronJobTable
    } else if is_only_tried(&location) && !text.starts_with("#!") {
        Identity::Foreign
    } else if let Some(name) = (location.is_piped() || text.starts_with("#!"))
        .then(|| recognise::source_name(text))
        .flatten()
        .or_else(|| recognise::typical_name(text))
    {
        // CloudFormation's `.template` files are read as they stand.
        let is_template = location.is_template && has_template_marks(text);
        Identity::Other(Location { is_template, ..location }.read_as(name))
    } else if crontab_names::may_be_one(file) {
        Identity::Crontab
    } else if location.is_template {
        Identity::Other(location)
    } else {
        Identity::Foreign
    }
}

/// Reads a file that is no crontab, and returns the references that it makes.
fn read_other<'a>(
    file: &File<'a>,
    links: &Links,
    to_answer: &[Reference],
    document: &mut Document<'a>,
) -> Vec<Reference> {
    let mut readers = Vec::new();
    for kind in kinds_of(&file.location) {
        match &kind.reader {
            Reader::Text(read) => {
                read(file, document);
                return Vec::new();
            }
            Reader::Tree(reader) => readers.push(reader),
        }
    }
    if file.text.chars().take(4).any(|character| character == '\0') {
        let narrow = file.text.replace('\0', "");
        if readers.iter().any(|reader| is_suggested(reader, &Haystack::new(&narrow))) {
            document.fault(Span::default(), crontab::WIDE_TEXT);
        }
    }
    let format = file.location.format.unwrap_or(Format::Script);
    let is_live = !file.location.is_aside();
    let may_run_programs = matches!(format, Format::Script | Format::Yaml | Format::Hcl)
        || file.location.is_called(&["*.nix", "*.pp"]);
    if is_live && may_run_programs {
        options::read(file, format, document);
    }
    let references = read_trees(file, format, &readers, links, to_answer, document);
    if is_live
        && (may_run_programs
            || (format.is_code() || format == Format::Assignments)
                && embedded::is_installed(file.text))
    {
        embedded::read(file, document);
    }
    references
}

fn is_suggested(reader: &TreeReader, text: &Haystack) -> bool {
    reader.clues.iter().any(|clue| text.holds(clue))
}

fn read_trees<'a>(
    file: &File<'a>,
    format: Format,
    readers: &[&TreeReader],
    links: &Links,
    to_answer: &[Reference],
    document: &mut Document<'a>,
) -> Vec<Reference> {
    let whole = Haystack::new(file.text);
    let (sites, may_assume) = (Sites::in_file(&file.location, &whole), !file.location.is_aside());
    let (mut references, bindings) = (Vec::new(), OnceCell::new());
    for part in format.documents(file.text) {
        let text = part.of(file.text);
        // Its schema and defaults are for objects that others write.
        if format == Format::Yaml && recognise::is_resource_definition(text) {
            continue;
        }
        let own = (text.len() < file.text.len()).then(|| Haystack::new(text));
        let is_here = |reader: &&TreeReader| is_suggested(reader, own.as_ref().unwrap_or(&whole));
        let readers: Vec<_> = readers.iter().copied().filter(is_here).collect();
        let sites = own.as_ref().map_or_else(|| sites.clone(), |own| sites.in_document(own));
        let may_assume = may_assume && assumed::may_be_in(&file.location, text);
        if readers.is_empty() && sites.is_empty() && to_answer.is_empty() && !may_assume {
            continue;
        }
        let faults = document.errors.len();
        let Some(root) = roots::parse(file, format, part, &readers, &sites.own_keys(), document)
        else {
            continue;
        };
        let mut manifest = Manifest {
            file,
            format,
            document,
            resolver: &Resolver::new(file, format, &root.node, links, &bindings),
            is_template: root.is_template,
            references: Vec::new(),
        };
        readers.iter().for_each(|reader| (reader.visit)(&root.node, &mut manifest));
        // A schedule that a platform refuses for being misplaced is not then assumed to be another's.
        let is_sound = manifest.document.errors.len() == faults;
        sites.read(&root.node, &mut manifest);
        references.extend(references::follow_within(&root.node, &mut manifest));
        references::answer(to_answer, &root.node, &mut manifest);
        if may_assume && is_sound {
            assumed::read(&root.node, &mut manifest);
        }
        if may_assume && format == Format::Yaml && nested::may_be_in(text) {
            for inner in nested::files_in(&root.node, file) {
                read_nested(&inner, links, document);
            }
        }
    }
    references
}

/// No platform's reader judges it, since it is often only a part of a manifest.
fn read_nested<'a>(nested: &Nested<'a>, links: &Links, document: &mut Document<'a>) {
    let (Nested { file, format, root }, bindings) = (nested, OnceCell::new());
    let mut manifest = Manifest {
        file,
        format: *format,
        document,
        resolver: &Resolver::new(file, *format, root, links, &bindings),
        is_template: true,
        references: Vec::new(),
    };
    nested.sites().read(root, &mut manifest);
    assumed::read(root, &mut manifest);
}

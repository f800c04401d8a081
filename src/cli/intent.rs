//! Works out what arguments and lines were meant as.

use std::path::Path;

use clap::CommandFactory;

use super::Cli;
use super::console::Failure;
use crate::dialect::{
    self, Dialect, ENGLISH, Form, JENKINS, Pasted, SYSTEMD, has_hash, is_field_like, trailing_zone,
};
use crate::scan::STANDARD_INPUT;
use crate::source::crontab::{Assignment, starts_like_job};
use crate::source::is_settings_file;
use crate::text::{is_number, lines, nearest, quote};

/// What other tools call each command.
const SYNONYMS: [(&str, &[&str]); 9] = [
    ("check", &["lint", "validate", "verify", "test", "scan", "audit", "analyze", "analyse"]),
    ("check --fix", &["fix", "repair"]),
    ("explain", &["describe", "parse", "show", "read", "info"]),
    ("write", &["generate", "gen", "create", "make", "new", "build", "translate"]),
    ("agenda", &["list", "ls", "upcoming", "calendar", "timeline"]),
    ("diff", &["compare"]),
    ("convert", &["migrate"]),
    ("prev", &["previous"]),
    ("--version", &["version"]),
];

/// Catches stars that the shell expanded, and a misspelt command.
pub(crate) fn check_arguments(arguments: &[&str]) -> Result<(), Failure> {
    let is_schedule_file =
        |word: &str| word.ends_with(".cron.js") || is_settings_file(word.as_ref());
    let is_stray_file =
        |word: &&str| !is_schedule_file(word) && !is_number(word) && Path::new(word).exists();
    if arguments.len() >= 5 && !are_bare_words(arguments) && arguments.iter().any(is_stray_file) {
        let advice = "the shell has replaced each `*` with file names; put the expression in \
                      single quotes, as in cronx '0 9 * * *'";
        return Err(Failure::Usage(advice.into()));
    }
    let is_schedule = |text: &str| dialect::detect(text).dialect.accepts(text);
    if let [only] = arguments
        && is_stray_file(only)
        && !is_schedule(only)
        && *only != STANDARD_INPUT
    {
        let advice =
            "`cronx check PATH` lints it, and `cronx explain --file PATH` describes its jobs";
        return Err(Failure::Usage(format!(
            "{} is a path, not an expression; {advice}",
            quote(only)
        )));
    }
    let is_word =
        |word: &&&str| word.len() > 1 && word.bytes().all(|byte| byte.is_ascii_alphabetic());
    let Some(word) = arguments.first().filter(is_word) else { return Ok(()) };
    let lower = &word.to_ascii_lowercase();
    let program = Cli::command();
    let commands = || program.get_subcommands().map(clap::Command::get_name);
    if commands().any(|command| command == *word)
        || is_schedule(word)
        || is_schedule(&arguments.join(" "))
    {
        return Ok(());
    }
    let synonym =
        SYNONYMS.iter().find(|(_, words)| words.contains(&lower.as_str())).map(|(meant, _)| *meant);
    let is_about_files = arguments.len() > 1 && arguments[1..].iter().all(is_stray_file);
    match synonym.or_else(|| nearest(lower, commands())).or(is_about_files.then_some("check")) {
        Some(meant) => Err(Failure::Usage(format!(
            "{} is not a command; did you mean `{meant}`?",
            quote(word)
        ))),
        None => Ok(()),
    }
}

/// Whether the arguments are the fields of one expression, which the shell happened to leave alone.
pub(crate) fn are_bare_fields(arguments: &[&str]) -> bool {
    (5..=7).contains(&arguments.len())
        && arguments.iter().all(|word| is_field_like(word) && !word.contains(' '))
}

/// Whether the arguments are the words of one phrase or timer, with no quotes around it.
pub(crate) fn are_bare_words(arguments: &[&str]) -> bool {
    let has_words = |dialect| dialect == &ENGLISH || dialect == &SYSTEMD;
    let is_expression = |word: &&str| {
        let dialect = dialect::detect(word).dialect;
        !has_words(dialect) && dialect.accepts(word)
    };
    arguments.len() > 1
        && !arguments.iter().any(|word| word.contains(' '))
        && !arguments.iter().all(is_expression)
        && has_words(dialect::detect(&arguments.join(" ")).dialect)
}

/// Whether an argument's lines are a crontab or a list, and not one spec or pasted snippet.
pub(crate) fn is_list(text: &str, given: Option<&Dialect>) -> bool {
    let content: Vec<_> = lines(text)
        .map(str::trim)
        .filter(|line| !line.is_empty() && !line.starts_with('#'))
        .collect();
    if !text.trim().contains('\n') || text.trim_start().starts_with('{') || content.is_empty() {
        return false;
    }
    let is_crontab_line = |line: &&str| match Assignment::read(line) {
        Some(assignment) => assignment.name != "TZ" && is_variable(&assignment),
        None => is_crontab_job(line),
    };
    let is_spec_line =
        |line: &&str| line.starts_with("TZ=") || has_hash(line) || JENKINS.accepts(line);
    let is_wrapped = dialect::unwrap(text).expression.len() < text.trim().len();
    match given {
        Some(dialect) if !matches!(dialect.syntax.form, Form::Expression) => false,
        _ if content.iter().any(is_crontab_line) => true,
        _ if is_wrapped => content.iter().filter(|line| line.contains("cron:")).count() > 1,
        Some(_) => true,
        None => content.len() == 1 || !content.iter().all(is_spec_line),
    }
}

/// Whether a line could come before the first job of a crontab, or the first expression of a list.
pub(crate) fn is_preamble(line: &str) -> bool {
    let line = line.trim();
    let is_setting =
        |assignment: Assignment| is_variable(&assignment) && !assignment.value.contains(" * ");
    line.is_empty()
        || line.starts_with('#')
        || Assignment::read(line.strip_prefix("export ").unwrap_or(line)).is_some_and(is_setting)
}

/// Whether a line has time fields, right or wrong, and then a command.
pub(crate) fn is_crontab_job(line: &str) -> bool {
    let line = line.trim();
    let pasted = dialect::unwrap(line);
    let is_unwrapped = line.starts_with(pasted.expression) && starts_like_job(line);
    let mut later_words = pasted.expression.split_whitespace().skip(4);
    let has_command = !pasted.command.is_empty()
        || later_words.any(|word| word.len() > 2 && !word.contains('*') && !is_field_like(word))
            && trailing_zone(pasted.expression).is_none();
    is_unwrapped && has_command && !has_hash(pasted.expression) && !line.starts_with("@every")
}

/// Whether a line begins a stream of Kubernetes objects, as `kubectl` and `helm` print them.
pub(crate) fn begins_manifest(line: &str) -> bool {
    line.starts_with("apiVersion:") || line.trim_end() == "---"
}

/// Whether the text is a crontab: its first job has a command, and no line is another scheduler's.
pub(crate) fn is_crontab(text: &str) -> bool {
    let is_foreign = |line: &str| {
        let pasted = dialect::unwrap(line);
        let dialect = pasted.call.map_or_else(
            || dialect::detect(pasted.expression).dialect,
            |call| call.detection.dialect,
        );
        let is_wrapped = !line.trim().starts_with(pasted.expression);
        (is_wrapped || dialect.daemon.is_none()) && dialect.accepts(pasted.expression)
    };
    let mut content = lines(text).filter(|line| !is_preamble(line));
    content.next().is_none_or(is_crontab_job)
        && !content.any(|line| !is_crontab_job(line) && is_foreign(line))
}

/// Whether an assignment is a crontab's variable, and not a key with a schedule for its value.
pub(crate) fn is_variable(assignment: &Assignment) -> bool {
    let Pasted { expression: value, call, .. } = dialect::unwrap(assignment.line);
    // `MODE=daily` and `START=09:00` are variables, though systemd could read their values.
    let is_cron = value.starts_with(['@', '*'])
        || value.split(' ').count() > 4
        || value.ends_with([')', 's']) && value.contains(['(', '.']);
    let is_keyed = value == assignment.line.trim();
    let is_schedule = call.is_some()
        || (is_cron || is_keyed) && dialect::detect(value).dialect.accepts(value)
        || value.starts_with("cron(")
        || value.split(' ').filter(|word| is_field_like(word)).count() >= 5;
    !assignment.name.starts_with(['@', '"', '{'])
        && (assignment.zone_variable().is_some() || !is_schedule)
}

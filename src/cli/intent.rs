//! Works out what arguments and lines were meant as.

use std::path::Path;

use clap::CommandFactory;

use super::Cli;
use super::console::Failure;
use crate::dialect::{self, Dialect, JENKINS, is_field_like};
use crate::source::crontab::Assignment;
use crate::source::is_settings_file;
use crate::text::{is_number, lines, nearest, quote};

/// Catches stars that the shell expanded, and a misspelt command.
pub fn check_arguments(arguments: &[&str]) -> Result<(), Failure> {
    let is_schedule_file =
        |word: &str| word.ends_with(".cron.js") || is_settings_file(word.as_ref());
    let is_stray_file =
        |word: &&str| !is_schedule_file(word) && !is_number(word) && Path::new(word).exists();
    if arguments.len() >= 5 && arguments.iter().any(is_stray_file) {
        let advice = "the shell has replaced each `*` with file names; put the expression in \
                      single quotes, as in cronx '0 9 * * *'";
        return Err(Failure::Usage(advice.into()));
    }
    let is_word =
        |word: &&&str| word.len() > 2 && word.bytes().all(|byte| byte.is_ascii_lowercase());
    let Some(word) = arguments.first().filter(is_word) else { return Ok(()) };
    match nearest(word, Cli::command().get_subcommands().map(clap::Command::get_name)) {
        Some(meant) if meant != *word => Err(Failure::Usage(format!(
            "{} is not a command; did you mean `{meant}`?",
            quote(word)
        ))),
        _ => Ok(()),
    }
}

/// Whether the arguments are the fields of one expression, which the shell happened to leave alone.
pub fn are_bare_fields(arguments: &[&str]) -> bool {
    (5..=7).contains(&arguments.len())
        && arguments.iter().all(|word| is_field_like(word) && !word.contains(' '))
}

/// Whether an argument's lines are a crontab or a list, and not one spec or pasted snippet.
pub fn is_list(text: &str, given: Option<&Dialect>) -> bool {
    let content: Vec<_> = lines(text)
        .map(str::trim)
        .filter(|line| !line.is_empty() && !line.starts_with('#'))
        .collect();
    if !text.trim().contains('\n') || text.trim_start().starts_with('{') || content.is_empty() {
        return false;
    }
    let is_crontab_line = |line: &&str| match Assignment::read(line) {
        Some(assignment) => assignment.name != "TZ" && is_variable(&assignment),
        None => {
            !dialect::unwrap(line).command.is_empty() && dialect::detect(line).dialect != &JENKINS
        }
    };
    let is_spec_line =
        |line: &&str| line.starts_with("TZ=") || line.contains('H') || JENKINS.accepts(line);
    let is_wrapped = dialect::unwrap(text).expression.len() < text.trim().len();
    match given {
        Some(dialect) if dialect.syntax.is_multi_line => false,
        _ if content.iter().any(is_crontab_line) => true,
        _ if is_wrapped => content.iter().filter(|line| line.contains("cron:")).count() > 1,
        Some(_) => true,
        None => content.len() == 1 || !content.iter().all(is_spec_line),
    }
}

/// Whether an assignment is a crontab's variable, and not a key with a schedule for its value.
pub fn is_variable(assignment: &Assignment) -> bool {
    let value = dialect::unwrap(assignment.line).expression;
    let is_schedule = dialect::detect(value).dialect.accepts(value) && !value.is_empty()
        || value.starts_with("cron(")
        || value.split(' ').filter(|word| is_field_like(word)).count() >= 5;
    !assignment.name.starts_with(['@', '"', '{'])
        && (assignment.zone_variable().is_some() || !is_schedule)
}

//! The columns of a job's line.

use super::environment::Environment;
use crate::dialect::{Shell, is_field_like};
use crate::text::{Span, words};

#[derive(Clone, Copy)]
pub(crate) struct Columns {
    pub fields: Span,
    /// A sixth time field, and any that follow it.
    pub extra_field: Option<Span>,
    /// Empty in a user's crontab, and where a system crontab's line lacks one.
    pub user: Span,
    pub command: Span,
    /// Equal for jobs that are given the same variables.
    pub environment: u32,
    pub shell: Shell,
    /// Whether `TZ` is set for its command.
    pub has_own_zone: bool,
    /// Whether `PATH` is.
    pub has_own_path: bool,
}

/// Programs that often begin a command, and that nobody names an account after.
const PROGRAMS: &str = "bash cat cd chmod chown command cp curl date echo env exec find flock if \
                        ionice logger mkdir mv nice perl php printf python python3 rm ruby \
                        run-parts service sh sleep source sudo systemctl tar timeout touch wget";

pub(crate) fn starts_like_job(line: &str) -> bool {
    line.starts_with(|character: char| character.is_ascii_digit() || "*@".contains(character))
        || line.split_whitespace().take(5).filter(|word| is_field_like(word)).count() >= 3
}

/// The part of a job's line that is meant as its schedule.
pub(crate) fn time_fields(line: &str) -> &str {
    let mut wanted = if line.starts_with('@') { 1 } else { 5 };
    let mut end = 0;
    for (index, word) in line.split_whitespace().enumerate() {
        let is_continued = line[..end].ends_with([',', '-']) || word.starts_with(',');
        wanted += usize::from(is_continued && index < 12 && is_field_like(word));
        if index == wanted || word.starts_with('/') && !is_field_like(word) {
            break;
        }
        end = Span::locate(word, line).end();
    }
    // A no-break space before the command does not end the last field.
    let glued = line[end..].chars().next().filter(|next| !next.is_ascii());
    &line[..end + glued.map_or(0, char::len_utf8)]
}

impl Columns {
    /// A command that a tool writes into a crontab, under variables that are not known.
    pub(crate) fn of_command(command: Span) -> Self {
        Self {
            fields: Span::at(command.start()),
            extra_field: None,
            user: Span::default(),
            command,
            environment: 0,
            shell: Shell::Bash,
            has_own_zone: false,
            has_own_path: true,
        }
    }

    pub(crate) fn read(
        file: &str,
        line: &str,
        fields: &str,
        is_system: bool,
        environment: &Environment,
    ) -> Self {
        let mut rest = line[fields.len()..].trim_matches([' ', '\t']);
        // Jan and Sat are also people.
        let is_account =
            |word: &str| is_system && word.bytes().all(|byte| byte.is_ascii_lowercase());
        let extras = words(rest).take(3).take_while(|word| {
            !fields.starts_with('@') && is_field_like(word) && !is_account(word)
        });
        let extra_field = extras.map(|word| Span::locate(word, file)).reduce(Span::through);
        let after = |span: Span, rest: &'_ str| {
            Span::new(span.end(), Span::locate(rest, file).end()).of(file).trim_start()
        };
        rest = extra_field.map_or(rest, |extra| after(extra, rest));
        let user = if is_system { user(rest) } else { None };
        let user = user.map(|user| Span::locate(user, file));
        let command = Span::locate(user.map_or(rest, |user| after(user, rest)), file);
        Self {
            fields: Span::locate(fields, file),
            extra_field,
            user: user.unwrap_or_default(),
            command,
            environment: environment.version,
            shell: environment.shell,
            has_own_zone: environment.sets("TZ"),
            has_own_path: environment.sets("PATH"),
        }
    }
}

/// The first word, if it could be an account name with a command after it.
fn user(rest: &str) -> Option<&str> {
    let mut words = words(rest);
    let (first, second) = (words.next()?, words.next()?);
    let is_name = first
        .chars()
        .all(|character| character.is_alphanumeric() || "_-.$@:\\".contains(character));
    let is_script =
        [".sh", ".py", ".php", ".pl", ".rb"].iter().any(|ending| first.ends_with(ending));
    // cronie takes `-n` before the command.
    let has_arguments =
        second.starts_with(['-', '&', '|', '>', ';']) && second != "-n" || second.starts_with("2>");
    let is_program =
        is_script || has_arguments || PROGRAMS.split(' ').any(|program| program == first);
    let is_placeholder =
        first.starts_with("{{") || first.starts_with("<%") || first.starts_with("${");
    (is_placeholder || is_name && !is_program && !first.starts_with(['.', '$'])).then_some(first)
}

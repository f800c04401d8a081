//! Where a script sends a text that it prints, and whether the text arrives as it is written.

use crate::shell::{Script, Simple};
use crate::text::Span;

/// A longer statement is not parsed, since that is done for each job in it.
const LONGEST_STATEMENT: usize = 16 * 1_024;

#[derive(Clone, Copy)]
pub(super) enum Destination<'a> {
    /// The `crontab` program, which installs a user's crontab.
    Program,
    File(&'a str),
}

/// How a job's line is written out.
pub(super) struct Delivery<'a> {
    pub destination: Destination<'a>,
    /// The whole of the line.
    pub line: &'a str,
    /// Whether the shell or `printf` changes it on the way.
    pub is_altered: bool,
}

/// The lines up to `end`, which a command reads as its input.
#[derive(Clone, Copy)]
pub(super) struct HereDocument<'a> {
    pub end: &'a str,
    is_quoted: bool,
    destination: Option<Destination<'a>>,
}

impl<'a> HereDocument<'a> {
    /// The one that `line`, a part of `statement`, opens.
    pub(super) fn opened_by(line: &'a str, statement: &'a str) -> Option<Self> {
        // Nearly every line fails this quicker test.
        let after =
            line.contains('<').then(|| line.split_once("<<"))??.1.trim_start_matches(['-', ' ']);
        let marker = after.split([' ', '>', '|', ';', ')']).next()?;
        let end = marker.trim_matches(['"', '\'', '\\']);
        if end.is_empty() || !end.chars().all(|c| c.is_alphanumeric() || c == '_') {
            return None;
        }
        let parsed = Statement::read(statement)?;
        let at = Span::locate(marker, statement);
        let is_reader = |command: &Simple| command.redirects.iter().any(|to| to.target.covers(at));
        let reader = parsed.script.commands.iter().position(is_reader)?;
        let destination = parsed.taken_by(reader).or_else(|| parsed.output_of(reader));
        Some(Self { end, is_quoted: end != marker, destination })
    }

    pub(super) fn delivery(&self, line: &'a str) -> Option<Delivery<'a>> {
        let is_altered = !self.is_quoted && is_expanded(line);
        Some(Delivery { destination: self.destination?, line, is_altered })
    }
}

/// Whether double quotes would not keep a text as it is.
fn is_expanded(text: &str) -> bool {
    text.contains(['$', '`']) || has_escape(text)
}

/// `\%` is kept by the shell and by every `echo`.
fn has_escape(text: &str) -> bool {
    text.split('\\').skip(1).any(|after| !after.starts_with('%'))
}

/// How the job that begins with `fields` is written out, if it is an argument of `echo` or `printf`.
pub(super) fn printed<'a>(fields: &'a str, statement: &'a str) -> Option<Delivery<'a>> {
    let (parsed, place) = (Statement::read(statement)?, Span::locate(fields, statement));
    let (index, word) =
        parsed.script.commands.iter().enumerate().find_map(|(index, command)| {
            Some((index, *command.words.iter().find(|word| word.covers(place))?))
        })?;
    let (program, arguments) = parsed.call(index)?;
    let quote = word.of(statement).chars().next().filter(|first| ['"', '\''].contains(first))?;
    let inside = word.of(statement)[1..].strip_suffix(quote)?;
    let rest = statement.get(place.start()..word.end() - 1)?;
    let line = rest.split("\\n").next()?.split(['\n', '\r']).next()?;
    // The rest of the line is printed later.
    if program == "echo" && arguments.first()?.of(statement) == "-n" && line.ends_with(' ') {
        return None;
    }
    let is_format = program == "printf" && arguments.first() == Some(&word);
    let is_altered = inside.contains(quote)
        || if quote == '"' { is_expanded(line) } else { has_escape(line) }
        || is_format && line.contains('%')
        || program == "echo" && arguments.last() != Some(&word);
    let destination = parsed.output_of(index).filter(|_| ["echo", "printf"].contains(&program))?;
    Some(Delivery { destination, line, is_altered })
}

struct Statement<'a> {
    text: &'a str,
    script: Script,
}

impl<'a> Statement<'a> {
    fn read(text: &'a str) -> Option<Self> {
        // A Dockerfile's keyword would keep the shell from seeing a group after it.
        let command = text.strip_prefix("RUN ").map_or(text.into(), |rest| format!("    {rest}"));
        (text.len() <= LONGEST_STATEMENT).then(|| Self { text, script: Script::read(command) })
    }

    fn unquoted(&self, word: Span) -> &'a str {
        word.of(self.text).trim_matches(['"', '\''])
    }

    /// A command's program and arguments, past any keys of YAML and `sudo`.
    fn call(&self, index: usize) -> Option<(&'a str, &[Span])> {
        let words = &self.script.commands[index].words;
        let is_lead = |word: &&Span| {
            let word = word.of(self.text);
            word == "sudo" || word.starts_with('-') || word.ends_with(':')
        };
        let (program, arguments) =
            words[words.iter().take_while(is_lead).count()..].split_first()?;
        Some((program.of(self.text).rsplit('/').next()?, arguments))
    }

    /// Where a command puts its input.
    fn taken_by(&self, index: usize) -> Option<Destination<'a>> {
        match self.call(index)? {
            ("crontab", _) => Some(Destination::Program),
            ("tee" | "COPY", [.., path]) => Some(Destination::File(self.unquoted(*path))),
            _ => None,
        }
    }

    fn redirected(&self, command: &Simple) -> Option<Destination<'a>> {
        let mut redirects = command.redirects.iter();
        let output = redirects.rfind(|to| [">", ">>"].contains(&to.operator.of(self.text)))?;
        Some(Destination::File(self.unquoted(output.target)))
    }

    /// Where a command's output goes: by its own redirection, down a pipe, or by its group's.
    fn output_of(&self, index: usize) -> Option<Destination<'a>> {
        let commands = &self.script.commands;
        let mut later = index + 1..commands.len();
        self.redirected(&commands[index]).or_else(|| {
            if commands[index].is_captured {
                let last = later.find(|&later| !commands[later].is_captured)?;
                self.taken_by(last).or_else(|| self.redirected(&commands[last]))
            } else {
                self.redirected(&commands[later.find(|&later| commands[later].words.is_empty())?])
            }
        })
    }
}

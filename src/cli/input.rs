//! Finds the expressions in arguments and on standard input.

use std::ffi::OsString;
use std::io::{self, BufRead, BufReader, IsTerminal, Read, Write};

use clap::CommandFactory;

use super::args::Expression;
use super::console::{Console, Failure};
use super::intent::{are_bare_fields, check_arguments, is_list, is_variable};
use super::reading::{Piece, Reading};
use crate::dialect::{CRONHOSTER, ZoneLine};
use crate::limits;
use crate::scan::{STANDARD_INPUT, Unreadable, read_bytes};
use crate::source::crontab::{Assignment, ZoneLines};
use crate::source::is_settings_file;
use crate::text::lines;

type Handler<'h> = dyn FnMut(&Reading, &mut Console) -> Result<(), Failure> + 'h;

impl Expression {
    /// Calls `handle` on each expression, in order. With no arguments they come from a pipe.
    pub fn each(
        &self,
        command: &str,
        arguments: &[OsString],
        console: &mut Console,
        handle: &mut Handler,
    ) -> Result<(), Failure> {
        let arguments: Vec<_> =
            arguments.iter().map(|argument| argument.to_string_lossy()).collect();
        let arguments: Vec<&str> = arguments.iter().map(AsRef::as_ref).collect();
        check_arguments(&arguments)?;
        let mut input = Input { flags: self, console, handle, zones: ZoneLines::default() };
        match arguments[..] {
            [] if io::stdin().is_terminal() => {
                let mut program = super::Cli::command();
                program.build();
                let help = program
                    .find_subcommand_mut(command)
                    .map(|command| command.render_help().to_string());
                input.console.print(&help.unwrap_or_default())
            }
            [] => input.stream(),
            _ if are_bare_fields(&arguments) => input.argument(&arguments.join(" ")),
            _ => arguments.iter().try_for_each(|argument| input.argument(argument)),
        }
    }

    /// Calls `handle` on the one expression in `argument`.
    pub fn only(
        &self,
        argument: &OsString,
        console: &mut Console,
        handle: &mut Handler,
    ) -> Result<(), Failure> {
        let mut count = 0;
        self.each("", std::slice::from_ref(argument), console, &mut |reading, console| {
            count += 1;
            if count > 1 {
                Err(Failure::Usage("give one expression, not several".into()))
            } else {
                handle(reading, console)
            }
        })?;
        if count == 0 {
            Err(Failure::Usage("there is no expression in the input".into()))
        } else {
            Ok(())
        }
    }
}

struct Input<'a, 'h> {
    flags: &'a Expression,
    console: &'a mut Console,
    handle: &'a mut Handler<'h>,
    zones: ZoneLines,
}

impl Input<'_, '_> {
    fn emit(&mut self, text: &str, path: Option<&str>) -> Result<(), Failure> {
        self.flags.read(Piece { text, zones: &self.zones, path }, |reading| {
            (self.handle)(reading, self.console)
        })
    }

    fn is_cronhoster(&self) -> bool {
        self.flags.context.dialect == Some(&CRONHOSTER)
    }

    fn argument(&mut self, text: &str) -> Result<(), Failure> {
        self.zones = ZoneLines::default();
        if text == STANDARD_INPUT {
            self.stream()
        } else if is_settings_file(text.as_ref())
            || self.is_cronhoster() && !text.trim_start().starts_with('{')
        {
            let mut bytes = Vec::new();
            match read_bytes(text.as_ref(), limits::LINE_BYTES, &mut bytes) {
                Ok(()) => self.settings(&encoding_rs::UTF_8.decode(&bytes).0, text),
                Err(error) => self.console.complain(&Unreadable::new(text.as_ref(), error)),
            }
        } else if self.flags.strict {
            self.emit(text, None)
        } else if is_list(text, self.flags.context.dialect) {
            lines(text).try_for_each(|line| self.line(line))
        } else {
            let rest = self.after_zone_prefix(text.trim_start());
            self.emit(rest, None)
        }
    }

    fn settings(&mut self, text: &str, path: &str) -> Result<(), Failure> {
        let mut flags = self.flags.clone();
        flags.context.dialect = Some(&CRONHOSTER);
        flags.read(Piece { text, zones: &self.zones, path: Some(path) }, |reading| {
            (self.handle)(reading, self.console)
        })
    }

    /// Takes in the zone of `CRON_TZ=Asia/Tokyo 0 9 * * *`, which only `vixie` forgives.
    fn after_zone_prefix<'t>(&mut self, text: &'t str) -> &'t str {
        let is_forgiving = self.flags.context.dialect.is_none_or(|dialect| {
            dialect.daemon.is_some_and(|daemon| daemon.cron_tz == ZoneLine::SetsOnSome)
        });
        let split = text
            .split_once([' ', '\t'])
            .filter(|(first, _)| is_forgiving && !first.contains('\n') && !first.ends_with('='));
        match split.and_then(|(first, rest)| Some((Assignment::read(first)?, rest.trim_start()))) {
            Some((assignment, rest))
                if !rest.is_empty() && !rest.starts_with('#') && self.zones.note(&assignment) =>
            {
                rest
            }
            _ => text,
        }
    }

    fn line(&mut self, line: &str) -> Result<(), Failure> {
        let content = line.trim_start_matches([' ', '\t', '\u{feff}']);
        if content.trim_end().is_empty() || content.starts_with('#') {
            return Ok(());
        }
        if self.flags.strict
            || content.starts_with(|first: char| first.is_ascii_digit() || first == '*')
        {
            return self.emit(line, None);
        }
        // A YAML key with nothing after it only leads up to a schedule.
        if content.trim_end().ends_with(':') && !content.trim_end().contains(' ') {
            return Ok(());
        }
        let earlier = self.zones.clone();
        let rest = self.after_zone_prefix(content);
        match Assignment::read(content)
            .filter(|assignment| rest == content && is_variable(assignment))
        {
            Some(assignment) => _ = self.zones.note(&assignment),
            None => {
                self.emit(rest, None)?;
                self.zones = earlier;
            }
        }
        Ok(())
    }

    /// Holds one line at a time, and flushes whenever it would have to wait for more.
    fn stream(&mut self) -> Result<(), Failure> {
        let unreadable = |error| Unreadable::new(STANDARD_INPUT.as_ref(), error);
        let decoded = encoding_rs_io::DecodeReaderBytesBuilder::new()
            .utf8_passthru(true)
            .strip_bom(true)
            .build(io::stdin().lock());
        let mut reader = BufReader::with_capacity(64 * 1_024, decoded);
        let (mut bytes, mut is_first) = (Vec::new(), true);
        loop {
            if !reader.buffer().contains(&b'\n') {
                self.console.out.flush()?;
            }
            bytes.clear();
            let mut limited = (&mut reader).take(limits::LINE_BYTES as u64 + 1);
            if limited.read_until(b'\n', &mut bytes).map_err(unreadable)? == 0 {
                return Ok(());
            }
            if std::mem::take(&mut is_first)
                && (bytes.trim_ascii() == b"{"
                    || self.is_cronhoster() && !bytes.trim_ascii().ends_with(b"}"))
            {
                limited.read_to_end(&mut bytes).map_err(unreadable)?;
                return self.settings(&String::from_utf8_lossy(&bytes), STANDARD_INPUT);
            }
            let text = String::from_utf8_lossy(&bytes);
            if bytes.len() > limits::LINE_BYTES && !bytes.ends_with(b"\n") {
                // The parser refuses it for its length, before the rest of the line is waited for.
                self.emit(&text, None)?;
                self.console.out.flush()?;
                let skipped = reader.by_ref().take(limits::FILE_BYTES as u64).skip_until(b'\n');
                if skipped.map_err(unreadable)? == limits::FILE_BYTES {
                    return Err(Failure::Usage(
                        "standard input has a line with no end in sight".into(),
                    ));
                }
            } else {
                text.trim_end_matches(['\n', '\r'])
                    .split('\r')
                    .try_for_each(|line| self.line(line))?;
            }
        }
    }
}

//! Finds the jobs in arguments and on standard input, and hands each to a command.

use std::ffi::OsString;
use std::io::{self, IsTerminal};
use std::path::Path;

use clap::CommandFactory;

use super::args::{ExpressionFlags, FileFlags};
use super::console::{Console, Failure};
use super::intent::{
    are_bare_fields, are_bare_words, begins_manifest, check_arguments, is_crontab, is_list,
    is_preamble, is_variable,
};
use super::pipe::{Pipe, Piped};
use super::reading::{Handler, Reading};
use crate::analysis::{Analysis, Job};
use crate::dialect::{self, CRONHOSTER, DefaultZone, Dialect, Form, Pasted, ZoneLine, ZoneSetting};
use crate::finding::Severity;
use crate::limits;
use crate::lint::Scenario;
use crate::report::check::{concise, omission};
use crate::scan::{Found, STANDARD_INPUT, Scan, Unreadable, read_bytes};
use crate::source::crontab::Assignment;
use crate::source::pasted::Paste;
use crate::source::{Document, is_settings_file};
use crate::text::lines;

/// How a command wants its input analysed.
#[derive(Clone, Copy)]
pub(crate) struct Input<'a> {
    pub flags: &'a ExpressionFlags,
    pub scenario: Scenario<'a>,
    /// The least severity that it shows, and the least that makes it fail if no job has the finding.
    pub least: Severity,
    pub fails: &'a dyn Fn(Severity) -> bool,
    pub ignored: &'a [&'static str],
    pub files: Option<&'a FileFlags>,
    /// Whether `L`, `W` and `#` in five fields are read for what they mean, and not as a crontab's fault.
    pub takes_calendar_items: bool,
}

impl<'a> Input<'a> {
    /// For a command that answers a question, and shows only errors beside its answer.
    pub(crate) fn new(flags: &'a ExpressionFlags) -> Self {
        Self {
            flags,
            scenario: flags.scheduler.scenario(),
            least: Severity::Error,
            fails: &|_| false,
            ignored: &[],
            files: None,
            takes_calendar_items: false,
        }
    }

    /// Calls `handle` on each job, in order. With no arguments they come from a pipe.
    pub(crate) fn each(
        self,
        command: &str,
        arguments: &[OsString],
        console: &mut Console,
        handle: &mut Handler,
    ) -> Result<(), Failure> {
        let arguments: Vec<_> =
            arguments.iter().map(|argument| argument.to_string_lossy()).collect();
        let arguments: Vec<&str> = arguments.iter().map(AsRef::as_ref).collect();
        check_arguments(&arguments)?;
        let mut reader = Reader { input: self, console, handle, zone_lines: Vec::new() };
        match arguments[..] {
            [] if io::stdin().is_terminal() => {
                let mut program = super::Cli::command();
                program.build();
                let help = program
                    .find_subcommand_mut(command)
                    .map(|command| command.render_help().to_string());
                reader.console.print(&help.unwrap_or_default())
            }
            [] => reader.pipe(),
            _ if are_bare_fields(&arguments) || are_bare_words(&arguments) => {
                reader.argument(&arguments.join(" "))
            }
            _ => arguments.iter().try_for_each(|argument| reader.argument(argument)),
        }
    }

    /// Calls `handle` on each job in a file or a directory, in order.
    pub(crate) fn each_in_files(
        self,
        path: &Path,
        console: &mut Console,
        handle: &mut Handler,
    ) -> Result<(), Failure> {
        let (scheduler, no_flags) = (&self.flags.scheduler, FileFlags::default());
        let (files, host) = (self.files.unwrap_or(&no_flags), scheduler.host()?);
        let preferences = files.preferences(scheduler, self.ignored.into());
        let scan = Scan {
            paths: &[path.into()],
            config: files.config.as_deref(),
            preferences: &preferences,
        };
        let mut outcome = Ok(());
        let failures = scan.run_in_turn(&mut |Found { path, mut document, preferences }| {
            document.assume_host(host);
            if outcome.is_ok() {
                outcome = self.hand_over(
                    &document,
                    &preferences.ignored,
                    Some(&path),
                    preferences.zone.is_some(),
                    console,
                    handle,
                );
            }
        })?;
        outcome.and_then(|()| failures.iter().try_for_each(|failure| console.complain(failure)))
    }

    fn hand_over(
        &self,
        document: &Document,
        ignored: &[&'static str],
        path: Option<&str>,
        is_host_named: bool,
        console: &mut Console,
        handle: &mut Handler,
    ) -> Result<(), Failure> {
        let analysis = Analysis::new(document, self.scenario, ignored, self.least);
        let (lines, name) = (&analysis.lines, path.unwrap_or(STANDARD_INPUT));
        for finding in analysis.findings_without_job() {
            console.negative_if((self.fails)(finding.severity));
            console.aside(&concise(finding, name, lines, console.aside_paint))?;
        }
        for place in analysis.omissions(name) {
            console.aside(&omission(&place, console.aside_paint))?;
        }
        let names_zone = |job: &Job| {
            job.zones.setting != ZoneSetting::Unset
                || job.spec.lines.iter().any(|line| line.zone.is_some())
        };
        analysis.jobs().try_for_each(|job| {
            handle(
                &Reading {
                    job: &job,
                    lines,
                    path,
                    is_zone_named: is_host_named || names_zone(&job),
                },
                console,
            )
        })
    }

    /// Calls `handle` on the one expression in `argument`.
    pub(crate) fn only(
        self,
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

struct Reader<'a, 'h> {
    input: Input<'a>,
    console: &'a mut Console,
    handle: &'a mut Handler<'h>,
    /// The latest `CRON_TZ=` and `TZ=` in a list of expressions, each with the blank after it.
    zone_lines: Vec<String>,
}

impl Reader<'_, '_> {
    fn given(&self) -> Option<&'static Dialect> {
        self.input.flags.scheduler.dialect
    }

    fn wants_settings(&self) -> bool {
        self.given().is_some_and(|dialect| matches!(dialect.syntax.form, Form::Settings { .. }))
    }

    fn may_be_crontab(&self) -> bool {
        !self.input.flags.strict && self.given().is_none_or(|dialect| dialect.daemon.is_some())
    }

    fn argument(&mut self, text: &str) -> Result<(), Failure> {
        self.zone_lines.clear();
        if text == STANDARD_INPUT {
            self.pipe()
        } else if is_settings_file(text.as_ref())
            || self.wants_settings() && !text.trim_start().starts_with('{')
        {
            let mut bytes = Vec::new();
            match read_bytes(text.as_ref(), limits::LINE_BYTES, &mut bytes) {
                Ok(()) => self.settings(&encoding_rs::UTF_8.decode(&bytes).0, text),
                Err(error) => self.console.complain(&Unreadable::new(text.as_ref(), error)),
            }
        } else if self.input.flags.strict || !is_list(text, self.given()) {
            self.expression(text)
        } else {
            // `$(crontab -l)` loses the last newline.
            self.list(&format!("{}\n", text.trim_end_matches('\n')), None)
        }
    }

    fn pipe(&mut self) -> Result<(), Failure> {
        let mut pipe = Pipe::open(self.may_be_crontab(), self.wants_settings())?;
        while let Some(piece) = pipe.next(self.console)? {
            match piece {
                Piped::Lines(text) => {
                    text.split(['\n', '\r']).try_for_each(|line| self.line(line))?
                }
                Piped::Overlong(text) => {
                    self.paste(Pasted::exactly(&text), self.given(), None, None)?
                }
                Piped::Settings(text) => self.settings(&text, STANDARD_INPUT)?,
                Piped::Whole(text) => self.list(&text, pipe.marked_encoding)?,
            }
        }
        Ok(())
    }

    /// Several lines that are all at hand: a crontab, or else one expression a line.
    fn list(&mut self, text: &str, marked_encoding: Option<&'static str>) -> Result<(), Failure> {
        let is_manifest = lines(text).find(|line| !is_preamble(line)).is_some_and(begins_manifest);
        if !self.may_be_crontab() || !(is_manifest || is_crontab(text)) {
            return lines(text).try_for_each(|line| self.line(line));
        }
        let (scheduler, no_flags) = (&self.input.flags.scheduler, FileFlags::default());
        let files = self.input.files.unwrap_or(&no_flags);
        let preferences = files.preferences(scheduler, self.input.ignored.into());
        let scan = Scan { paths: &[], config: files.config.as_deref(), preferences: &preferences };
        scan.read_piped(text, marked_encoding, |Found { path, mut document, preferences }| {
            if preferences.zone.is_none() {
                document.assume_host(scheduler.host()?);
            }
            self.hand_over(&document, &preferences.ignored, Some(&path), preferences.zone.is_some())
        })?
    }

    fn line(&mut self, line: &str) -> Result<(), Failure> {
        let content = line.trim_matches([' ', '\t', '\u{feff}']);
        if content.is_empty() || content.starts_with('#') {
            return Ok(());
        }
        if self.input.flags.strict {
            return self.expression(line);
        }
        // A YAML key with nothing after it only leads up to a schedule.
        if content.ends_with(':') && !content.contains(' ') {
            return Ok(());
        }
        match Assignment::read(content) {
            Some(assignment)
                if self.split_zone_prefix(content).is_none() && is_variable(&assignment) =>
            {
                if assignment.zone_variable().is_some() {
                    self.zone_lines.retain(|earlier| {
                        Assignment::read(earlier)
                            .is_some_and(|earlier| earlier.name != assignment.name)
                    });
                    self.zone_lines.push(format!("{content}\n"));
                }
                Ok(())
            }
            _ => self.expression(content),
        }
    }

    /// Splits `CRON_TZ=Asia/Tokyo 0 9 * * *`, which only `vixie` forgives, after the blank.
    fn split_zone_prefix<'t>(&self, text: &'t str) -> Option<(&'t str, &'t str)> {
        let is_forgiving = self.given().is_none_or(|dialect| {
            dialect.daemon.is_some_and(|daemon| daemon.cron_tz == ZoneLine::SetsOnSome)
        });
        let (prefix, rest) = text.split_at(text.find([' ', '\t'])? + 1);
        let assignment = Assignment::read(prefix)?;
        let is_zone = assignment.zone_variable().is_some()
            && !assignment.value.is_empty()
            && !prefix.contains('\n');
        let is_followed = !rest.trim().is_empty() && !rest.trim_start().starts_with('#');
        (is_forgiving && is_zone && is_followed).then_some((prefix, rest))
    }

    fn expression(&mut self, text: &str) -> Result<(), Failure> {
        if self.input.flags.strict {
            return self.paste(Pasted::exactly(text), self.given(), None, None);
        }
        let (prefix, rest) = self.split_zone_prefix(text.trim_start()).unzip();
        let pasted = dialect::unwrap(rest.unwrap_or(text));
        let fallback = if self.input.takes_calendar_items {
            dialect::for_calendar_items(pasted.expression)
        } else {
            None
        };
        self.paste(pasted, self.given().or(fallback), prefix, None)
    }

    fn settings(&mut self, text: &str, path: &str) -> Result<(), Failure> {
        self.paste(Pasted::exactly(text), Some(&CRONHOSTER), None, Some(path))
    }

    fn paste(
        &mut self,
        pasted: Pasted,
        dialect: Option<&'static Dialect>,
        zone_prefix: Option<&str>,
        path: Option<&str>,
    ) -> Result<(), Failure> {
        let zone_lines: Vec<_> =
            self.zone_lines.iter().map(String::as_str).chain(zone_prefix).collect();
        let paste = Paste::new(pasted, &zone_lines, dialect);
        let scheduler = &self.input.flags.scheduler;
        let mut document =
            paste.document(scheduler.tz, self.input.files.is_some_and(|files| files.system));
        // A machine whose own zone cannot be read matters only to a job that needs it.
        let is_host_needed = document.entries[0].zones.setting == ZoneSetting::Unset
            || paste.dialect.daemon.is_some_and(|daemon| daemon.compensates_by_host_clock);
        if paste.dialect.timekeeping.default_zone == DefaultZone::Host && is_host_needed {
            document.assume_host(scheduler.host()?);
        }
        self.hand_over(&document, self.input.ignored, path, scheduler.tz.is_some())
    }

    fn hand_over(
        &mut self,
        document: &Document,
        ignored: &[&'static str],
        path: Option<&str>,
        is_host_named: bool,
    ) -> Result<(), Failure> {
        self.input.hand_over(document, ignored, path, is_host_named, self.console, self.handle)
    }
}

//! Hands each job in a command's input to the command.

use std::ffi::OsString;
use std::io::{self, IsTerminal};
use std::path::Path;

use clap::CommandFactory;

use super::args::{ExpressionFlags, FileFlags};
use super::console::{Console, Failure};
use super::intent::{are_bare_fields, are_bare_words, check_arguments};
use super::reader::Reader;
use super::reading::{Handler, Reading};
use crate::analysis::Analysis;
use crate::finding::Severity;
use crate::lint::Scenario;
use crate::report::check::{concise, omission};
use crate::scan::{Found, STANDARD_INPUT, Scan};
use crate::source::Document;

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
        let mut reader = Reader::new(self, console, handle);
        match arguments[..] {
            [] if io::stdin().is_terminal() => {
                let mut program = super::Cli::command();
                program.build();
                let help = program
                    .find_subcommand_mut(command)
                    .map(|command| command.render_help().to_string());
                console.print(&help.unwrap_or_default())
            }
            [] => reader.argument(STANDARD_INPUT),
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

    pub(super) fn hand_over(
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
        analysis
            .jobs()
            .try_for_each(|job| handle(&Reading::new(&job, lines, path, is_host_named), console))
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

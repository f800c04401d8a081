//! The output streams and the exit status.

use std::io::{self, BufWriter, StdoutLock, Write};
use std::process::ExitCode;

use anstream::AutoStream;
use clap::ColorChoice;
use terminal_size::{Width, terminal_size_of};

use super::guard::CommandGuard;
use crate::finding::Severity;
use crate::report::{Paint, json};
use crate::scan::Unreadable;
use crate::text::{clip, printable};

#[derive(Debug, thiserror::Error)]
pub(crate) enum Failure {
    #[error("{0}")]
    Usage(String),
    #[error(transparent)]
    Unreadable(#[from] Unreadable),
    #[error("cannot write the output: {0}")]
    Output(#[from] io::Error),
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Status {
    Success,
    /// A finding, or a negative answer.
    Negative,
    Failure,
}

pub(crate) struct Console {
    pub out: BufWriter<CommandGuard<StdoutLock<'static>>>,
    pub paint: Paint,
    /// For standard error, which may be a terminal when standard output is not.
    pub aside_paint: Paint,
    status: Status,
}

impl Console {
    pub(crate) fn new(color: ColorChoice) -> Self {
        let paint = |automatic: anstream::ColorChoice, size: Option<(Width, _)>| Paint {
            width: size.map(|(Width(columns), _)| columns.into()),
            is_on: color == ColorChoice::Always
                || color == ColorChoice::Auto && automatic != anstream::ColorChoice::Never,
        };
        Self {
            out: BufWriter::with_capacity(64 * 1_024, CommandGuard::new(io::stdout().lock())),
            paint: paint(AutoStream::choice(&io::stdout()), terminal_size_of(io::stdout())),
            aside_paint: paint(AutoStream::choice(&io::stderr()), terminal_size_of(io::stderr())),
            status: Status::Success,
        }
    }

    pub(crate) fn print(&mut self, text: &str) -> Result<(), Failure> {
        Ok(self.out.write_all(text.as_bytes())?)
    }

    pub(crate) fn print_json(&mut self, value: &impl serde::Serialize) -> Result<(), Failure> {
        Ok(json::write_line(&mut self.out, value)?)
    }

    /// Writes to standard error, after whatever is waiting for standard output.
    pub(crate) fn aside(&mut self, text: &str) -> Result<(), Failure> {
        if !text.is_empty() {
            let flushed = self.out.flush();
            // There is nowhere left to report a failure of standard error.
            _ = CommandGuard::new(io::stderr()).write_all(text.as_bytes());
            flushed?;
        }
        Ok(())
    }

    /// Writes a sentence to standard error.
    pub(crate) fn remark(&mut self, text: &str) -> Result<(), Failure> {
        self.aside(&format!("{}\n", self.aside_paint.wrap(text, 0, 0)))
    }

    /// Reports a failure that does not stop the command.
    pub(crate) fn complain(&mut self, problem: &impl ToString) -> Result<(), Failure> {
        self.status = Status::Failure;
        self.aside(&format!(
            "{} {}\n",
            self.aside_paint.severity(Severity::Error, "error:"),
            problem.to_string()
        ))
    }

    /// Call it before writing, so that a closed pipe does not hide the status.
    pub(crate) fn negative_if(&mut self, is_negative: bool) {
        self.status = self.status.max(if is_negative { Status::Negative } else { Status::Success });
    }

    /// Shows help, or a usage error with the arguments that it repeats made printable.
    pub(crate) fn show_clap(&mut self, error: &clap::Error) -> Result<(), Failure> {
        let text = error.render();
        if !error.use_stderr() {
            return self.print(&if self.paint.is_on {
                text.ansi().to_string()
            } else {
                text.to_string()
            });
        }
        self.status = Status::Failure;
        let text = text.to_string();
        let shortened = |line: &str| {
            line.split('\'')
                .take(40)
                .map(|part| printable(&clip(part, 300)).into_owned())
                .collect::<Vec<_>>()
                .join("'")
        };
        self.aside(&text.lines().take(20).map(|line| shortened(line) + "\n").collect::<String>())
    }

    pub(crate) fn finish(mut self, outcome: Result<(), Failure>) -> ExitCode {
        match outcome.and_then(|()| Ok(self.out.flush()?)) {
            Ok(()) => {}
            Err(Failure::Output(error)) if error.kind() == io::ErrorKind::BrokenPipe => {}
            Err(failure) => _ = self.complain(&failure),
        }
        ExitCode::from(self.status as u8)
    }
}

//! A parsed text: its schedules, and its errors.

use smallvec::SmallVec;

use crate::describe;
use crate::grammar::{ErrorKind, Line, SyntaxError};
use crate::schedule::{Draw, OverlapPolicy};
use crate::text::Span;

#[derive(Clone, Debug, Default)]
pub(crate) struct Spec {
    pub lines: SmallVec<[Line; 1]>,
    /// Any error makes the whole spec invalid, though its other lines are still read.
    pub errors: Vec<SyntaxError>,
    /// The overlap policy, if the text sets its own.
    pub overlap: Option<OverlapPolicy>,
    /// Where the text names its zone, if it does.
    pub zone_name: Option<Span>,
}

impl From<Result<Line, SyntaxError>> for Spec {
    fn from(parsed: Result<Line, SyntaxError>) -> Self {
        let mut spec = Self::default();
        spec.add(parsed);
        spec
    }
}

impl Spec {
    pub(crate) fn is_valid(&self) -> bool {
        self.errors.is_empty()
    }

    pub(super) fn add(&mut self, parsed: Result<Line, SyntaxError>) {
        match parsed {
            Ok(line) => self.lines.push(line),
            Err(error) => self.errors.push(error),
        }
    }

    pub(crate) fn is_unmodelled(&self) -> bool {
        self.errors.iter().any(|error| error.kind == ErrorKind::Unmodelled)
    }

    /// Whether the scheduler runs it: it is valid, or each of its faults gets through by accident.
    pub(crate) fn is_accepted(&self) -> bool {
        self.errors.iter().all(|error| misread_line(error).is_some())
    }

    /// The schedules that the scheduler runs, which are none if it refuses the text.
    pub(crate) fn running_lines(&self) -> impl Iterator<Item = &Line> + Clone {
        let all = self.lines.iter().chain(self.errors.iter().filter_map(misread_line));
        all.take(if self.is_accepted() { usize::MAX } else { 0 })
    }

    pub(crate) fn line_around(&self, span: Span) -> Option<&Line> {
        self.lines.iter().find(|line| line.span.covers(span))
    }

    /// How the values that are only stand-ins are drawn, if there are any.
    pub(crate) fn draw(&self) -> Option<Draw> {
        self.running_lines().find_map(|line| Some(line.drawn.as_ref()?.by))
    }

    /// The sentence for what the scheduler runs.
    pub(crate) fn describe(&self) -> String {
        describe::job(self.running_lines().map(Line::clause))
    }
}

fn misread_line(error: &SyntaxError) -> Option<&Line> {
    error.accident.as_ref()?.runs_as.as_ref()
}

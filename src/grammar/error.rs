//! Why a scheduler would refuse a text.

use std::ops::{Deref, DerefMut};

use super::line::Line;
use crate::text::{Edit, Span};
use crate::zone::UnknownZone;

/// Boxed, so that the parser's successes stay small.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{}", .0.message)]
pub(crate) struct SyntaxError(Box<Details>);

#[derive(Clone, Debug)]
pub(crate) struct Details {
    pub kind: ErrorKind,
    pub span: Span,
    pub message: String,
    pub help: Option<String>,
    /// Mends this fault, though others may remain.
    pub edit: Option<Edit>,
    /// Whether the edit is only the likeliest of several readings.
    pub is_guess: bool,
    pub accident: Option<Accident>,
}

/// What a scheduler does with faulty text that it does not refuse.
#[derive(Clone, Debug)]
pub(crate) struct Accident {
    /// A clause to follow the message.
    pub outcome: String,
    /// The schedule that it then runs, unless it drops the line.
    pub runs_as: Option<Line>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ErrorKind {
    /// It is wrong in this dialect, and might be right in another.
    Refused,
    /// It is wrong, and the dialect is not in doubt.
    Certain,
    UnknownZone,
    /// The scheduler takes it, and cronx does not know what it then does.
    Unmodelled,
}

impl SyntaxError {
    pub(crate) fn new(span: Span, message: impl Into<String>) -> Self {
        let (kind, message) = (ErrorKind::Refused, message.into());
        Self(Box::new(Details {
            kind,
            span,
            message,
            help: None,
            edit: None,
            is_guess: false,
            accident: None,
        }))
    }

    /// For the zone `name`, which is written at `span`.
    pub(crate) fn of_zone(span: Span, name: &str, unknown: &UnknownZone) -> Self {
        let mut error = Self::new(span, &unknown.problem)
            .help(unknown.advice())
            .maybe_replace(unknown.suggestion);
        error.is_guess = !unknown.is_respelling(name);
        error.of_kind(ErrorKind::UnknownZone)
    }

    pub(crate) fn of_kind(mut self, kind: ErrorKind) -> Self {
        self.kind = kind;
        self
    }

    pub(crate) fn certain(self) -> Self {
        self.of_kind(ErrorKind::Certain)
    }

    pub(crate) fn accident(mut self, outcome: impl Into<String>, runs_as: Option<Line>) -> Self {
        self.accident = Some(Accident { outcome: outcome.into(), runs_as });
        self
    }

    pub(crate) fn guessed(mut self) -> Self {
        self.is_guess = true;
        self
    }

    pub(crate) fn help(mut self, help: impl Into<String>) -> Self {
        self.help = Some(help.into());
        self
    }

    pub(crate) fn edit(mut self, span: Span, with: impl Into<String>) -> Self {
        self.edit = Some(Edit::new(span, with));
        self
    }

    /// Offers `with` in place of the text that the error points at.
    pub(crate) fn replace(self, with: impl Into<String>) -> Self {
        let span = self.span;
        self.edit(span, with)
    }

    pub(crate) fn maybe_replace(self, with: Option<impl Into<String>>) -> Self {
        match with {
            Some(with) => self.replace(with),
            None => self,
        }
    }
}

impl Deref for SyntaxError {
    type Target = Details;
    fn deref(&self) -> &Details {
        &self.0
    }
}

impl DerefMut for SyntaxError {
    fn deref_mut(&mut self) -> &mut Details {
        &mut self.0
    }
}

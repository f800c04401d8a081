//! Why a scheduler would refuse a text.

use std::ops::{Deref, DerefMut};

use crate::text::{Edit, Span};

/// Boxed, so that the parser's successes stay small.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", .0.message)]
pub struct SyntaxError(Box<Details>);

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Details {
    pub kind: ErrorKind,
    pub span: Span,
    pub message: String,
    pub help: Option<String>,
    /// Mends this fault, though others may remain.
    pub edit: Option<Edit>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ErrorKind {
    /// The scheduler refuses it, and another dialect might not.
    Refused,
    /// The scheduler takes it, but not as written.
    Accident,
    /// The scheduler refuses it, and the dialect is not in doubt.
    Certain,
    UnknownZone,
}

impl SyntaxError {
    #[cold]
    pub fn new(span: Span, message: impl Into<String>) -> Self {
        let (kind, message) = (ErrorKind::Refused, message.into());
        Self(Box::new(Details { kind, span, message, help: None, edit: None }))
    }

    pub fn of_kind(mut self, kind: ErrorKind) -> Self {
        self.kind = kind;
        self
    }

    pub fn certain(self) -> Self {
        self.of_kind(ErrorKind::Certain)
    }

    pub fn help(mut self, help: impl Into<String>) -> Self {
        self.help = Some(help.into());
        self
    }

    pub fn edit(mut self, span: Span, with: impl Into<String>) -> Self {
        self.edit = Some(Edit::new(span, with));
        self
    }

    /// Offers `with` in place of the text that the error points at.
    pub fn replace(self, with: impl Into<String>) -> Self {
        let span = self.span;
        self.edit(span, with)
    }

    pub fn maybe_replace(self, with: Option<impl Into<String>>) -> Self {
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

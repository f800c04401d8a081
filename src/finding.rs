//! Something worth telling the author of a schedule.

use std::borrow::Cow;

use serde::Serialize;
use smallvec::SmallVec;

use crate::text::{Edit, Span};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    /// Worth knowing.
    Note,
    /// It runs, probably not as meant.
    Warning,
    /// The scheduler refuses it, or it cannot work.
    Error,
}

impl Severity {
    pub fn name(self) -> &'static str {
        match self {
            Self::Note => "note",
            Self::Warning => "warning",
            Self::Error => "error",
        }
    }

    pub fn warning_if(is_serious: bool) -> Self {
        if is_serious { Self::Warning } else { Self::Note }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Finding {
    /// Filled in by the lint pass, so that a rule states its name once.
    pub rule: &'static str,
    pub severity: Severity,
    /// What happens, with this schedule's own numbers.
    pub message: String,
    /// What to do about it.
    pub help: Option<Cow<'static, str>>,
    /// Never empty; the first is where the finding is reported.
    pub spans: SmallVec<[Span; 2]>,
    pub fix: Option<Edit>,
}

impl Finding {
    pub fn new(severity: Severity, span: Span, message: impl Into<String>) -> Self {
        let spans = SmallVec::from_slice(&[span]);
        Self { rule: "", severity, message: message.into(), help: None, spans, fix: None }
    }

    pub fn error(span: Span, message: impl Into<String>) -> Self {
        Self::new(Severity::Error, span, message)
    }

    pub fn warning(span: Span, message: impl Into<String>) -> Self {
        Self::new(Severity::Warning, span, message)
    }

    pub fn note(span: Span, message: impl Into<String>) -> Self {
        Self::new(Severity::Note, span, message)
    }

    pub fn also_at(mut self, span: Span) -> Self {
        if !self.spans.contains(&span) {
            self.spans.push(span);
        }
        self
    }

    pub fn help(self, help: impl Into<Cow<'static, str>>) -> Self {
        Self { help: Some(help.into()), ..self }
    }

    pub fn fix(self, fix: impl Into<Option<Edit>>) -> Self {
        Self { fix: fix.into(), ..self }
    }
}

//! Something worth telling the author of a schedule.

use std::borrow::Cow;

use serde::Serialize;
use smallvec::SmallVec;

use crate::text::{Edit, Span};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Severity {
    /// Worth knowing.
    Note,
    /// It runs, probably not as meant.
    Warning,
    /// The scheduler refuses it, or it cannot work.
    Error,
}

impl Severity {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Note => "note",
            Self::Warning => "warning",
            Self::Error => "error",
        }
    }

    pub(crate) fn warning_if(is_serious: bool) -> Self {
        if is_serious { Self::Warning } else { Self::Note }
    }
}

/// What a fault does to the jobs that it touches, from the least harm to the most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Harm {
    /// The scheduler starts the job, but its command cannot work as written.
    BreaksCommand,
    /// The job is refused or skipped.
    StopsJob,
    /// The daemon cannot read the line, which on some daemons costs the whole file.
    BadLine,
    StopsFile,
}

/// A change that clears a finding.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Fix {
    /// In order, and apart. A rule places them in the text that it was given, and the analysis
    /// moves them into the file. There are none if it is the file's name that must change.
    pub edits: Vec<Edit>,
    /// Whether it keeps the runs, or mends text that has only one reasonable reading.
    pub is_safe: bool,
    /// The expression with the fix made, if that is what it changes. The analysis fills it in.
    pub expression: Option<Box<str>>,
    /// The whole spec with the fix made, if that has more in it than the expression.
    pub spec: Option<Box<str>>,
    pub resave: Option<Resave>,
}

/// A change to how a whole file is saved, from the last to be made to the first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Resave {
    WithLineFeeds,
    /// With no byte order mark.
    AsPlainUtf8,
}

impl Fix {
    pub(crate) fn safe(edits: impl IntoIterator<Item = Edit>) -> Self {
        Self {
            edits: edits.into_iter().collect(),
            is_safe: true,
            expression: None,
            spec: None,
            resave: None,
        }
    }

    /// A fix that changes the runs to what the writer most likely meant.
    pub(crate) fn guess(edits: impl IntoIterator<Item = Edit>) -> Self {
        Self { is_safe: false, ..Self::safe(edits) }
    }

    pub(crate) fn of_file(resave: Resave) -> Self {
        Self { resave: Some(resave), ..Self::safe([]) }
    }

    pub(crate) fn changes_file(&self) -> bool {
        !self.edits.is_empty() || self.resave.is_some()
    }

    /// One edit that does the work of them all.
    pub(crate) fn joined(&self, text: &str) -> Option<Edit> {
        self.edits.iter().cloned().reduce(|joined, next| {
            let between = &text[joined.span.end()..next.span.start()];
            Edit::new(joined.span.through(next.span), [&joined.with, between, &next.with].concat())
        })
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Finding {
    /// Filled in by the lint pass, so that a rule states its name once.
    pub rule: &'static str,
    pub severity: Severity,
    /// What happens, with this schedule's own numbers.
    pub message: String,
    /// What to do about it.
    pub help: Option<Cow<'static, str>>,
    /// What to underline. Never empty.
    pub spans: SmallVec<[Span; 2]>,
    /// The offset at which it is reported, which is nearly always the start of the first span.
    pub at: usize,
    pub fix: Option<Box<Fix>>,
    /// It falls on the job at the last of the spans.
    pub harm: Option<Harm>,
}

impl Finding {
    pub(crate) fn new(severity: Severity, span: Span, message: impl Into<String>) -> Self {
        Self {
            rule: "",
            severity,
            message: message.into(),
            help: None,
            spans: SmallVec::from_slice(&[span]),
            at: span.start(),
            fix: None,
            harm: None,
        }
    }

    pub(crate) fn error(span: Span, message: impl Into<String>) -> Self {
        Self::new(Severity::Error, span, message)
    }

    pub(crate) fn warning(span: Span, message: impl Into<String>) -> Self {
        Self::new(Severity::Warning, span, message)
    }

    pub(crate) fn note(span: Span, message: impl Into<String>) -> Self {
        Self::new(Severity::Note, span, message)
    }

    pub(crate) fn fixed_expression(&self) -> Option<&str> {
        self.fix.as_ref()?.expression.as_deref()
    }

    pub(crate) fn also_at(mut self, span: Span) -> Self {
        if !self.spans.contains(&span) {
            self.spans.push(span);
        }
        self
    }

    pub(crate) fn help(self, help: impl Into<Cow<'static, str>>) -> Self {
        Self { help: Some(help.into()), ..self }
    }

    pub(crate) fn fix(self, fix: impl Into<Option<Fix>>) -> Self {
        Self { fix: fix.into().map(Box::new), ..self }
    }

    pub(crate) fn harm(self, harm: impl Into<Option<Harm>>) -> Self {
        Self { harm: harm.into(), ..self }
    }
}

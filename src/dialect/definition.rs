//! What there is to know about a scheduler.

use super::daemon::Daemon;
use super::spec::Spec;
use super::timekeeping::Timekeeping;
use crate::grammar::{
    Draws, ErrorKind, Grammar, Inexpressible, Line, Parser, SyntaxError, Written, edit_field,
    write_calendar,
};
use crate::limits;
use crate::schedule::{Calendar, Duration, Field, OverlapPolicy, Schedule};
use crate::text::english::grouped;
use crate::text::{Edit, Span};

/// A scheduler: the text that it accepts, and how it behaves.
pub struct Dialect {
    pub(crate) name: &'static str,
    /// Other names that people type.
    pub(crate) aliases: &'static [&'static str],
    pub(crate) family: Family,
    /// What messages call the scheduler.
    pub(crate) scheduler: &'static str,
    pub(crate) summary: &'static str,
    pub(crate) example: &'static str,
    pub(crate) grammar: Grammar,
    pub(crate) syntax: Syntax,
    pub(crate) timekeeping: Timekeeping,
    pub(crate) overlap: OverlapPolicy,
    /// One line on missed and overlapping runs.
    pub(crate) conduct: &'static str,
    /// The least time between runs that the platform honours.
    pub(crate) shortest_gap: Option<Duration>,
    /// How it reads a crontab file, if it does.
    pub(crate) daemon: Option<Daemon>,
}

/// The heading that a dialect is listed under.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Family {
    Machine,
    Hosted,
    Library,
    File,
    /// It is no scheduler, and so has no behaviour of its own.
    Words,
}

/// The text around and beyond the fields.
pub(crate) struct Syntax {
    pub parse: fn(&'static Dialect, &str, &ParseContext) -> Spec,
    /// Writes one schedule as one or more expressions. The last argument is the job's name.
    pub write: fn(&Dialect, &Schedule, &str) -> Written<Vec<String>>,
    /// The edit that gives one field of a line what a calendar has in it.
    pub edit_field: fn(&Grammar, &Line, Field, &Calendar) -> Option<Edit>,
    /// Whether a text that does not parse is a rare form that the scheduler takes.
    pub is_unmodelled: fn(&str) -> bool,
    /// What an interval needs beside it.
    pub interval_remark: Option<&'static str>,
    pub form: Form,
}

/// How a text holds the schedules of one job.
#[derive(Clone, Copy)]
pub(crate) enum Form {
    /// It is one expression.
    Expression,
    /// Each line is an expression, and the first may be `TZ=` and a zone.
    Lines,
    /// It is a settings file, which `bundle` makes from the schedules as written.
    Settings { bundle: fn(&[String]) -> String },
}

impl Syntax {
    /// Fields or a macro, and nothing else.
    pub(crate) const FIELDS: Self = Self {
        parse: |dialect, text, context| {
            dialect.parser().parse(text, Span::all(text), &mut context.draws()).into()
        },
        write: write_fields,
        edit_field,
        is_unmodelled: |_| false,
        interval_remark: None,
        form: Form::Expression,
    };
}

/// The writer of a dialect that has only fields and macros.
pub(crate) fn write_fields(
    dialect: &Dialect,
    schedule: &Schedule,
    _name: &str,
) -> Written<Vec<String>> {
    match schedule.calendar() {
        Some(calendar) => Ok(vec![write_calendar(&dialect.grammar, calendar)?]),
        None if *schedule == Schedule::AT_BOOT && dialect.grammar.has_reboot => {
            Ok(vec!["@reboot".into()])
        }
        None => Err(Inexpressible::kind_of(schedule)),
    }
}

/// What a parser needs to know beyond the text.
#[derive(Clone, Copy, Default)]
pub(crate) struct ParseContext<'a> {
    /// A Jenkins job's full name.
    pub job_name: Option<&'a str>,
    /// The year in which the schedule is created, for schedulers that refuse one that is all past.
    pub created_in: Option<i32>,
}

impl ParseContext<'_> {
    pub(crate) fn draws(&self) -> Draws {
        self.job_name.map_or(Draws::Lowest, Draws::for_job)
    }
}

impl Dialect {
    pub(crate) fn parser(&self) -> Parser<'_> {
        let Timekeeping { wildcard, fixed, .. } = self.timekeeping;
        Parser { grammar: &self.grammar, scheduler: self.scheduler, wildcard, fixed }
    }

    /// Reads exactly `text`, as the scheduler would.
    pub(crate) fn parse(&'static self, text: &str, context: &ParseContext) -> Spec {
        let limit = match self.syntax.form {
            Form::Expression => limits::EXPRESSION_BYTES,
            Form::Lines | Form::Settings { .. } => limits::LINE_BYTES,
        };
        if text.len() > limit {
            return Err(too_long(Span::all(text), limit)).into();
        }
        let spec = (self.syntax.parse)(self, text, context);
        if spec.is_valid() || !(self.syntax.is_unmodelled)(text) {
            return spec;
        }
        let message = format!(
            "{} may take this, but it is a rare form that cronx does not model",
            self.scheduler
        );
        Err(SyntaxError::new(Span::all(text), message).of_kind(ErrorKind::Unmodelled)).into()
    }

    /// Whether an expression can be a row of so many fields.
    pub(crate) fn takes_fields(&self, count: usize) -> bool {
        self.grammar.fields.len().wrapping_sub(count)
            <= usize::from(self.grammar.optional.is_some())
    }

    /// Whether `text` is valid and has runs.
    pub(crate) fn runs(&'static self, text: &str) -> bool {
        let spec = self.parse(text, &ParseContext::default());
        spec.is_valid()
            && spec
                .lines
                .iter()
                .any(|line| line.widest().is_none_or(|calendar| !calendar.is_empty()))
    }

    pub(crate) fn accepts(&'static self, text: &str) -> bool {
        self.parse(text, &ParseContext::default()).is_valid()
    }
}

pub(crate) fn too_long(span: Span, limit: usize) -> SyntaxError {
    let start = Span::at(span.start());
    SyntaxError::new(start, format!("this is longer than the limit of {} bytes", grouped(limit)))
        .certain()
}

impl PartialEq for Dialect {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

impl std::fmt::Debug for Dialect {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.write_str(self.name)
    }
}

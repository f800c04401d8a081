//! Explains a refusal by its likeliest cause, and mends the text where the intent is clear.

use super::definition::{Dialect, Family, Form, ParseContext};
use super::paste::is_field_like;
use super::schedulers::{DIALECTS, EVENTBRIDGE, JENKINS, KUBERNETES, QUARTZ, SPRING};
use super::typos::{MOST_REPAIRS, surface_fault};
use crate::grammar::{ErrorKind, SyntaxError};
use crate::text::english::alternatives;
use crate::text::{Edit, Span, quote};

/// Whether the shell has replaced stars with the names of files.
fn looks_globbed(text: &str) -> bool {
    let words: Vec<_> = text.split(' ').collect();
    let is_file_like = |word: &&&str| word.len() > 3 && !is_field_like(word);
    let is_repeated = |word: &&str| words.iter().filter(|other| *other == word).count() > 1;
    words.len() > 5 && words.iter().take(5).filter(is_file_like).any(is_repeated)
}

impl Dialect {
    /// The error at its most helpful: its real cause, what the scheduler does, the dialects that the
    /// text does fit, and an edit only if that makes the whole of the faulty line valid.
    pub(crate) fn diagnose(
        &'static self,
        text: &str,
        error: &SyntaxError,
        context: &ParseContext,
    ) -> SyntaxError {
        let scope = match self.syntax.form {
            Form::Expression => Span::all(text),
            Form::Lines => line_around(text, error.span),
            // Settings are mended a key at a time: their line means nothing by itself.
            Form::Settings { .. } => return error.clone(),
        };
        if matches!(error.kind, ErrorKind::UnknownZone | ErrorKind::Unmodelled) {
            return error.clone();
        }
        let mut error = self.root_cause(text, scope, error.clone());
        if error.kind == ErrorKind::Refused && looks_globbed(scope.of(text)) {
            let message = "the shell seems to have replaced each `*` with file names";
            return SyntaxError::new(error.span, message)
                .help("put the expression in single quotes");
        }
        if let Some(outcome) = error.accident.as_ref().map(|accident| accident.outcome.clone()) {
            error.message.extend(["; ", &outcome]);
        }
        if error.kind == ErrorKind::Refused && scope.of(text).is_ascii() {
            // Some library forgives nearly any slip, which is no news where the slip has a repair.
            let is_likely = |other: &&Dialect| error.edit.is_none() || other.is_well_known();
            let fits = dialects_that_run(scope.of(text)).filter(is_likely);
            let fits: Vec<_> = fits.take(3).collect();
            if matches!(fits[..], [only] if only.family == Family::Words) {
                error = error.help(format!(
                    "`cronx write --to {}` turns a phrase into an expression",
                    self.name
                ));
            }
            if !fits.is_empty() {
                let names: Vec<_> = fits.iter().map(|other| quote(other.name)).collect();
                error.message.extend(["; it is valid as ", &alternatives(names)]);
            }
        }
        let mended = self.mend(text, scope, &error, context);
        error.is_guess = mended.as_ref().is_some_and(|(_, is_guess)| *is_guess);
        error.edit = mended.map(|(mended, _)| Edit::new(scope, mended));
        error
    }

    /// Whether people paste its expressions often enough to have mistaken it for another.
    fn is_well_known(&self) -> bool {
        self.family == Family::Machine
            || [&QUARTZ, &SPRING, &JENKINS, &KUBERNETES, &EVENTBRIDGE].contains(&self)
    }

    fn root_cause(&self, text: &str, scope: Span, error: SyntaxError) -> SyntaxError {
        if self.grammar.fields.is_empty() || error.span.is_empty() {
            return error;
        }
        surface_fault(text, scope, &error).unwrap_or(error)
    }

    /// Follows one repair with the next until `scope` has no fault left. Also says if any is a guess.
    fn mend(
        &'static self,
        text: &str,
        scope: Span,
        first: &SyntaxError,
        context: &ParseContext,
    ) -> Option<(String, bool)> {
        let (mut mended, mut is_guess) =
            (first.edit.as_ref()?.apply_within(scope, text), first.is_guess);
        for _ in 0..MOST_REPAIRS {
            let Some(error) = self.parse(&mended, context).errors.into_iter().next() else {
                return Some((mended, is_guess));
            };
            let error = self.root_cause(&mended, Span::all(&mended), error);
            is_guess |= error.is_guess;
            mended = error.edit.as_ref()?.apply(&mended);
        }
        None
    }
}

/// The dialects in which `text` is valid and has runs.
pub(crate) fn dialects_that_run(text: &str) -> impl Iterator<Item = &'static Dialect> {
    DIALECTS.into_iter().filter(move |dialect| dialect.runs(text))
}

fn line_around(text: &str, span: Span) -> Span {
    let start = text[..span.start()].rfind('\n').map_or(0, |at| at + 1);
    let end = text[span.end()..].find('\n').map_or(text.len(), |at| span.end() + at);
    Span::locate(text[start..end].trim_ascii(), text).through(span)
}

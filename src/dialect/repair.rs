//! Explains a refusal by its likeliest cause, and mends the text where the intent is clear.

use std::borrow::Cow;

use super::{DIALECTS, Dialect, ErrorKind, Options, SyntaxError};
use crate::text::english::push_list;
use crate::text::{Edit, Span, is_invisible, is_number, quote};

/// What a character that crept in from a document stands for, and its name.
fn intended(character: char) -> Option<(Option<char>, &'static str)> {
    Some(match character {
        '\u{2013}' => (Some('-'), "an en dash"),
        '\u{2010}'..='\u{2015}' | '\u{2212}' => (Some('-'), "a typographic dash"),
        '\u{a0}' | '\u{202f}' => (Some(' '), "a no-break space"),
        '\u{2000}'..='\u{200a}' | '\u{3000}' => (Some(' '), "a typographic space"),
        '\u{2217}' | '\u{204e}' | '\u{2731}' => (Some('*'), "a typographic star"),
        '\u{ff01}'..='\u{ff5e}' => {
            (char::from_u32(character as u32 - 0xfee0), "a full-width character")
        }
        _ if is_invisible(character) => (None, "an invisible character"),
        _ => return None,
    })
}

/// The first blank inside a list, range or step, as in `1, 3`.
fn stray_blank(text: &str) -> Option<Span> {
    // Only Quartz, which needs a `?`, lets a field begin with a slash.
    let is_split_step = |before, after: &str| {
        before == "*" && after.strip_prefix('/').is_some_and(is_number) && !text.contains('?')
    };
    let mut pieces = text.split([' ', '\t']).filter(|piece| !piece.is_empty()).peekable();
    while let (Some(before), Some(after)) = (pieces.next(), pieces.peek()) {
        if before.ends_with([',', '-', '/'])
            || after.starts_with(',')
            || ["-", "/"].contains(after)
            || is_split_step(before, after)
        {
            return Some(Span::new(
                Span::locate(before, text).end(),
                Span::locate(after, text).start(),
            ));
        }
    }
    None
}

/// `text` without the faults that pasting and loose typing leave.
pub(super) fn tidy(text: &str) -> Cow<'_, str> {
    let mut text = Cow::Borrowed(text);
    if !text.is_ascii() {
        text =
            text.chars().filter_map(|c| intended(c).map_or(Some(c), |(meant, _)| meant)).collect();
    }
    // AWS's comma after each field is not a fault.
    if text.matches(", ").count() == 5 && text.split(' ').count() == 6 {
        return text;
    }
    for _ in 0..MOST_REPAIRS {
        let Some(blank) = stray_blank(&text) else { break };
        text = Edit::new(blank, "").apply(&text).into();
    }
    text
}

const MOST_REPAIRS: usize = 24;

/// A fault of typing or pasting in `scope`, which says more than the parser's own error would.
fn surface_fault(text: &str, scope: Span, original: &SyntaxError) -> Option<SyntaxError> {
    let written = scope.of(text);
    let stray =
        written.char_indices().find_map(|(at, c)| Some((scope.start() + at, c, intended(c)?)));
    if let Some((at, character, (meant, name))) = stray {
        let mut message = format!("this is {name} (U+{:04X})", u32::from(character));
        message.extend(meant.map(|meant| {
            if meant == ' ' { ", not a plain space".into() } else { format!(", not `{meant}`") }
        }));
        let accident =
            original.message.rsplit_once("; ").filter(|_| original.kind == ErrorKind::Accident);
        message.extend(accident.iter().flat_map(|(_, outcome)| ["; ", outcome]));
        let error = SyntaxError::new(Span::new(at, at + character.len_utf8()), message);
        let kind = if accident.is_some() { ErrorKind::Accident } else { ErrorKind::Certain };
        return Some(error.replace(String::from_iter(meant)).of_kind(kind));
    }
    let blank = stray_blank(written)
        .filter(|_| original.kind != ErrorKind::Accident && tidy(written) != written)?;
    let blank = Span::new(scope.start() + blank.start(), scope.start() + blank.end());
    Some(SyntaxError::new(blank, "this space splits one field into two").replace("").certain())
}

/// Whether the shell has replaced stars with the names of files.
fn looks_globbed(text: &str) -> bool {
    let words: Vec<_> = text.split(' ').collect();
    let is_file_like = |word: &&&str| word.len() > 3 && !super::is_field_like(word);
    let is_repeated = |word: &&str| words.iter().filter(|other| *other == word).count() > 1;
    words.len() > 5 && words.iter().take(5).filter(is_file_like).any(is_repeated)
}

impl Dialect {
    /// The error at its most helpful: its real cause, the dialects that the text does fit, and an
    /// edit only if that makes the whole of the faulty line valid.
    pub fn diagnose(
        &'static self,
        text: &str,
        error: &SyntaxError,
        options: &Options,
    ) -> SyntaxError {
        let scope =
            if self.syntax.is_multi_line { line_around(text, error.span) } else { Span::all(text) };
        let mut error = self.root_cause(text, scope, error.clone());
        if error.kind == ErrorKind::Certain && error.edit.is_none()
            || error.kind == ErrorKind::UnknownZone
        {
            return error;
        }
        if error.kind == ErrorKind::Refused && looks_globbed(scope.of(text)) {
            let message = "the shell seems to have replaced each `*` with file names";
            return SyntaxError::new(error.span, message)
                .help("put the expression in single quotes");
        }
        let fits = DIALECTS.iter().filter(|other| {
            let spec = other.parse(scope.of(text), &Options::default());
            spec.is_valid()
                && spec.lines.iter().any(|line| {
                    line.schedule.calendar().is_none_or(|calendar| !calendar.is_empty())
                })
        });
        let fits: Vec<_> = fits.map(|other| quote(other.name)).take(3).collect();
        if error.kind != ErrorKind::Certain && scope.of(text).is_ascii() && !fits.is_empty() {
            error.message += "; it is valid as ";
            push_list(&mut error.message, fits, " or ", |out, name| out.push_str(&name));
        }
        error.edit = error.edit.take().and_then(|edit| self.complete(text, scope, edit, options));
        error
    }

    fn root_cause(&self, text: &str, scope: Span, error: SyntaxError) -> SyntaxError {
        let is_in_fields = error.kind != ErrorKind::Certain || self.syntax.bundle.is_none();
        let may_be_surface =
            is_in_fields && !self.grammar.fields.is_empty() && !error.span.is_empty();
        may_be_surface.then(|| surface_fault(text, scope, &error)).flatten().unwrap_or(error)
    }

    /// Follows one repair with the next until `scope` has no fault left.
    fn complete(
        &'static self,
        text: &str,
        scope: Span,
        first: Edit,
        options: &Options,
    ) -> Option<Edit> {
        // Settings are mended a key at a time: their line means nothing by itself.
        if self.syntax.bundle.is_some() {
            return Some(first);
        }
        let mut mended = first.apply_within(scope, text);
        for _ in 0..MOST_REPAIRS {
            let Some(error) = self.parse(&mended, options).errors.into_iter().next() else {
                return Some(Edit::new(scope, mended));
            };
            mended =
                self.root_cause(&mended, Span::all(&mended), error).edit.as_ref()?.apply(&mended);
        }
        None
    }
}

fn line_around(text: &str, span: Span) -> Span {
    let start = text[..span.start()].rfind('\n').map_or(0, |at| at + 1);
    let end = text[span.end()..].find('\n').map_or(text.len(), |at| span.end() + at);
    Span::locate(text[start..end].trim_ascii(), text).through(span)
}

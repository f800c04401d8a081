//! Colour and line width, when the output is for a person.

use std::borrow::Cow;

use owo_colors::Style;

use crate::finding::Severity;

const NARROWEST_LINE: usize = 12;

#[derive(Clone, Copy)]
pub(crate) struct Paint {
    pub is_on: bool,
    /// The columns to wrap prose to. Without it a message stays on one line, for `grep`.
    pub width: Option<usize>,
}

impl Paint {
    /// The same, but wrapping to 80 columns where there is no width.
    pub(crate) fn fitted(self) -> Self {
        Self { width: self.width.or(Some(80)), ..self }
    }

    /// Breaks `text` between words. It starts at `column`, and its later lines at `indent`.
    pub(crate) fn wrap(self, text: &str, mut column: usize, indent: usize) -> Cow<'_, str> {
        let Some(width) = self.width.filter(|width| column + text.len() > *width) else {
            return text.into();
        };
        let room = width.saturating_sub(indent).max(NARROWEST_LINE);
        // Code in backticks stays in one piece if it can, so that it can be copied.
        let mut is_code = false;
        let phrases = text.split(|character| {
            is_code ^= character == '`';
            character == ' ' && !is_code
        });
        let words = phrases.flat_map(|phrase| {
            phrase.splitn(if columns(phrase) > room { usize::MAX } else { 1 }, ' ')
        });
        let mut wrapped = String::with_capacity(text.len() + 16);
        for (index, mut word) in words.enumerate() {
            let mut gap = if index == 0 { "" } else { " " };
            loop {
                let piece;
                (piece, word) = split_at_column(word, room);
                if column > indent && column + gap.len() + columns(piece) > width {
                    wrapped.push('\n');
                    push_padded(&mut wrapped, "", indent);
                    (column, gap) = (indent, "");
                }
                wrapped.extend([gap, piece]);
                (column, gap) = (column + gap.len() + columns(piece), "");
                if word.is_empty() {
                    break;
                }
            }
        }
        wrapped.into()
    }

    /// `text` cut short with an ellipsis, if it would run past the edge from `column`.
    pub(crate) fn shorten(self, text: &str, column: usize) -> Cow<'_, str> {
        match self.width.map(|width| width.saturating_sub(column).max(NARROWEST_LINE)) {
            Some(room) if columns(text) > room => {
                format!("{}…", split_at_column(text, room - 1).0).into()
            }
            _ => text.into(),
        }
    }

    fn apply(self, style: Style, text: &str) -> String {
        if self.is_on && !text.is_empty() { style.style(text).to_string() } else { text.into() }
    }

    pub(crate) fn strong(self, text: &str) -> String {
        self.apply(Style::new().bold(), text)
    }

    pub(crate) fn faint(self, text: &str) -> String {
        self.apply(Style::new().dimmed(), text)
    }

    pub(crate) fn literal(self, text: &str) -> String {
        self.apply(Style::new().cyan(), text)
    }

    pub(crate) fn good(self, text: &str) -> String {
        self.apply(Style::new().green().bold(), text)
    }

    pub(crate) fn severity(self, severity: Severity, text: &str) -> String {
        let style = match severity {
            Severity::Error => Style::new().red(),
            Severity::Warning => Style::new().yellow(),
            Severity::Note => Style::new().blue(),
        };
        self.apply(style.bold(), text)
    }

    /// `warning[day-or]`.
    pub(crate) fn label(self, severity: Severity, rule: &str) -> String {
        self.severity(severity, &[severity.name(), "[", rule, "]"].concat())
    }
}

/// Appends `text`, then spaces up to `width` columns.
pub(crate) fn push_padded(out: &mut String, text: &str, width: usize) {
    out.push_str(text);
    out.extend(std::iter::repeat_n(' ', width.saturating_sub(columns(text))));
}

pub(crate) fn columns(text: &str) -> usize {
    if text.is_ascii() { text.len() } else { unicode_width::UnicodeWidthStr::width(text) }
}

/// The longest start of `text` that fits in `room` columns, and the rest.
fn split_at_column(text: &str, room: usize) -> (&str, &str) {
    let mut used = 0;
    let end = text.char_indices().find(|&(_, character)| {
        used += unicode_width::UnicodeWidthChar::width(character).unwrap_or(0);
        used > room
    });
    text.split_at(end.map_or(text.len(), |(at, _)| at))
}

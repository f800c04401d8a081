//! Colour and line width, when the output is for a person.

use std::borrow::Cow;

use owo_colors::Style;

use super::{columns, push_padded};
use crate::finding::Severity;

#[derive(Clone, Copy)]
pub struct Paint {
    pub is_on: bool,
    /// The columns to wrap prose to. Without it a message stays on one line, for `grep`.
    pub width: Option<usize>,
}

impl Paint {
    pub const PLAIN: Self = Self { is_on: false, width: None };

    /// The same, but wrapping to 80 columns where there is no width.
    pub fn fitted(self) -> Self {
        Self { width: self.width.or(Some(80)), ..self }
    }

    /// Breaks `text` between words. It starts at `column`, and its later lines at `indent`.
    pub fn wrap(self, text: &str, mut column: usize, indent: usize) -> Cow<'_, str> {
        let Some(width) = self.width.filter(|width| column + text.len() > *width) else {
            return text.into();
        };
        // Code in backticks stays in one piece, so that it can be copied.
        let mut is_code = false;
        let words = text.split(|character| {
            is_code ^= character == '`';
            character == ' ' && !is_code
        });
        let mut wrapped = String::with_capacity(text.len() + 16);
        for (index, word) in words.enumerate() {
            if index > 0 && column + 1 + columns(word) > width {
                wrapped.push('\n');
                push_padded(&mut wrapped, "", indent);
                column = indent;
            } else if index > 0 {
                wrapped.push(' ');
                column += 1;
            }
            wrapped.push_str(word);
            column += columns(word);
        }
        wrapped.into()
    }

    fn apply(self, style: Style, text: &str) -> String {
        if self.is_on && !text.is_empty() { style.style(text).to_string() } else { text.into() }
    }

    pub fn strong(self, text: &str) -> String {
        self.apply(Style::new().bold(), text)
    }

    pub fn faint(self, text: &str) -> String {
        self.apply(Style::new().dimmed(), text)
    }

    pub fn literal(self, text: &str) -> String {
        self.apply(Style::new().cyan(), text)
    }

    pub fn good(self, text: &str) -> String {
        self.apply(Style::new().green().bold(), text)
    }

    pub fn severity(self, severity: Severity, text: &str) -> String {
        let style = match severity {
            Severity::Error => Style::new().red(),
            Severity::Warning => Style::new().yellow(),
            Severity::Note => Style::new().blue(),
        };
        self.apply(style.bold(), text)
    }

    /// `warning[day-or]`.
    pub fn label(self, severity: Severity, rule: &str) -> String {
        self.severity(severity, &[severity.name(), "[", rule, "]"].concat())
    }
}

//! Colour, when it is wanted.

use owo_colors::Style;

use crate::finding::Severity;

#[derive(Clone, Copy)]
pub struct Paint {
    pub is_on: bool,
}

impl Paint {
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

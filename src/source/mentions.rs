//! The words that come with a schedule. Few files have any, and few lines of those that do.

use std::cell::OnceCell;
use std::sync::LazyLock;

use aho_corasick::{AhoCorasick, Input, MatchKind};

/// With more than 32, the searcher changes to a slower method.
#[rustfmt::skip]
const WORDS: &[&str] = &[
    "cron", "Cron", "CRON", "chedul", "CHEDUL", " * *", "\"rate(", "'rate(", " rate(", "pollSCM",
    "OnCalendar", "OnUnit", "on_calendar", "on-calendar", "on_unit_", "repeat:",
    "startAt =", "dates = \"", "imerTrigger", "*-*-", "@daily", "@hourly", "@weekly", "@monthly", "@midnight", "@every",
    "inute:", "inute  ", "inute =", "_hour:", "CalendarInterval", "StartInterval",
];

static SEARCHER: LazyLock<AhoCorasick> = LazyLock::new(|| {
    // Only this kind of match uses the vectorised search.
    let searcher = AhoCorasick::builder().match_kind(MatchKind::LeftmostFirst).build(WORDS);
    searcher.expect("a few short words")
});

pub(crate) fn is_mentioned(bytes: &[u8]) -> bool {
    SEARCHER.is_match(bytes)
}

/// A text that many readers search for their clues.
pub(crate) struct Haystack<'t> {
    text: &'t str,
    /// Its lines that mention a schedule.
    excerpt: OnceCell<String>,
}

impl<'t> Haystack<'t> {
    pub(crate) fn new(text: &'t str) -> Self {
        Self { text, excerpt: OnceCell::new() }
    }

    pub(crate) fn holds(&self, word: &str) -> bool {
        crate::text::holds(self.lines_for(word), word)
    }

    /// Some of its lines, among them all that have `word`.
    pub(crate) fn lines_for(&self, word: &str) -> &str {
        const SHORT: usize = 2_048;
        if self.text.len() > SHORT && is_mentioned(word.as_bytes()) {
            self.excerpt.get_or_init(|| excerpt(self.text))
        } else {
            self.text
        }
    }
}

fn excerpt(text: &str) -> String {
    let (mut lines, mut end) = (String::new(), 0);
    while let Some(found) = SEARCHER.find(Input::new(text).range(end..)) {
        let start = text[..found.start()].rfind('\n').map_or(0, |at| at + 1);
        end = text[found.end()..].find('\n').map_or(text.len(), |at| found.end() + at + 1);
        lines.push_str(&text[start..end]);
    }
    lines
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_text_holds_the_same_words_as_a_short_one() {
        let lines = "kind: CronJob\nplain: é\nschedule: x cron\nlast schedule";
        let long = format!("{}{lines}", "padding\n".repeat(1_000));
        for word in ["kind: CronJob", "plain", "x cron", "last schedule", "crontab", "absent"] {
            assert_eq!(Haystack::new(&long).holds(word), lines.contains(word), "{word}");
        }
    }
}

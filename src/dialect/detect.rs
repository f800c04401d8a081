//! Chooses the dialect of an expression that came without one.

use super::definition::Dialect;
use super::schedulers::{
    CRON_JS, CRONHOSTER, CRONIE, EVENTBRIDGE, JENKINS, KUBERNETES, QUARTZ, SPRING, VIXIE,
};
use super::typos::tidy;
use crate::text::{is_number, strip_prefix_any_case, strip_suffix_any_case};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Detection {
    pub dialect: &'static Dialect,
    pub reason: &'static str,
    /// Whether it is six bare fields, which other dialects have too.
    pub is_ambiguous: bool,
}

impl Detection {
    pub(crate) const fn sure(dialect: &'static Dialect, reason: &'static str) -> Self {
        Self { dialect, reason, is_ambiguous: false }
    }

    /// The dialects that take six bare fields.
    pub(crate) const SIX_FIELD_DIALECTS: [&'static Dialect; 3] = [&QUARTZ, &EVENTBRIDGE, &SPRING];
}

/// Whether any item is Jenkins's `H`, and not the letter in `THU`.
pub(crate) fn has_hash(text: &str) -> bool {
    let is_hash = |item: &str| item == "H" || item.starts_with("H/") || item.starts_with("H(");
    text.contains('H') && text.split([' ', '\t', '\n', '\r', ',']).any(is_hash)
}

pub(crate) fn detect(text: &str) -> Detection {
    // A stray character should not change the reading, or its repair would not fit.
    let text = tidy(text);
    let text = text.trim_matches([' ', '\t']);
    let begins = |prefix| strip_prefix_any_case(text, prefix).is_some();
    let sure = Detection::sure;
    if strip_suffix_any_case(text, ".cron.js").is_some() {
        return sure(&CRON_JS, "a .cron.js file name");
    }
    if text.starts_with('{') {
        return sure(&CRONHOSTER, "JSON settings");
    }
    if begins("cron(") || begins("rate(") || begins("at(") {
        return sure(&EVENTBRIDGE, "only AWS wraps a schedule like this");
    }
    if has_hash(text) {
        return sure(&JENKINS, "only Jenkins has H");
    }
    if text.trim_end().contains('\n') {
        return sure(&JENKINS, "only Jenkins takes several lines");
    }
    if begins("@every ") {
        return sure(&KUBERNETES, "only Kubernetes has @every");
    }
    if text.starts_with(['@', '#']) {
        return sure(&VIXIE, if text.starts_with('@') { "a macro" } else { "the default" });
    }
    let fields = text.split_ascii_whitespace();
    let question_mark = fields.clone().position(|field| field == "?");
    let ends_with_year = text
        .rsplit([' ', '-', ','])
        .next()
        .is_some_and(|last| last.len() == 4 && is_number(last) && last.starts_with('2'));
    let six = |dialect, reason| Detection { dialect, reason, is_ambiguous: true };
    match (fields.count(), question_mark) {
        (5, _) if text.contains('~') => sure(&CRONIE, "only cronie has ~"),
        (5, _) => sure(&VIXIE, "five fields"),
        (6, Some(3 | 5)) => six(&QUARTZ, "six fields, with ? in a day field if seconds come first"),
        (6, Some(_)) => {
            six(&EVENTBRIDGE, "six fields, with ? in a day field if the year comes last")
        }
        (6, None) if ends_with_year => six(&EVENTBRIDGE, "six fields, ending in a year"),
        (6, None) => six(&SPRING, "six fields and no ?"),
        (7, _) => sure(&QUARTZ, "seven fields"),
        _ => sure(&VIXIE, "the default"),
    }
}

//! Chooses the dialect of an expression that came without one.

use super::definition::Dialect;
use super::paste::is_field_like;
use super::schedulers::{
    CRON_JS, CRONHOSTER, CRONIE, ENGLISH, EVENTBRIDGE, FUGIT, JENKINS, KUBERNETES, NODE_CRON,
    QUARTZ, SPRING, SYSTEMD, VIXIE, has_hash, systemd, trailing_zone,
};
use super::typos::tidy;
use crate::text::{is_number, strip_prefix_any_case, strip_suffix_any_case};
use crate::{limits, phrase};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Detection {
    pub dialect: &'static Dialect,
    pub reason: &'static str,
    /// Whether the text has a shape that other dialects have too.
    pub is_ambiguous: bool,
}

impl Detection {
    pub(crate) const fn sure(dialect: &'static Dialect, reason: &'static str) -> Self {
        Self { dialect, reason, is_ambiguous: false }
    }

    const fn likeliest(dialect: &'static Dialect, reason: &'static str) -> Self {
        Self { dialect, reason, is_ambiguous: true }
    }
}

pub(crate) fn detect(text: &str) -> Detection {
    // A stray character should not change the reading, or its repair would not fit.
    let text = tidy(text);
    let text = text.trim_matches([' ', '\t']);
    let begins = |prefix| strip_prefix_any_case(text, prefix).is_some();
    let (sure, likeliest) = (Detection::sure, Detection::likeliest);
    if strip_suffix_any_case(text, ".cron.js").is_some() {
        return sure(&CRON_JS, "a .cron.js file name");
    }
    if text.starts_with('{') {
        return sure(&CRONHOSTER, "JSON settings");
    }
    if begins("cron(") || begins("rate(") || begins("at(") {
        return sure(&EVENTBRIDGE, "only AWS wraps a schedule like this");
    }
    if is_english(text) {
        return sure(&ENGLISH, "plain words");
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
    if systemd::is_keyed_trigger(text) || systemd::looks_like_calendar(text) {
        return sure(&SYSTEMD, "the shape of a timer's trigger");
    }
    if trailing_zone(text).is_some() {
        return sure(&FUGIT, "only fugit takes a zone after the fields");
    }
    if text.starts_with('@') {
        return likeliest(&VIXIE, "a macro");
    }
    if text.starts_with('#') {
        return sure(&VIXIE, "the default");
    }
    let fields = text.split_ascii_whitespace();
    let question_mark = fields.clone().position(|field| field == "?");
    let ends_with_year = text
        .rsplit([' ', '-', ','])
        .next()
        .is_some_and(|last| last.len() == 4 && is_number(last) && last.starts_with('2'));

    match (fields.count(), question_mark) {
        (5, _) if text.contains('~') => sure(&CRONIE, "only cronie has ~"),
        (5, _) => likeliest(&VIXIE, "five fields"),
        (6, Some(3 | 5)) => {
            likeliest(&QUARTZ, "six fields, with ? in a day field if seconds come first")
        }
        (6, Some(_)) => {
            likeliest(&EVENTBRIDGE, "six fields, with ? in a day field if the year comes last")
        }
        (6, None) if ends_with_year => likeliest(&EVENTBRIDGE, "six fields, ending in a year"),
        (6, None) => likeliest(&SPRING, "six fields and no ?"),
        (7, _) => sure(&QUARTZ, "seven fields"),
        _ => sure(&VIXIE, "the default"),
    }
}

/// Whether it is meant as a phrase, and is no other dialect's text.
pub(super) fn is_english(text: &str) -> bool {
    let is_row_of_fields =
        || text.split_whitespace().take(5).filter(|word| is_field_like(word)).count() == 5;
    if text.contains(['*', '\n'])
        || !text.contains(char::is_alphabetic)
        || text.starts_with('@')
        || SYSTEMD.accepts(text)
    {
        return false;
    }
    // Fields and a command can have no star, and a phrase can begin with five days.
    let is_understood = text.len() <= limits::EXPRESSION_BYTES && phrase::read(text).is_ok();
    is_understood || phrase::begins_like_phrase(text) && !is_row_of_fields()
}

/// A dialect for five fields that a crontab refuses only for their `L`, `W` or `#`. It numbers the
/// weekdays as a crontab does, and with one day field open, its day rule makes no difference.
pub(crate) fn for_calendar_items(text: &str) -> Option<&'static Dialect> {
    let [_, _, date, _, weekday] = text.split_ascii_whitespace().collect::<Vec<_>>()[..] else {
        return None;
    };
    let has_items = date.contains(['L', 'W']) && weekday == "*"
        || (weekday.contains('#') || weekday.ends_with('L')) && date == "*";
    (has_items && NODE_CRON.accepts(text)).then_some(&NODE_CRON)
}

//! The words that a phrase may have.

use super::part::Unit;
use crate::text::english::{MONTHS, WEEKDAYS};
use crate::text::strip_prefix_any_case;
use crate::zone::Zone;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    /// Its value, and how many digits it has, which is 0 for a word.
    Number(u32, usize),
    /// `1.5`, as its whole part.
    AndAHalf(u32),
    /// Its value, and whether it is written in digits.
    Ordinal(u32, bool),
    /// `9:30` or `9.30`: the second of the day, and whether the hour has two digits.
    Clock(u32, bool),
    /// `:05`.
    Past(u32),
    /// Sunday is 0. The flag is set for `Sundays`.
    Weekday(u32, bool),
    Month(u32),
    Unit(Unit),
    /// `daily`.
    Adverb(Unit),
    Zone(Zone),
    /// Any other word or mark, in its usual spelling.
    Word(&'static str),
    Unknown,
}

impl Kind {
    /// Whether no cron expression has it.
    pub(super) fn is_plain_english(self) -> bool {
        match self {
            Self::Word(word) => word.len() > 1 && word != "to",
            Self::Number(_, digits) => digits == 0,
            Self::Weekday(_, is_plural) => is_plural,
            Self::Unit(_) | Self::Adverb(_) | Self::Ordinal(..) => true,
            _ => false,
        }
    }
}

#[rustfmt::skip]
const NUMBERS: [&str; 20] = [
    "zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven",
    "twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen",
];
const TENS: [&str; 8] =
    ["twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"];
#[rustfmt::skip]
const ORDINALS: [&str; 20] = [
    "first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth",
    "eleventh", "twelfth", "thirteenth", "fourteenth", "fifteenth", "sixteenth", "seventeenth",
    "eighteenth", "nineteenth", "twentieth",
];

/// Each word, and then its other spellings.
#[rustfmt::skip]
const WORDS: &[&[&str]] = &[
    &["at", "@"], &["on"], &["of"], &["the"], &["every", "each"], &["and", "&", "+", "plus", "/"],
    &["am", "a.m"], &["pm", "p.m"], &["to", "through", "thru"], &["until", "till", "til"],
    &["from"], &["between"], &["in", "during", "throughout"], &["a", "an", "per"], &["or"],
    &["also"], &["but"], &["only"], &["for"], &["except", "excluding"], &["not"], &["than"],
    &["other"], &["alternate", "alternating"], &["once"], &["twice"], &["thrice"], &["times", "x"],
    &["time"], &["past", "after"], &["before"], &["half"], &["top"], &["noon", "midday"],
    &["midnight"], &["oclock", "o'clock", "o’clock"], &["sharp", "exactly"],
    &["morning", "mornings"], &["afternoon", "afternoons", "evening", "evenings"],
    &["night", "nights"], &["weeknight", "weeknights"], &["all"], &["single", "calendar"], &["nightly"], &["weekday", "weekdays", "workday", "workdays"],
    &["weekend", "weekends"], &["working", "work", "business", "office"], &["last", "final"],
    &["penultimate"], &["nearest", "closest"], &["odd"], &["even"], &["numbered"],
    &["starting", "beginning", "start", "starts"], &["ending", "end", "ends"],
    &["run", "runs", "running", "execute", "fire", "trigger", "schedule", "repeat", "job", "task", "script", "cron", "cronjob", "please"], &["second"], &["when", "if"],
    &["that", "it", "those", "this"], &["is", "falls"], &["has"], &["where"], &["there"], &["leap"],
    &["inclusive"], &["boot", "reboot", "startup"],
    &["biweekly", "bimonthly", "biannually", "semimonthly"], &["fortnight", "fortnightly"],
    &["semiannually"], &["semi"], &["standard", "daylight"],
];

/// `word` is in lower case.
pub(super) fn look_up(word: &str) -> Kind {
    let unit = match word {
        "seconds" | "secs" | "sec" | "s" => Kind::Unit(Unit::Second),
        "minute" | "minutes" | "mins" | "min" | "m" => Kind::Unit(Unit::Minute),
        "hour" | "hours" | "hrs" | "hr" | "h" => Kind::Unit(Unit::Hour),
        "day" | "days" | "d" => Kind::Unit(Unit::Day),
        "week" | "weeks" | "wks" | "wk" => Kind::Unit(Unit::Week),
        "month" | "months" | "mo" | "mos" => Kind::Unit(Unit::Month),
        "quarter" | "quarters" => Kind::Unit(Unit::Quarter),
        "year" | "years" | "yr" | "yrs" => Kind::Unit(Unit::Year),
        "minutely" => Kind::Adverb(Unit::Minute),
        "hourly" => Kind::Adverb(Unit::Hour),
        "daily" | "everyday" => Kind::Adverb(Unit::Day),
        "weekly" => Kind::Adverb(Unit::Week),
        "monthly" => Kind::Adverb(Unit::Month),
        "quarterly" => Kind::Adverb(Unit::Quarter),
        "yearly" | "annually" => Kind::Adverb(Unit::Year),
        "utc" | "gmt" | "z" | "zulu" => Kind::Zone(Zone::UTC),
        "thirtieth" => Kind::Ordinal(30, false),
        _ => Kind::Unknown,
    };
    if unit != Kind::Unknown {
        return unit;
    }
    let position =
        |list: &[&str]| list.iter().position(|known| *known == word).map(|index| index as u32);
    let named = |names: &[&str], word: &str| {
        let is_start = |name: &&str| {
            word.len() >= 3
                && strip_prefix_any_case(name, word).is_some_and(|rest| {
                    rest.is_empty()
                        || word.len() == 3
                        || ["tues", "thur", "thurs", "sept"].contains(&word)
                })
        };
        names.iter().position(is_start).map(|index| index as u32)
    };
    let spelled = WORDS
        .iter()
        .find(|spellings| spellings.contains(&word))
        .map(|spellings| Kind::Word(spellings[0]));
    spelled
        .or_else(|| named(&WEEKDAYS, word).map(|day| Kind::Weekday(day, false)))
        .or_else(|| named(&WEEKDAYS, word.strip_suffix('s')?).map(|day| Kind::Weekday(day, true)))
        .or_else(|| named(&MONTHS, word).map(|month| Kind::Month(month + 1)))
        .or_else(|| {
            position(&NUMBERS)
                .or(position(&TENS).map(|index| 20 + 10 * index))
                .map(|value| Kind::Number(value, 0))
        })
        .or_else(|| position(&ORDINALS).map(|index| Kind::Ordinal(index + 1, false)))
        .or_else(|| Zone::commonly_called(word).map(Kind::Zone))
        .unwrap_or(Kind::Unknown)
}

/// The words that a misspelt one may have been meant as.
pub(super) fn long_words() -> impl Iterator<Item = &'static str> {
    let units = [
        "minute",
        "minutes",
        "seconds",
        "hour",
        "hours",
        "hourly",
        "daily",
        "weekly",
        "month",
        "monthly",
        "quarterly",
    ];
    WORDS
        .iter()
        .copied()
        .flatten()
        .copied()
        .chain(WEEKDAYS)
        .chain(MONTHS)
        .chain(units)
        .filter(|word| word.len() > 3)
}

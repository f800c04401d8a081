//! Numbers and lists in English.

use std::fmt::Display;

pub(crate) const WEEKDAYS: [&str; 7] =
    ["Sunday", "Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday"];

pub(crate) const MONTHS: [&str; 12] = [
    "January",
    "February",
    "March",
    "April",
    "May",
    "June",
    "July",
    "August",
    "September",
    "October",
    "November",
    "December",
];

/// The name of a month numbered from 1.
pub(crate) fn month(number: u32) -> &'static str {
    MONTHS[number as usize - 1]
}

/// The name of a weekday numbered from Sunday as 0.
pub(crate) fn weekday(number: u32) -> &'static str {
    WEEKDAYS[number as usize % 7]
}

/// Appends `a, b and c`, with `last` in place of " and ".
pub(crate) fn push_list<T>(
    out: &mut String,
    items: impl IntoIterator<Item = T>,
    last: &str,
    mut push: impl FnMut(&mut String, T),
) {
    let mut items = items.into_iter().peekable();
    let mut is_first = true;
    while let Some(item) = items.next() {
        if !is_first {
            out.push_str(if items.peek().is_some() { ", " } else { last });
        }
        is_first = false;
        push(out, item);
    }
}

/// `a, b and c`.
pub(crate) fn list(items: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    let mut out = String::new();
    push_list(&mut out, items, " and ", |out, item| out.push_str(item.as_ref()));
    out
}

/// `a, b or c`.
pub(crate) fn alternatives(items: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    let mut out = String::new();
    push_list(&mut out, items, " or ", |out, item| out.push_str(item.as_ref()));
    out
}

/// Appends a number below 100 as two digits.
pub(crate) fn push_two_digits(out: &mut String, number: u32) {
    out.push(char::from(b'0' + (number / 10 % 10) as u8));
    out.push(char::from(b'0' + (number % 10) as u8));
}

pub(crate) fn push_number(out: &mut String, number: u32) {
    if number >= 10 {
        push_number(out, number / 10);
    }
    out.push(char::from(b'0' + (number % 10) as u8));
}

/// Appends `1st`, `2nd`, `13th`.
pub(crate) fn push_ordinal(out: &mut String, number: u32) {
    push_number(out, number);
    out.push_str(match (number % 10, number % 100) {
        (_, 11..=13) => "th",
        (1, _) => "st",
        (2, _) => "nd",
        (3, _) => "rd",
        _ => "th",
    });
}

pub(crate) fn ordinal(number: u32) -> String {
    let mut out = String::new();
    push_ordinal(&mut out, number);
    out
}

/// `1,234,567`.
pub(crate) fn grouped(number: impl Display) -> String {
    let mut digits = number.to_string();
    for position in (1..digits.len()).rev().skip(2).step_by(3) {
        digits.insert(position, ',');
    }
    digits
}

/// `1 run`, `2,000 runs`.
pub(crate) fn count(number: impl Display, noun: &str) -> String {
    let number = grouped(number);
    [number.as_str(), " ", noun, if number == "1" { "" } else { "s" }].concat()
}

/// `once`, `twice`, `3 times`.
pub(crate) fn times(number: u64) -> String {
    match number {
        1 => "once".into(),
        2 => "twice".into(),
        _ => count(number, "time"),
    }
}

pub(crate) fn capitalized(text: &str) -> String {
    let mut text = text.to_owned();
    if let Some(initial) = text.get_mut(..1) {
        initial.make_ascii_uppercase();
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_read_as_people_write_them() {
        assert_eq!(
            [1, 2, 3, 11, 12, 21, 23].map(ordinal).join(" "),
            "1st 2nd 3rd 11th 12th 21st 23rd"
        );
        assert_eq!([999, 1_000, 31_536_000].map(grouped), ["999", "1,000", "31,536,000"]);
    }
}

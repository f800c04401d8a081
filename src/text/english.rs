//! Numbers, lists and lengths of time in English.

use std::fmt::Display;

pub const WEEKDAYS: [&str; 7] =
    ["Sunday", "Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday"];

pub const MONTHS: [&str; 12] = [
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
pub fn month(number: u32) -> &'static str {
    MONTHS[number as usize - 1]
}

/// The name of a weekday numbered from Sunday as 0.
pub fn weekday(number: u32) -> &'static str {
    WEEKDAYS[number as usize % 7]
}

/// Appends `a, b and c`, with `last` in place of " and ".
#[inline]
pub fn push_list<T>(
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
pub fn list(items: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    let mut out = String::new();
    push_list(&mut out, items, " and ", |out, item| out.push_str(item.as_ref()));
    out
}

/// Appends a number below 100 as two digits.
#[inline]
pub fn push_two_digits(out: &mut String, number: u32) {
    out.push(char::from(b'0' + (number / 10 % 10) as u8));
    out.push(char::from(b'0' + (number % 10) as u8));
}

pub fn push_number(out: &mut String, number: u32) {
    if number >= 10 {
        push_number(out, number / 10);
    }
    out.push(char::from(b'0' + (number % 10) as u8));
}

/// Appends `1st`, `2nd`, `13th`.
pub fn push_ordinal(out: &mut String, number: u32) {
    push_number(out, number);
    out.push_str(match (number % 10, number % 100) {
        (_, 11..=13) => "th",
        (1, _) => "st",
        (2, _) => "nd",
        (3, _) => "rd",
        _ => "th",
    });
}

pub fn ordinal(number: u32) -> String {
    let mut out = String::new();
    push_ordinal(&mut out, number);
    out
}

/// `1,234,567`.
pub fn grouped(number: impl Display) -> String {
    let mut digits = number.to_string();
    for position in (1..digits.len()).rev().skip(2).step_by(3) {
        digits.insert(position, ',');
    }
    digits
}

/// `1 run`, `2,000 runs`.
pub fn count(number: impl Display, noun: &str) -> String {
    let number = grouped(number);
    [number.as_str(), " ", noun, if number == "1" { "" } else { "s" }].concat()
}

/// `once`, `twice`, `3 times`.
pub fn times(number: u64) -> String {
    match number {
        1 => "once".into(),
        2 => "twice".into(),
        _ => count(number, "time"),
    }
}

pub fn capitalized(text: &str) -> String {
    let mut text = text.to_owned();
    if let Some(initial) = text.get_mut(..1) {
        initial.make_ascii_uppercase();
    }
    text
}

const UNITS: [(i64, &str); 5] = [
    (86_400_000, "day"),
    (3_600_000, "hour"),
    (60_000, "minute"),
    (1_000, "second"),
    (1, "millisecond"),
];

/// An exact length of time: `90 minutes`, `2 days 1 hour`.
pub fn duration(millis: i64) -> String {
    let (size, unit) = whole_unit(millis);
    if millis / size < 100 || size == 1 && millis < 10_000 {
        return count(millis / size, unit);
    }
    let mut rest = millis;
    let parts = UNITS.iter().filter_map(|&(size, unit)| {
        let amount = rest / size;
        rest %= size;
        (amount > 0).then(|| count(amount, unit))
    });
    parts.collect::<Vec<_>>().join(" ")
}

/// `every minute`, `every 90 minutes`.
pub fn every(millis: i64) -> String {
    let period = duration(millis);
    let unit = period.strip_prefix("1 ").filter(|rest| !rest.contains(' '));
    ["every ", unit.unwrap_or(&period)].concat()
}

/// The largest unit that divides the length.
fn whole_unit(millis: i64) -> (i64, &'static str) {
    let fits = |&(size, _): &(i64, &str)| millis >= size && millis % size == 0;
    UNITS.into_iter().find(fits).unwrap_or((1_000, "second"))
}

/// `1 to 7 days`, `4 minutes to 23 hours`, or one length if both are the same.
pub fn duration_range(shortest: i64, longest: i64) -> String {
    let (from, to) = (duration(shortest), duration(longest));
    let (size, unit) = whole_unit(shortest);
    if shortest == longest {
        from
    } else if to == count(longest / size, unit) {
        format!("{} to {to}", grouped(shortest / size))
    } else {
        format!("{from} to {to}")
    }
}

/// A length of time cut to its largest unit: `5 days`, `3 years`.
pub fn rough_duration(millis: i64) -> String {
    const YEAR: i64 = 31_556_952_000;
    if millis >= 2 * YEAR {
        return count(millis / YEAR, "year");
    }
    let (size, unit) = UNITS.into_iter().find(|&(size, _)| millis >= 2 * size).unwrap_or(UNITS[4]);
    let (size, unit) = if size == 1 && millis >= 1_000 { UNITS[3] } else { (size, unit) };
    count(millis / size, unit)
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

    #[test]
    fn durations_are_exact() {
        let cases = [
            (0, "0 seconds"),
            (1_500, "1,500 milliseconds"),
            (5_400_000, "90 minutes"),
            (86_400_000, "1 day"),
            (601_200_000, "6 days 23 hours"),
        ];
        for (millis, words) in cases {
            assert_eq!(duration(millis), words);
        }
        assert_eq!(duration_range(86_400_000, 604_800_000), "1 to 7 days");
        assert_eq!(duration_range(240_000, 7_200_000), "4 minutes to 2 hours");
    }
}

//! Time spans, such as `1h 30min`.

use crate::grammar::SyntaxError;
use crate::schedule::Duration;
use crate::text::{Span, quote};

/// Each unit's spellings, and its length in milliseconds.
const UNITS: [(&[&str], f64); 9] = [
    (&["us", "µs", "μs", "usec"], 0.001),
    (&["ms", "msec"], 1.0),
    (&["s", "", "sec", "second", "seconds"], 1e3),
    (&["min", "m", "minute", "minutes"], 60e3),
    (&["h", "hr", "hour", "hours"], 3_600e3),
    (&["d", "day", "days"], 86_400e3),
    (&["w", "week", "weeks"], 604_800e3),
    (&["M", "month", "months"], 2_629_800e3),
    (&["y", "year", "years"], 31_557_600e3),
];

/// Reads `text`, which is written at `place`.
pub(crate) fn time_span(text: &str, place: Span) -> Result<Duration, SyntaxError> {
    if text == "infinity" {
        return Ok(Duration::from_millis(i64::MAX));
    }
    let refusal = || {
        SyntaxError::new(place, format!("{} is not a time span", quote(text)))
            .help("write numbers with units, such as `90s`, `5min` or `1h 30min`")
            .certain()
    };
    let is_numeric = |character: char| character.is_ascii_digit() || character == '.';
    let (mut rest, mut millis) = (text, 0.0);
    loop {
        let (number, after) =
            rest.split_at(rest.find(|character| !is_numeric(character)).unwrap_or(rest.len()));
        let after = after.trim_start();
        let (unit, after) = after.split_at(
            after.find(|character: char| !character.is_alphabetic()).unwrap_or(after.len()),
        );
        let amount: f64 = number.parse().map_err(|_| refusal())?;
        let Some((_, size)) = UNITS.iter().find(|(names, _)| names.contains(&unit)) else {
            let loose = unit.to_ascii_lowercase();
            let is_meant = |name: &&str| {
                !name.is_empty() && (loose == *name || loose.strip_suffix('s') == Some(name))
            };
            let unit_place = Span::locate(unit, text).shifted(place.start());
            return Err(match UNITS.iter().find(|(names, _)| names.iter().any(is_meant)) {
                Some((names, _)) => refusal().edit(unit_place, names[0]),
                None => refusal(),
            });
        };
        millis += amount * size;
        rest = after.trim_start();
        if rest.is_empty() {
            return Ok(Duration::from_millis(millis.round() as i64));
        }
    }
}

/// `90min`, in the largest unit that gives a whole number.
pub(super) fn write(length: Duration) -> String {
    let mut units = UNITS[1..6]
        .iter()
        .rev()
        .map(|(names, size)| (names[0], Duration::from_millis(*size as i64)));
    match units.find(|(_, size)| length.is_multiple_of(*size)) {
        Some((unit, size)) if length > Duration::ZERO => format!("{}{unit}", length.whole(size)),
        _ => "0".into(),
    }
}

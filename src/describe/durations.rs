//! Lengths of time in words.

use crate::schedule::Duration;
use crate::text::english::{count, grouped};

type Unit = (Duration, &'static str);

const SECOND: Unit = (Duration::SECOND, "second");
const UNITS: [Unit; 5] = [
    (Duration::DAY, "day"),
    (Duration::HOUR, "hour"),
    (Duration::MINUTE, "minute"),
    SECOND,
    (Duration::MILLISECOND, "millisecond"),
];

/// The length as a number of one unit, if that number is small enough to read.
fn in_one_unit(length: Duration) -> Option<(i64, &'static str)> {
    let fits = |&(size, _): &Unit| length >= size && length.is_multiple_of(size);
    let (size, unit) = UNITS.into_iter().find(fits).unwrap_or(SECOND);
    let most = if size == Duration::MILLISECOND { 10_000 } else { 100 };
    (length.whole(size) < most).then_some((length.whole(size), unit))
}

/// An exact length of time: `90 minutes`, `2 days 1 hour`.
pub(crate) fn duration(length: Duration) -> String {
    if let Some((amount, unit)) = in_one_unit(length) {
        return count(amount, unit);
    }
    let mut rest = length;
    let parts = UNITS.iter().filter_map(|&(size, unit)| {
        let amount = rest.whole(size);
        rest = rest - size * amount;
        (amount > 0).then(|| count(amount, unit))
    });
    parts.collect::<Vec<_>>().join(" ")
}

/// `every minute`, `every 90 minutes`.
pub(crate) fn every(length: Duration) -> String {
    match in_one_unit(length) {
        Some((1, unit)) => format!("every {unit}"),
        _ => format!("every {}", duration(length)),
    }
}

/// `1 to 7 days`, `4 minutes to 23 hours`, or one length if both are the same.
pub(crate) fn duration_range(shortest: Duration, longest: Duration) -> String {
    let size =
        UNITS.into_iter().find(|&(size, _)| shortest >= size && shortest.is_multiple_of(size));
    let largest = UNITS.into_iter().find(|&(size, _)| longest.is_multiple_of(size));
    let is_one_unit = in_one_unit(longest).is_some() || longest.is_multiple_of(Duration::DAY);
    match size {
        _ if shortest == longest => duration(shortest),
        Some((unit, _)) if size == largest && is_one_unit => {
            format!("{} to {}", grouped(shortest.whole(unit)), duration(longest))
        }
        _ => format!("{} to {}", duration(shortest), duration(longest)),
    }
}

/// A length of time cut to its largest unit: `5 days`, `3 years`.
pub(crate) fn rough_duration(length: Duration) -> String {
    const YEAR: Unit = (Duration::from_seconds(31_556_952), "year");
    let fits = |&(size, _): &Unit| length >= if size > Duration::SECOND { size * 2 } else { size };
    let (size, unit) = [YEAR].into_iter().chain(UNITS).find(fits).unwrap_or(SECOND);
    count(length.whole(size), unit)
}

#[cfg(test)]
mod tests {
    use super::*;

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
            assert_eq!(duration(Duration::from_millis(millis)), words);
        }
        assert_eq!(duration_range(Duration::DAY, Duration::DAY * 365), "1 to 365 days");
        assert_eq!(
            duration_range(Duration::MINUTE * 4, Duration::HOUR * 2),
            "4 minutes to 2 hours"
        );
    }
}

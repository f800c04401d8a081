//! Writes the shell test that makes a job skip the runs which its expression has too many.
//!
//! A test uses only what dash and BusyBox both have, and counts days by the calendar, so that it
//! holds when the clocks change.

use std::collections::BTreeSet;

use crate::schedule::{Calendar, DAY, Duration, Field, Moment, Month, Years};
use crate::text::fits_pattern;
use crate::zone::Zone;

/// How the job's shell must be spoken to.
#[derive(Clone, Copy)]
pub(crate) struct Shell {
    /// The schedule's clock, unless that is the machine's own.
    pub zone: Option<Zone>,
    pub escapes_percent: bool,
}

/// What `date` prints for a weekday and a date.
type Format = (&'static str, fn(u32, u32) -> String);

const FORMATS: [Format; 3] = [
    ("%w", |weekday, _| weekday.to_string()),
    ("%d", |_, date| format!("{date:02}")),
    ("%w-%d", |weekday, date| format!("{weekday}-{date:02}")),
];

impl Shell {
    fn date(self, arguments: &str) -> String {
        let clock = self.zone.map(|zone| format!("TZ={} ", zone.name())).unwrap_or_default();
        format!("$({clock}date {arguments})")
    }

    /// `&&` would cover only the first of several commands, and would make a skipped run a failure.
    fn unless_among(self, word: &str, values: &[String]) -> String {
        let test = match values {
            [only] if !only.contains('*') => format!("[ \"{word}\" = {only} ] || exit 0;"),
            _ => format!("case {word} in {}) ;; *) exit 0 ;; esac;", values.join("|")),
        };
        if self.escapes_percent { test.replace('%', "\\%") } else { test }
    }

    /// Keeps, of the days of each calendar in `wider`, those of its fellow in `exact`.
    pub(crate) fn keep_days(self, exact: &[Calendar], wider: &[Calendar]) -> Option<String> {
        let pairs = || exact.iter().zip(wider);
        let mut tests = Vec::new();
        if pairs().any(|(exact, wider)| exact.days != wider.days) {
            let mut ways =
                FORMATS.iter().flat_map(|format| (0..=28).map(move |ahead| (format, ahead)));
            tests.push(ways.find_map(|(format, ahead)| self.day_test(pairs(), format, ahead))?);
        }
        if pairs().any(|(exact, wider)| exact.years != wider.years) {
            let years = Some(exact[0].years).filter(|years| {
                *years != Years::All && exact.iter().all(|other| other.years == *years)
            })?;
            tests.push(self.unless_among(
                &self.date("+%Y"),
                &years.iter().map(|year| year.to_string()).collect::<Vec<_>>(),
            ));
        }
        Some(tests.join(" "))
    }

    /// The test of the day `ahead` days on, if that tells the wanted days from the others. It is
    /// by looking ahead that a test finds the end of a month.
    fn day_test<'a>(
        self,
        pairs: impl Iterator<Item = (&'a Calendar, &'a Calendar)>,
        (format, print): &Format,
        ahead: u32,
    ) -> Option<String> {
        let (mut wanted, mut others) = (BTreeSet::new(), BTreeSet::new());
        for (exact, wider) in pairs {
            let lengths: BTreeSet<_> = exact.months.iter().flat_map(Month::lengths_of).collect();
            for (length, first) in
                lengths.into_iter().flat_map(|length| (0..7).map(move |first| (length, first)))
            {
                let kept = exact.days.in_month(length, first);
                for date in wider.days.in_month(length, first).iter() {
                    let later = date + ahead;
                    let printed = print(
                        (first + later - 1) % 7,
                        if later > length { later - length } else { later },
                    );
                    if kept.contains(date) {
                        wanted.insert(printed)
                    } else {
                        others.insert(printed)
                    };
                }
            }
        }
        // BusyBox's `date` has no `tomorrow`. From noon, an hour more or less changes no date.
        let arguments = match ahead {
            0 => format!("+{format}"),
            _ => format!(
                "-d \"@$(( {} + {} ))\" +{format}",
                self.date("-d 12:00 +%s"),
                i64::from(ahead) * DAY
            ),
        };
        (!wanted.is_empty() && wanted.is_disjoint(&others))
            .then(|| self.unless_among(&self.date(&arguments), &patterns(&wanted, &others)))
    }

    /// Keeps one day in `count`, or one week from Monday, so that `first_day` is among them.
    pub(crate) fn keep_one_in(self, count: i64, unit: Field, first_day: i64) -> String {
        let days = format!("$(date -u -d \"{}\" +%s) / {DAY}", self.date("+%F"));
        // Day 0 was a Thursday.
        let (number, first) = if unit == Field::Weekday {
            (format!("({days} + 3) / 7"), (first_day + 3) / 7)
        } else {
            (days, first_day)
        };
        self.unless_among(
            &format!("$(( {number} % {count} ))"),
            &[first.rem_euclid(count).to_string()],
        )
    }

    /// Keeps one run in `count`, of runs that are `gap` apart, so that `first` is among them.
    pub(crate) fn keep_spaced(self, count: i64, gap: Duration, first: Moment) -> String {
        let gap = gap.whole(Duration::SECOND);
        self.unless_among(
            &format!("$(( $(date +%s) / {gap} % {count} ))"),
            &[(first.seconds() / gap).rem_euclid(count).to_string()],
        )
    }
}

/// The wanted values, with a star for either half of a pair where that lets in none of the others.
fn patterns(wanted: &BTreeSet<String>, others: &BTreeSet<String>) -> Vec<String> {
    let fitting = |values: &BTreeSet<String>, pattern: &str| {
        values.iter().filter(|value| fits_pattern(value, pattern)).count()
    };
    let widest = |value: &String| {
        let starred = value
            .split_once('-')
            .into_iter()
            .flat_map(|(weekday, date)| [format!("{weekday}-*"), format!("*-{date}")]);
        let safe =
            starred.filter(|pattern| fitting(others, pattern) == 0 && fitting(wanted, pattern) > 1);
        safe.max_by_key(|pattern| fitting(wanted, pattern)).unwrap_or_else(|| value.clone())
    };
    wanted.iter().map(widest).collect::<BTreeSet<_>>().into_iter().collect()
}

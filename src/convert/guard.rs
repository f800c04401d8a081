//! Writes the shell test that makes a job skip the runs which its expression has too many.
//!
//! A test uses only what dash and BusyBox both have, and counts days by the calendar, so that it
//! holds when the clocks change.

use std::collections::BTreeSet;

use crate::schedule::{Bits, Calendar, DAY, Duration, Field, Moment, Month, Weekdays, Years};
use crate::zone::Zone;

/// How the job's shell must be spoken to.
#[derive(Clone, Copy)]
pub(crate) struct Shell {
    /// The schedule's clock, unless that is the machine's own.
    pub zone: Option<Zone>,
    pub escapes_percent: bool,
}

/// A format for `date`, and whether it has the weekday and the date.
type Format = (&'static str, bool, bool);

const FORMATS: [Format; 3] = [("%w", true, false), ("%d", false, true), ("%w-%d", true, true)];

/// Some dates, by the length of their month from 28 days up, and by their weekday.
type Sorted = [[Bits; 7]; 4];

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
                FORMATS.into_iter().flat_map(|format| (0..=28).map(move |ahead| (format, ahead)));
            let sorted = sort_days(exact, wider);
            tests.push(ways.find_map(|(format, ahead)| self.day_test(&sorted, format, ahead))?);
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
    fn day_test(
        self,
        sorted: &[Sorted; 2],
        (format, has_weekday, has_date): Format,
        ahead: u32,
    ) -> Option<String> {
        // For each weekday that `date` could print, the dates that it could print with it.
        let [wanted, others] = sorted.map(|by_length| {
            let mut printed = [Bits::EMPTY; 7];
            for (length, by_weekday) in (28..).zip(by_length) {
                for (weekday, dates) in
                    (ahead..).zip(by_weekday).filter(|(_, dates)| !dates.is_empty())
                {
                    let later = (Bits(dates.0 << ahead) & Bits::range(1, length))
                        | (Bits(dates.0 << ahead >> length) - Bits::one(0));
                    printed[if has_weekday { weekday as usize % 7 } else { 0 }] |=
                        if has_date { later } else { Bits::one(0) };
                }
            }
            printed
        });
        if wanted == [Bits::EMPTY; 7]
            || wanted.iter().zip(others).any(|(wanted, others)| wanted.meets(others))
        {
            return None;
        }
        let is_whole_weekday =
            |weekday: usize| others[weekday].is_empty() && wanted[weekday].len() > 1;
        let is_whole_date = |date| {
            !others.iter().any(|dates| dates.contains(date))
                && wanted.iter().filter(|dates| dates.contains(date)).count() > 1
        };
        let pattern = |weekday: usize, date: u32| match (has_weekday, has_date) {
            (true, false) => weekday.to_string(),
            (false, _) => format!("{date:02}"),
            _ if is_whole_weekday(weekday) => format!("{weekday}-*"),
            _ if is_whole_date(date) => format!("*-{date:02}"),
            _ => format!("{weekday}-{date:02}"),
        };
        let patterns: BTreeSet<_> = (0..7)
            .flat_map(|weekday| wanted[weekday].iter().map(move |date| (weekday, date)))
            .map(|(weekday, date)| pattern(weekday, date))
            .collect();
        // BusyBox's `date` has no `tomorrow`. From noon, an hour more or less changes no date.
        let arguments = match ahead {
            0 => format!("+{format}"),
            _ => format!(
                "-d \"@$(( {} + {} ))\" +{format}",
                self.date("-d 12:00 +%s"),
                i64::from(ahead) * DAY
            ),
        };
        Some(self.unless_among(&self.date(&arguments), &Vec::from_iter(patterns)))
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

/// The days that are wanted, and the others that the wider calendars have.
fn sort_days(exact: &[Calendar], wider: &[Calendar]) -> [Sorted; 2] {
    let [mut wanted, mut others] = [Sorted::default(); 2];
    for (exact, wider) in exact.iter().zip(wider) {
        let lengths: Bits = exact.months.iter().flat_map(Month::lengths_of).collect();
        for (length, first) in
            lengths.iter().flat_map(|length| (0..7).map(move |first| (length, first)))
        {
            let [kept, all] = [exact, wider].map(|calendar| calendar.days.in_month(length, first));
            let row = length as usize - 28;
            for weekday in 0..7 {
                let alike = Weekdays::every(Bits::one(weekday as u32)).in_month(length, first);
                wanted[row][weekday] |= kept & alike;
                others[row][weekday] |= (all - kept) & alike;
            }
        }
    }
    [wanted, others]
}

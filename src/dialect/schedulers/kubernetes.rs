//! Kubernetes CronJobs, which use robfig/cron.

use crate::dialect::definition::{Dialect, Family, Syntax, write_fields};
use crate::dialect::timekeeping::{DefaultZone, Timekeeping};
use crate::grammar::{
    BareStep, DayTest, Draws, Grammar, Inexpressible, Line, Misreading, Numbering, QuestionMark,
    STANDARD_MACROS, Separator, SyntaxError,
};
use crate::schedule::{ClockPolicy, Duration, Field, Interval, OverlapPolicy, Schedule};
use crate::text::{Span, quote};

pub(crate) static KUBERNETES: Dialect = Dialect {
    name: "kubernetes",
    aliases: &["k8s", "argo"],
    family: Family::Hosted,
    scheduler: "Kubernetes",
    summary: "Kubernetes CronJobs: no weekday 7, and `@every`",
    example: "30 2 * * SUN",
    grammar: Grammar {
        separator: Separator::AnyWhitespace,
        numbering: Numbering::ZeroToSix,
        question_mark: QuestionMark::SameAsStar,
        day_test: DayTest::AnyPlainStar,
        bare_step: BareStep::ToTop,
        macros: &[STANDARD_MACROS],
        misread,
        ..Grammar::PLAIN
    },
    syntax: Syntax {
        parse: |dialect, text, _| parse(dialect, text).into(),
        write,
        ..Syntax::FIELDS
    },
    timekeeping: Timekeeping::uniform(DefaultZone::Controller, ClockPolicy::FOLLOW_CLOCK)
        .set_by("`timeZone: ZONE` beside `schedule`"),
    overlap: OverlapPolicy::PileUp,
    conduct: "the latest missed run starts late; overlap is up to concurrencyPolicy",
    shortest_gap: None,
    daemon: None,
};

fn parse(dialect: &Dialect, text: &str) -> Result<Line, SyntaxError> {
    let (all, trimmed) = (Span::all(text), text.trim());
    if let Some(word) = text.split_whitespace().find(|word| word.contains("TZ")) {
        return Err(SyntaxError::new(
            Span::locate(word, text),
            "Kubernetes refuses a zone in the schedule",
        )
        .help("set `timeZone` beside `schedule`")
        .certain());
    }
    if trimmed.starts_with('@') && trimmed != text {
        return Err(SyntaxError::new(all, "Kubernetes refuses spaces around a macro")
            .replace(trimmed)
            .certain());
    }
    match text.strip_prefix("@every") {
        Some(rest) if rest.is_empty() || rest.starts_with(' ') => {
            let duration = Span::locate(rest.strip_prefix(' ').unwrap_or(rest), text);
            Ok(every(period(text, duration)?, text))
        }
        _ => dialect.parser().parse(text, all, &mut Draws::Lowest),
    }
}

fn every(length: Duration, text: &str) -> Line {
    Line::new(Schedule::Interval(Interval { length, runs_at_start: false }), Span::all(text))
}

/// Reads a Go duration, which the library cuts to whole seconds.
fn period(text: &str, span: Span) -> Result<Duration, SyntaxError> {
    const SECOND: i128 = 1_000_000_000;
    let written = span.of(text);
    let unsigned = written.strip_prefix(['+', '-']).unwrap_or(written);
    let Some(nanos) = nanoseconds(unsigned).filter(|&nanos| nanos <= i64::MAX.into()) else {
        let days = written.strip_suffix('d').and_then(|days| days.parse::<u16>().ok());
        let spelled_units = [
            ("hours", "h"),
            ("hour", "h"),
            ("minutes", "m"),
            ("minute", "m"),
            ("min", "m"),
            ("seconds", "s"),
            ("sec", "s"),
            (" ", ""),
        ];
        let tidied = spelled_units
            .iter()
            .fold(written.to_ascii_lowercase(), |text, (long, short)| text.replace(long, short));
        let repair = days.map(|days| format!("{}h", u32::from(days) * 24));
        return Err(SyntaxError::new(
            span,
            format!("{} is not a duration for `@every`", quote(written)),
        )
        .help("write numbers with the units h, m and s and no spaces, such as `1h30m`")
        .maybe_replace(repair.or((tidied != written).then_some(tidied)))
        .certain());
    };
    if nanos < SECOND || written.starts_with('-') {
        return Err(SyntaxError::new(span, format!("{} is under a second", quote(written)))
            .accident("it runs all the same, every second", Some(every(Duration::SECOND, text))));
    }
    Ok(Duration::from_seconds((nanos / SECOND) as i64))
}

fn nanoseconds(mut rest: &str) -> Option<i128> {
    let is_numeric = |character: char| character.is_ascii_digit() || character == '.';
    let mut total = (rest == "0").then_some(0);
    while !rest.is_empty() && rest != "0" {
        let (number, after) = rest.split_at(rest.find(|character| !is_numeric(character))?);
        let unit;
        (unit, rest) = after.split_at(after.find(is_numeric).unwrap_or(after.len()));
        let scale: i128 = match unit {
            "ns" => 1,
            "us" | "µs" | "μs" => 1_000,
            "ms" => 1_000_000,
            "s" => 1_000_000_000,
            "m" => 60_000_000_000,
            "h" => 3_600_000_000_000,
            _ => return None,
        };
        let (whole, fraction) = number.split_once('.').unwrap_or((number, ""));
        let fraction = fraction.get(..15).unwrap_or(fraction);
        let digits: i128 = [whole, fraction].concat().parse().ok()?;
        let part = digits.checked_mul(scale)? / 10_i128.pow(fraction.len() as u32);
        total = Some(part.checked_add(total.unwrap_or(0))?);
        if rest == "0" {
            return None;
        }
    }
    total
}

/// The library drops empty items and plus signs, and ignores the end of a range from a star.
fn misread(_: Field, text: &str) -> Option<Misreading> {
    let item =
        |item: &str| match (item.starts_with("*-") || item.starts_with("?-"), item.split_once('/'))
        {
            (true, Some((_, step))) => format!("*/{step}"),
            (true, None) => "*".into(),
            (false, _) => item.replace('+', ""),
        };
    let items: Vec<_> = text.split(',').filter(|item| !item.is_empty()).map(item).collect();
    Some(if items.is_empty() { Misreading::Nothing } else { Misreading::As(items.join(",")) })
}

fn write(dialect: &Dialect, schedule: &Schedule, name: &str) -> Result<Vec<String>, Inexpressible> {
    let Schedule::Interval(interval) = schedule else {
        return write_fields(dialect, schedule, name);
    };
    if !interval.length.is_multiple_of(Duration::SECOND) {
        return Err(Inexpressible::new("fractions of a second"));
    }
    let seconds = interval.length.whole(Duration::SECOND);
    let parts = [(seconds / 3_600, "h"), (seconds / 60 % 60, "m"), (seconds % 60, "s")];
    let parts = parts.iter().filter(|(amount, _)| *amount > 0);
    Ok(vec![parts.fold("@every ".into(), |text, (amount, unit)| format!("{text}{amount}{unit}"))])
}

//! Jenkins's build triggers.

use crate::dialect::definition::{Dialect, Family, Form, ParseContext, Syntax, too_long};
use crate::dialect::spec::Spec;
use crate::dialect::timekeeping::{DefaultZone, Timekeeping};
use crate::grammar::{DayTest, Draws, Grammar, Line, Names, SyntaxError};
use crate::limits;
use crate::schedule::{ClockPolicy, Draw, OverlapPolicy};
use crate::text::{Span, quote};
use crate::zone::Zone;

pub(crate) static JENKINS: Dialect = Dialect {
    name: "jenkins",
    aliases: &[],
    family: Family::Hosted,
    scheduler: "Jenkins",
    summary: "Jenkins: `H`, several lines, no names, and both day fields must match",
    example: "H H(0-5) * * 1-5",
    grammar: Grammar {
        names: Names::None,
        day_test: DayTest::AlwaysBoth,
        draw: Some(Draw::Hash),
        macros: &[&[
            ("@yearly", "H H H H *"),
            ("@annually", "H H H H *"),
            ("@monthly", "H H H * *"),
            ("@weekly", "H H * * H"),
            ("@daily", "H H * * *"),
            ("@midnight", "H H(0-2) * * *"),
            ("@hourly", "H * * * *"),
        ]],
        ..Grammar::PLAIN
    },
    syntax: Syntax { parse, form: Form::Lines, ..Syntax::FIELDS },
    timekeeping: Timekeeping::uniform(DefaultZone::Host, ClockPolicy::FOLLOW_CLOCK)
        .set_by("`TZ=ZONE` as the spec's first line"),
    overlap: OverlapPolicy::Queue,
    conduct: "missed runs are lost; a slow freestyle build holds back the next; pipelines overlap",
    shortest_gap: None,
    daemon: None,
};

fn parse(dialect: &'static Dialect, text: &str, context: &ParseContext) -> Spec {
    let mut spec = Spec::default();
    // One sequence of draws serves all the lines.
    let mut draws = context.draws();
    let mut zone = None;
    for (index, line) in text.split('\n').map(str::trim_ascii).enumerate() {
        let span = Span::locate(line, text);
        if line.is_empty() || line.starts_with('#') {
            continue;
        }
        if spec.lines.len() + spec.errors.len() == limits::SCHEDULES_IN_JOB {
            let message =
                format!("there are more than {} schedule lines", limits::SCHEDULES_IN_JOB);
            spec.errors.push(SyntaxError::new(span, message).certain());
            break;
        }
        match line.strip_prefix("TZ=") {
            Some(name) if index == 0 => match read_zone(text, name) {
                Ok(named) => (zone, spec.zone_name) = (Some(named), Some(Span::locate(name, text))),
                Err(error) => spec.errors.push(error),
            },
            Some(_) => spec.errors.push(
                SyntaxError::new(span, "Jenkins takes `TZ=` only on the very first line")
                    .help("move it to the start, before any comment or blank line")
                    .certain(),
            ),
            // A macro runs on the controller's clock whatever `TZ=` says.
            None => {
                spec.add(parse_line(dialect, text, span, &mut draws).map(
                    |line| match line.expansion {
                        Some(_) => line,
                        None => Line { zone, ..line },
                    },
                ))
            }
        }
    }
    spec
}

fn read_zone(text: &str, name: &str) -> Result<Zone, SyntaxError> {
    Zone::java_id(name)
        .map_err(|unknown| SyntaxError::of_zone(Span::locate(name, text), name, &unknown))
}

fn parse_line(
    dialect: &Dialect,
    text: &str,
    span: Span,
    draws: &mut Draws,
) -> Result<Line, SyntaxError> {
    if span.len() > limits::EXPRESSION_BYTES {
        return Err(too_long(span, limits::EXPRESSION_BYTES));
    }
    dialect.parser().parse(text, span, draws).map_err(|error| {
        let written = span.of(text);
        let has_ignored_tail = |(name, _): &&(&str, &str)| {
            written.strip_prefix(name).is_some_and(|tail| !tail.starts_with(char::is_alphabetic))
        };
        match dialect.grammar.each_macro().find(has_ignored_tail) {
            Some((name, _)) => {
                let name_only = Span::new(span.start(), span.start() + name.len());
                let runs_as = dialect.parser().parse(text, name_only, draws).ok();
                SyntaxError::new(span, format!("{} is not a macro", quote(written)))
                    .replace(*name)
                    .guessed()
                    .accident(format!("it runs all the same, as `{name}`"), runs_as)
            }
            None => error,
        }
    })
}

/// Whether any item is Jenkins's `H`, and not the letter in `THU`.
pub(crate) fn has_hash(text: &str) -> bool {
    let is_hash = |item: &str| item == "H" || item.starts_with("H/") || item.starts_with("H(");
    text.contains('H') && text.split([' ', '\t', '\n', '\r', ',']).any(is_hash)
}

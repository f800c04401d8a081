//! Jenkins's build triggers.

use super::grammar::{DayTest, Draw, Names};
use super::{
    Clocks, DefaultZone, Dialect, Draws, ErrorKind, Grammar, Line, Options, Spec, Syntax,
    SyntaxError, fields, too_long,
};
use crate::limits;
use crate::schedule::{ClockPolicy, OverlapPolicy};
use crate::text::{Span, quote};
use crate::zone::Zone;

pub static JENKINS: Dialect = Dialect {
    name: "jenkins",
    scheduler: "Jenkins",
    summary: "Jenkins: `H`, several lines, no names, and both day fields must match",
    example: "H H(0-5) * * 1-5",
    grammar: Grammar {
        names: Names::None,
        day_test: DayTest::AlwaysBoth,
        draw: Some(Draw::Hash),
        macros: &[
            ("@yearly", "H H H H *"),
            ("@annually", "H H H H *"),
            ("@monthly", "H H H * *"),
            ("@weekly", "H H * * H"),
            ("@daily", "H H * * *"),
            ("@midnight", "H H(0-2) * * *"),
            ("@hourly", "H * * * *"),
        ],
        ..Grammar::PLAIN
    },
    syntax: Syntax { parse, is_multi_line: true, ..Syntax::FIELDS },
    clock: Clocks::uniform(DefaultZone::Host, ClockPolicy::FOLLOW_CLOCK)
        .set_by("`TZ=ZONE` as the spec's first line"),
    overlap: OverlapPolicy::Queue,
    conduct: "runs missed while stopped are lost; one build waits for a slow one",
    shortest_gap: None,
    daemon: None,
};

fn parse(dialect: &'static Dialect, text: &str, options: &Options, spec: &mut Spec) {
    // One sequence of draws serves all the lines.
    let mut draws = options.draws();
    let mut zone = None;
    for (index, line) in text.split('\n').map(str::trim_ascii).enumerate() {
        let span = Span::locate(line, text);
        if line.is_empty() || line.starts_with('#') {
            continue;
        }
        if spec.lines.len() + spec.errors.len() == limits::SCHEDULES_IN_JOB {
            let message =
                format!("there are more than {} schedule lines", limits::SCHEDULES_IN_JOB);
            return spec.errors.push(SyntaxError::new(span, message).certain());
        }
        match line.strip_prefix("TZ=") {
            Some(name) if index == 0 => match read_zone(text, name) {
                Ok(named) => zone = Some(named),
                Err(error) => spec.errors.push(error),
            },
            Some(_) => spec.errors.push(
                SyntaxError::new(span, "Jenkins takes `TZ=` only on the very first line")
                    .help("move it to the start, before any comment or blank line")
                    .certain(),
            ),
            // A macro runs on the controller's clock whatever `TZ=` says.
            None => spec.add(
                parse_line(dialect, text, span, &mut draws)
                    .map(|line| Line { zone: zone.filter(|_| line.expansion.is_none()), ..line }),
            ),
        }
    }
}

fn read_zone(text: &str, name: &str) -> Result<Zone, SyntaxError> {
    Zone::spelled(name).map_err(|unknown| {
        let accident = match name {
            "PST" | "CST" | "IST" | "JST" | "BST" => "; Jenkins would take it as an old Java alias",
            _ => "",
        };
        SyntaxError::new(Span::locate(name, text), format!("{}{accident}", unknown.problem))
            .help(unknown.advice())
            .maybe_replace(unknown.suggestion)
            .of_kind(ErrorKind::UnknownZone)
    })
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
    fields::parse(dialect, text, span, draws).map_err(|error| {
        let written = span.of(text);
        let has_ignored_tail = |(name, _): &&(&str, &str)| {
            written.strip_prefix(name).is_some_and(|tail| !tail.starts_with(char::is_alphabetic))
        };
        match dialect.grammar.macros.iter().find(has_ignored_tail) {
            Some((name, _)) => {
                let message = format!(
                    "Jenkins would read {} as `{name}` and ignore the rest",
                    quote(written)
                );
                SyntaxError::new(span, message).replace(*name).of_kind(ErrorKind::Accident)
            }
            None => error,
        }
    })
}

//! The period and delay of a line in an anacrontab. It has no use by itself, so it is not in `DIALECTS`.

use super::library;
use crate::dialect::definition::{Dialect, Family, Syntax};
use crate::grammar::{Grammar, Line, SyntaxError};
use crate::schedule::{Duration, Event, Lapse, OverlapPolicy, Schedule};
use crate::text::{Span, quote, words};

pub(crate) static ANACRON: Dialect = Dialect {
    name: "anacron",
    family: Family::Machine,
    scheduler: "anacron",
    grammar: Grammar { fields: &[], ..Grammar::PLAIN },
    syntax: Syntax { parse: |_, text, _| parse(text).into(), ..Syntax::FIELDS },
    overlap: OverlapPolicy::Skip { ceiling: 1 },
    conduct: "one run makes up for missed ones; a job waits for those before it",
    ..library::BASE
};

fn parse(text: &str) -> Result<Line, SyntaxError> {
    let mut words = words(text);
    let (period, delay) = (words.next().unwrap_or(text), words.next().unwrap_or(text));
    let refuse = |word, what| {
        SyntaxError::new(Span::locate(word, text), format!("{} is not {what}", quote(word)))
            .certain()
    };
    let lapse = match period {
        "@daily" => Lapse::Days(1),
        "@weekly" => Lapse::Days(7),
        "@monthly" => Lapse::Month,
        "@yearly" | "@annually" => Lapse::Year,
        _ => Lapse::Days(
            period
                .parse()
                .map_err(|_| refuse(period, "a number of days, or a period such as `@monthly`"))?,
        ),
    };
    let minutes: u16 = delay.parse().map_err(|_| refuse(delay, "a delay in minutes"))?;
    Ok(Line::new(
        Schedule::After(Event::Overdue(lapse), Duration::MINUTE * i64::from(minutes)),
        Span::all(text),
    ))
}

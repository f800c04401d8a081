//! The mistakes that people make with a calendar expression as a whole.

use super::calendar::{self, expansion};
use super::span::time_span;
use super::write;
use crate::dialect::definition::Dialect;
use crate::grammar::{Draws, ErrorKind, Grammar, Parser, SyntaxError};
use crate::text::{Span, quote};

/// Gives the likeliest cause in place of the parser's own `error`.
pub(super) fn explain(dialect: &Dialect, text: &str, error: SyntaxError) -> SyntaxError {
    let all = Span::all(text);
    let refusal = |message: &str| SyntaxError::new(all, message).certain();
    let crontab = Parser { grammar: &Grammar::CRONTAB, ..dialect.parser() };
    if let Some(at) = text.find(" #").or(text.find(" ;")) {
        let comment = Span::new(text[..at].trim_end().len(), text.len());
        return SyntaxError::new(comment, "a unit file has no trailing comments")
            .help("put the comment on a line of its own")
            .certain();
    }
    if let Some(inner) =
        ['"', '\''].into_iter().find_map(|mark| text.strip_prefix(mark)?.strip_suffix(mark))
    {
        return refusal("systemd keeps the quotes, and then cannot read the value").replace(inner);
    }
    if let Ok(line) = crontab.parse(text, all, &mut Draws::Lowest) {
        let written =
            write::schedule(dialect, &line.schedule, "").ok().filter(|written| written.len() == 1);
        return refusal("this is cron's syntax, which systemd does not read")
            .help("`cronx convert --to systemd` rewrites it")
            .maybe_replace(written.map(|written| written.concat()));
    }
    if text.contains(char::is_alphabetic) && time_span(text, all).is_ok() {
        return refusal(&format!(
            "{} is a length of time, and `OnCalendar=` takes times on the clock",
            quote(text)
        ))
        .help("give the times, such as `*:0/5`, or use `OnUnitActiveSec=` with `OnBootSec=`");
    }
    match text.split_once(' ') {
        Some((first, rest))
            if expansion(first).is_some() && error.kind != ErrorKind::UnknownZone =>
        {
            let time = rest.trim_start().trim_start_matches("at ");
            let is_daily_time = first.eq_ignore_ascii_case("daily")
                && calendar::parse(dialect.parser(), time).is_ok();
            refusal(&format!("only a zone may follow {}", quote(first)))
                .maybe_replace(is_daily_time.then_some(time))
        }
        _ => error,
    }
}

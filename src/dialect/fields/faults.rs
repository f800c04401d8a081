//! Words the faults of a whole row of fields, and offers the repair where one is clear.

use super::{Builder, layout, parse};
use crate::describe;
use crate::dialect::grammar::{Misreading, STANDARD_MACROS, Separator};
use crate::dialect::{Dialect, Draws, ErrorKind, Grammar, SyntaxError, VIXIE, write};
use crate::schedule::{Calendar, Field, Times};
use crate::text::english::count;
use crate::text::{Span, nearest, quote};

#[cold]
pub fn wrong_count(dialect: &Dialect, text: &str, span: Span, found: usize) -> SyntaxError {
    let (grammar, written) = (&dialect.grammar, span.of(text));
    let most = grammar.fields.len();
    let least = most - usize::from(grammar.is_year_optional);
    let wanted = if least < most { format!("{least} or {most}") } else { most.to_string() };
    let message = match found {
        0 => "the expression is empty".into(),
        _ => format!("{} takes {wanted} fields, and this has {found}", dialect.scheduler),
    };
    let error = SyntaxError::new(span, message).help(format!("the fields are {}", layout(dialect)));
    if let Some(tab) = written.find('\t').filter(|_| grammar.separator == Separator::Spaces) {
        let tab = Span::new(span.start() + tab, span.start() + tab + 1);
        let message = format!("{} does not take a tab between fields", dialect.scheduler);
        return SyntaxError::new(tab, message).replace(" ");
    }
    if let Some(at) = written.find("**").filter(|_| found < least) {
        let stars = Span::new(span.start() + at, span.start() + at + 2);
        let message = format!("`**` joins two fields, leaving only {}", count(found, "field"));
        return SyntaxError::new(stars, message).replace("* *").certain();
    }
    let first_word = written.split(' ').next().unwrap_or_default();
    match dialect.daemon {
        _ if written.starts_with('#') => {
            SyntaxError::new(span, "this line is commented out").certain()
        }
        _ if found == 1 && grammar.macros.iter().any(|(name, _)| name[1..] == *written) => {
            SyntaxError::new(span, "a macro begins with `@`").replace(format!("@{written}"))
        }
        Some(_) if first_word.contains('=') => {
            SyntaxError::new(span, "a crontab reads this line as an assignment, and runs nothing")
                .help("put the assignment on a line of its own")
                .certain()
        }
        Some(_) if found > most => {
            error.help("in a crontab, whatever follows the fifth field is the command")
        }
        _ => error.maybe_replace((found == 5).then(|| from_crontab(grammar, written)).flatten()),
    }
}

/// The fields of a crontab schedule, written in another grammar.
fn from_crontab(grammar: &Grammar, text: &str) -> Option<String> {
    // With a `?` they were meant for this dialect, and only a field is missing.
    if text.contains('?') {
        return Some(if grammar.has(Field::Second) {
            format!("0 {text}")
        } else {
            format!("{text} *")
        });
    }
    let line = parse(&VIXIE, text, Span::all(text), &mut Draws::Lowest).ok()?;
    write::write_calendar(
        grammar,
        line.schedule.calendar().filter(|calendar| !calendar.is_empty())?,
    )
    .ok()
}

#[cold]
pub fn unknown_macro(dialect: &Dialect, text: &str, span: Span) -> SyntaxError {
    let (grammar, written) = (&dialect.grammar, span.of(text));
    if grammar.macros.is_empty() {
        let expansion = STANDARD_MACROS.iter().find(|(name, _)| name.eq_ignore_ascii_case(written));
        let fields = expansion.and_then(|(_, expansion)| from_crontab(grammar, expansion));
        let message = format!("{} has no macros such as {}", dialect.scheduler, quote(written));
        return SyntaxError::new(span, message).maybe_replace(fields);
    }
    let names =
        grammar.macros.iter().map(|(name, _)| *name).chain(grammar.has_reboot.then_some("@reboot"));
    SyntaxError::new(span, format!("{} is not a macro on {}", quote(written), dialect.scheduler))
        .help(format!("the macros are {}", names.clone().collect::<Vec<_>>().join(", ")))
        .maybe_replace(match written {
            "@minutely" | "@every_minute" => from_crontab(grammar, "* * * * *"),
            _ => nearest(written, names).map(String::from),
        })
}

#[cold]
pub fn day_field_clash(dialect: &Dialect, text: &str, fields: [Span; 7]) -> SyntaxError {
    let (date, weekday) = (fields[Field::Date as usize], fields[Field::Weekday as usize]);
    let needs = format!("{} needs `?` in exactly one day field", dialect.scheduler);
    match (date.of(text), weekday.of(text)) {
        ("?", _) => SyntaxError::new(date, format!("{needs}, not both")).replace("*"),
        (_, "*") => SyntaxError::new(weekday, needs).replace("?"),
        ("*", _) => SyntaxError::new(date, needs).replace("?"),
        _ => SyntaxError::new(date.through(weekday), needs)
            .help("it cannot combine a day of month with a day of week; keep one"),
    }
}

/// Adds what the scheduler would do with a malformed field, if it does not refuse it.
#[cold]
pub fn misread(
    dialect: &Dialect,
    field: Field,
    text: &str,
    place: Span,
    mut error: SyntaxError,
) -> SyntaxError {
    let outcome = match (dialect.grammar.misread)(field, place.of(text)) {
        _ if error.kind != ErrorKind::Refused => return error,
        None => return error,
        Some(Misreading::Nothing) => format!("would accept it, and match no {}", field.name()),
        Some(Misreading::Dropped) => "would drop the line without a word".into(),
        Some(Misreading::As(taken)) => {
            let (calendar, draws) = (&mut Calendar::daily(Times::ALL), &mut Draws::Lowest);
            let mut builder =
                Builder { dialect, draws, calendar, stand_in: None, has_open_day_field: false };
            if builder.read(field, &taken, Span::all(&taken)).is_err() {
                return error;
            }
            format!(
                "would still run, taking this as {} ({})",
                quote(&taken),
                describe::field(builder.calendar, field)
            )
        }
    };
    let scheduler =
        if error.message.contains(dialect.scheduler) { "it" } else { dialect.scheduler };
    error.message += &format!("; {scheduler} {outcome}");
    error.of_kind(ErrorKind::Accident)
}

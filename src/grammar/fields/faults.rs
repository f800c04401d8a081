//! Words the faults of a whole row of fields, and offers the repair where one is clear.

use crate::grammar::choices::{Grammar, STANDARD_MACROS, Separator};
use crate::grammar::error::SyntaxError;
use crate::grammar::hash::Draws;
use crate::grammar::parser::Parser;
use crate::grammar::write::write_calendar;
use crate::schedule::Field;
use crate::text::english::count;
use crate::text::{Span, mistyped, quote};

impl Parser<'_> {
    pub(super) fn wrong_count(self, text: &str, span: Span, found: usize) -> SyntaxError {
        let (grammar, scheduler, written) = (self.grammar, self.scheduler, span.of(text));
        let most = grammar.fields.len();
        let least = most - usize::from(grammar.optional.is_some());
        if grammar.separator == Separator::Spaces
            && let Some(tab) = written.find('\t')
        {
            let message = format!("{scheduler} does not take a tab between fields");
            return SyntaxError::new(Span::new(tab, tab + 1).shifted(span.start()), message)
                .replace(" ");
        }
        if found < least
            && let Some(at) = written.find("**")
        {
            let message = format!("`**` joins two fields, leaving only {}", count(found, "field"));
            return SyntaxError::new(Span::new(at, at + 2).shifted(span.start()), message)
                .replace("* *")
                .certain();
        }
        if written.starts_with('#') {
            return SyntaxError::new(span, "this line is commented out").certain();
        }
        if found == 1 && grammar.each_macro().any(|(name, _)| name[1..] == *written) {
            return SyntaxError::new(span, "a macro begins with `@`")
                .replace(format!("@{written}"));
        }
        if grammar.precedes_command
            && written.split(' ').next().is_some_and(|first| first.contains('='))
        {
            return SyntaxError::new(
                span,
                "a crontab reads this line as an assignment, and runs nothing",
            )
            .help("put the assignment on a line of its own")
            .certain();
        }
        let wanted = if least < most { format!("{least} or {most}") } else { most.to_string() };
        let error = match found {
            0 => SyntaxError::new(span, "the expression is empty"),
            _ => SyntaxError::new(
                span,
                format!("{scheduler} takes {wanted} fields, and this has {found}"),
            ),
        };
        if grammar.precedes_command && found > most {
            return error.help("in a crontab, whatever follows the fifth field is the command");
        }
        let mended = match found {
            // With a `?` they were meant for this dialect, and only a field is missing.
            5 if written.contains('?') && grammar.has(Field::Second) => {
                Some(format!("0 {written}"))
            }
            5 if written.contains('?') => Some(format!("{written} *")),
            5 => self.translate_crontab(written),
            _ => None,
        };
        error.help(format!("the fields are {}", grammar.layout())).maybe_replace(mended).guessed()
    }

    /// The fields of a crontab schedule, written in this grammar.
    fn translate_crontab(self, text: &str) -> Option<String> {
        let crontab = Parser { grammar: &Grammar::CRONTAB, ..self };
        let line = crontab.parse(text, Span::all(text), &mut Draws::Lowest).ok()?;
        write_calendar(
            self.grammar,
            line.schedule.calendar().filter(|calendar| !calendar.is_empty())?,
        )
        .ok()
    }

    pub(super) fn unknown_macro(self, text: &str, span: Span) -> SyntaxError {
        let (grammar, scheduler, written) = (self.grammar, self.scheduler, span.of(text));
        let others = [
            ("@minutely", "* * * * *"),
            ("@every_minute", "* * * * *"),
            ("@quarterly", "0 0 1 */3 *"),
        ];
        let known = STANDARD_MACROS
            .iter()
            .chain(&others)
            .find(|(name, _)| name.eq_ignore_ascii_case(written));
        let fields = known.and_then(|(_, expansion)| self.translate_crontab(expansion));
        if grammar.macros.is_empty() {
            let message = format!("{scheduler} has no macros such as {}", quote(written));
            return SyntaxError::new(span, message).maybe_replace(fields);
        }
        let names = grammar
            .each_macro()
            .map(|(name, _)| *name)
            .chain(grammar.has_reboot.then_some("@reboot"));
        SyntaxError::new(span, format!("{} is not a macro on {scheduler}", quote(written)))
            .help(format!("the macros are {}", names.clone().collect::<Vec<_>>().join(", ")))
            .maybe_replace(mistyped(written, names).map(String::from).or(fields))
    }

    pub(super) fn day_field_clash(self, text: &str, date: Span, weekday: Span) -> SyntaxError {
        let needs = format!("{} needs `?` in exactly one day field", self.scheduler);
        match (date.of(text), weekday.of(text)) {
            ("?", _) => SyntaxError::new(date, format!("{needs}, not both")).replace("*"),
            (_, "*") => SyntaxError::new(weekday, needs).replace("?"),
            ("*", _) => SyntaxError::new(date, needs).replace("?"),
            _ => SyntaxError::new(date.through(weekday), needs)
                .help("it cannot combine a day of month with a day of week; keep one"),
        }
    }
}

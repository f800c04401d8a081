//! Words each fault that the item grammar finds, and offers the repair where one is clear.

use super::range_values;
use super::{Reader, Term};
use crate::dialect::fields::layout;
use crate::dialect::grammar::{CalendarItems, Draw, QuestionMark};
use crate::dialect::{ErrorKind, SyntaxError, write_values};
use crate::schedule::Field;
use crate::text::english::{MONTHS, WEEKDAYS};
use crate::text::{Span, quote};

impl Reader<'_> {
    /// The whole of the current item, up to the next comma.
    fn item_span(&self) -> Span {
        let rest = &self.bytes[self.at..];
        Span::new(self.start, self.at + rest.iter().take_while(|&&byte| byte != b',').count())
    }

    /// An error on the whole item, whose message follows the item itself.
    fn fault(&self, complaint: impl AsRef<str>) -> SyntaxError {
        let span = self.item_span();
        SyntaxError::new(span, format!("{} {}", quote(span.of(self.text)), complaint.as_ref()))
    }

    /// The values from `first` to `last`, wrapping if need be, as this dialect would take them.
    fn spelled_out(&self, first: u32, last: u32, step: u32) -> String {
        let grammar = &self.dialect.grammar;
        write_values(grammar, self.field, range_values(grammar, self.field, (first, last), step))
    }

    #[cold]
    pub(super) fn unexpected(&self) -> SyntaxError {
        let rest = &self.text[self.at..self.whole.end()];
        let Some(character) = rest.chars().next().filter(|&character| character != ',') else {
            return self.missing_value();
        };
        let (scheduler, field) = (self.dialect.scheduler, self.field.name());
        let here = Span::new(self.at, self.at + character.len_utf8());
        let word = rest.split(|character: char| !character.is_ascii_alphabetic()).next();
        let grammar = &self.dialect.grammar;
        let lacks_calendar_items = grammar.calendar_items == CalendarItems::None;
        match (character, word.unwrap_or_default()) {
            ('?', _) => {
                let message = match grammar.question_mark {
                    QuestionMark::Refused => format!("{scheduler} has no `?`"),
                    _ => "`?` must be the whole of a day field".into(),
                };
                SyntaxError::new(here, message)
                    .maybe_replace((self.whole.len() == 1).then_some("*"))
            }
            ('/', _) if self.at == self.start => {
                self.fault("has nothing before the step").edit(here, "*/")
            }
            ('*', _) if self.item_span().of(self.text).bytes().all(|byte| byte == b'*') => {
                self.fault("has more than one star").replace("*")
            }
            (_, "st" | "nd" | "rd" | "th") if self.field == Field::Date && self.follows_digit() => {
                self.fault("must be just the number").edit(Span::new(self.at, self.at + 2), "")
            }
            (_, "h") if self.at == self.start && grammar.draw == Some(Draw::Hash) => {
                SyntaxError::new(here, "`H` must be in upper case").replace("H")
            }
            (_, "H") if self.at == self.start => {
                SyntaxError::new(self.item_span(), format!("{scheduler} has no `H`"))
            }
            ('#', _) | (_, "L" | "W" | "LW") if lacks_calendar_items && self.field.is_day() => {
                let symbol = if character == '#' { "#" } else { word.unwrap_or_default() };
                SyntaxError::new(self.item_span(), format!("{scheduler} has no `{symbol}`")).help(
                    "only Quartz, EventBridge and Spring have it; `cronx convert` looks for an \
                     equivalent",
                )
            }
            (_, "L") if self.field == Field::Weekday && self.at == self.start => {
                self.fault("needs a weekday before the `L`, as in `FRIL`")
            }
            (_, "l" | "w" | "lw") if self.field == Field::Date && !lacks_calendar_items => self
                .fault("must be in upper case")
                .replace(self.item_span().of(self.text).to_ascii_uppercase()),
            (_, word) if word.len() > 1 && !self.follows_digit() => self.bad_name(word),
            _ => {
                let (item, character) = (self.item_span().of(self.text), quote(here.of(self.text)));
                let message = if item.len() == here.len() {
                    format!("{character} is not valid in the {field} field")
                } else {
                    format!("unexpected {character} in the {field} {}", quote(item))
                };
                let error = SyntaxError::new(here, message).help(self.allowed());
                match rest.as_bytes() {
                    [b'.', b'.', ..] => error.edit(Span::new(self.at, self.at + 2), "-"),
                    [b';', ..] => error.replace(","),
                    [b'\\', ..] => error.replace("/"),
                    [b'O' | b'o', ..] => error.replace("0"),
                    [b'0'..=b'9', ..] if item.starts_with('*') => {
                        error.edit(Span::new(self.at, self.at), "/")
                    }
                    _ => error,
                }
            }
        }
    }

    fn follows_digit(&self) -> bool {
        self.at > self.start && self.bytes[self.at - 1].is_ascii_digit()
    }

    fn allowed(&self) -> String {
        let (low, high) = self.dialect.grammar.bounds(self.field);
        let names = match self.field {
            _ if !self.dialect.grammar.has_names() => "",
            Field::Month => " or JAN to DEC",
            Field::Weekday => " or SUN to SAT",
            _ => "",
        };
        let field = self.field.name();
        format!("the {field} takes {low} to {high}{names}, with `*`, `,`, `-` and `/`")
    }

    fn missing_value(&self) -> SyntaxError {
        if self.at > self.start {
            return self.fault("is a range with no end");
        }
        let field = self.whole.of(self.text);
        let items: Vec<_> = field.split(',').filter(|item| !item.is_empty()).collect();
        let message = format!("the {} list {} has an empty item", self.field.name(), quote(field));
        SyntaxError::new(self.whole, message)
            .maybe_replace((!items.is_empty()).then(|| items.join(",")))
    }

    fn bad_name(&self, word: &str) -> SyntaxError {
        let span = Span::locate(word, self.text);
        let (scheduler, shown) = (self.dialect.scheduler, quote(word));
        let is_spelled =
            |name: &&str| name.to_ascii_lowercase().starts_with(&word.to_ascii_lowercase());
        let number = self.number_of_name(word.as_bytes());
        let is_a_name = WEEKDAYS.iter().chain(&MONTHS).any(is_spelled);
        match number.filter(|_| is_a_name || word.len() <= 4 && !word.ends_with(['L', 'l'])) {
            Some(number) if !self.dialect.grammar.has_names() => SyntaxError::new(
                span,
                format!("{scheduler} takes numbers, not names such as {shown}"),
            )
            .replace(number.to_string()),
            Some(_) => {
                SyntaxError::new(span, format!("{shown} is too long: names have three letters"))
                    .replace(&word[..3])
            }
            None => SyntaxError::new(span, format!("{shown} is not a valid {}", self.field.name()))
                .help(if is_a_name && word.len() > 2 {
                    format!("the fields are in the order {}", layout(self.dialect))
                } else {
                    self.allowed()
                }),
        }
    }

    #[cold]
    pub(super) fn out_of_range(&self, span: Span, number: u32) -> SyntaxError {
        let grammar = &self.dialect.grammar;
        let (low, high) = grammar.bounds(self.field);
        let (field, written) = (self.field.name(), quote(span.of(self.text)));
        let error = SyntaxError::new(span, format!("{field} {written} is outside {low} to {high}"));
        let item = self.item_span();
        let is_whole_item = span == item;
        let ends_range = span.start() > self.start && span.end() == item.end();
        let range_start = self.text[self.start..span.start()].trim_end_matches('-').parse::<u32>();
        match self.field {
            Field::Weekday if number == 7 || number == 0 => {
                let error = error.help(format!("Sunday is {low} on {}", self.dialect.scheduler));
                match range_start {
                    _ if is_whole_item => error.replace("SUN"),
                    Ok(first) if ends_range && number == 7 => {
                        error.edit(item, self.spelled_out(first, if first == 0 { 6 } else { 0 }, 1))
                    }
                    _ => error,
                }
            }
            Field::Second | Field::Minute | Field::Hour if number == high + 1 => {
                let error = error.help(format!("the {field}s start from 0"));
                // 24:00 on Monday is 00:00 on Tuesday, so 0 is the same only if no later field is set.
                let later = self.text[self.whole.end()..].lines().next().unwrap_or_default();
                let is_cycle_open = later.chars().all(|character| "*? \t)".contains(character));
                match range_start {
                    _ if is_whole_item => error.maybe_replace(is_cycle_open.then_some("0")),
                    Ok(0) => error.replace(high.to_string()),
                    _ => error,
                }
            }
            _ => error,
        }
    }

    #[cold]
    pub(super) fn reversed(&self, first: u32, last: u32) -> SyntaxError {
        let error = self.fault(format!("runs backwards, which {} refuses", self.dialect.scheduler));
        let step = self.text[self.at..self.item_span().end()].strip_prefix('/');
        match step.map_or(Ok(1), str::parse::<u16>) {
            _ if self.field == Field::Year => {
                error.edit(self.since(self.start), format!("{last}-{first}"))
            }
            Ok(step @ 1..) => error.replace(self.spelled_out(first, last, step.into())),
            _ => error,
        }
    }

    #[cold]
    pub(super) fn reversed_draw(&self) -> SyntaxError {
        self.fault("draws from a range that runs backwards")
    }

    #[cold]
    pub(super) fn mixed_range(&self, first: u32, last: u32) -> SyntaxError {
        self.fault(format!("mixes a name with a number, which {} refuses", self.dialect.scheduler))
            .maybe_replace(
                (self.at == self.item_span().end()).then(|| self.spelled_out(first, last, 1)),
            )
    }

    fn accident(&self, reading: &str) -> SyntaxError {
        let scheduler = self.dialect.scheduler;
        self.fault(format!("is accepted only by accident: {scheduler} {reading}"))
            .of_kind(ErrorKind::Accident)
    }

    #[cold]
    pub(super) fn sunday_to_sunday(&self) -> SyntaxError {
        self.accident("reads it as every day").replace("SUN")
    }

    #[cold]
    pub(super) fn ends_on_seven(&self, first: u32) -> SyntaxError {
        self.accident(&format!("takes the 0 for Sunday and reads `{first}-7`"))
            .replace(self.spelled_out(first, 0, 1))
    }

    #[cold]
    pub(super) fn step_after_name(&self, term: Term, step: u32) -> SyntaxError {
        let values = match term {
            Term::Range(first, last) => Some((first, last)),
            Term::Value(first) => Some((first, self.dialect.grammar.bounds(self.field).1)),
            _ => None,
        };
        self.accident("drops a step that follows a name")
            .maybe_replace(values.map(|(first, last)| self.spelled_out(first, last, step)))
    }

    #[cold]
    pub(super) fn missing_step(&self) -> SyntaxError {
        self.fault("needs a number after the `/`")
    }

    #[cold]
    pub(super) fn impossible_step(&self, step: u32) -> SyntaxError {
        self.fault(if step == 0 { "has a step of zero" } else { "has a step too large to read" })
    }

    #[cold]
    pub(super) fn bare_step(&self, first: u32, step: u32) -> SyntaxError {
        let scheduler = self.dialect.scheduler;
        self.fault(format!("steps from a single value; {scheduler} needs a range or a star there"))
            .replace(self.dialect.grammar.ranged_step(self.field, first, step))
    }

    #[cold]
    pub(super) fn step_past_limit(&self, term: Term, step: u32) -> SyntaxError {
        let (low, high) = self.dialect.grammar.bounds(self.field);
        let first = if let Term::Value(first) = term { first } else { low };
        self.fault(format!("has a step above {high}, which {} refuses", self.dialect.scheduler))
            .help(format!("a step cannot reach beyond its own field, the {}", self.field.name()))
            .maybe_replace((step == self.field.size()).then(|| first.to_string()))
    }

    #[cold]
    pub(super) fn step_on_draw(&self, first: u32, last: u32) -> SyntaxError {
        match self.dialect.grammar.draw {
            Some(Draw::Random) => self.fault("has a step, which cannot follow a `~`"),
            _ => self.fault(format!("has a step wider than its range, {first} to {last}")),
        }
    }

    #[cold]
    pub(super) fn bad_hash(&self) -> SyntaxError {
        self.fault("is not one of `H`, `H/15`, `H(0-29)` and `H(0-29)/10`")
    }

    #[cold]
    pub(super) fn bad_offset(&self, least: u32) -> SyntaxError {
        self.fault(format!("needs a number from {least} to 30 after `L-`"))
    }

    #[cold]
    pub(super) fn bad_week(&self) -> SyntaxError {
        self.fault("needs a week from 1 to 5 after the `#`")
    }

    #[cold]
    pub(super) fn not_alone(&self) -> SyntaxError {
        let (field, scheduler) = (quote(self.whole.of(self.text)), self.dialect.scheduler);
        SyntaxError::new(
            self.whole,
            format!("{field} lists a `#` or `L` item; {scheduler} takes one alone"),
        )
        .help("give each item a schedule of its own")
    }
}

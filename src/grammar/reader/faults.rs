//! Words each fault that the item grammar finds, and offers the repair where one is clear.

use super::Reader;
use crate::grammar::choices::{CalendarItems, Grammar, LastWeekday, Numbering, QuestionMark};
use crate::grammar::error::SyntaxError;
use crate::grammar::item::{Item, Term, range_values};
use crate::grammar::write::{write_named, write_values};
use crate::schedule::{Draw, Field};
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
        let grammar = self.grammar;
        write_values(grammar, self.field, range_values(grammar, self.field, (first, last), step))
    }

    pub(super) fn unexpected(&self) -> SyntaxError {
        let rest = &self.text[self.at..self.whole.end()];
        let Some(character) = rest.chars().next().filter(|&character| character != ',') else {
            return self.missing_value();
        };
        let (scheduler, field) = (self.scheduler, self.field.name());
        let here = Span::new(self.at, self.at + character.len_utf8());
        let word = rest.split(|character: char| !character.is_ascii_alphabetic()).next();
        let grammar = self.grammar;
        let lacks_calendar_items = grammar.calendar_items == CalendarItems::NONE;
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
                SyntaxError::new(self.item_span(), format!("{scheduler} has no `{symbol}`"))
                    .help(self.without_calendar_items())
            }
            (_, "L")
                if self.field == Field::Weekday
                    && self.at == self.start
                    && grammar.calendar_items.last_weekday == Some(LastWeekday::Suffix) =>
            {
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
                    [b'\\', ..] => error.replace("/").guessed(),
                    [b'O' | b'o', ..] => error.replace("0").guessed(),
                    [b'0'..=b'9', ..] if item.starts_with('*') => {
                        error.edit(Span::at(self.at), "/").guessed()
                    }
                    _ => error,
                }
            }
        }
    }

    /// How to get the days of an `L`, `W` or `#` item where there is none.
    fn without_calendar_items(&self) -> String {
        let grammar = Grammar { calendar_items: CalendarItems::USUAL, ..*self.grammar };
        let term = self.reread(&grammar).and_then(|items| Some(items.first()?.term));
        let (dates, test) = match term {
            Some(Term::InWeek { week: week @ 1..=5, .. }) => (format!("{}-{}", 7 * week - 6, (7 * week).min(31)), "its weekday"),
            Some(Term::InWeek { .. }) => ("22-31".into(), "its weekday, and that next week is in another month"),
            Some(Term::FromEnd { offset: 0, nearest: false }) => ("28-31".into(), "that tomorrow is the 1st"),
            _ => return "run it on every day that could be the right one, and have the job test the date".into(),
        };
        format!(
            "use the dates `{dates}` with `*` for the day of week, and have the job test {test}"
        )
    }

    /// The whole field, as another grammar reads it.
    fn reread(&self, grammar: &Grammar) -> Option<Vec<Item>> {
        let at = self.whole.start();
        let mut reader = Reader { grammar, at, ..*self };
        let mut items = vec![reader.item().ok()?];
        while reader.eat(b',') {
            items.push(reader.item().ok()?);
        }
        Some(items)
    }

    /// A field with a weekday 0 was numbered as in a crontab, so every number in it is a day out.
    fn renumbered(&self) -> Option<String> {
        let grammar = Grammar { numbering: Numbering::ZeroToSeven, ..*self.grammar };
        let items = self.reread(&grammar)?;
        let named = items.iter().map(|item| write_named(&grammar, item));
        Some(named.collect::<Option<Vec<_>>>()?.join(","))
    }

    fn follows_digit(&self) -> bool {
        self.at > self.start && self.bytes[self.at - 1].is_ascii_digit()
    }

    fn allowed(&self) -> String {
        let (low, high) = self.grammar.bounds(self.field);
        let names = match self.field {
            _ if !self.grammar.has_names() => "",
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
        let (scheduler, shown) = (self.scheduler, quote(word));
        let is_spelled =
            |name: &&str| name.to_ascii_lowercase().starts_with(&word.to_ascii_lowercase());
        let number = self.grammar.number_of_name(self.field, word);
        let is_a_name = WEEKDAYS.iter().chain(&MONTHS).any(is_spelled);
        let is_meant = is_a_name || word.len() <= 4 && !word.ends_with(['L', 'l']);
        match if is_meant { number } else { None } {
            Some(number) if !self.grammar.has_names() => SyntaxError::new(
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
                    format!("the fields are in the order {}", self.grammar.layout())
                } else {
                    self.allowed()
                }),
        }
    }

    pub(super) fn out_of_range(&self, span: Span, number: u32) -> SyntaxError {
        let grammar = self.grammar;
        let (low, high) = grammar.bounds(self.field);
        let (field, written) = (self.field.name(), quote(span.of(self.text)));
        let error = SyntaxError::new(span, format!("{field} {written} is outside {low} to {high}"));
        let item = self.item_span();
        let is_whole_item = span == item;
        let ends_range = span.start() > self.start && span.end() == item.end();
        let range_start = self.text[self.start..span.start()].trim_end_matches('-').parse::<u32>();
        match self.field {
            Field::Weekday if number == 7 || number == 0 => {
                let error = error.help(format!("Sunday is {low} on {}", self.scheduler));
                match range_start {
                    _ if span == self.whole => error.replace("SUN"),
                    _ if number == 0 => match self.renumbered() {
                        Some(named) => error.edit(self.whole, named).guessed(),
                        None => error,
                    },
                    _ if is_whole_item => error.replace("SUN"),
                    Ok(first) if ends_range => {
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
                    _ if is_whole_item => {
                        error.maybe_replace(is_cycle_open.then_some("0")).guessed()
                    }
                    Ok(0) => error.replace(high.to_string()),
                    _ => error,
                }
            }
            _ => error,
        }
    }

    pub(super) fn reversed(&self, first: u32, last: u32) -> SyntaxError {
        let error = self.fault(format!("runs backwards, which {} refuses", self.scheduler));
        let step = self.text[self.at..self.item_span().end()].strip_prefix('/');
        match step.map_or(Ok(1), str::parse::<u16>) {
            _ if self.field == Field::Year => {
                error.edit(self.since(self.start), format!("{last}-{first}")).guessed()
            }
            Ok(step @ 1..) => error.replace(self.spelled_out(first, last, step.into())),
            _ => error,
        }
    }

    pub(super) fn reversed_draw(&self) -> SyntaxError {
        self.fault("draws from a range that runs backwards")
    }

    pub(super) fn mixed_range(&self, first: u32, last: u32) -> SyntaxError {
        self.fault(format!("mixes a name with a number, which {} refuses", self.scheduler))
            .maybe_replace(
                (self.at == self.item_span().end()).then(|| self.spelled_out(first, last, 1)),
            )
    }

    pub(super) fn sunday_to_sunday(&self) -> SyntaxError {
        self.fault(format!("is not just Sunday on {}", self.scheduler)).replace("SUN")
    }

    pub(super) fn ends_on_seven(&self, first: u32) -> SyntaxError {
        self.fault(format!("ends in a 0, which {} takes for Sunday's 7", self.scheduler))
            .replace(self.spelled_out(first, 0, 1))
    }

    pub(super) fn step_after_name(&self, term: Term, step: u32) -> SyntaxError {
        let values = match term {
            Term::Range(first, last) => Some((first, last)),
            Term::Value(first) => Some((first, self.grammar.bounds(self.field).1)),
            _ => None,
        };
        self.fault(format!("has a step after a name, which {} drops", self.scheduler))
            .maybe_replace(values.map(|(first, last)| self.spelled_out(first, last, step)))
    }

    pub(super) fn missing_step(&self) -> SyntaxError {
        self.fault("needs a number after the `/`")
    }

    pub(super) fn impossible_step(&self, step: u32) -> SyntaxError {
        self.fault(if step == 0 { "has a step of zero" } else { "has a step too large to read" })
    }

    pub(super) fn bare_step(&self, first: u32, step: u32) -> SyntaxError {
        let scheduler = self.scheduler;
        self.fault(format!("steps from a single value; {scheduler} needs a range or a star there"))
            .replace(self.grammar.ranged_step(self.field, first, step))
    }

    pub(super) fn step_past_limit(&self, term: Term, step: u32, largest: u32) -> SyntaxError {
        let low = self.grammar.bounds(self.field).0;
        let first = if let Term::Value(first) = term { first } else { low };
        self.fault(format!("has a step above {largest}, which {} refuses", self.scheduler))
            .help(format!("a step cannot reach beyond its own field, the {}", self.field.name()))
            .maybe_replace((step == self.field.size()).then(|| first.to_string()))
    }

    pub(super) fn step_on_draw(&self, first: u32, last: u32) -> SyntaxError {
        match self.grammar.draw {
            Some(Draw::Random) => self.fault("has a step, which cannot follow a `~`"),
            _ => self.fault(format!("has a step wider than its range, {first} to {last}")),
        }
    }

    pub(super) fn bad_hash(&self) -> SyntaxError {
        self.fault("is not one of `H`, `H/15`, `H(0-29)` and `H(0-29)/10`")
    }

    pub(super) fn bad_offset(&self, least: u32) -> SyntaxError {
        self.fault(format!("needs a number from {least} to 30 after `L-`"))
    }

    pub(super) fn bad_week(&self) -> SyntaxError {
        self.fault("needs a week from 1 to 5 after the `#`")
    }

    pub(super) fn not_alone(&self) -> SyntaxError {
        let (field, scheduler) = (quote(self.whole.of(self.text)), self.scheduler);
        SyntaxError::new(
            self.whole,
            format!("{field} lists a `#`, `L` or `W` item; {scheduler} takes one alone"),
        )
        .help("give each item a schedule of its own")
    }
}

//! Reads a field's comma-separated items.

mod faults;

use super::choices::{
    BareStep, CalendarItems, Grammar, LastWeekday, Names, QuestionMark, Reversed,
};
use super::error::SyntaxError;
use super::item::{Item, Term};
use super::parser::Parser;
use crate::schedule::{Draw, Field, Weekdays};
use crate::text::english::{MONTHS, WEEKDAYS};
use crate::text::{Span, quote, strip_prefix_any_case};

type Parsed<T> = Result<T, SyntaxError>;

impl Parser<'_> {
    /// Adds the items of the field at `span`.
    pub(super) fn read_items(
        self,
        field: Field,
        text: &str,
        span: Span,
        items: &mut Vec<Item>,
    ) -> Parsed<()> {
        let Self { grammar, scheduler, .. } = self;
        let (bytes, at) = (&text.as_bytes()[..span.end()], span.start());
        let mut reader = Reader {
            grammar,
            scheduler,
            field,
            text,
            bytes,
            whole: span,
            start: at,
            at,
            has_digits: false,
            week_of_range: None,
        };
        let first = items.len();
        loop {
            let item = reader.item()?;
            match (item.term, reader.week_of_range) {
                (Term::Range(first, last), Some(week)) => items.extend(
                    (first..=last)
                        .map(|weekday| Item { term: Term::InWeek { weekday, week }, ..item }),
                ),
                _ => items.push(item),
            }
            if !reader.eat(b',') {
                break;
            }
        }
        match (grammar.objection)(&items[first..], text) {
            Some(reason) => {
                Err(SyntaxError::new(span, format!("{} {reason}", quote(span.of(text)))))
            }
            None => Ok(()),
        }
    }
}

struct Reader<'a> {
    grammar: &'a Grammar,
    scheduler: &'static str,
    field: Field,
    text: &'a str,
    /// The text up to the end of the field.
    bytes: &'a [u8],
    whole: Span,
    /// Where the current item began.
    start: usize,
    at: usize,
    has_digits: bool,
    /// The 1 of `MON-FRI#1`.
    week_of_range: Option<u32>,
}

impl Reader<'_> {
    fn item(&mut self) -> Parsed<Item> {
        (self.start, self.has_digits) = (self.at, false);
        let term = self.term()?;
        let allowed = self.grammar.calendar_items;
        let is_weekday_range = self.field == Field::Weekday
            && matches!(term, Term::Range(first, last) if first < last);
        let has_week = allowed.nth_of_range && is_weekday_range && self.eat(b'#');
        self.week_of_range = if has_week { Some(self.week()?) } else { None };
        let can_step = !has_week
            && matches!(term, Term::Star | Term::Value(_) | Term::Range(..) | Term::Drawn(..));
        let step = if can_step && self.eat(b'/') { Some(self.step(term)?) } else { None };
        if !matches!(self.peek(), None | Some(b',')) {
            return Err(self.unexpected());
        }
        let (field, has_digits) = (self.field, self.has_digits);
        Ok(Item { field, span: self.since(self.start), term, step, has_digits })
    }

    fn term(&mut self) -> Parsed<Term> {
        let grammar = self.grammar;
        match self.peek() {
            Some(b'*') => self.take(Term::Star),
            Some(b'?') if self.allows_question_mark() => self.take(Term::Star),
            Some(b'/') if grammar.allows_lone_step => Ok(Term::Star),
            Some(b'H') if grammar.draw == Some(Draw::Hash) => self.hash(),
            Some(b'~') if grammar.draw == Some(Draw::Random) => {
                self.random(grammar.bounds(self.field).0)
            }
            Some(b'L' | b'l') if self.has_calendar_items() => self.last(),
            _ => self.valued_term(),
        }
    }

    /// A term that begins with a number or a name.
    fn valued_term(&mut self) -> Parsed<Term> {
        let first = self.value(true)?;
        match self.peek() {
            Some(b'-') => self.range(first),
            Some(b'~') if self.grammar.draw == Some(Draw::Random) => self.random(first),
            None | Some(b',' | b'/') => Ok(Term::Value(first)),
            _ if !self.has_calendar_items() => Ok(Term::Value(first)),
            _ if self.field == Field::Date => {
                let allowed = self.grammar.calendar_items;
                if !(allowed.nearest && self.eat_letter(b'W')) {
                    Ok(Term::Value(first))
                } else if allowed.nearest_falls_back && first == 31 {
                    self.alone(Term::FromEnd { offset: 0, nearest: true })
                } else {
                    self.alone(Term::Nearest(first))
                }
            }
            _ => self.weekday_in_week(first),
        }
    }

    fn range(&mut self, first: u32) -> Parsed<Term> {
        let grammar = self.grammar;
        let starts_with_digits = self.has_digits;
        self.at += 1;
        let ends_with_digits = self.peek().is_some_and(|byte| byte.is_ascii_digit());
        let last = self.value(false)?;
        let is_weekday = self.field == Field::Weekday;
        if grammar.names == Names::Alone && starts_with_digits != ends_with_digits {
            return Err(self.mixed_range(first, last));
        }
        if is_weekday && first == 7 && grammar.seven_starts_ranges {
            return if last == 7 { Err(self.sunday_to_sunday()) } else { Ok(Term::Range(0, last)) };
        }
        match grammar.reversed {
            _ if first <= last => Ok(Term::Range(first, last)),
            Reversed::EmptyUnlessToSunday if last == 0 && self.peek() != Some(b'/') => {
                match first {
                    _ if is_weekday => Ok(Term::Range(first, 7)),
                    ..=7 => Err(self.ends_on_seven(first)),
                    _ => Ok(Term::Range(first, last)),
                }
            }
            Reversed::RefusedUnlessToSunday if is_weekday && last == 0 && !ends_with_digits => {
                Ok(Term::Range(first, 7))
            }
            Reversed::RefusedUnlessStepped
                if matches!(self.field, Field::Minute | Field::Hour)
                    && self.peek() == Some(b'/') =>
            {
                Ok(Term::Range(first, last))
            }
            Reversed::Refused
            | Reversed::RefusedUnlessToSunday
            | Reversed::RefusedUnlessStepped => Err(self.reversed(first, last)),
            _ if self.field == Field::Year => Err(self.reversed(first, last)),
            _ => Ok(Term::Range(first, last)),
        }
    }

    fn step(&mut self, term: Term) -> Parsed<u32> {
        let grammar = self.grammar;
        let Some(step) = self.number() else { return Err(self.missing_step()) };
        let is_named = !self.has_digits && matches!(term, Term::Value(_) | Term::Range(..));
        // The schedulers add a step in 32 bits, where a huge one overflows.
        let first = match term {
            Term::Value(first) | Term::Range(first, _) | Term::Drawn(first, _) => first,
            _ => grammar.star(self.field).0,
        };
        let (low, high) = grammar.bounds(self.field);
        let largest =
            if self.field == Field::Year { u32::MAX } else { (grammar.largest_step)(low, high) };
        match term {
            _ if step == 0 || step > i32::MAX as u32 - first => Err(self.impossible_step(step)),
            _ if is_named && grammar.names == Names::Alone => Err(self.step_after_name(term, step)),
            Term::Value(first) if grammar.bare_step == BareStep::Refused => {
                Err(self.bare_step(first, step))
            }
            Term::Star | Term::Value(_) if step > largest => {
                Err(self.step_past_limit(term, step, largest))
            }
            Term::Drawn(first, last)
                if grammar.draw == Some(Draw::Random) || step > last - first + 1 =>
            {
                Err(self.step_on_draw(first, last))
            }
            _ => Ok(step),
        }
    }

    /// `H` or `H(a-b)`.
    fn hash(&mut self) -> Parsed<Term> {
        self.at += 1;
        if !self.eat(b'(') {
            let (first, last) = self.field.bounds();
            // Only days that every month has.
            return Ok(Term::Drawn(first, if self.field == Field::Date { 28 } else { last }));
        }
        let first = self.value(false)?;
        self.expect(b'-')?;
        let last = self.value(false)?;
        self.expect(b')')?;
        self.drawn(first, last)
    }

    /// The rest of `a~b`, in which either end may be left out.
    fn random(&mut self, first: u32) -> Parsed<Term> {
        self.at += 1;
        let last = match self.peek() {
            None | Some(b',') => self.grammar.bounds(self.field).1,
            _ => self.value(false)?,
        };
        self.drawn(first, last)
    }

    fn drawn(&self, first: u32, last: u32) -> Parsed<Term> {
        if first <= last { Ok(Term::Drawn(first, last)) } else { Err(self.reversed_draw()) }
    }

    /// A term that begins with `L`.
    fn last(&mut self) -> Parsed<Term> {
        let allowed = self.grammar.calendar_items;
        if self.field == Field::Weekday && allowed.last_weekday == Some(LastWeekday::Prefix) {
            self.at += 1;
            let weekday = self.number().filter(|&day| day <= 7).ok_or_else(|| self.unexpected())?;
            self.has_digits = true;
            return self.alone(Term::InWeek { weekday, week: Weekdays::LAST_WEEK });
        }
        let exists = if self.field == Field::Weekday {
            allowed.lone_last_weekday
        } else {
            allowed.last_date
        };
        if !exists || !self.eat_letter(b'L') {
            return Err(self.unexpected());
        }
        if self.field == Field::Weekday {
            return self.alone(Term::Value(7));
        }
        if let Some(least) = allowed.least_offset
            && self.eat(b'-')
        {
            let offset = self.number().filter(|offset| (least..=30).contains(offset));
            let offset = offset.ok_or_else(|| self.bad_offset(least))?;
            let nearest = allowed.nearest_counted_back && self.eat_letter(b'W');
            return self.alone(Term::FromEnd { offset, nearest });
        }
        let nearest = allowed.nearest_last && self.eat_letter(b'W');
        self.alone(Term::FromEnd { offset: 0, nearest })
    }

    /// The rest of `6L` or `6#3`.
    fn weekday_in_week(&mut self, weekday: u32) -> Parsed<Term> {
        let allowed = self.grammar.calendar_items;
        let week = if self.eat_last_week() {
            Weekdays::LAST_WEEK
        } else if allowed.nth_weekday && self.eat(b'#') {
            self.week()?
        } else {
            return Ok(Term::Value(weekday));
        };
        self.alone(Term::InWeek { weekday, week })
    }

    fn week(&mut self) -> Parsed<u32> {
        self.number().filter(|week| (1..=5).contains(week)).ok_or_else(|| self.bad_week())
    }

    fn eat_last_week(&mut self) -> bool {
        let marks: &[&str] = match self.grammar.calendar_items.last_weekday {
            Some(LastWeekday::Suffix) => &["L"],
            Some(LastWeekday::AsWeek) => &["#last", "#L", "#-1"],
            Some(LastWeekday::Prefix) | None => &[],
        };
        let rest = &self.text[self.at..self.whole.end()];
        let mark = marks.iter().find(|mark| strip_prefix_any_case(rest, mark).is_some());
        self.at += mark.map_or(0, |mark| mark.len());
        mark.is_some()
    }

    fn alone(&self, term: Term) -> Parsed<Term> {
        let is_listed = self.start > self.whole.start() || self.peek() == Some(b',');
        let allowed = self.grammar.calendar_items;
        let may_be_listed =
            if self.field == Field::Date { allowed.lists_dates } else { allowed.lists_weekdays };
        if is_listed && !may_be_listed { Err(self.not_alone()) } else { Ok(term) }
    }

    fn value(&mut self, may_start_range: bool) -> Parsed<u32> {
        let grammar = self.grammar;
        let start = self.at;
        let Some(number) = self.number() else { return self.name() };
        self.has_digits = true;
        let (low, high) = grammar.bounds(self.field);
        let is_leading_seven = || {
            (self.field, number, self.peek()) == (Field::Weekday, 7, Some(b'-'))
                && may_start_range
                && grammar.seven_starts_ranges
        };
        if (low..=high).contains(&number) || is_leading_seven() {
            Ok(number)
        } else {
            Err(self.out_of_range(self.since(start), number))
        }
    }

    fn name(&mut self) -> Parsed<u32> {
        let grammar = self.grammar;
        let letters = self.bytes[self.at..].iter().take_while(|byte| byte.is_ascii_alphabetic());
        let word = &self.text[self.at..self.at + letters.count()];
        let is_last_of_month =
            self.has_calendar_items() && matches!(word.as_bytes(), [_, _, _, b'L' | b'l']);
        let (low, high) = grammar.bounds(self.field);
        match grammar.number_of_name(self.field, word) {
            Some(number) if !(low..=high).contains(&number) => Err(self.unexpected()),
            Some(number) if grammar.has_names() && (word.len() == 3 || is_last_of_month) => {
                self.at += 3;
                Ok(number)
            }
            Some(number)
                if grammar.names == Names::InFull
                    && WEEKDAYS
                        .iter()
                        .chain(&MONTHS)
                        .any(|name| name.eq_ignore_ascii_case(word)) =>
            {
                self.at += word.len();
                Ok(number)
            }
            _ => Err(self.unexpected()),
        }
    }

    fn number(&mut self) -> Option<u32> {
        let mut number = None;
        while let Some(digit @ b'0'..=b'9') = self.peek() {
            let tens = number.unwrap_or(0_u32).saturating_mul(10);
            number = Some(tens.saturating_add(u32::from(digit - b'0')));
            self.at += 1;
        }
        number
    }

    fn has_calendar_items(&self) -> bool {
        self.field.is_day() && self.grammar.calendar_items != CalendarItems::NONE
    }

    fn allows_question_mark(&self) -> bool {
        match self.grammar.question_mark {
            QuestionMark::Refused => false,
            QuestionMark::SameAsStar => true,
            _ => self.field.is_day() && self.whole.len() == 1,
        }
    }

    fn peek(&self) -> Option<u8> {
        self.bytes.get(self.at).copied()
    }

    fn eat(&mut self, byte: u8) -> bool {
        let is_next = self.peek() == Some(byte);
        self.at += usize::from(is_next);
        is_next
    }

    fn eat_letter(&mut self, upper: u8) -> bool {
        let any_case =
            self.field == Field::Weekday || self.grammar.calendar_items.dates_in_any_case;
        self.eat(upper) || any_case && self.eat(upper.to_ascii_lowercase())
    }

    fn expect(&mut self, byte: u8) -> Parsed<()> {
        if self.eat(byte) { Ok(()) } else { Err(self.bad_hash()) }
    }

    fn take(&mut self, term: Term) -> Parsed<Term> {
        self.at += 1;
        Ok(term)
    }

    fn since(&self, start: usize) -> Span {
        Span::new(start, self.at)
    }
}

//! Reads a macro or a row of fields into a calendar.

mod faults;

use super::grammar::{DayTest, Draw, QuestionMark, Separator};
use super::item::{self, range_values};
use super::{Dialect, Draws, Item, Line, Spec, SyntaxError, Term};
use crate::schedule::{Bits, Calendar, DayRule, Field, Schedule, StandIn, Times, Years};
use crate::text::Span;
use faults::{day_field_clash, misread, unknown_macro, wrong_count};

type Parsed<T> = Result<T, SyntaxError>;

/// Builds the line where it will stay, since copying one costs as much as parsing it.
#[inline]
pub fn parse_into(spec: &mut Spec, dialect: &Dialect, text: &str, span: Span, draws: &mut Draws) {
    let index = spec.lines.len();
    spec.lines.push(Line::new(Schedule::AtBoot, span));
    if let Err(error) = fill(&mut spec.lines[index], dialect, text, draws) {
        spec.lines.pop();
        spec.errors.push(error);
    }
}

pub fn parse(dialect: &Dialect, text: &str, span: Span, draws: &mut Draws) -> Parsed<Line> {
    let mut line = Line::new(Schedule::AtBoot, span);
    fill(&mut line, dialect, text, draws).map(|()| line)
}

/// Reads fields that have been found already, wherever they are in the text.
pub fn build(dialect: &Dialect, text: &str, span: Span, fields: [Span; 7]) -> Parsed<Line> {
    let mut line = Line { fields, ..Line::new(Schedule::AtBoot, span) };
    read_fields(&mut line, dialect, text, &mut Draws::Lowest).map(|()| line)
}

fn fill(line: &mut Line, dialect: &Dialect, text: &str, draws: &mut Draws) -> Parsed<()> {
    line.span = trim(text, line.span);
    if text.as_bytes()[line.span.start()..line.span.end()].first() == Some(&b'@') {
        *line = parse_macro(dialect, text, line.span, draws)?;
        return Ok(());
    }
    split(dialect, text, line.span, &mut line.fields)?;
    read_fields(line, dialect, text, draws)
}

#[inline]
fn trim(text: &str, span: Span) -> Span {
    let written = &text.as_bytes()[span.start()..span.end()];
    let start = span.end() - written.trim_ascii_start().len();
    Span::new(start, start + written.trim_ascii().len())
}

/// `minute, hour, day of month, month, day of week`.
pub fn layout(dialect: &Dialect) -> String {
    dialect.grammar.fields.iter().map(|field| field.name()).collect::<Vec<_>>().join(", ")
}

/// Finds each field, and indexes them by `Field`.
#[inline]
fn split(dialect: &Dialect, text: &str, span: Span, fields: &mut [Span; 7]) -> Parsed<()> {
    let grammar = &dialect.grammar;

    let mut found = 0;
    let mut add = |word: Span| {
        if let Some(&field) = grammar.fields.get(found) {
            fields[field as usize] = word;
        }
        found += 1;
    };
    if grammar.separator == Separator::AnyWhitespace {
        span.of(text).split_whitespace().for_each(|word| add(Span::locate(word, text)));
    } else {
        let other = if grammar.separator == Separator::Blanks { b'\t' } else { b' ' };
        let mut start = span.start();
        for (at, &byte) in (span.start()..).zip(&text.as_bytes()[span.start()..span.end()]) {
            if byte == b' ' || byte == other {
                if start < at {
                    add(Span::new(start, at));
                }
                start = at + 1;
            }
        }
        if start < span.end() {
            add(Span::new(start, span.end()));
        }
    }
    let wanted = grammar.fields.len();
    if found == wanted || grammar.is_year_optional && found + 1 == wanted {
        Ok(())
    } else {
        Err(wrong_count(dialect, text, span, found))
    }
}

fn parse_macro(dialect: &Dialect, text: &str, span: Span, draws: &mut Draws) -> Parsed<Line> {
    let (grammar, written) = (&dialect.grammar, span.of(text));
    if grammar.has_reboot && written == "@reboot" {
        return Ok(Line::new(Schedule::AtBoot, span));
    }
    let is_written = |name: &str| {
        name == written || grammar.macros_in_any_case && name.eq_ignore_ascii_case(written)
    };
    let Some(&(_, expansion)) = grammar.macros.iter().find(|(name, _)| is_written(name)) else {
        return Err(unknown_macro(dialect, text, span));
    };
    let expanded = parse(dialect, expansion, Span::all(expansion), draws)?;
    let line = Line::new(expanded.schedule, span);
    Ok(Line { expansion: Some(expansion), stand_in: expanded.stand_in, ..line })
}

#[inline(always)]
fn read_fields(line: &mut Line, dialect: &Dialect, text: &str, draws: &mut Draws) -> Parsed<()> {
    let (grammar, fields) = (&dialect.grammar, &line.fields);
    line.schedule = const { Schedule::Calendar(Calendar::daily(Times::at(0, 0, 0))) };
    let Schedule::Calendar(calendar) = &mut line.schedule else { unreachable!() };
    let mut builder =
        Builder { dialect, draws, calendar, stand_in: None, has_open_day_field: false };
    for &field in grammar.fields {
        let place = fields[field as usize];
        if !place.is_empty() {
            builder
                .read(field, text, place)
                .map_err(|error| misread(dialect, field, text, place, error))?;
        }
    }
    let Builder { calendar, stand_in, has_open_day_field, .. } = builder;
    let begins_with = |field: Field, byte| {
        let place = fields[field as usize];
        !place.is_empty() && text.as_bytes()[place.start()] == byte
    };
    if grammar.question_mark == QuestionMark::OneDayField
        && begins_with(Field::Date, b'?') == begins_with(Field::Weekday, b'?')
    {
        return Err(day_field_clash(dialect, text, *fields));
    }
    let needs_both = match grammar.day_test {
        DayTest::FirstCharacter => {
            begins_with(Field::Date, b'*') || begins_with(Field::Weekday, b'*')
        }
        DayTest::AnyPlainStar | DayTest::AssumedPlainStar | DayTest::Coverage => has_open_day_field,
        DayTest::AlwaysBoth => true,
    };
    calendar.days.rule = if needs_both { DayRule::Both } else { DayRule::Either };
    let is_wildcard = begins_with(Field::Minute, b'*') || begins_with(Field::Hour, b'*');
    calendar.clock = if is_wildcard { dialect.clock.wildcard } else { dialect.clock.fixed };
    line.stand_in = stand_in;
    Ok(())
}

struct Builder<'a> {
    dialect: &'a Dialect,
    draws: &'a mut Draws,
    calendar: &'a mut Calendar,
    stand_in: Option<StandIn>,
    has_open_day_field: bool,
}

impl Builder<'_> {
    #[inline(always)]
    fn read(&mut self, field: Field, text: &str, place: Span) -> Parsed<()> {
        let grammar = &self.dialect.grammar;
        if field == Field::Year {
            return self.read_years(text, place);
        }
        // Most fields are a lone star.
        if place.len() == 1 && text.as_bytes()[place.start()] == b'*' {
            self.has_open_day_field |= field.is_day();
            self.calendar.set(field, field.all());
            return Ok(());
        }
        let mut values = Bits::EMPTY;
        let mut has_plain_star = false;
        for item in item::items(self.dialect, field, text, place) {
            let item = item?;
            has_plain_star |= item.is_plain_star();
            values |= self.add(field, &item);
        }
        if field.is_day() {
            let day_zero = Bits(u64::from(field == Field::Date && grammar.has_day_zero));
            self.has_open_day_field |= match grammar.day_test {
                DayTest::Coverage => values == field.all() | day_zero,
                _ => has_plain_star,
            };
        }
        self.calendar.set(field, values & field.all());
        Ok(())
    }

    /// Records a calendar item, or returns the plain values of any other.
    #[inline(always)]
    fn add(&mut self, field: Field, item: &Item) -> Bits {
        let (grammar, days) = (&self.dialect.grammar, &mut self.calendar.days);
        match item.term {
            Term::FromEnd { offset, nearest: false } => days.dates.from_end |= Bits::one(offset),
            Term::FromEnd { offset, nearest: true } => {
                days.dates.nearest_from_end |= Bits::one(offset)
            }
            Term::Nearest(date) => days.dates.nearest |= Bits::one(date),
            Term::InWeek { weekday, week } => {
                days.weekdays = days.weekdays.with_week(week, Bits::one(grammar.weekday(weekday)));
            }
            Term::Drawn(first, last) => return self.draw(field, (first, last), item.step),
            Term::Star | Term::Value(_) | Term::Range(..) => return item.values(grammar, field),
        }
        Bits::EMPTY
    }

    #[cold]
    fn draw(&mut self, field: Field, (first, last): (u32, u32), step: Option<u32>) -> Bits {
        let grammar = &self.dialect.grammar;
        let is_hash = grammar.draw == Some(Draw::Hash);
        let values = |range, step| range_values(grammar, field, range, step);
        let step = step.filter(|&step| step > 1);
        let offset = match self.draws {
            Draws::Every => return values((first, last), 1),
            Draws::Seeded(_) if is_hash => self.draws.next(step.unwrap_or(last - first + 1)),
            _ => {
                if first < last {
                    self.stand_in = Some(if is_hash { StandIn::Hashed } else { StandIn::Random });
                }
                0
            }
        };
        values((first + offset, step.map_or(first + offset, |_| last)), step.unwrap_or(1))
    }

    #[cold]
    fn read_years(&mut self, text: &str, place: Span) -> Parsed<()> {
        let grammar = &self.dialect.grammar;
        let items =
            item::items(self.dialect, Field::Year, text, place).collect::<Parsed<Vec<_>>>()?;
        if !items.iter().any(Item::is_plain_star) {
            self.calendar.years = Years::listed(items.iter().flat_map(|item| {
                let (first, last) = item.range(grammar, Field::Year).unwrap_or((1, 0));
                (first as i32..=last as i32).step_by(item.step.unwrap_or(1) as usize)
            }));
        }
        Ok(())
    }
}

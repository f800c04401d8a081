//! Reads a macro or a row of fields into a calendar.

use super::grammar::{DayTest, Draw, Misreading, QuestionMark, STANDARD_MACROS, Separator};
use super::{Dialect, Draws, ErrorKind, Grammar, Item, Line, Spec, SyntaxError, Term, item, write};
use crate::describe;
use crate::schedule::{Bits, Calendar, DayRule, Field, Schedule, StandIn, Times, Years};
use crate::text::english::count;
use crate::text::{Span, nearest, quote};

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
    Span::locate(span.of(text).trim_ascii(), text)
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

#[cold]
fn wrong_count(dialect: &Dialect, text: &str, span: Span, found: usize) -> SyntaxError {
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
    let line = parse(&super::VIXIE, text, Span::all(text), &mut Draws::Lowest).ok()?;
    write::write_calendar(
        grammar,
        line.schedule.calendar().filter(|calendar| !calendar.is_empty())?,
    )
    .ok()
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

#[cold]
fn unknown_macro(dialect: &Dialect, text: &str, span: Span) -> SyntaxError {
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

#[cold]
fn day_field_clash(dialect: &Dialect, text: &str, fields: [Span; 7]) -> SyntaxError {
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
fn misread(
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

impl Item {
    /// The first and last number, as written, that the item runs over. None for a calendar item.
    #[inline]
    pub fn range(&self, grammar: &Grammar, field: Field) -> Option<(u32, u32)> {
        match self.term {
            Term::Star => Some(grammar.star(field)),
            Term::Value(value) if self.step.is_some() => Some((value, grammar.bounds(field).1)),
            Term::Value(value) => Some((value, value)),
            Term::Range(first, last) | Term::Drawn(first, last) => Some((first, last)),
            _ => None,
        }
    }

    /// The model's values for an item of any field but the year, counting from the range's start.
    #[inline(always)]
    pub fn values(&self, grammar: &Grammar, field: Field) -> Bits {
        match self.range(grammar, field) {
            Some((first, last)) if first <= last || grammar.wraps_ranges() => {
                range_values(grammar, field, (first, last), self.step.unwrap_or(1))
            }
            _ => Bits::EMPTY,
        }
    }

    /// The values that it would have if a backward range wrapped.
    pub fn wrapped_values(&self, grammar: &Grammar, field: Field) -> Bits {
        let range = self.range(grammar, field);
        range.map_or(Bits::EMPTY, |range| {
            range_values(grammar, field, range, self.step.unwrap_or(1))
        })
    }
}

/// The model's values for a range as written. A backward one wraps round the field.
#[inline(always)]
pub fn range_values(grammar: &Grammar, field: Field, (first, last): (u32, u32), step: u32) -> Bits {
    let written = if first > last {
        wrapped(grammar, field, (first, last), step)
    } else if step == 1 {
        Bits::range(first, last)
    } else {
        Bits::stepped(first, last, step)
    };
    if field != Field::Weekday {
        return written;
    }
    let from_sunday = written.0 >> grammar.sunday();
    Bits(from_sunday | from_sunday >> 7) & Field::Weekday.all()
}

#[cold]
fn wrapped(grammar: &Grammar, field: Field, (first, last): (u32, u32), step: u32) -> Bits {
    let (low, high) = if field == Field::Weekday {
        (grammar.sunday(), grammar.sunday() + 6)
    } else {
        grammar.star(field)
    };
    let size = high - low + 1;
    (first..=last + size).step_by(step as usize).map(|value| low + (value - low) % size).collect()
}

//! Reads `[weekdays] [[year-]month-day] [hour:minute[:second]] [zone]` into items.

use crate::grammar::{Draws, Item, Line, Parser, SyntaxError, Term};
use crate::schedule::{Calendar, Field, Moment, Schedule, Times, Wall};
use crate::text::english::WEEKDAYS;
use crate::text::{Span, is_number, quote};
use crate::zone::Zone;

type Parsed<T> = Result<T, SyntaxError>;

const SHORTHANDS: [(&[&str], &str); 8] = [
    (&["minutely"], "*-*-* *:*:00"),
    (&["hourly"], "*-*-* *:00:00"),
    (&["daily"], "*-*-* 00:00:00"),
    (&["weekly"], "Mon *-*-* 00:00:00"),
    (&["monthly"], "*-*-01 00:00:00"),
    (&["quarterly"], "*-01,04,07,10-01 00:00:00"),
    (&["semiannually", "semi-annually", "biannually", "bi-annually"], "*-01,07-01 00:00:00"),
    (&["yearly", "annually", "anually"], "*-01-01 00:00:00"),
];

const MOST_ITEMS: usize = 241;

/// What a shorthand such as `daily` stands for.
pub(super) fn expansion(word: &str) -> Option<&'static str> {
    let is_named = |names: &[&str]| names.iter().any(|name| name.eq_ignore_ascii_case(word));
    SHORTHANDS.iter().find(|(names, _)| is_named(names)).map(|(_, expansion)| *expansion)
}

/// Whether the seconds have a fraction, which the model has no room for.
pub(super) fn has_fraction(text: &str) -> bool {
    let seconds = text.split(':').nth(2).unwrap_or_default();
    seconds
        .replace("..", "-")
        .split('.')
        .skip(1)
        .any(|after| after.starts_with(|first: char| first.is_ascii_digit()))
}

pub(super) fn parse(parser: Parser, text: &str) -> Parsed<Line> {
    let (body, zone) = split_zone(text)?;
    let span = Span::all(body);
    if let Some(expansion) = expansion(body) {
        let schedule = parse(parser, expansion)?.schedule;
        return Ok(Line { expansion: Some(expansion), zone, ..Line::new(schedule, span) });
    }
    if let Some(seconds) = body.strip_prefix('@').filter(|seconds| is_number(seconds)) {
        let time = Moment::from_seconds(seconds.parse::<u32>().map_or(i64::MAX / 2_000, i64::from));
        if time.year() > Field::Year.bounds().1 as i32 {
            return Err(SyntaxError::new(span, "this time is too far off").certain());
        }
        let only = Calendar::only_at(Wall(time.seconds()).civil(), parser.fixed);
        return Ok(Line { zone: Some(Zone::UTC), ..Line::new(Schedule::Once(only), span) });
    }
    let mut reader = Reader { text, items: Vec::new() };
    let mut words = body.split(' ').filter(|word| !word.is_empty()).peekable();
    if words.peek().is_none() || body.starts_with(' ') {
        return Err(SyntaxError::new(
            Span::all(text),
            "a calendar expression begins with weekdays, a date or a time",
        ));
    }
    if let Some(word) = words.next_if(|word| word.starts_with(char::is_alphabetic)) {
        reader.weekdays(word)?;
    }
    if let Some(word) = words.next_if(|word| !word.contains(':')) {
        reader.date(word)?;
    }
    let has_time = words.next().map(|word| reader.time(word)).transpose()?.is_some();
    if let Some(word) = words.next() {
        return Err(reader
            .fault(word, "is out of place")
            .help("the order is weekdays, date, time and zone, each at most once"));
    }
    let mut line = parser.assemble(span, reader.items, &mut Draws::Lowest);
    if let (Schedule::Calendar(calendar), false) = (&mut line.schedule, has_time) {
        calendar.times = Times::at(0, 0, 0);
    }
    Ok(Line { zone, ..line })
}

/// A last word that is not the first, and begins with a letter, can only be a zone.
fn split_zone(text: &str) -> Parsed<(&str, Option<Zone>)> {
    let Some((body, name)) = text.rsplit_once(' ') else { return Ok((text, None)) };
    let is_out_of_place =
        expansion(name).is_some() || name.split([',', '.', '-']).next().and_then(weekday).is_some();
    if !name.starts_with(|first: char| first.is_ascii_alphabetic()) || is_out_of_place {
        return Ok((text, None));
    }
    let zone = if name.eq_ignore_ascii_case("UTC") { Ok(Zone::UTC) } else { Zone::spelled(name) };
    match zone {
        Ok(zone) => Ok((body, Some(zone))),
        Err(unknown) if unknown.suggestion.is_some() || name.contains('/') => {
            Err(SyntaxError::of_zone(Span::locate(name, text), name, &unknown))
        }
        Err(_) => Ok((text, None)),
    }
}

/// From 1 for Monday to 7 for Sunday.
fn weekday(name: &str) -> Option<u32> {
    let is_named = |day: &u32| {
        [WEEKDAYS[*day as usize % 7], &WEEKDAYS[*day as usize % 7][..3]]
            .iter()
            .any(|known| known.eq_ignore_ascii_case(name))
    };
    (1..=7).find(is_named)
}

/// One item of a numeric field, as systemd holds it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Part {
    first: u32,
    last: Option<u32>,
    step: Option<u32>,
}

struct Reader<'a> {
    text: &'a str,
    items: Vec<Item>,
}

impl Reader<'_> {
    fn fault(&self, part: &str, complaint: &str) -> SyntaxError {
        SyntaxError::new(Span::locate(part, self.text), format!("{} {complaint}", quote(part)))
    }

    fn push(&mut self, field: Field, written: &str, term: Term, step: Option<u32>) {
        let has_digits = field != Field::Weekday && term != Term::Star;
        self.items.push(Item {
            field,
            span: Span::locate(written, self.text),
            term,
            step,
            has_digits,
        });
    }

    fn weekdays(&mut self, word: &str) -> Parsed<()> {
        for item in word.strip_suffix(',').unwrap_or(word).split(',') {
            let day = |name: &str| {
                let meant = name.get(..3).filter(|short| {
                    weekday(short).is_some() && name.chars().all(char::is_alphabetic)
                });
                weekday(name).ok_or_else(|| {
                    self.fault(name, "is not a weekday")
                        .help("write `Mon` or `Monday`, with `,` and `..`")
                        .maybe_replace(meant)
                })
            };
            let term = match item.split_once("..").or(item.split_once('-')) {
                None => Term::Value(day(item)?),
                Some((first, last)) => match (day(first)?, day(last)?) {
                    (first, last) if first <= last => Term::Range(first, last),
                    (first, last) => {
                        let days = (first..=7).chain(1..=last).map(|day| day % 7).collect();
                        let error =
                            self.fault(item, "runs backwards, since systemd's week ends on Sunday");
                        return Err(error.replace(super::write::weekdays(days)).certain());
                    }
                },
            };
            self.push(Field::Weekday, item, term, None);
        }
        Ok(())
    }

    fn date(&mut self, word: &str) -> Parsed<()> {
        let (before, day) = word.rsplit_once(['-', '~']).ok_or_else(|| {
            self.fault(word, "is neither a date nor a time").help("write `*-*-01` or `09:00`")
        })?;
        let month = match before.split_once('-') {
            Some((year, month)) => self.field(Field::Year, year).map(|()| month)?,
            None => before,
        };
        self.field(Field::Month, month)?;
        if word[before.len()..].starts_with('~') && day != "*" {
            self.days_from_end(day)
        } else {
            self.field(Field::Date, day)
        }
    }

    fn time(&mut self, word: &str) -> Parsed<()> {
        let mut fields = [Field::Hour, Field::Minute, Field::Second].into_iter();
        if !word.contains(':') || word.split(':').count() > fields.len() {
            return Err(self.fault(word, "is not `hour:minute` or `hour:minute:second`"));
        }
        word.split(':').zip(&mut fields).try_for_each(|(written, field)| self.field(field, written))
    }

    fn field(&mut self, field: Field, written: &str) -> Parsed<()> {
        if written == "*" {
            self.push(field, written, Term::Star, None);
            return Ok(());
        }
        let (low, high) = field.bounds();
        for (item, part) in self.parts(field, written)? {
            self.check(field, item, part, high)?;
            if let (None, Some(step)) = (part.last, part.step)
                && part.first + step > high
            {
                let error =
                    self.fault(item, &format!("steps past {high} at once, which systemd refuses"));
                return Err(error
                    .maybe_replace(
                        (step == field.size() && part.first >= low)
                            .then(|| format!("{:02}", part.first)),
                    )
                    .certain());
            }
            let term =
                part.last.map_or(Term::Value(part.first), |last| Term::Range(part.first, last));
            self.push(field, item, term, part.step);
        }
        Ok(())
    }

    /// After `~`, 1 is the last day, and a step walks towards it.
    fn days_from_end(&mut self, written: &str) -> Parsed<()> {
        let parts = self.parts(Field::Date, written)?;
        let mut sorted: Vec<_> = parts.iter().map(|(_, part)| part.landed()).collect();
        sorted.sort();
        sorted.dedup();
        for (item, part) in parts {
            // systemd lowers the limit by three again for each item that it has checked.
            let earlier = sorted.iter().take_while(|other| **other < part.landed()).count() as u32;
            self.check(Field::Date, item, part, 28_u32.saturating_sub(3 * earlier))?;
            let step = part.step.unwrap_or(1) as usize;
            let days: Vec<_> = match (part.last, part.step) {
                (None, Some(step)) if step >= part.first => {
                    return Err(self.fault(item, "steps past the end of the month at once"));
                }
                (None, Some(_)) => (1..=part.first).rev().step_by(step).collect(),
                (last, _) => (part.first..=last.unwrap_or(part.first)).step_by(step).collect(),
            };
            days.into_iter().for_each(|day| {
                self.push(
                    Field::Date,
                    item,
                    Term::FromEnd { offset: day - 1, nearest: false },
                    None,
                )
            });
        }
        Ok(())
    }

    fn check(&self, field: Field, item: &str, part: Part, high: u32) -> Parsed<()> {
        let (low, landed) = (field.bounds().0, part.landed());
        if part
            .last
            .is_some_and(|last| last < part.first || last == part.first && field == Field::Second)
        {
            let error = self.fault(item, "does not run forwards, which systemd refuses").certain();
            let split = part.last.filter(|&last| {
                last >= low
                    && part.first <= high
                    && part.step.is_none()
                    && field != Field::Year
                    && last < part.first
            });
            return Err(error.maybe_replace(
                split.map(|last| format!("{:02}..{high},{low:02}..{last:02}", part.first)),
            ));
        }
        if [part.first, landed.last.unwrap_or(part.first)]
            .iter()
            .any(|value| !(low..=high).contains(value))
        {
            return Err(SyntaxError::new(
                Span::locate(item, self.text),
                format!("{} {} is outside {low} to {high}", field.name(), quote(item)),
            )
            .certain());
        }
        Ok(())
    }

    fn parts<'w>(&self, field: Field, written: &'w str) -> Parsed<Vec<(&'w str, Part)>> {
        if written.split(',').count() > MOST_ITEMS {
            return Err(self.fault(written, &format!("has more than {MOST_ITEMS} items")));
        }
        written.split(',').map(|item| Ok((item, self.part(field, item)?))).collect()
    }

    fn part(&self, field: Field, item: &str) -> Parsed<Part> {
        let number = |digits: &str| {
            // A fraction of nothing changes nothing.
            let whole = digits
                .split_once('.')
                .filter(|(_, zeros)| field == Field::Second && zeros.parse() == Ok(0))
                .map_or(digits, |(whole, _)| whole);
            whole
                .parse::<u32>()
                .ok()
                .filter(|&number| is_number(whole) && number <= i32::MAX as u32)
                .ok_or_else(|| self.bad_item(field, item))
        };
        let value = |digits| {
            number(digits).map(|number| match (field, number) {
                (Field::Year, ..70) => number + 2000,
                (Field::Year, ..100) => number + 1900,
                _ => number,
            })
        };
        let (range, step) =
            item.split_once('/').map_or((item, None), |(range, step)| (range, Some(step)));
        let (first, last) =
            range.split_once("..").map_or((range, None), |(first, last)| (first, Some(last)));
        let part = Part {
            first: value(first)?,
            last: last.map(value).transpose()?,
            step: step.map(number).transpose()?,
        };
        if part.step == Some(0) {
            return Err(self.fault(item, "has a step of zero").certain());
        }
        // An end beyond the field passes if no step lands there.
        Ok(if part.last > Some(field.bounds().1) {
            Part { last: part.landed().last.or(Some(part.first)), ..part }
        } else {
            part
        })
    }

    fn bad_item(&self, field: Field, item: &str) -> SyntaxError {
        if let Some(step) = item.strip_prefix("*/").or(item.strip_prefix('/')) {
            let error = self.fault(item, "has no number before its step; systemd has no `*/`");
            return error.replace(format!("{}/{step}", field.bounds().0)).certain();
        }
        if item.split_once('-').is_some_and(|(first, _)| is_number(first)) {
            if matches!(field, Field::Minute | Field::Second)
                && self.text[Span::locate(item, self.text).end()..].starts_with(':')
            {
                return self
                    .fault(item, "joins two times, and systemd has no range of times")
                    .help("put the range in the hours, as in `09..17:00`")
                    .certain();
            }
            return self
                .fault(item, "is a range as cron writes it; systemd uses `..`")
                .replace(item.replacen('-', "..", 1))
                .certain();
        }
        let error = if item.is_empty() {
            SyntaxError::new(
                Span::locate(item, self.text),
                format!("a number is missing from the {}", field.name()),
            )
        } else {
            self.fault(item, &format!("is not a valid {}", field.name()))
        };
        error.help("a field is `*`, or a list of `5`, `5..10` and `5/10`")
    }
}

impl Part {
    /// The same values, with the range cut back to the last that it lands on.
    fn landed(self) -> Self {
        let step = self.step.unwrap_or(1);
        match self.last {
            Some(last) if last >= self.first && last - self.first >= step => {
                Self { last: Some(last - (last - self.first) % step), step: Some(step), ..self }
            }
            Some(last) if last >= self.first => Self { last: None, step: None, ..self },
            _ => self,
        }
    }
}

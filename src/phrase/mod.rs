//! Reads a schedule from plain English.
//!
//! A phrase is cut into tokens, and those into parts, such as a list of times, a window or some
//! weekdays. The parts may come in any order, and together give calendars. `describe` is the writer.

mod claims;
mod clauses;
mod clock_parts;
mod cursor;
mod day_parts;
mod days;
mod frequency_parts;
mod part;
mod parts;
mod times;
mod tokens;
mod vocabulary;

pub(crate) use claims::{Claims, StatedTime};
pub(crate) use part::{Unclear, Unit};

use part::{Part, Placed};

use crate::describe::every;
use crate::schedule::{Calendar, Duration};
use crate::text::Span;
use crate::zone::Zone;

#[derive(Default)]
pub(crate) struct Reading {
    /// With a `cycle`, these have its runs among others.
    pub calendars: Vec<Calendar>,
    pub cycle: Option<Cycle>,
    pub is_at_boot: bool,
    pub zone: Option<Zone>,
    /// What the words left open, and how it was settled.
    pub assumptions: Vec<String>,
}

/// A repetition that no calendar can hold, since it does not fit a day, a week or a year.
#[derive(Clone, Copy)]
pub(crate) struct Cycle {
    pub length: Duration,
    /// Whether it counts weeks, in each of which it may run on several days.
    pub is_weekly: bool,
    /// Whether the phrase says nothing else, so that an interval of this length is all that it asks.
    pub is_plain: bool,
}

impl Cycle {
    pub(crate) fn in_words(self) -> String {
        if self.is_weekly {
            format!("every {} weeks", self.length.whole(Duration::DAY * 7))
        } else {
            every(self.length)
        }
    }
}

impl Reading {
    fn assume(&mut self, assumption: impl Into<String>) {
        let assumption = assumption.into();
        if !self.assumptions.contains(&assumption) {
            self.assumptions.push(assumption);
        }
    }
}

pub(crate) fn read(text: &str) -> Result<Reading, Unclear> {
    let mut reading = Reading::default();
    let mut placed = parts::all_parts(text)?;
    for Placed { part, span, .. } in
        placed.extract_if(.., |placed| matches!(placed.part, Part::Zone(_)))
    {
        let Part::Zone(zone) = part else { continue };
        if reading.zone.replace(zone).is_some_and(|earlier| earlier != zone) {
            return Err(Unclear::new(span, "this is a second zone", "keep one of them"));
        }
        if !zone.name().eq_ignore_ascii_case(span.of(text).trim_end_matches(" time"))
            && zone != Zone::UTC
        {
            reading.assume(format!("{} is {}", span.of(text), zone.name()));
        }
    }
    match &placed[..] {
        [] => {
            return Err(Unclear::new(Span::all(text), "this says nothing of when to run", ADVICE));
        }
        [Placed { part: Part::AtBoot, .. }] => return Ok(Reading { is_at_boot: true, ..reading }),
        _ => {}
    }
    let clauses = clauses::of(&placed)?;
    for clause in &clauses {
        let all_times = times::of(clause, &mut reading)?;
        for days in days::of(clause, &mut reading)? {
            reading.calendars.extend(all_times.iter().map(|&times| Calendar { times, ..days }));
        }
    }
    if clauses.len() > 1 && reading.cycle.is_some() {
        return Err(Unclear::new(
            Span::all(text),
            "one of these schedules is no calendar",
            "write each by itself",
        ));
    }
    if let Some(cycle) = reading.cycle {
        // As an interval, it has no time of day and no weekday.
        reading.assumptions.retain(|_| !cycle.is_plain);
        reading.assume("the count begins with the next run");
    }
    Ok(reading)
}

const ADVICE: &str = "write a phrase such as `every 15 minutes`, `weekdays at 9am` or `the last Friday of the month at 18:00`";

/// Whether a text begins as a phrase does, and not as fields or a command.
pub(crate) fn begins_like_phrase(text: &str) -> bool {
    let words = text.split_whitespace().take(5);
    let has_marks = words
        .clone()
        .any(|word| word.contains(['*', '?', '@', '=', '~', '#', '$', '_']) || word.contains(".."));
    !has_marks
        && tokens::read(&text[..crate::text::floor_boundary(text, 80)])
            .iter()
            .take(4)
            .any(|token| token.kind.is_plain_english())
}

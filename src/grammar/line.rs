//! One schedule as it was written, and the calendar that its items add up to.

use super::choices::{DayTest, Grammar};
use super::hash::Draws;
use super::item::{Item, Term, range_values};
use super::parser::Parser;
use crate::describe::{self, Clause};
use crate::schedule::{
    Bits, Calendar, Dates, DayRule, Days, Draw, Drawn, Field, Schedule, Times, Weekdays, Years,
};
use crate::text::Span;
use crate::zone::Zone;

/// One schedule and its place in the text.
#[derive(Clone, Debug)]
pub(crate) struct Line {
    pub schedule: Schedule,
    pub span: Span,
    /// In the order written. A macro and an interval have none.
    pub items: Vec<Item>,
    /// The fields that a macro stands for.
    pub expansion: Option<&'static str>,
    /// The zone that the text gives it.
    pub zone: Option<Zone>,
    /// Set if the schedule holds stand-ins for values that cannot be known.
    pub drawn: Option<Box<Drawn>>,
    /// Its own name, if the text gives one.
    pub name: Option<Span>,
}

impl Line {
    pub(crate) fn new(schedule: Schedule, span: Span) -> Self {
        Self {
            schedule,
            span,
            items: Vec::new(),
            expansion: None,
            zone: None,
            drawn: None,
            name: None,
        }
    }

    pub(crate) fn clause(&self) -> Clause<'_> {
        Clause { schedule: &self.schedule, drawn: self.drawn.as_deref(), zone: self.zone }
    }

    /// Its sentence, without its zone.
    pub(crate) fn describe(&self) -> String {
        describe::job([Clause { zone: None, ..self.clause() }])
    }

    pub(crate) fn items_of(&self, field: Field) -> impl Iterator<Item = &Item> + Clone {
        self.items.iter().filter(move |item| item.field == field)
    }

    /// Where a field is written, if it is.
    pub(crate) fn field(&self, field: Field) -> Option<Span> {
        self.items_of(field).map(|item| item.span).reduce(Span::through)
    }

    /// The calendar of every time that this line could have, whatever is drawn for `H` or `~`.
    pub(crate) fn widest(&self) -> Option<&Calendar> {
        self.drawn.as_ref().map(|drawn| &drawn.widest).or(self.schedule.calendar())
    }
}

impl Parser<'_> {
    /// The line that `items` make. A field with no items is open, except that seconds are 0.
    pub(crate) fn assemble(self, span: Span, items: Vec<Item>, draws: &mut Draws) -> Line {
        let grammar = self.grammar;
        let is_known = matches!(draws, Draws::Seeded(_)) && grammar.draw == Some(Draw::Hash);
        let calendar = self.calendar(&items, |item, (first, last)| {
            let step = item.step.filter(|&step| step > 1);
            let start =
                first + if is_known { draws.next(step.unwrap_or(last - first + 1)) } else { 0 };
            range_values(
                grammar,
                item.field,
                (start, if step.is_some() { last } else { start }),
                step.unwrap_or(1),
            )
        });
        let is_open = |item: &Item| matches!(item.term, Term::Drawn(first, last) if first < last);
        let drawn = match grammar.draw {
            Some(by) if !is_known && items.iter().any(is_open) => {
                let widest = self
                    .calendar(&items, |item, range| range_values(grammar, item.field, range, 1));
                Some(Box::new(Drawn { by, widest }))
            }
            _ => None,
        };
        Line { items, drawn, ..Line::new(Schedule::Calendar(calendar), span) }
    }

    /// `draw` gives the values of each `H` or `~`, in the order written.
    pub(crate) fn calendar(
        self,
        items: &[Item],
        mut draw: impl FnMut(&Item, (u32, u32)) -> Bits,
    ) -> Calendar {
        let grammar = self.grammar;
        let mut calendar = Calendar::daily(Times { seconds: Bits::one(0), ..Times::ALL });
        let (mut needs_both, mut is_wildcard) = (grammar.day_test == DayTest::AlwaysBoth, false);
        for of_field in items.chunk_by(|item, next| item.field == next.field) {
            let field = of_field[0].field;
            if field == Field::Year {
                calendar.years = years(grammar, of_field);
                continue;
            }
            let mut values = Bits::EMPTY;
            for item in of_field {
                values |= match item.term {
                    Term::Drawn(first, last) => draw(item, (first, last)),
                    _ => item.values(grammar),
                };
            }
            calendar.set(field, values & field.all());
            needs_both |= field.is_day() && is_open_day_field(grammar, of_field, values);
            is_wildcard |=
                matches!(field, Field::Minute | Field::Hour) && of_field[0].term == Term::Star;
        }
        let rule = if needs_both { DayRule::Both } else { DayRule::Either };
        let Days { dates, weekdays, .. } = calendar.days;
        let days = Days {
            dates: with_movable_dates(dates, items),
            weekdays: with_weeks(grammar, weekdays, items),
            rule,
        };
        Calendar { days, clock: if is_wildcard { self.wildcard } else { self.fixed }, ..calendar }
    }
}

/// Whether this day field makes both required, where otherwise either is enough.
fn is_open_day_field(grammar: &Grammar, items: &[Item], values: Bits) -> bool {
    let field = items[0].field;
    let covers_field = || values == range_values(grammar, field, grammar.star(field), 1);
    match grammar.day_test {
        DayTest::FirstCharacter => items[0].term == Term::Star,
        DayTest::AnyPlainStar => items.iter().any(Item::is_plain_star),
        DayTest::StarOrPlaced => items.iter().any(|item| match item.term {
            Term::Star => item.step.is_none(),
            Term::FromEnd { nearest, .. } => nearest,
            term => matches!(term, Term::Nearest(_) | Term::InWeek { .. }),
        }),
        DayTest::AllDatesOrLoneStar if field == Field::Date => covers_field(),
        DayTest::LoneStar | DayTest::OneMustBeStar | DayTest::AllDatesOrLoneStar => {
            matches!(items, [Item { term: Term::Star, step: None, .. }])
        }
        DayTest::Coverage => covers_field(),
        DayTest::AlwaysBoth => true,
    }
}

fn with_movable_dates(mut dates: Dates, items: &[Item]) -> Dates {
    for item in items {
        match item.term {
            Term::FromEnd { offset, nearest: false } => dates.from_end |= Bits::one(offset),
            Term::FromEnd { offset, nearest: true } => dates.nearest_from_end |= Bits::one(offset),
            Term::Nearest(date) => dates.nearest |= Bits::one(date),
            _ => {}
        }
    }
    dates
}

fn with_weeks(grammar: &Grammar, weekdays: Weekdays, items: &[Item]) -> Weekdays {
    items.iter().fold(weekdays, |weekdays, item| match item.term {
        Term::InWeek { weekday, week } => {
            weekdays.with_week(week, Bits::one(grammar.weekday(weekday)))
        }
        _ => weekdays,
    })
}

fn years(grammar: &Grammar, items: &[Item]) -> Years {
    if items.iter().any(Item::is_plain_star) {
        return Years::All;
    }
    Years::listed(items.iter().flat_map(|item| {
        let (first, last) = item.range(grammar).unwrap_or((1, 0));
        (first as i32..=last as i32).step_by(item.step.unwrap_or(1) as usize)
    }))
}

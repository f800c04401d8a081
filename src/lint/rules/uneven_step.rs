use crate::finding::{Finding, Severity};
use crate::grammar::{Item, Term};
use crate::lint::{Check, Findings, LineSubject, Rule};
use crate::schedule::{Bits, Field, Month};
use crate::text::english::{self, count};
use crate::text::quote;

pub(crate) static RULE: Rule = Rule {
    name: "uneven-step",
    severity: Severity::Warning,
    summary: "A step over the whole field leaves a short gap",
    explanation: "A step starts again with each hour, day, month or year. Hours `*/7` are 0, 7, \
                  14 and 21, so the last gap is three hours. It is a note for a step in days, unless it is whole weeks, and where the next cycle has no runs. Even gaps and windows such as \
                  `9-17/2` are quiet.",
    example: "cronx '*/45 * * * *'",
    checks: &[Check::Line(check)],
};

fn check(subject: &LineSubject, findings: &mut Findings) {
    for item in &subject.line.items {
        let field = item.field;
        let Some(step @ 2..) = item.step else { continue };
        if field == Field::Year || !spans_field(subject, field, item) {
            continue;
        }
        let values = item.values(subject.grammar()) & field.all();
        let is_evened_out = subject.calendar.values(field).cyclic_step(field.size()).is_some()
            && field != Field::Date;
        if values.len() < 2 || is_evened_out || field.is_day() && subject.is_nth_weekday_idiom() {
            continue;
        }
        if let Some((last, gap)) =
            shortest_wrap(subject, field, values).filter(|&(_, gap)| gap < step)
        {
            findings.push(finding(
                subject,
                field,
                item,
                (last, if field == Field::Weekday { last + gap } else { values.first() }),
                gap,
            ));
        }
    }
}

/// Whether the item runs over the whole field, and is not a window in it.
fn spans_field(subject: &LineSubject, field: Field, item: &Item) -> bool {
    let (low, high) = subject.grammar().star(field);
    let top = match (item.term, field) {
        (Term::Drawn(..), Field::Date) => 28,
        (_, Field::Weekday) => 6 + subject.grammar().sunday(),
        _ => high,
    };
    let reaches = |(first, last)| first < low + item.step.unwrap_or(1) && last >= top;
    item.range(subject.grammar()).is_some_and(reaches)
}

/// The last value of a cycle, and the gap from it to the first of the next.
fn shortest_wrap(subject: &LineSubject, field: Field, values: Bits) -> Option<(u32, u32)> {
    let wrap = |size: u32, last: u32| (last, size - last + values.first());
    if field == Field::Weekday
        && subject.grammar().star(field).0 > subject.grammar().sunday()
        && values.covers(Bits::range(0, 1))
    {
        // Where the week runs from Monday, it ends on Sunday.
        return Some((0, 1));
    }
    if field != Field::Date {
        return Some(wrap(field.size(), values.last()));
    }
    let lengths = subject.calendar.months.iter().flat_map(Month::lengths_of);
    lengths
        .map(|length| wrap(length, (values & Bits::range(1, length)).last()))
        .min_by_key(|&(_, gap)| gap)
}

fn finding(
    subject: &LineSubject,
    field: Field,
    item: &Item,
    (last, first): (u32, u32),
    gap: u32,
) -> Finding {
    let (step, unit, written) = (item.step.unwrap_or(1), field.unit(), item.span.of(subject.text));
    let label = |value: u32| match field {
        Field::Second => format!("second {value}"),
        Field::Minute => format!(":{value:02}"),
        Field::Hour => format!("{value:02}:{:02}", subject.calendar.times.minutes.first() % 60),
        Field::Date => format!("the {}", english::ordinal(value)),
        Field::Month => english::month(value).into(),
        _ => english::weekday(value).into(),
    };
    let has_neighbours = |outer: Field| {
        let values = subject.calendar.values(outer);
        values.meets(Bits(values.0 << 1))
            || values.covers(Bits::one(0) | Bits::one(outer.bounds().1))
    };
    let (cycle, is_felt) = match field {
        Field::Second => ("minute", has_neighbours(Field::Minute)),
        Field::Minute => ("hour", has_neighbours(Field::Hour)),
        Field::Hour => ("day", true),
        Field::Date => ("month", step >= 7 && step.is_multiple_of(7)),
        Field::Month => ("year", true),
        _ => ("week", false),
    };
    let message = format!(
        "{} is not every {}: it starts again each {cycle}, so {} to {} {} {}",
        quote(written),
        count(step, unit),
        label(last),
        label(first),
        match field {
            Field::Date => "can be only",
            Field::Second | Field::Minute if !is_felt => "would be only",
            _ => "is only",
        },
        count(gap, unit),
    );
    let finding = Finding::new(Severity::warning_if(is_felt), item.span, message);
    if field.is_day() {
        return finding.help("for equal gaps, run daily and have the job count the days");
    }
    if !is_felt {
        return finding;
    }
    if let Some(advice) = subject.equal_gaps(item) {
        return finding.help(advice);
    }
    let divisors = || (1..=field.size()).filter(|divisor| field.size().is_multiple_of(*divisor));
    let around =
        [divisors().rfind(|&divisor| divisor < step), divisors().find(|&divisor| divisor > step)];
    let around = english::list(around.into_iter().flatten().map(|divisor| divisor.to_string()));
    finding.help(format!(
        "only a step that divides {} gives equal gaps; the nearest are {around}",
        field.size()
    ))
}

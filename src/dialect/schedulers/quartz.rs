//! Quartz's `CronTrigger`.

use crate::dialect::definition::{Dialect, Family, Syntax};
use crate::dialect::timekeeping::{DefaultZone, Timekeeping};
use crate::grammar::{
    BareStep, CalendarItems, DayTest, Grammar, Misreading, Names, Numbering, QuestionMark,
    Reversed, SEVEN_FIELDS,
};
use crate::schedule::{ClockPolicy, Field, FoldPolicy, GapPolicy, OverlapPolicy};

pub(super) const GRAMMAR: Grammar = Grammar {
    fields: SEVEN_FIELDS,
    optional: Some(Field::Year),
    numbering: Numbering::OneToSeven,
    names: Names::Alone,
    question_mark: QuestionMark::OneDayField,
    day_test: DayTest::AlwaysBoth,
    reversed: Reversed::Wraps,
    bare_step: BareStep::ToTop,
    allows_lone_step: true,
    largest_step: |_, highest| highest,
    calendar_items: CalendarItems {
        least_offset: Some(0),
        nearest_counted_back: true,
        lone_last_weekday: true,
        lists_weekdays: false,
        dates_in_any_case: true,
        ..CalendarItems::USUAL
    },
    misread,
    ..Grammar::PLAIN
};

pub(crate) static QUARTZ: Dialect = Dialect {
    name: "quartz",
    aliases: &[],
    family: Family::Library,
    scheduler: "Quartz",
    summary: "Java's Quartz: seconds first, an optional year, `?`, `L`, `W` and `#`",
    example: "0 15 10 ? * FRI#3",
    grammar: GRAMMAR,
    syntax: Syntax::FIELDS,
    timekeeping: Timekeeping::uniform(
        DefaultZone::Host,
        ClockPolicy::new(GapPolicy::Skip, FoldPolicy::Second),
    )
    .set_by("`inTimeZone(TimeZone.getTimeZone(\"ZONE\"))` on the trigger"),
    overlap: OverlapPolicy::PileUp,
    conduct: "by default one run makes up for all missed ones; runs may overlap",
    shortest_gap: None,
    daemon: None,
};

/// Quartz reads as much of each item as it understands, and drops the rest.
fn misread(field: Field, text: &str) -> Option<Misreading> {
    let items = || text.split(',').filter(|item| !item.is_empty());
    let taken = match (field, text.split_once('#'), text.strip_suffix("-0")) {
        (Field::Year, ..) if text.parse::<u32>().is_ok_and(|year| ![98, 99].contains(&year)) => {
            return Some(Misreading::Nothing);
        }
        (Field::Date, ..) if text == "0W" => return Some(Misreading::Nothing),
        // The week goes to the lowest day in the list, and the others are lost.
        (Field::Weekday, Some((_, after)), _)
            if text.contains(',') && !after.contains(['#', 'L']) =>
        {
            let days = items().map(|item| item.split('#').next()?.parse::<u32>().ok());
            format!("{}#{}", days.min()??, after.split(',').next()?)
        }
        (Field::Date | Field::Month | Field::Weekday, _, Some(first)) => {
            format!("{first}-{}", GRAMMAR.bounds(field).1)
        }
        _ => items().map(leading_item).collect::<Option<Vec<_>>>()?.join(","),
    };
    (taken != text).then_some(Misreading::As(taken))
}

fn leading_item(item: &str) -> Option<String> {
    let run = |text: &str, test: fn(&u8) -> bool| text.bytes().take_while(test).count();
    let digits = |text: &str| run(text, u8::is_ascii_digit);
    let (base, step) = item.split_once('/').unwrap_or((item, ""));
    let is_zero_step = digits(step) == step.len() && step.parse() == Ok(0);
    Some(match (run(item, u8::is_ascii_alphabetic), digits(item)) {
        _ if item == "99" => "*".into(),
        _ if is_zero_step => {
            base.split('-').next().filter(|first| !first.is_empty()).unwrap_or("*").into()
        }
        _ if item.starts_with('*') && !item.starts_with("*/") => "*".into(),
        (4.., _) if !item[3..].starts_with(['L', 'l']) => item[..3].into(),
        (3, _) if item[3..].starts_with('/') => item[..3].into(),
        (3, _) if item[3..].starts_with('-') => item.get(..7)?.into(),
        (0, start @ 1..) => match item[start..].strip_prefix('-') {
            Some(rest) if digits(rest) > 0 && step.is_empty() => {
                item[..=start + digits(rest)].into()
            }
            None if !item[start..].starts_with(['/', 'L', 'l', 'W', 'w', '#']) => {
                item[..start].into()
            }
            _ => item.into(),
        },
        _ => item.into(),
    })
}

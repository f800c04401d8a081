//! What the schedulers inside applications have in common.

use crate::dialect::definition::{Dialect, Family, Syntax};
use crate::dialect::timekeeping::{DefaultZone, Timekeeping};
use crate::grammar::{BareStep, DayTest, Grammar, Macros, SECONDS_FIRST, STANDARD_MACROS};
use crate::schedule::{ClockPolicy, Field, OverlapPolicy};

/// Five fields, or six with seconds first.
pub(crate) const GRAMMAR: Grammar = Grammar {
    fields: SECONDS_FIRST,
    optional: Some(Field::Second),
    day_test: DayTest::LoneStar,
    bare_step: BareStep::ToTop,
    macros: &[STANDARD_MACROS],
    ..Grammar::PLAIN
};

/// The further macros of two of the Node libraries.
pub(crate) const NODE_MACROS: Macros = &[
    ("@secondly", "* * * * * *"),
    ("@minutely", "* * * * *"),
    ("@weekdays", "0 0 * * 1-5"),
    ("@weekends", "0 0 * * 0,6"),
];

pub(crate) const BASE: Dialect = Dialect {
    name: "",
    aliases: &[],
    family: Family::Library,
    scheduler: "",
    summary: "",
    example: "0 9 * * MON-FRI",
    grammar: GRAMMAR,
    syntax: Syntax::FIELDS,
    timekeeping: Timekeeping::uniform(DefaultZone::Host, ClockPolicy::FOLLOW_CLOCK),
    overlap: OverlapPolicy::PileUp,
    conduct: "missed runs are lost; a slow run does not hold back the next",
    shortest_gap: None,
    daemon: None,
};

//! The `schedule` trigger of GitHub Actions.

use super::grammar::{BareStep, DayTest, Numbering};
use super::{Clocks, DefaultZone, Dialect, Grammar, Syntax};
use crate::schedule::{ClockPolicy, FoldPolicy, GapPolicy, MINUTE, OverlapPolicy};

pub static GITHUB: Dialect = Dialect {
    name: "github",
    scheduler: "GitHub",
    summary: "GitHub Actions: no macros, no weekday 7, at most every 5 minutes",
    example: "17 5 * * MON-FRI",
    grammar: Grammar {
        numbering: Numbering::ZeroToSix,
        day_test: DayTest::AssumedPlainStar,
        bare_step: BareStep::ToTop,
        ..Grammar::PLAIN
    },
    syntax: Syntax::FIELDS,
    clock: Clocks {
        is_fold_known: false,
        ..Clocks::uniform(
            DefaultZone::Utc,
            ClockPolicy { gap: GapPolicy::RunOnceAfter, fold: FoldPolicy::First },
        )
        .set_by("`timezone: ZONE` beside `cron`")
    },
    overlap: OverlapPolicy::PileUp,
    conduct: "runs can be late or dropped under load, and may overlap",
    shortest_gap: Some(5 * MINUTE),
    daemon: None,
};

//! The `schedule` trigger of GitHub Actions.

use crate::dialect::definition::{Dialect, Family, Syntax};
use crate::dialect::timekeeping::{DefaultZone, Timekeeping};
use crate::grammar::{BareStep, Grammar, Numbering};
use crate::schedule::{ClockPolicy, Duration, FoldPolicy, GapPolicy, OverlapPolicy};

pub(crate) static GITHUB: Dialect = Dialect {
    name: "github",
    aliases: &["gha"],
    family: Family::Hosted,
    scheduler: "GitHub",
    summary: "GitHub Actions: no macros, no weekday 7, at most every 5 minutes",
    example: "17 5 * * MON-FRI",
    grammar: Grammar {
        numbering: Numbering::ZeroToSix,

        bare_step: BareStep::ToTop,
        ..Grammar::PLAIN
    },
    syntax: Syntax::FIELDS,
    timekeeping: Timekeeping {
        is_fold_known: false,
        ..Timekeeping::uniform(
            DefaultZone::Utc,
            ClockPolicy::new(GapPolicy::RunOnceAfter, FoldPolicy::First),
        )
        .set_by("`timezone: ZONE` beside `cron`")
    },
    overlap: OverlapPolicy::PileUp,
    conduct: "runs can be late or dropped under load, and may overlap",
    shortest_gap: Some(Duration::from_seconds(5 * 60)),
    daemon: None,
};

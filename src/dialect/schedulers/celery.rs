//! Celery beat's `crontab`.

use super::library;
use crate::dialect::definition::Dialect;
use crate::dialect::timekeeping::{DefaultZone, Timekeeping};
use crate::grammar::{DayTest, Grammar, Names, Numbering, Reversed};
use crate::schedule::{ClockPolicy, FoldPolicy, GapPolicy};

pub(crate) static CELERY: Dialect = Dialect {
    name: "celery",
    scheduler: "Celery",
    summary: "Celery beat: both day fields must match, and no `5/15`",
    grammar: Grammar {
        names: Names::InFull,
        numbering: Numbering::ZeroToSix,
        day_test: DayTest::AlwaysBoth,
        reversed: Reversed::Wraps,
        ..Grammar::PLAIN
    },
    timekeeping: Timekeeping {
        is_fold_known: false,
        ..Timekeeping::uniform(
            DefaultZone::Utc,
            ClockPolicy::new(GapPolicy::ShiftFirst, FoldPolicy::First),
        )
        .set_by("`timezone = \"ZONE\"` in the settings")
    },
    conduct: "one run makes up for missed ones; runs may overlap",
    ..library::BASE
};

//! The npm package named cron, behind NestJS's `@Cron`.

use super::library;
use crate::dialect::definition::Dialect;
use crate::dialect::timekeeping::{DefaultZone, Timekeeping};
use crate::grammar::{DayTest, Grammar, Names};
use crate::schedule::{ClockPolicy, FoldException, FoldPolicy, GapPolicy};

pub(crate) static NPM_CRON: Dialect = Dialect {
    name: "npm-cron",
    aliases: &["nestjs"],
    scheduler: "npm's cron",
    summary: "npm's cron package, and NestJS: optional seconds first",
    example: "0 30 9 * * 1-5",
    grammar: Grammar {
        names: Names::InAnyField,
        day_test: DayTest::Coverage,
        refuses_never: true,
        macros: &[
            &[
                ("@yearly", "0 0 1 1 *"),
                ("@monthly", "0 0 1 * *"),
                ("@weekly", "0 0 * * 0"),
                ("@daily", "0 0 * * *"),
                ("@hourly", "0 * * * *"),
            ],
            library::NODE_MACROS,
        ],
        macros_in_any_case: true,
        ..library::GRAMMAR
    },
    timekeeping: Timekeeping::uniform(
        DefaultZone::Host,
        ClockPolicy::new(GapPolicy::RunOnceAfter, FoldPolicy::First)
            .except(FoldException::NextHour),
    )
    .set_by("the option `timeZone: \"ZONE\"`"),
    ..library::BASE
};

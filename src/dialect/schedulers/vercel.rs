//! Vercel's cron jobs.

use super::github::GITHUB;
use super::library;
use crate::dialect::definition::{Dialect, Family};
use crate::dialect::timekeeping::{DefaultZone, Timekeeping};
use crate::grammar::{DayTest, Grammar, Names};
use crate::schedule::ClockPolicy;

pub(crate) static VERCEL: Dialect = Dialect {
    name: "vercel",
    family: Family::Hosted,
    scheduler: "Vercel",
    summary: "Vercel: no names, one day field at most, and always UTC",
    example: "0 5 * * 1",
    grammar: Grammar { names: Names::None, day_test: DayTest::OneMustBeStar, ..GITHUB.grammar },
    timekeeping: Timekeeping::uniform(DefaultZone::AlwaysUtc, ClockPolicy::FOLLOW_CLOCK),
    ..library::BASE
};

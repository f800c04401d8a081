//! The parts that a phrase is made of.

use crate::schedule::{Bits, Dates, Field, Weekdays, Years};
use crate::text::Span;
use crate::zone::Zone;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Unit {
    Second,
    Minute,
    Hour,
    Day,
    Week,
    Month,
    Quarter,
    Year,
}

impl Unit {
    /// `None` for those whose length varies.
    pub(crate) fn seconds(self) -> Option<u32> {
        [1, 60, 3_600, 86_400, 604_800].get(self as usize).copied()
    }
}

/// A time of day as it is written.
#[derive(Clone, Copy)]
pub(crate) struct ClockTime {
    /// The second of the day, if the hour is on the 24-hour clock.
    pub second: u32,
    pub form: Form,
    pub span: Span,
}

/// How sure it is which half of the day a time is in.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Form {
    /// `9pm`.
    WithHalf,
    /// `09:30`, `21` and `noon`.
    Certain,
    /// `9:30`, which is on the 24-hour clock unless something says otherwise.
    Unpadded,
    /// `9`.
    Bare,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum DayPart {
    Morning,
    /// Or the evening.
    Afternoon,
    Night,
    /// `every night` and `nightly`, which belong to no one day.
    Nightly,
}

#[derive(Clone)]
pub(crate) enum Part {
    Times(Vec<ClockTime>),
    Windows(Vec<(ClockTime, ClockTime)>),
    Start(ClockTime),
    End(ClockTime),
    /// `every 90 minutes`: a length in seconds, under a day, and the unit that it is counted in.
    Step(u32, Unit),
    /// The seconds of each minute, the minutes of each hour, or the hours.
    Values(Field, Bits),
    /// `weekly`, `every 3 months`.
    Period(u32, Unit),
    /// `of the month`, `in every quarter`, which only says what other days are counted in.
    Scope(Unit),
    /// `twice a day`.
    Count(u32, Unit),
    DayPart(DayPart),
    Dates(Dates),
    Weekdays(Weekdays),
    /// `the second-to-last Friday`.
    WeekdayOnDates(Weekdays, Dates),
    Months(Bits),
    FirstMonth(u32),
    /// `in those months`.
    SameMonths,
    Years(Years),
    LeapYears,
    Zone(Zone),
    AtBoot,
    /// It is understood, and has no one meaning.
    Unclear(String, String),
}

impl Part {
    pub(crate) fn gives_times(&self) -> bool {
        matches!(self, Self::Times(_) | Self::Step(..) | Self::Values(..))
    }

    pub(crate) fn gives_days(&self) -> bool {
        matches!(
            self,
            Self::Dates(_) | Self::Weekdays(_) | Self::WeekdayOnDates(..) | Self::Period(..)
        )
    }

    pub(super) fn unclear(problem: impl Into<String>, advice: impl Into<String>) -> Self {
        Self::Unclear(problem.into(), advice.into())
    }
}

/// What comes between a part and the one before it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Joint {
    Nothing,
    Comma,
    And,
    /// `and also`, which unlike `and` cannot go on with an exception.
    Also,
    /// `but only when that day is`.
    OnlyIf,
    Except,
    /// A semicolon.
    Stop,
}

pub(crate) struct Placed {
    pub part: Part,
    pub joint: Joint,
    pub span: Span,
    /// Whether `every`, `on` or `at` leads up to it.
    pub is_introduced: bool,
    /// Whether it has `and` or a comma inside it.
    pub is_list: bool,
}

/// Why a phrase cannot be read.
pub(crate) struct Unclear {
    pub span: Span,
    pub problem: String,
    pub advice: String,
}

impl Unclear {
    pub(super) fn new(span: Span, problem: impl Into<String>, advice: impl Into<String>) -> Self {
        Self { span, problem: problem.into(), advice: advice.into() }
    }

    pub(super) fn clash(span: Span) -> Self {
        Self::new(
            span,
            "this does not agree with the rest of the phrase",
            "take one of them out, or part two schedules with `;`",
        )
    }
}

//! The model that every dialect parses into and that everything else reads.

mod bits;
mod calendar;
mod days;
mod field;
mod moment;
mod month;
mod policy;
mod simplify;
mod times;
mod years;

pub use bits::{Bits, Direction};
pub use calendar::Calendar;
pub use days::{Dates, DayRule, Days, Weekdays};
pub use field::Field;
pub use moment::{DAY, HOUR, MINUTE, Moment, Wall};
pub use month::Month;
pub use policy::{ClockPolicy, FoldPolicy, GapPolicy, OverlapPolicy};
pub use times::Times;
pub use years::Years;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Schedule {
    /// Whenever the wall clock matches.
    Calendar(Calendar),
    /// At a fixed spacing from a start that the expression does not give.
    Interval(Interval),
    /// At one wall time, held as the calendar that matches only it.
    Once(Calendar),
    /// When the machine starts.
    AtBoot,
}

impl Schedule {
    pub fn calendar(&self) -> Option<&Calendar> {
        match self {
            Self::Calendar(calendar) | Self::Once(calendar) => Some(calendar),
            Self::Interval(_) | Self::AtBoot => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Interval {
    /// Always positive.
    pub millis: i64,
    /// Whether the start itself is a run, or the first comes one period later.
    pub runs_at_start: bool,
}

/// Why some values of a schedule are placeholders for ones that cannot be known.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StandIn {
    /// Drawn from a job name that was not given.
    Hashed,
    /// Drawn at random when the file is loaded.
    Random,
}

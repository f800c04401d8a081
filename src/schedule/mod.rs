//! The model that every dialect parses into and that everything else reads.

mod bits;
mod calendar;
mod days;
mod duration;
mod field;
mod moment;
mod month;
mod period;
mod policy;
mod simplify;
mod times;
mod years;

pub(crate) use bits::{Bits, Direction};
pub(crate) use calendar::Calendar;
pub(crate) use days::{Dates, DayRule, Days, Weekdays};
pub(crate) use duration::Duration;
pub(crate) use field::Field;
pub use moment::Moment;
pub(crate) use moment::{DAY, HOUR, Wall};
pub(crate) use month::Month;
pub(crate) use period::Period;
pub(crate) use policy::{ClockPolicy, FoldException, FoldPolicy, GapPolicy, OverlapPolicy};
pub(crate) use times::Times;
pub(crate) use years::Years;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Schedule {
    /// Whenever the wall clock matches.
    Calendar(Calendar),
    /// At a fixed spacing from a start that the expression does not give.
    Interval(Interval),
    /// At one wall time, held as the calendar that matches only it.
    Once(Calendar),
    /// Some time after something that no clock foretells.
    After(Event, Duration),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Event {
    Boot,
    /// The start of a service manager, which for a user is at login.
    ManagerStart,
    TimerStart,
    RunEnd,
    ClockSet,
    ZoneSet,
    /// A start of anacron, once this long has passed since the last run.
    Overdue(Lapse),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Lapse {
    Days(u16),
    Month,
    Year,
}

impl Schedule {
    pub(crate) const AT_BOOT: Self = Self::After(Event::Boot, Duration::ZERO);

    pub(crate) fn calendar(&self) -> Option<&Calendar> {
        match self {
            Self::Calendar(calendar) | Self::Once(calendar) => Some(calendar),
            Self::Interval(_) | Self::After(..) => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Interval {
    /// Always positive.
    pub length: Duration,
    /// Whether the start itself is a run, or the first comes one period later.
    pub runs_at_start: bool,
}

/// What is known of a calendar whose values are drawn by the scheduler, as for `H` and `~`.
///
/// The calendar itself then holds stand-ins, from the bottom of each range.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Drawn {
    pub by: Draw,
    /// Every value that could be drawn, all at once.
    pub widest: Calendar,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Draw {
    /// `H`, which follows from the job's name.
    Hash,
    /// `~`, which is drawn when the file is loaded.
    Random,
}

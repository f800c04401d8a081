//! The units that a calendar restricts.

use super::Bits;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Field {
    Second,
    Minute,
    Hour,
    Date,
    Month,
    Weekday,
    Year,
}

impl Field {
    pub(crate) const ALL: [Self; 7] = [
        Self::Second,
        Self::Minute,
        Self::Hour,
        Self::Date,
        Self::Month,
        Self::Weekday,
        Self::Year,
    ];

    pub(crate) const fn name(self) -> &'static str {
        ["second", "minute", "hour", "day of month", "month", "day of week", "year"][self as usize]
    }

    /// The name of one step in this field.
    pub(crate) const fn unit(self) -> &'static str {
        if self.is_day() { "day" } else { self.name() }
    }

    pub(crate) const fn is_day(self) -> bool {
        matches!(self, Self::Date | Self::Weekday)
    }

    /// The lowest and highest value in the model, where Sunday is 0.
    pub(crate) const fn bounds(self) -> (u32, u32) {
        match self {
            Self::Second | Self::Minute => (0, 59),
            Self::Hour => (0, 23),
            Self::Date => (1, 31),
            Self::Month => (1, 12),
            Self::Weekday => (0, 6),
            Self::Year => (1970, 2199),
        }
    }

    pub(crate) const fn size(self) -> u32 {
        let (first, last) = self.bounds();
        last - first + 1
    }

    /// Every value of a field other than the year.
    pub(crate) const fn all(self) -> Bits {
        let (first, last) = self.bounds();
        Bits::range(first, last)
    }
}

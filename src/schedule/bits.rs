//! The set of values that a field allows.

use std::ops::{BitAnd, BitOr, BitOrAssign, Sub};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Direction {
    Forward,
    Backward,
}

impl Direction {
    pub(crate) fn pick<T>(self, forward: T, backward: T) -> T {
        match self {
            Self::Forward => forward,
            Self::Backward => backward,
        }
    }

    pub(crate) fn sign(self) -> i64 {
        self.pick(1, -1)
    }
}

/// A set of numbers from 0 to 63.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Bits(pub u64);

impl Bits {
    pub(crate) const EMPTY: Self = Self(0);

    pub(crate) const fn one(value: u32) -> Self {
        Self(1 << value)
    }

    /// Every value from `first` to `last`; none if they are reversed.
    pub(crate) const fn range(first: u32, last: u32) -> Self {
        Self(u64::MAX << first & u64::MAX >> (63 - last))
    }

    pub(crate) fn stepped(first: u32, last: u32, step: u32) -> Self {
        // Each round doubles the number of copies of the pattern.
        let (mut pattern, mut width) = (1_u64, step);
        while width < 64 {
            pattern |= pattern << width;
            width *= 2;
        }
        Self(pattern << first) & Self::range(first, last)
    }

    pub(crate) const fn contains(self, value: u32) -> bool {
        value < 64 && self.0 >> value & 1 == 1
    }

    pub(crate) const fn covers(self, other: Self) -> bool {
        self.0 & other.0 == other.0
    }

    pub(crate) const fn meets(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    pub(crate) const fn len(self) -> u32 {
        self.0.count_ones()
    }

    pub(crate) const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// The lowest value of a set that has one.
    pub(crate) const fn first(self) -> u32 {
        self.0.trailing_zeros()
    }

    /// The highest value of a set that has one.
    pub(crate) const fn last(self) -> u32 {
        63 - (self.0 | 1).leading_zeros()
    }

    /// The value met first when walking in `direction`.
    pub(crate) fn edge(self, direction: Direction) -> u32 {
        match direction {
            Direction::Forward => self.first(),
            Direction::Backward => self.last(),
        }
    }

    /// The nearest value in `direction`, `from` included.
    pub(crate) fn seek(self, from: u32, direction: Direction) -> Option<u32> {
        let ahead = self & direction.pick(Self::range(from, 63), Self::range(0, from));
        (!ahead.is_empty()).then(|| ahead.edge(direction))
    }

    /// The nearest value in `direction`, `from` excluded.
    pub(crate) fn beyond(self, from: u32, direction: Direction) -> Option<u32> {
        (self - Self::one(from)).seek(from, direction)
    }

    pub(crate) fn only(self) -> Option<u32> {
        self.0.is_power_of_two().then(|| self.first())
    }

    pub(crate) fn iter(self) -> impl Iterator<Item = u32> + Clone {
        let mut rest = self;
        std::iter::from_fn(move || {
            let value = (!rest.is_empty()).then(|| rest.first())?;
            rest.0 &= rest.0 - 1;
            Some(value)
        })
    }

    /// The first and last value of each unbroken run.
    pub(crate) fn runs(self) -> impl Iterator<Item = (u32, u32)> + Clone {
        let starts = Self(self.0 & !(self.0 << 1));
        let ends = Self(self.0 & !(self.0 >> 1));
        starts.iter().zip(ends.iter())
    }

    /// The gap between neighbours, if there are two or more values and all gaps are equal.
    pub(crate) fn step(self) -> Option<u32> {
        let first = self.iter().next()?;
        let step = self.beyond(first, Direction::Forward)? - first;
        (self == Self::stepped(first, self.last(), step)).then_some(step)
    }

    /// The step, if it also holds from the last value round to the first in a cycle of `size`.
    pub(crate) fn cyclic_step(self, size: u32) -> Option<u32> {
        self.step().filter(|step| step * self.len() == size)
    }
}

impl FromIterator<u32> for Bits {
    fn from_iter<I: IntoIterator<Item = u32>>(values: I) -> Self {
        values.into_iter().fold(Self::EMPTY, |set, value| set | Self::one(value))
    }
}

impl BitOr for Bits {
    type Output = Self;
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitOrAssign for Bits {
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}

impl BitAnd for Bits {
    type Output = Self;
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl Sub for Bits {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}

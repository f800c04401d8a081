//! The years in which a calendar matches.

use super::Direction;

const FIRST: i32 = 1;
const LAST: i32 = 9_999;
const REACH: i32 = 256;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Years {
    /// Years 1 to 9999.
    All,
    /// Some of the 256 years from `base`, which is more than any year field spans.
    Listed { base: i32, bits: [u64; 4] },
}

impl Years {
    /// Years that all lie within 255 of the earliest.
    pub(crate) fn listed(years: impl Iterator<Item = i32> + Clone) -> Self {
        let base = years.clone().min().unwrap_or(FIRST);
        let mut bits = [0; 4];
        for offset in years.map(|year| (year - base) as usize) {
            bits[offset / 64] |= 1 << (offset % 64);
        }
        Self::Listed { base, bits }
    }

    pub(crate) fn contains(&self, year: i32) -> bool {
        match self {
            Self::All => (FIRST..=LAST).contains(&year),
            Self::Listed { base, bits } => {
                let offset = (year - base) as usize;
                bits.get(offset / 64).is_some_and(|word| word >> (offset % 64) & 1 == 1)
            }
        }
    }

    fn bounds(&self) -> (i32, i32) {
        match self {
            Self::All => (FIRST, LAST),
            Self::Listed { base, .. } => (*base, base + REACH - 1),
        }
    }

    pub(crate) fn iter(&self) -> impl DoubleEndedIterator<Item = i32> + Clone {
        let (first, last) = self.bounds();
        (first..=last).filter(|&year| self.contains(year))
    }

    /// The nearest year in `direction`, `from` excluded.
    pub(crate) fn beyond(&self, from: i32, direction: Direction) -> Option<i32> {
        let (first, last) = self.bounds();
        let mut year = direction.pick(first.max(from + 1), last.min(from - 1));
        while !self.contains(year) {
            year += direction.pick(1, -1);
            if !(first..=last).contains(&year) {
                return None;
            }
        }
        Some(year)
    }

    /// The first and last year of each unbroken run.
    pub(crate) fn runs(&self) -> Vec<(u32, u32)> {
        let years: Vec<u32> = self.iter().map(i32::unsigned_abs).collect();
        years
            .chunk_by(|year, next| year + 1 == *next)
            .map(|run| (run[0], run[run.len() - 1]))
            .collect()
    }

    /// The first year, the last and the step, if more than four years are spaced evenly apart.
    pub(crate) fn progression(&self) -> Option<(u32, u32, u32)> {
        let years: Vec<u32> = self.iter().map(i32::unsigned_abs).collect();
        let [first, second, _, _, .., last] = years[..] else { return None };
        let step = second - first;
        (step > 1 && years.windows(2).all(|pair| pair[1] - pair[0] == step))
            .then_some((first, last, step))
    }

    /// The last year, if the years are listed.
    pub(crate) fn last_listed(&self) -> Option<i32> {
        if *self == Self::All { None } else { self.iter().next_back() }
    }
}

//! The values that Jenkins's `H` takes.

use md5::{Digest, Md5};

/// A source of values for items that are drawn from a range.
#[derive(Clone, Copy)]
pub(crate) enum Draws {
    /// The bottom of each range, as a stand-in.
    Lowest,

    /// The state of the generator in `java.util.Random`.
    Seeded(u64),
}

const MULTIPLIER: u64 = 0x5_DEEC_E66D;
const STATE_MASK: u64 = (1 << 48) - 1;

impl Draws {
    /// The sequence that Jenkins uses for the job with this full name.
    pub(crate) fn for_job(name: &str) -> Self {
        let digest = u128::from_be_bytes(Md5::digest(name).into());
        let seed = (digest >> 64) as u64 ^ digest as u64;
        Self::Seeded((seed ^ MULTIPLIER) & STATE_MASK)
    }

    /// The next number below `bound`.
    pub(super) fn next(&mut self, bound: u32) -> u32 {
        let Self::Seeded(state) = self else { return 0 };
        let bound = u64::from(bound);
        loop {
            *state = state.wrapping_mul(MULTIPLIER).wrapping_add(11) & STATE_MASK;
            let raw = *state >> 17;
            if bound.is_power_of_two() {
                return ((raw * bound) >> 31) as u32;
            }
            // Java discards the incomplete last cycle, which would favour low numbers.
            if raw - raw % bound + bound <= 1 << 31 {
                return (raw % bound) as u32;
            }
        }
    }
}

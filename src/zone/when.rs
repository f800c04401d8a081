//! Times as they are given, before it is known which clock they are on.

use super::Zone;
use crate::schedule::{Moment, Wall};

#[derive(Clone, Copy, Debug)]
pub(crate) enum When {
    Instant(Moment),
    /// A reading of some clock.
    Reading(Wall),
    /// A date with no time, held as its midnight.
    Date(Wall),
}

impl When {
    pub(crate) fn moment_in(self, zone: Zone) -> Moment {
        match self {
            Self::Instant(moment) => moment,
            Self::Reading(wall) | Self::Date(wall) => zone.moment_at(wall),
        }
    }
}

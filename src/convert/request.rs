//! What a conversion is asked for, and what it gives.

use crate::dialect::{DefaultZone, Dialect};
use crate::grammar::Written;
use crate::lint::Subject;
use crate::schedule::Period;
use crate::zone::Zone;

pub(crate) struct Request<'a> {
    /// A valid expression.
    pub source: &'a Subject<'a>,
    /// The clock that it is on.
    pub zone: Zone,
    /// Whether that clock was named, and is not just a default.
    pub is_zone_named: bool,
    pub to_dialect: &'static Dialect,
    pub to_zone: Option<Zone>,
}

#[derive(Default)]
pub(crate) struct Conversion {
    /// The same times between them, and never firing together. Empty if there is no equivalent.
    pub expressions: Vec<String>,
    /// Whether they have just the same runs, even when the clocks change.
    pub is_exact: bool,
    /// Why there is none.
    pub refusal: Option<String>,
    pub nearest: Option<Nearest>,
    pub seasons: Vec<Season>,
    pub remarks: Vec<String>,
}

/// Part of the next twelve months, in which the two clocks are a fixed distance apart.
pub(crate) struct Season {
    pub period: Period,
    pub expressions: Written<Vec<String>>,
    pub nearest: Option<Nearest>,
}

#[derive(Clone, PartialEq, Eq)]
pub(crate) struct Nearest {
    pub expressions: Vec<String>,
    /// How it falls short.
    pub difference: String,
}

impl Conversion {
    pub(super) fn refused(reason: String) -> Self {
        Self { refusal: Some(reason), ..Self::default() }
    }
}

impl Request<'_> {
    /// The clock that the result is for.
    pub(crate) fn target_zone(&self) -> Zone {
        let is_utc_only = self.to_dialect.timekeeping.default_zone == DefaultZone::AlwaysUtc;
        self.to_zone.unwrap_or(if is_utc_only && self.is_zone_named {
            Zone::UTC
        } else {
            self.zone
        })
    }
}

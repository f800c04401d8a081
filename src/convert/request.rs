//! What a conversion is asked for, and what it gives.

use super::guard::Shell;
use crate::dialect::{DefaultZone, Dialect, ParseContext, ZoneSetting, Zones};
use crate::fire::Timetable;
use crate::grammar::{Line, Written};
use crate::lint::Subject;
use crate::schedule::{Moment, Period, Schedule};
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
    /// What to start the job's command with, so that it does its work on just the right runs.
    pub guard: Option<String>,
}

impl Nearest {
    pub(crate) fn new(expressions: Vec<String>, difference: String) -> Self {
        Self { expressions, difference, guard: None }
    }
}

impl Conversion {
    pub(crate) fn refused(reason: String) -> Self {
        Self { refusal: Some(reason), ..Self::default() }
    }
}

impl Request<'_> {
    /// Whether the result is on its clock only once a setting says so.
    pub(super) fn needs_zone_setting(&self) -> bool {
        let source = self.source;
        let is_own_zone = source.spec.lines.iter().any(|line| line.zone.is_some())
            || source.zones.setting != ZoneSetting::Unset;
        let is_hosted = |dialect: &Dialect| dialect.timekeeping.default_zone != DefaultZone::Host;
        let is_interval = |line: &Line| matches!(line.schedule, Schedule::Interval(_));
        // With no start it has only gaps, and they are as long on one clock as on another.
        if source.start.is_none()
            && source.spec.lines.iter().all(is_interval)
            && self.to_zone.is_none()
            && !self.is_zone_named
        {
            false
        } else if is_hosted(self.to_dialect) {
            !self.target_zone().is_utc_in(source.year)
        } else {
            (is_own_zone || is_hosted(source.dialect)) && self.to_zone.is_none()
        }
    }

    pub(crate) fn shell(&self) -> Shell {
        Shell {
            zone: self.needs_zone_setting().then(|| self.target_zone()),
            escapes_percent: self.to_dialect.daemon.is_some_and(|daemon| daemon.cuts_at_percent),
        }
    }

    pub(super) fn parse(&self, expressions: &[String]) -> Vec<Line> {
        expressions
            .iter()
            .flat_map(|text| self.to_dialect.parse(text, &ParseContext::default()).lines)
            .collect()
    }

    pub(super) fn timetable_of(&self, result: &[Line]) -> Timetable {
        let zones = Zones::of_host(self.target_zone());
        Timetable::independent(result.iter().map(|line| self.to_dialect.track(line, zones, None)))
    }

    pub(crate) fn next_run(&self, expressions: &[String]) -> Option<Moment> {
        self.timetable_of(&self.parse(expressions)).next_after(self.source.now())
    }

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

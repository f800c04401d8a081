//! Puts a parsed schedule on the clock that its scheduler reads.

use super::definition::Dialect;
use super::spec::Spec;
use super::timekeeping::{ZoneSetting, Zones};
use crate::fire::{Timetable, Track};
use crate::grammar::Line;
use crate::schedule::{ClockPolicy, FoldPolicy, GapPolicy, Moment, Schedule};
use crate::zone::Zone;

impl Dialect {
    pub(crate) fn zone_of(&self, line: &Line, zones: Zones) -> Option<Zone> {
        line.zone.or(self.timekeeping.zone(zones))
    }

    /// The zone that a spec names, or else the one that it is given.
    pub(crate) fn zone_of_spec(&self, spec: &Spec, zones: Zones) -> Option<Zone> {
        spec.running_lines().find_map(|line| line.zone).or(self.timekeeping.zone(zones))
    }

    /// A line on its clock. Where that is unknown it is on one that never changes, which serves to
    /// judge its readings, but says nothing of its instants.
    pub(crate) fn track(&self, line: &Line, zones: Zones, start: Option<Moment>) -> Track {
        let zone = self.zone_of(line, zones).unwrap_or(Zone::UTC);
        let mut track = Track { start, ..Track::new(line.schedule, zone) };
        // Under `CRON_TZ`, cronie still makes its allowances by the host's clock, not the job's.
        if let Schedule::Calendar(calendar) = &mut track.schedule
            && calendar.clock == ClockPolicy::COMPENSATE
            && let ZoneSetting::Set(setting) = zones.setting
            && self.daemon.is_some_and(|daemon| daemon.compensates_by_host_clock)
        {
            let is_host_zone = zones.host == Some(setting);
            let fold = if is_host_zone { FoldPolicy::First } else { FoldPolicy::Both };
            calendar.clock = ClockPolicy::new(GapPolicy::Skip, fold);
            track.paused_by = if is_host_zone { None } else { zones.host };
        }
        track
    }

    /// The tracks of all that the scheduler runs of a spec.
    pub(crate) fn timetable(&self, spec: &Spec, zones: Zones, start: Option<Moment>) -> Timetable {
        Timetable::coalescing(spec.running_lines().map(|line| self.track(line, zones, start)))
    }
}

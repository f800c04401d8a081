//! Which clock a scheduler reads, and what it does when that clock changes.

use crate::schedule::ClockPolicy;
use crate::zone::Zone;

pub(crate) struct Timekeeping {
    pub default_zone: DefaultZone,
    /// How to give a schedule a zone; the last `ZONE` stands for the name.
    pub zone_setting: Option<&'static str>,
    /// For a job whose minute or hour field begins with a star.
    pub wildcard: ClockPolicy,
    pub fixed: ClockPolicy,
    /// False where the fold policy is an assumption.
    pub is_fold_known: bool,
}

impl Timekeeping {
    pub(crate) const fn uniform(default_zone: DefaultZone, policy: ClockPolicy) -> Self {
        Self {
            default_zone,
            zone_setting: None,
            wildcard: policy,
            fixed: policy,
            is_fold_known: true,
        }
    }

    pub(crate) const fn set_by(self, zone_setting: &'static str) -> Self {
        Self { zone_setting: Some(zone_setting), ..self }
    }

    /// The words that put a schedule on `zone`, if there is a way.
    pub(crate) fn setting_for(&self, zone: &str) -> Option<String> {
        let (before, after) = self.zone_setting?.rsplit_once("ZONE")?;
        Some([before, zone, after].concat())
    }

    /// The zone of a schedule whose text names none, if it is known.
    pub(crate) fn zone(&self, zones: Zones) -> Option<Zone> {
        match (self.default_zone, zones.setting) {
            (DefaultZone::AlwaysUtc, _) => Some(Zone::UTC),
            (_, ZoneSetting::Set(zone)) => Some(zone),
            (_, ZoneSetting::Unknown) => None,
            (DefaultZone::Host, ZoneSetting::Unset) => zones.host,
            (DefaultZone::Controller | DefaultZone::Utc, ZoneSetting::Unset) => {
                zones.host.or(Some(Zone::UTC))
            }
        }
    }
}

/// The clock of a schedule that names none.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum DefaultZone {
    /// That of the machine that runs the scheduler.
    Host,
    /// That of a controller, which is nearly always UTC.
    Controller,
    Utc,
    /// UTC, with no way to choose another.
    AlwaysUtc,
}

/// The zones that apply to a schedule from outside its text.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Zones {
    /// That of the scheduler itself, if it is known.
    pub host: Option<Zone>,
    pub setting: ZoneSetting,
}

/// A zone that is set for one job, such as by `CRON_TZ` or `timeZone`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum ZoneSetting {
    #[default]
    Unset,
    Set(Zone),
    /// It is templated, computed or misspelt.
    Unknown,
}

impl Zones {
    pub(crate) fn of_host(zone: Zone) -> Self {
        Self { host: Some(zone), setting: ZoneSetting::Unset }
    }
}

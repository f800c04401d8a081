//! Assignments in a crontab, and the zone that they give the lines below.

use crate::dialect::{Clock, Daemon, ZoneLine};
use crate::source::document::is_templated;
use crate::zone::{UnknownZone, Zone};

#[derive(Clone, Copy)]
pub struct Assignment<'a> {
    pub line: &'a str,
    pub name: &'a str,
    /// The value with its quotes.
    pub written: &'a str,
    pub value: &'a str,
}

impl<'a> Assignment<'a> {
    pub fn read(line: &'a str) -> Option<Self> {
        let end = line.bytes().position(|byte| b" \t=".contains(&byte))?;
        let (name, rest) = line.split_at(end);
        let written = rest
            .trim_start()
            .strip_prefix('=')
            .filter(|_| !name.is_empty())?
            .trim_matches([' ', '\t']);
        Some(Self {
            line,
            name: unquoted(name).unwrap_or(name),
            written,
            value: unquoted(written).unwrap_or(written),
        })
    }

    /// Why the daemon would refuse it.
    pub fn fault(&self, daemon: &Daemon) -> Option<&'static str> {
        let opening = self.written.chars().next().filter(|first| ['"', '\''].contains(first));
        match opening {
            _ if !daemon.reads_assignments => None,
            Some(quote) if !self.written[1..].contains(quote) => {
                Some("this value's quote is never closed")
            }
            Some(quote) if self.written[1..].find(quote) != Some(self.written.len() - 2) => {
                Some("nothing may follow a quoted value, not even a comment")
            }
            None if self.written.is_empty() && !daemon.allows_empty_value => {
                Some("an empty value must be written `\"\"`")
            }
            _ => None,
        }
    }

    pub fn zone_variable(&self) -> Option<ZoneVariable> {
        match self.name {
            "CRON_TZ" => Some(ZoneVariable::CronTz),
            "TZ" => Some(ZoneVariable::Tz),
            _ => None,
        }
    }
}

fn unquoted(text: &str) -> Option<&str> {
    ['"', '\''].into_iter().find_map(|quote| text.strip_prefix(quote)?.strip_suffix(quote))
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ZoneVariable {
    CronTz,
    Tz,
}

impl ZoneVariable {
    pub fn name(self) -> &'static str {
        match self {
            Self::CronTz => "CRON_TZ",
            Self::Tz => "TZ",
        }
    }

    pub fn effect(self, daemon: &Daemon) -> ZoneLine {
        match self {
            Self::CronTz => daemon.cron_tz,
            Self::Tz => daemon.tz,
        }
    }

    /// What is wrong with `value` as this variable's zone.
    pub fn fault(self, value: &str) -> Option<UnknownZone> {
        // A job's own `TZ` may be a POSIX rule or a file.
        let is_posix = value.starts_with([':', '/'])
            || value.contains(|character: char| character.is_ascii_digit());
        let is_exempt = value.is_empty()
            || is_templated(value)
            || self == Self::Tz && is_posix && !value.contains(' ');
        if is_exempt { None } else { Zone::spelled(value).err() }
    }
}

/// The latest value of each zone variable.
#[derive(Clone, Default)]
pub struct ZoneLines {
    cron_tz: Option<String>,
    tz: Option<String>,
}

impl ZoneLines {
    /// Returns whether the assignment was of a zone.
    pub fn note(&mut self, assignment: &Assignment) -> bool {
        match assignment.zone_variable() {
            Some(ZoneVariable::CronTz) => self.cron_tz = Some(assignment.value.into()),
            Some(ZoneVariable::Tz) => self.tz = Some(assignment.value.into()),
            None => return false,
        }
        true
    }

    /// The line that comes closest to setting the zone.
    pub fn foremost(&self) -> Option<(ZoneVariable, &str)> {
        let lines = [(ZoneVariable::CronTz, &self.cron_tz), (ZoneVariable::Tz, &self.tz)];
        lines.into_iter().find_map(|(variable, value)| {
            Some((variable, value.as_deref().filter(|value| !value.is_empty())?))
        })
    }

    pub fn clock(&self, daemon: &Daemon, host: Option<Zone>) -> Clock {
        let clock = Clock { host, ..Clock::default() };
        let Some((variable, name)) = self.foremost() else { return clock };
        match variable.effect(daemon) {
            ZoneLine::Sets if !is_templated(name) && !name.contains(['+', '-']) => {
                // cronie falls back on UTC without a word.
                Clock { setting: Some(Zone::spelled(name).unwrap_or(Zone::UTC)), ..clock }
            }
            ZoneLine::Sets | ZoneLine::SetsOnSome => {
                let setting = Zone::named(name).ok();
                Clock { setting, has_unreadable_setting: setting.is_none(), ..clock }
            }
            ZoneLine::LastResort => {
                Clock { setting: Zone::named(name).ok().filter(|_| host.is_none()), ..clock }
            }
            ZoneLine::Ignored => clock,
        }
    }
}

//! Assignments in a crontab, and what they give the lines below.

use std::collections::HashMap;

use crate::dialect::{Daemon, Shell, ZoneLine, ZoneSetting};
use crate::source::templates::is_templated;
use crate::zone::{UnknownZone, Zone};

#[derive(Clone, Copy)]
pub(crate) struct Assignment<'a> {
    pub line: &'a str,
    pub name: &'a str,
    /// The value with its quotes.
    pub written: &'a str,
    pub value: &'a str,
}

impl<'a> Assignment<'a> {
    pub(crate) fn read(line: &'a str) -> Option<Self> {
        let end = line.bytes().position(|byte| b" \t=".contains(&byte))?;
        let (name, rest) = line.split_at(end);
        // `<%=` opens a value in ERB.
        if name.is_empty() || name.ends_with("<%") {
            return None;
        }
        let written = rest.trim_start().strip_prefix('=')?.trim_matches([' ', '\t']);
        Some(Self {
            line,
            name: unquoted(name).unwrap_or(name),
            written,
            value: unquoted(written).unwrap_or(written),
        })
    }

    /// Why the daemon would refuse it.
    pub(crate) fn fault(&self, daemon: &Daemon) -> Option<&'static str> {
        let opening = self.written.chars().next().filter(|first| ['"', '\''].contains(first));
        match opening {
            _ if !daemon.reads_assignments => None,
            Some(quote) if !self.written[1..].contains(quote) => {
                Some("this value's quote is never closed")
            }
            Some(quote) if self.written[1..].find(quote) != Some(self.written.len() - 2) => {
                Some("nothing may follow a quoted value, not even a comment")
            }
            None if self.written.is_empty() => daemon.empty_value_fault,
            _ => None,
        }
    }

    /// Whether the daemon takes any notice of it.
    pub(crate) fn is_read_by(&self, daemon: &Daemon) -> bool {
        daemon.reads_assignments
            || self.line.starts_with("MAILTO=")
            || self.line.starts_with("SHELL=")
    }

    pub(crate) fn zone_variable(&self) -> Option<ZoneVariable> {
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
pub(crate) enum ZoneVariable {
    CronTz,
    Tz,
}

impl ZoneVariable {
    pub(crate) fn effect(self, daemon: &Daemon) -> ZoneLine {
        match self {
            Self::CronTz => daemon.cron_tz,
            Self::Tz => ZoneLine::Ignored,
        }
    }

    /// What is wrong with `value` as a zone.
    pub(crate) fn fault(value: &str) -> Option<UnknownZone> {
        // A file of the machine's own cannot be judged from here.
        let is_file =
            value.trim_start_matches(':').starts_with('/') && !value.contains("zoneinfo/");
        if value.is_empty() || is_templated(value) || is_file {
            None
        } else {
            Zone::posix(value).err()
        }
    }
}

/// What the assignments so far give the next job.
pub(crate) struct Environment<'a> {
    daemon: Daemon,
    values: HashMap<&'a str, &'a str>,
    /// Goes up whenever a value changes.
    pub version: u32,
    pub shell: Shell,
    pub zone: ZoneSetting,
}

impl<'a> Environment<'a> {
    pub(crate) fn new(daemon: Daemon) -> Self {
        Self {
            daemon,
            values: HashMap::new(),
            version: 0,
            shell: daemon.shell,
            zone: ZoneSetting::Unset,
        }
    }

    pub(crate) fn assign(&mut self, assignment: &Assignment<'a>) {
        let Assignment { name, value, .. } = *assignment;
        if !assignment.is_read_by(&self.daemon) || self.values.insert(name, value) == Some(value) {
            return;
        }
        self.version += 1;
        match name {
            "SHELL" => {
                self.shell = match value.rsplit('/').next() {
                    Some("sh") => self.daemon.shell,
                    Some("dash") => Shell::Dash,
                    Some("ash") => Shell::Ash,
                    _ => Shell::Bash,
                }
            }
            "CRON_TZ" => self.zone = self.zone_of(value),
            _ => {}
        }
    }

    pub(crate) fn sets(&self, name: &str) -> bool {
        self.values.get(name).is_some_and(|value| !value.is_empty())
    }

    fn zone_of(&self, value: &str) -> ZoneSetting {
        match (self.daemon.cron_tz, Zone::posix(value)) {
            (ZoneLine::Ignored, _) => ZoneSetting::Unset,
            _ if value.is_empty() => ZoneSetting::Unset,
            (_, Ok(zone)) => ZoneSetting::Set(zone),
            // cronie falls back on UTC without a word.
            (ZoneLine::Sets, Err(_)) if ZoneVariable::fault(value).is_some() => {
                ZoneSetting::Set(Zone::UTC)
            }
            _ => ZoneSetting::Unknown,
        }
    }
}

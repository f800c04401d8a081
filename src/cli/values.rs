//! Reads the values of flags: spans, zones, and names from the lists.

use std::ffi::OsStr;
use std::sync::LazyLock;

use chrono::Utc;
use clap::builder::{PossibleValue, TypedValueParser};

use crate::dialect::{DIALECTS, Dialect};
use crate::lint::{RULES, Rule};
use crate::schedule::{Duration, Moment};
use crate::zone::Zone;

/// The moment at which the program started, to the second.
pub(crate) fn now() -> Moment {
    static NOW: LazyLock<Moment> = LazyLock::new(|| Moment::from_seconds(Utc::now().timestamp()));
    *NOW
}

pub(crate) fn span(text: &str) -> Result<Duration, String> {
    const LONGEST: u128 = 100 * 366 * 86_400_000;
    match humantime::parse_duration(text).map(|span| span.as_millis()) {
        Ok(millis @ 1..=LONGEST) => Ok(Duration::from_millis(millis as i64)),
        _ => {
            Err("write a length between 1ms and 100 years, such as `90s`, `12m` or `1h30m`".into())
        }
    }
}

pub(crate) fn zone(name: &str) -> Result<Zone, String> {
    if name.eq_ignore_ascii_case("local") {
        local_zone()
    } else {
        Zone::named(name).map_err(|error| error.to_string())
    }
}

/// The zone that `TZ` names, or else the system's. A machine with neither is on UTC.
pub(crate) fn local_zone() -> Result<Zone, String> {
    static LOCAL: LazyLock<Result<Zone, String>> = LazyLock::new(|| {
        let variable = std::env::var("TZ").ok().filter(|name| !name.ends_with("/localtime"));
        let name = variable.or_else(|| iana_time_zone::get_timezone().ok()).unwrap_or_default();
        match name.trim_start_matches(':') {
            "" | "Etc/UTC" => Ok(Zone::UTC),
            other => Zone::posix(&name)
                .or_else(|_| Zone::named(other))
                .map_err(|error| format!("the local zone cannot be used, so give --tz: {error}")),
        }
    });
    LOCAL.clone()
}

/// A parser with its own error message that still offers its names to help and completions.
#[derive(Clone)]
pub(crate) struct OneOf<T> {
    parse: fn(&str) -> Result<T, String>,
    names: fn() -> Vec<&'static str>,
}

pub(crate) const DIALECT: OneOf<&Dialect> = OneOf {
    parse: |name| Dialect::named(name).map_err(|error| error.to_string()),
    names: || DIALECTS.into_iter().flat_map(Dialect::names).collect(),
};

pub(crate) const RULE: OneOf<&Rule> = OneOf {
    parse: |name| Rule::named(name.trim()).map_err(|error| error.to_string()),
    names: || RULES.iter().map(|rule| rule.name).collect(),
};

impl<T: Clone + Send + Sync + 'static> TypedValueParser for OneOf<T> {
    type Value = T;

    fn parse_ref(
        &self,
        command: &clap::Command,
        flag: Option<&clap::Arg>,
        value: &OsStr,
    ) -> Result<T, clap::Error> {
        self.parse.parse_ref(command, flag, value)
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        Some(Box::new((self.names)().into_iter().map(PossibleValue::new)))
    }
}

//! Reads the values of flags: times, spans, zones, and names from the lists.

use std::ffi::OsStr;
use std::sync::LazyLock;

use chrono::{DateTime, Datelike, NaiveDate, NaiveDateTime, NaiveTime, Timelike, Utc};
use clap::builder::{PossibleValue, TypedValueParser};

use crate::dialect::{DIALECTS, Dialect};
use crate::lint::{RULES, Rule};
use crate::schedule::{Direction, Duration, Moment};
use crate::zone::When;
use crate::zone::Zone;

/// The moment at which the program started, to the second.
pub(crate) fn now() -> Moment {
    static NOW: LazyLock<Moment> = LazyLock::new(|| Moment::from_seconds(Utc::now().timestamp()));
    *NOW
}

pub(crate) fn time(text: &str) -> Result<When, String> {
    if text == "now" {
        return Ok(When::Instant(now()));
    }
    let text = text.trim().to_ascii_uppercase().replacen(' ', "T", 1);
    let with_offset = ["%Y-%m-%dT%H:%M:%S%.f%#z", "%Y-%m-%dT%H:%M%#z"]
        .iter()
        .find_map(|format| DateTime::parse_from_str(&text, format).ok());
    let reading = ["%Y-%m-%dT%H:%M:%S", "%Y-%m-%dT%H:%M"]
        .iter()
        .find_map(|format| NaiveDateTime::parse_from_str(&text, format).ok());
    let date = text.parse::<NaiveDate>().ok().map(|date| date.and_time(NaiveTime::MIN));
    let is_in_range = |time: NaiveDateTime| {
        (1..=9_999).contains(&time.year()) && time.nanosecond() < 1_000_000_000
    };
    match (with_offset, reading, date) {
        (Some(time), ..) if is_in_range(time.naive_local()) => {
            Ok(When::Instant(time.to_utc().into()))
        }
        (_, Some(time), _) if is_in_range(time) => Ok(When::Reading(time.into())),
        (.., Some(midnight)) if is_in_range(midnight) => Ok(When::Date(midnight.into())),
        _ => Err("write a real date in years 1 to 9999, as `2027-03-14`, `2027-03-14 02:30` or \
                  `2027-03-14T02:30:00Z`"
            .into()),
    }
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

/// The end of a period: a time, or a distance from its start.
#[derive(Clone, Copy)]
pub(crate) enum Until {
    Time(When),
    Span(Duration),
}

pub(crate) fn until(text: &str) -> Result<Until, String> {
    time(text).map(Until::Time).or_else(|error| {
        span(text).map(Until::Span).map_err(|_| error + ", or a length such as `7d`")
    })
}

impl Until {
    pub(crate) fn moment(self, from: Moment, direction: Direction, zone: Zone) -> Moment {
        match self {
            Self::Time(time) => time.moment_in(zone),
            Self::Span(length) => from + length * direction.sign(),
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

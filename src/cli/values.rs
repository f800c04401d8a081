//! Reads the values of flags: times, spans, zones, and names from the lists.

use std::ffi::OsStr;
use std::sync::LazyLock;

use chrono::{DateTime, Datelike, NaiveDate, NaiveDateTime, NaiveTime, Timelike, Utc};
use clap::builder::{PossibleValue, TypedValueParser};

use crate::dialect::{DIALECTS, Dialect};
use crate::inquiry::When;
use crate::lint::{RULES, Rule};
use crate::schedule::Moment;
use crate::zone::Zone;

/// The moment at which the program started, to the second.
pub fn now() -> Moment {
    static NOW: LazyLock<Moment> = LazyLock::new(|| Moment::from_seconds(Utc::now().timestamp()));
    *NOW
}

pub fn time(text: &str) -> Result<When, String> {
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
    let reading =
        reading.or_else(|| Some(text.parse::<NaiveDate>().ok()?.and_time(NaiveTime::MIN)));
    let is_in_range = |time: NaiveDateTime| {
        (1..=9_999).contains(&time.year()) && time.nanosecond() < 1_000_000_000
    };
    match (with_offset, reading) {
        (Some(time), _) if is_in_range(time.naive_local()) => {
            Ok(When::Instant(time.to_utc().into()))
        }
        (_, Some(time)) if is_in_range(time) => Ok(When::Reading(time.into())),
        _ => Err("write a real date in years 1 to 9999, as `2027-03-14`, `2027-03-14 02:30` or \
                  `2027-03-14T02:30:00Z`"
            .into()),
    }
}

/// A length of time, in milliseconds.
pub fn span(text: &str) -> Result<i64, String> {
    const LONGEST: u128 = 100 * 366 * 86_400_000;
    match humantime::parse_duration(text).map(|span| span.as_millis()) {
        Ok(millis @ 1..=LONGEST) => Ok(millis as i64),
        _ => {
            Err("write a length between 1ms and 100 years, such as `90s`, `12m` or `1h30m`".into())
        }
    }
}

/// The end of a period: a time, or a distance from its start.
#[derive(Clone, Copy)]
pub enum Until {
    Time(When),
    Span(i64),
}

pub fn until(text: &str) -> Result<Until, String> {
    time(text).map(Until::Time).or_else(|error| {
        span(text).map(Until::Span).map_err(|_| error + ", or a length such as `7d`")
    })
}

impl Until {
    /// `sign` is -1 for a period that runs back in time.
    pub fn moment(self, from: Moment, sign: i64, zone: Zone) -> Moment {
        match self {
            Self::Time(time) => time.moment_in(zone),
            Self::Span(millis) => from.plus_millis(sign * millis),
        }
    }
}

pub fn zone(name: &str) -> Result<Zone, String> {
    if name.eq_ignore_ascii_case("local") {
        local_zone()
    } else {
        Zone::named(name).map_err(|error| error.to_string())
    }
}

/// The zone that `TZ` names, or else the system's. A machine with neither is on UTC.
pub fn local_zone() -> Result<Zone, String> {
    static LOCAL: LazyLock<Result<Zone, String>> = LazyLock::new(|| {
        let variable = std::env::var("TZ").ok().filter(|name| !name.ends_with("/localtime"));
        let name = variable.or_else(|| iana_time_zone::get_timezone().ok()).unwrap_or_default();
        match name.trim_start_matches(':').rsplit("zoneinfo/").next() {
            Some("" | "UTC0" | "Etc/UTC") | None => Ok(Zone::UTC),
            Some(name) => Zone::named(name)
                .map_err(|error| format!("the local zone cannot be used, so give --tz: {error}")),
        }
    });
    LOCAL.clone()
}

/// A parser with its own error message that still offers its names to help and completions.
#[derive(Clone)]
pub struct OneOf<T> {
    parse: fn(&str) -> Result<T, String>,
    names: fn() -> Vec<&'static str>,
}

pub const DIALECT: OneOf<&Dialect> = OneOf {
    parse: |name| Dialect::named(name).map_err(|error| error.to_string()),
    names: || DIALECTS.iter().map(|dialect| dialect.name).collect(),
};

pub const RULE: OneOf<&Rule> = OneOf {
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

//! What Java and the C library take for a zone, beyond IANA's names.

use super::names::{UnknownZone, city_for, fixed_zone};
use super::rules::Rules;
use super::stretch::Timeline;
use super::{Kind, Zone};
use crate::schedule::{DAY, Moment};
use crate::text::{is_number, quote};

/// Java's old three-letter IDs, apart from those that IANA has too.
const JAVA_IDS: [(&str, &str); 25] = [
    ("ACT", "Australia/Darwin"),
    ("AET", "Australia/Sydney"),
    ("AGT", "America/Argentina/Buenos_Aires"),
    ("ART", "Africa/Cairo"),
    ("AST", "America/Anchorage"),
    ("BET", "America/Sao_Paulo"),
    ("BST", "Asia/Dhaka"),
    ("CAT", "Africa/Harare"),
    ("CNT", "America/St_Johns"),
    ("CST", "America/Chicago"),
    ("CTT", "Asia/Shanghai"),
    ("EAT", "Africa/Addis_Ababa"),
    ("ECT", "Europe/Paris"),
    ("IET", "America/Indiana/Indianapolis"),
    ("IST", "Asia/Kolkata"),
    ("JST", "Asia/Tokyo"),
    ("MIT", "Pacific/Apia"),
    ("NET", "Asia/Yerevan"),
    ("NST", "Pacific/Auckland"),
    ("PLT", "Asia/Karachi"),
    ("PNT", "America/Phoenix"),
    ("PRT", "America/Puerto_Rico"),
    ("PST", "America/Los_Angeles"),
    ("SST", "Pacific/Guadalcanal"),
    ("VST", "Asia/Ho_Chi_Minh"),
];

fn java_alias(id: &str) -> Option<&'static str> {
    JAVA_IDS.iter().find(|(known, _)| *known == id).map(|(_, name)| *name)
}

impl Zone {
    /// One of Java's zone IDs: an IANA name, or an old one such as `PST`.
    pub(crate) fn java_id(id: &str) -> Result<Self, UnknownZone> {
        Self::spelled(java_alias(id).unwrap_or(id))
    }

    /// Java's `GMT+8`, `GMT+0800` or `GMT+05:30`, where a plus is ahead of UTC.
    pub(crate) fn java_offset(id: &str) -> Option<Self> {
        let offset = id.strip_prefix("GMT")?;
        let digits = offset.strip_prefix(['+', '-'])?;
        let (hours, minutes) = match digits.split_once(':') {
            Some(parts) => parts,
            None if digits.len() > 2 => digits.split_at_checked(digits.len() - 2)?,
            None => (digits, "00"),
        };
        if !is_number(hours) || hours.len() > 2 || !is_number(minutes) || minutes.len() != 2 {
            return None;
        }
        let (hours, minutes): (i32, i32) = (hours.parse().ok()?, minutes.parse().ok()?);
        let sign = if offset.starts_with('-') { -1 } else { 1 };
        let named = if minutes == 0 { fixed_zone(&(sign * hours).to_string()) } else { None };
        match named {
            Some(name) => Self::named(name).ok(),
            None => (hours < 24 && minutes < 60)
                .then(|| Self::fixed(sign * (hours * 60 + minutes) * 60)),
        }
    }

    /// The value of a `TZ` variable: a name, perhaps after `:` or as a path, or a POSIX rule such as
    /// `JST-9`, where a minus is ahead of UTC.
    pub(crate) fn posix(value: &str) -> Result<Self, UnknownZone> {
        let name = value.strip_prefix(':').unwrap_or(value);
        let name = name.rsplit_once("zoneinfo/").map_or(name, |(_, name)| name);
        Self::spelled(name).or_else(|unknown| Self::posix_rule(value).ok_or(unknown))
    }

    /// The value of `TZ` that gives this zone.
    pub(crate) fn as_variable(self) -> String {
        let name = self.name();
        match self.0 {
            Kind::Fixed(1..) => name.replace('+', "-"),
            Kind::Fixed(_) => name.replace('-', "+"),
            Kind::Named(_) => name.into(),
        }
    }

    fn posix_rule(value: &str) -> Option<Self> {
        let no_files = tz::TimeZoneSettings::new(&[], |_| Err("zone files are never read".into()));
        let rule = no_files.parse_posix_tz(value).ok()?;
        match rule.as_ref().local_time_types() {
            [only] if i64::from(only.ut_offset()).abs() >= DAY => None,
            [only] => Some(Self::fixed(only.ut_offset())),
            _ => Timeline::load(value, |name| Rules::posix(name, rule))
                .map(|line| Self(Kind::Named(line))),
        }
    }
}

/// A valid zone value that is not the zone that it looks like.
pub(crate) struct Surprise {
    pub problem: String,
    pub advice: String,
}

/// For a Java ID that is another place than the same abbreviation usually is.
pub(crate) fn java_surprise(id: &str) -> Option<Surprise> {
    let actual = java_alias(id)?;
    let usual = match id {
        "ART" => "America/Argentina/Buenos_Aires",
        "AST" => "America/Halifax",
        "NST" => "America/St_Johns",
        _ => city_for(id)?,
    };
    (usual != actual).then(|| Surprise {
        problem: format!("to Java, `{id}` is {actual}"),
        advice: format!("write `{usual}`, or `{actual}` if that is meant"),
    })
}

/// For `UTC+3`, which POSIX reads as three hours behind.
pub(crate) fn posix_surprise(value: &str) -> Option<Surprise> {
    let sign = value.strip_prefix("UTC").or(value.strip_prefix("GMT"))?.chars().next()?;
    let zone = Zone::posix_rule(value)?;
    let offset = zone.offset_at(Moment(0));
    if offset == 0 || !"+-".contains(sign) {
        return None;
    }
    let side = if offset < 0 { "behind" } else { "ahead of" };
    let same = if offset % 3_600 == 0 { fixed_zone(&(offset / 3_600).to_string()) } else { None };
    Some(Surprise {
        problem: format!("{} is {side} UTC, since POSIX reverses the sign", quote(value)),
        advice: match same {
            Some(name) => format!("name a city's zone, or write `{name}` if that is meant"),
            None => "name a city's zone".into(),
        },
    })
}

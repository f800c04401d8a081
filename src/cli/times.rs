//! Reads times as people type them, and as cronx and `date` print them.

use chrono::{DateTime, Datelike, NaiveDate, NaiveTime, Timelike, Weekday};

use super::values::{now, span};
use crate::schedule::{Direction, Duration, Moment, Wall};
use crate::text::is_number;
use crate::zone::{GivenTime, NamedDay, PartialTime, When, Zone};

const ADVICE: &str = "write a real time in years 1 to 9999, such as `2027-03-14`, `2027-03-14 02:30`, \
                      `2027-03-14T02:30:00Z`, `yesterday 02:30`, `last friday 9am`, `2h ago` or `@1805000000`";

pub(crate) fn time(text: &str) -> Result<GivenTime, String> {
    let text = text.trim().to_ascii_lowercase();
    if let Some(ago) = text.strip_suffix(" ago") {
        return distance(ago).map(|distance| distance.counted(Direction::Backward));
    }
    if let Some(ahead) = text.strip_prefix("in ") {
        return distance(ahead).map(|distance| distance.counted(Direction::Forward));
    }
    let now = (text == "now").then_some(GivenTime::FromNow(Duration::ZERO));
    now.or_else(|| instant(&text).map(|moment| GivenTime::Fixed(When::Instant(moment))))
        .or_else(|| in_words(&text))
        .ok_or(ADVICE.into())
}

/// A length of time whose months and years are the calendar's.
#[derive(Clone, Copy)]
pub(crate) struct Distance {
    months: i32,
    rest: Duration,
}

fn distance(text: &str) -> Result<Distance, String> {
    let text = match text.strip_prefix("an ").or(text.strip_prefix("a ")) {
        Some(unit) => format!("1 {unit}"),
        None => text.into(),
    };
    // This also bounds the number of months.
    span(&text)?;
    let (mut months, mut others, mut rest) = (0, String::new(), text.trim());
    while !rest.is_empty() {
        let unit_start = rest.find(char::is_alphabetic).unwrap_or(rest.len());
        let (count, after) = rest.split_at(unit_start);
        let unit;
        (unit, rest) = after
            .split_at(after.find(|letter: char| !letter.is_alphabetic()).unwrap_or(after.len()));
        match (count.trim().parse::<i32>(), unit) {
            (Ok(count), "M" | "month" | "months") => months += count,
            (Ok(count), "y" | "yr" | "yrs" | "year" | "years") => months += 12 * count,
            _ => others.extend([count, unit]),
        }
    }
    Ok(Distance { months, rest: span(&others).unwrap_or_default() })
}

impl Distance {
    fn counted(self, direction: Direction) -> GivenTime {
        let rest = self.rest * direction.sign();
        match self.months {
            0 => GivenTime::FromNow(rest),
            months => GivenTime::MonthsFromNow(direction.pick(months, -months), rest),
        }
    }
}

/// Epoch seconds, or RFC 3339.
fn instant(text: &str) -> Option<Moment> {
    // Without the `@`, a short number could be a year or a date.
    let epoch = text.strip_prefix('@').or((text.len() >= 9 && is_number(text)).then_some(text));
    let written = text.to_ascii_uppercase().replacen(' ', "T", 1);
    let time = match epoch {
        Some(seconds) => DateTime::from_timestamp(seconds.parse().ok()?, 0)?.fixed_offset(),
        None => ["%Y-%m-%dT%H:%M:%S%.f%#z", "%Y-%m-%dT%H:%M%#z"]
            .iter()
            .find_map(|format| DateTime::parse_from_str(&written, format).ok())?,
    };
    ((1..=9_999).contains(&time.year()) && time.nanosecond() < 1_000_000_000)
        .then(|| time.to_utc().into())
}

/// What the words of a time say, in whatever order they come.
#[derive(Default)]
struct Parts<'a> {
    days_from_today: Option<i64>,
    weekday: Option<Weekday>,
    /// `last` or `next`.
    direction: Option<Direction>,
    year: Option<i32>,
    month: Option<u32>,
    date: Option<u32>,
    time: Option<NaiveTime>,
    zone: Option<&'a str>,
}

impl<'a> Parts<'a> {
    /// Fails on a word that is not understood, or that says something again.
    fn add(&mut self, word: &'a str) -> Option<()> {
        fn set<T>(part: &mut Option<T>, value: T) -> Option<()> {
            part.replace(value).is_none().then_some(())
        }
        let number = word.trim_end_matches(['s', 't', 'n', 'd', 'r', 'h']);
        if let Some(days) = ["yesterday", "today", "tomorrow"].iter().position(|name| *name == word)
        {
            set(&mut self.days_from_today, days as i64 - 1)
        } else if let Some(date) = whole_date(word) {
            set(&mut self.year, date.year())
                .and(set(&mut self.month, date.month()))
                .and(set(&mut self.date, date.day()))
        } else if let Some(time) = time_of_day(word) {
            set(&mut self.time, time)
        } else if let Some((time, zone)) = time_and_offset(word) {
            set(&mut self.time, time).and(set(&mut self.zone, zone))
        } else if word == "last" {
            set(&mut self.direction, Direction::Backward)
        } else if word == "next" {
            set(&mut self.direction, Direction::Forward)
        } else if let Ok(weekday) = word.parse() {
            set(&mut self.weekday, weekday)
        } else if let Ok(month) = word.parse::<chrono::Month>() {
            set(&mut self.month, month.number_from_month())
        } else if is_number(word) && word.len() == 4 {
            set(&mut self.year, word.parse().ok()?)
        } else if is_number(number) {
            set(&mut self.date, number.parse().ok()?)
        } else if ["at", "on"].contains(&word) {
            Some(())
        } else {
            set(&mut self.zone, word)
        }
    }
}

/// With slashes the year must come first and in full, since `01/02/27` has several readings.
fn whole_date(word: &str) -> Option<NaiveDate> {
    match word.find('/') {
        Some(4) => word.replace('/', "-").parse().ok(),
        _ => word.parse().ok(),
    }
}

/// `09:00z` or `09:00+02:00`.
fn time_and_offset(word: &str) -> Option<(NaiveTime, &str)> {
    let (time, offset) = word.split_at(word.find(['z', '+', '-'])?);
    Some((time_of_day(time)?, offset))
}

fn time_of_day(word: &str) -> Option<NaiveTime> {
    let word = match word {
        "noon" => "12:00".into(),
        "midnight" => "00:00".into(),
        _ if word.contains(':') => word.into(),
        _ => word.replace("am", ":00am").replace("pm", ":00pm"),
    };
    let time = ["%H:%M", "%H:%M:%S", "%I:%M%P", "%I:%M:%S%P"]
        .iter()
        .find_map(|format| NaiveTime::parse_from_str(&word, format).ok());
    time.filter(|time| time.nanosecond() == 0)
}

fn in_words(text: &str) -> Option<GivenTime> {
    let mut text = text.replace(" am ", "am ").replace(" pm ", "pm ");
    if text.ends_with(" am") || text.ends_with(" pm") {
        text.remove(text.len() - 3);
    }
    let mut parts = Parts::default();
    for word in text.split([' ', ',', '(', ')']).filter(|word| !word.is_empty()) {
        match word.split_once('t').filter(|(date, _)| whole_date(date).is_some()) {
            Some((date, time)) => parts.add(date).and(parts.add(time))?,
            None => parts.add(word)?,
        }
    }
    match parts {
        Parts { year: Some(year @ 1..=9_999), days_from_today: None, direction: None, .. } => {
            let day = NaiveDate::from_ymd_opt(year, parts.month?, parts.date?)
                .filter(|day| parts.weekday.is_none_or(|weekday| weekday == day.weekday()))?;
            on_date(day, &parts)
        }
        Parts { year: None, .. } => partial(&parts).map(GivenTime::Partial),
        _ => None,
    }
}

fn on_date(day: NaiveDate, parts: &Parts) -> Option<GivenTime> {
    let wall = Wall::from(day.and_time(parts.time.unwrap_or(NaiveTime::MIN)));
    Some(match (parts.zone, parts.time) {
        (None, None) => GivenTime::Fixed(When::Date(wall)),
        (None, Some(_)) => GivenTime::Fixed(When::Reading(wall)),
        (Some(word), _) => match plain_zone(word) {
            Some(zone) => GivenTime::Fixed(When::Instant(zone.moment_at(wall))),
            None => GivenTime::Labelled(
                wall,
                word.to_owned().leak(),
                Zone::likeliest_moment(wall, word)?,
            ),
        },
    })
}

fn partial(parts: &Parts) -> Option<PartialTime> {
    const LEAP_YEAR: i32 = 2000;
    let day = match (parts.days_from_today, parts.weekday, parts.direction, parts.month, parts.date)
    {
        (None, None, None, None, None) => parts.time.map(|_| NamedDay::Unstated)?,
        (Some(days), None, None, None, None) => NamedDay::FromToday(days),
        (None, Some(weekday), direction, None, None) => {
            NamedDay::Weekday(weekday.num_days_from_sunday(), direction)
        }
        (None, None, None, Some(month), Some(date)) => {
            NaiveDate::from_ymd_opt(LEAP_YEAR, month, date)
                .map(|_| NamedDay::Yearly(month, date))?
        }
        _ => return None,
    };
    let clock = match parts.zone.map(|word| (word, plain_zone(word))) {
        None => None,
        Some((_, Some(zone))) => Some((zone, None)),
        Some((label, None)) => Some((zone_of_label(label)?, Some(&*label.to_owned().leak()))),
    };
    let second_of_day = parts.time.map(|time| time.num_seconds_from_midnight());
    Some(PartialTime { day, second_of_day, clock })
}

/// The zone of a word that can mean only one: an offset, or a name such as `Europe/London`.
fn plain_zone(word: &str) -> Option<Zone> {
    if word == "z" || word.starts_with(['+', '-']) {
        let midnight = instant(&format!("1970-01-01T00:00:00{word}"))?;
        Some(Zone::fixed(-i32::try_from(midnight.seconds()).ok()?))
    } else {
        word.contains('/').then(|| Zone::known(word))?
    }
}

/// The offset that an abbreviation most likely stands for, in whichever season has it.
fn zone_of_label(label: &str) -> Option<Zone> {
    [1, 7].into_iter().find_map(|month| {
        let wall =
            Wall::from(NaiveDate::from_ymd_opt(now().year(), month, 15)?.and_time(NaiveTime::MIN));
        let offset = wall.0 - Zone::likeliest_moment(wall, label)?.seconds();
        Some(Zone::fixed(offset.try_into().ok()?))
    })
}

/// The end of a period: a time, or a distance from its start.
#[derive(Clone, Copy)]
pub(crate) enum Until {
    Time(GivenTime),
    Distance(Distance),
}

pub(crate) fn until(text: &str) -> Result<Until, String> {
    distance(text).map(Until::Distance).or_else(|_| {
        time(text).map(Until::Time).map_err(|error| error + ", or a length such as `7d`")
    })
}

impl Until {
    pub(crate) fn moment(self, from: Moment, direction: Direction, zone: Zone) -> Moment {
        let when = match self {
            Self::Distance(distance) => distance.counted(direction).resolve(from, zone),
            Self::Time(GivenTime::Partial(time)) => {
                // Up to a day that is named so means through it.
                let is_through = time.second_of_day.is_none() && direction == Direction::Forward;
                let start =
                    if is_through { zone.start_of_day(zone.wall_at(from).day()) } else { from };
                match time.resolve(start, zone, Some(direction)) {
                    When::Date(midnight) if is_through => {
                        When::Instant(zone.start_of_day(midnight.day() + 1).just_before())
                    }
                    when => when,
                }
            }
            Self::Time(time) => time.resolve(from, zone),
        };
        when.moment_in(zone)
    }
}

//! Reads times as people type them, and as cronx and `date` print them.

use chrono::{DateTime, Datelike, NaiveDate, NaiveTime, Timelike, Weekday};

use super::values::span;
use crate::schedule::{Direction, Duration, Moment, Wall};
use crate::text::is_number;
use crate::zone::{GivenTime, When, Zone};

const ADVICE: &str = "write a real time in years 1 to 9999, such as `2027-03-14`, `2027-03-14 02:30`, \
                      `2027-03-14T02:30:00Z`, `yesterday 02:30`, `2h ago` or `@1805000000`";

pub(crate) fn time(text: &str) -> Result<GivenTime, String> {
    let text = text.trim().to_ascii_lowercase();
    let length = |text: &str| {
        span(
            text.strip_prefix("an ")
                .or(text.strip_prefix("a "))
                .map_or(text.into(), |unit| format!("1 {unit}"))
                .as_str(),
        )
    };
    if let Some(ago) = text.strip_suffix(" ago") {
        return length(ago).map(|length| GivenTime::FromNow(length * -1));
    }
    if let Some(ahead) = text.strip_prefix("in ") {
        return length(ahead).map(GivenTime::FromNow);
    }
    let now = (text == "now").then_some(GivenTime::FromNow(Duration::ZERO));
    now.or_else(|| instant(&text).map(|moment| GivenTime::Fixed(When::Instant(moment))))
        .or_else(|| in_words(&text))
        .ok_or(ADVICE.into())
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
        } else if let Ok(date) = word.parse::<NaiveDate>() {
            set(&mut self.year, date.year())
                .and(set(&mut self.month, date.month()))
                .and(set(&mut self.date, date.day()))
        } else if let Some(time) = time_of_day(word) {
            set(&mut self.time, time)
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
        match word.split_once('t').filter(|(date, _)| date.parse::<NaiveDate>().is_ok()) {
            Some((date, time)) => parts.add(date).and(parts.add(time))?,
            None => parts.add(word)?,
        }
    }
    let second = parts.time.map(|time| time.num_seconds_from_midnight());
    let (year, month, date) = match parts {
        Parts {
            year: Some(year @ 1..=9_999),
            month: Some(month),
            date: Some(date),
            days_from_today: None,
            ..
        } => (year, month, date),
        Parts {
            year: None,
            month: None,
            date: None,
            weekday: None,
            zone: None,
            days_from_today,
            ..
        } => {
            return days_from_today
                .map(|days| GivenTime::Day(days, second))
                .or(second.map(GivenTime::TimeOfDay));
        }
        _ => return None,
    };
    let day = NaiveDate::from_ymd_opt(year, month, date)
        .filter(|day| parts.weekday.is_none_or(|weekday| weekday == day.weekday()))?;
    let wall = Wall::from(day.and_time(parts.time.unwrap_or(NaiveTime::MIN)));
    Some(match (parts.zone, parts.time) {
        (None, None) => GivenTime::Fixed(When::Date(wall)),
        (None, Some(_)) => GivenTime::Fixed(When::Reading(wall)),
        (Some(offset), _) if offset.starts_with(['+', '-']) => GivenTime::Fixed(When::Instant(
            instant(&format!("{}{offset}", wall.civil().format("%Y-%m-%dT%H:%M:%S")))?,
        )),
        (Some(name), _) if name.contains('/') => {
            GivenTime::Fixed(When::Instant(Zone::named(name).ok()?.moment_at(wall)))
        }
        (Some(label), _) => {
            GivenTime::Labelled(wall, label.to_owned().leak(), Zone::likeliest_moment(wall, label)?)
        }
    })
}

/// The end of a period: a time, or a distance from its start.
#[derive(Clone, Copy)]
pub(crate) enum Until {
    Time(GivenTime),
    Span(Duration),
}

pub(crate) fn until(text: &str) -> Result<Until, String> {
    span(text).map(Until::Span).or_else(|_| {
        time(text).map(Until::Time).map_err(|error| error + ", or a length such as `7d`")
    })
}

impl Until {
    pub(crate) fn moment(self, from: Moment, direction: Direction, zone: Zone) -> Moment {
        let moment = |time: GivenTime| time.resolve(from, zone).moment_in(zone);
        match self {
            // It is the next time that the clock shows this.
            Self::Time(time @ GivenTime::TimeOfDay(second))
                if direction.pick(moment(time) < from, moment(time) > from) =>
            {
                moment(GivenTime::Day(direction.sign(), Some(second)))
            }
            // Up to a day that is named so means through it.
            Self::Time(GivenTime::Day(days, None)) if direction == Direction::Forward => {
                moment(GivenTime::Day(days + 1, None)).just_before()
            }
            Self::Time(time) => moment(time),
            Self::Span(length) => from + length * direction.sign(),
        }
    }
}

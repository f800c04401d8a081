//! Schedules in file names: `<name>.every|daily|hourly.<token>.cron.js`.

use crate::dialect::definition::{Dialect, Family, Syntax};
use crate::dialect::timekeeping::{DefaultZone, Timekeeping};
use crate::grammar::{Grammar, Inexpressible, Line, SECONDS_FIRST, SyntaxError, check_fields};
use crate::limits;
use crate::schedule::{
    Bits, Calendar, ClockPolicy, Days, Duration, Field, Interval, OverlapPolicy, Schedule, Times,
};
use crate::text::{Span, is_number, mistyped, nearest, quote, strip_suffix_any_case};

const ENDING: &str = ".cron.js";
const KEYWORDS: [&str; 3] = ["every", "daily", "hourly"];
const UNITS: [(&str, Duration); 5] = [
    ("d", Duration::DAY),
    ("h", Duration::HOUR),
    ("m", Duration::MINUTE),
    ("s", Duration::SECOND),
    ("ms", Duration::MILLISECOND),
];

pub(crate) static CRON_JS: Dialect = Dialect {
    name: "cron-js",
    aliases: &[],
    family: Family::File,
    scheduler: "the .cron.js runner",
    summary: "File names with `.every.`, `.daily.` or `.hourly.`; always UTC",
    example: "backup.daily.0300.cron.js",
    grammar: Grammar { fields: &[], ..Grammar::PLAIN },
    syntax: Syntax {
        parse: |_, text, _| parse(text).map_err(SyntaxError::certain).into(),
        write,
        ..Syntax::FIELDS
    },
    timekeeping: Timekeeping::uniform(DefaultZone::AlwaysUtc, ClockPolicy::FOLLOW_CLOCK),
    overlap: OverlapPolicy::Skip { ceiling: 1 },
    conduct: "a run is skipped while one with the same base name is going",
    shortest_gap: None,
    daemon: None,
};

/// The base name, keyword and token of the last part of a path.
fn parts(path: &str) -> Option<(&str, &str, &str)> {
    let stem = strip_suffix_any_case(path.rsplit(['/', '\\']).next()?, ENDING)?;
    let (rest, token) = stem.rsplit_once('.')?;
    let (base, keyword) = rest.rsplit_once('.').unwrap_or((&rest[..0], rest));
    Some((base, keyword, token))
}

/// The job's identity: everything before the keyword.
pub(crate) fn base_name(path: &str) -> Option<&str> {
    parts(path).map(|(base, ..)| base)
}

/// Whether a name that is not a job looks meant as one, and not as a supporting file.
pub(crate) fn is_near_miss(name: &str) -> bool {
    let periods =
        KEYWORDS.into_iter().chain(["minutely", "nightly", "weekly", "monthly", "yearly"]);
    let is_telling = |part: &str| {
        let word = part.trim_end_matches(|character: char| !character.is_alphabetic());
        part.starts_with(|character: char| character.is_ascii_digit())
            || nearest(word, periods.clone()).is_some()
            || KEYWORDS.iter().any(|keyword| part.starts_with(keyword))
    };
    let mut pieces = name.split('.');
    pieces.next().is_some_and(|first| KEYWORDS.contains(&first)) || pieces.any(is_telling)
}

fn parse(text: &str) -> Result<Line, SyntaxError> {
    let fault = |part: &str, message: String| SyntaxError::new(Span::locate(part, text), message);
    let grammar =
        "name it `<name>.every.30m`, `<name>.daily.0300` or `<name>.hourly.15`, then `.cron.js`";
    let Some((base, keyword, token)) = parts(text) else {
        return Err(
            fault(text, "the name has no keyword and time before `.cron.js`".into()).help(grammar)
        );
    };
    if !text.ends_with(ENDING) {
        return Err(fault(
            &text[text.len() - ENDING.len()..],
            "`.cron.js` must be in lower case".into(),
        )
        .replace(ENDING));
    }
    if KEYWORDS.contains(&token) {
        return Err(fault(token, format!("`{token}` needs a time after it")).help(grammar));
    }
    if !KEYWORDS.contains(&keyword) {
        let error =
            fault(keyword, format!("{} is not `every`, `daily` or `hourly`", quote(keyword)));
        // `report.daily.09.30` has a dot inside its time.
        if is_number(keyword) && KEYWORDS[1..].iter().any(|known| base.ends_with(known)) {
            let time = Span::locate(keyword, text).through(Span::locate(token, text));
            return Err(SyntaxError::new(time, "a time has no dot in it")
                .replace(format!("{keyword:0>2}{token}")));
        }
        return Err(error.help(grammar).maybe_replace(mistyped(keyword, KEYWORDS)));
    }
    if base.is_empty() {
        let error = fault(keyword, "there is no name before the keyword".into());
        return Err(error.replace(format!("job.{keyword}")));
    }
    if base.starts_with(['_', '.']) {
        let message = format!("a name that starts with `{}` is ignored", &base[..1]);
        return Err(fault(&base[..1], message).replace(""));
    }
    let schedule = match keyword {
        "every" => interval(token).map(Schedule::Interval),
        "daily" => times(token, &[Field::Hour, Field::Minute, Field::Second]),
        _ => times(token, &[Field::Minute, Field::Second]),
    };
    let schedule =
        schedule.map_err(|(message, repair)| fault(token, message).maybe_replace(repair))?;
    Ok(Line { name: Some(Span::locate(base, text)), ..Line::new(schedule, Span::all(text)) })
}

/// What is wrong with a token, and the token that was meant.
type BadToken = (String, Option<String>);

fn interval(token: &str) -> Result<Interval, BadToken> {
    let (digits, unit) = token.split_at(token.bytes().take_while(u8::is_ascii_digit).count());
    let Some((_, size)) = UNITS.iter().find(|(name, _)| *name == unit) else {
        let meant = match unit.to_ascii_lowercase().trim_start_matches(['-', '_', ' ']) {
            "ms" | "msec" | "millis" => Some("ms"),
            "s" | "sec" | "secs" | "second" | "seconds" => Some("s"),
            "m" | "min" | "mins" | "minute" | "minutes" => Some("m"),
            "h" | "hr" | "hrs" | "hour" | "hours" => Some("h"),
            "d" | "day" | "days" => Some("d"),
            _ => None,
        };
        let weeks = if unit == "w" { digits.parse::<u32>().ok() } else { None };
        let amount = if digits.is_empty() { "1" } else { digits };
        let repair = meant.map(|unit| format!("{amount}{unit}"));
        let message = format!("{} is not a number followed by ms, s, m, h or d", quote(token));
        return Err((message, repair.or(weeks.map(|weeks| format!("{}d", u64::from(weeks) * 7)))));
    };
    match digits.parse::<i64>().ok().and_then(|amount| amount.checked_mul(size.millis())) {
        Some(millis @ 1..) => {
            Ok(Interval { length: Duration::from_millis(millis), runs_at_start: false })
        }
        None if !digits.is_empty() => {
            Err((format!("{} is too long an interval", quote(token)), None))
        }
        _ => Err((format!("{} needs a number of at least 1", quote(token)), None)),
    }
}

/// Two digits for each of the first one or more `fields`.
fn times(token: &str, fields: &[Field]) -> Result<Schedule, BadToken> {
    if !is_number(token) || token.len() % 2 == 1 || token.len() > 2 * fields.len() {
        let widths = if fields.len() == 3 { "HH, HHMM or HHMMSS" } else { "MM or MMSS" };
        let digits = token.replace([':', '-', '_', 'h'], "");
        let padded = format!("{}{digits}", "0".repeat(digits.len() % 2));
        let repair = (is_number(&padded) && padded != token).then_some(padded);
        return Err((
            format!("{} is not {widths}, with two digits for each", quote(token)),
            repair,
        ));
    }
    let mut calendar = Calendar::daily(Times { hours: Field::Hour.all(), ..Times::at(0, 0, 0) });
    for (&field, pair) in fields.iter().zip(token.as_bytes().chunks(2)) {
        let value = u32::from(pair[0] - b'0') * 10 + u32::from(pair[1] - b'0');
        let high = field.bounds().1;
        if value > high {
            let repair =
                (field == fields[0] && value == high + 1).then(|| format!("00{}", &token[2..]));
            return Err((format!("{} {value} is outside 00 to {high}", field.name()), repair));
        }
        calendar.set(field, Bits::one(value));
    }
    Ok(Schedule::Calendar(calendar))
}

fn write(_: &Dialect, schedule: &Schedule, name: &str) -> Result<Vec<String>, Inexpressible> {
    let file = |keyword: &str, token: &str| format!("{name}.{keyword}.{token}{ENDING}");
    if let Schedule::Interval(Interval { length, .. }) = schedule {
        let (unit, size) =
            UNITS.into_iter().find(|(_, size)| length.is_multiple_of(*size)).unwrap_or(UNITS[4]);
        return Ok(vec![file("every", &format!("{}{unit}", length.whole(size)))]);
    }
    let calendar = schedule.calendar().ok_or(Inexpressible::kind_of(schedule))?;
    check_fields(&Grammar { fields: SECONDS_FIRST, ..Grammar::PLAIN }, calendar)?;
    if calendar.days != Days::ALL || !calendar.is_open(Field::Month) {
        return Err(Inexpressible::new("days, weekdays or months"));
    }
    let is_hourly = calendar.is_open(Field::Hour);
    let times =
        if is_hourly { Times { hours: Bits::one(0), ..calendar.times } } else { calendar.times };
    if times.len() as usize > limits::CONVERTED_EXPRESSIONS {
        return Err(Inexpressible::too_many());
    }
    let names = times.iter().map(|time| {
        let (hour, minute, second) = Times::split(time);
        let seconds = if second == 0 { String::new() } else { format!("{second:02}") };
        if is_hourly {
            file("hourly", &format!("{minute:02}{seconds}"))
        } else {
            file("daily", &format!("{hour:02}{minute:02}{seconds}"))
        }
    });
    Ok(names.collect())
}

//! What the constants of NestJS's `CronExpression` stand for, worked out from their names.

/// `None` for the few whose names follow no pattern.
pub(crate) fn expression_of(constant: &str) -> Option<String> {
    let name = constant.strip_prefix("CronExpression.")?;
    let (days, time) = name.split_once("_AT_").unwrap_or((name, "MIDNIGHT"));
    let days = match days.split('_').collect::<Vec<_>>()[..] {
        ["EVERY", "SECOND"] => return Some("* * * * * *".into()),
        ["EVERY", "MINUTE"] => return Some("*/1 * * * *".into()),
        ["EVERY", "HOUR"] => return Some("0 0-23/1 * * *".into()),
        ["EVERY", count, "SECONDS"] => return Some(format!("*/{count} * * * * *")),
        ["EVERY", count, "MINUTES"] => return Some(format!("0 */{count} * * * *")),
        ["EVERY", count, "HOURS"] => return Some(format!("0 0-23/{count} * * *")),
        ["EVERY", "DAY"] => "* * *",
        ["EVERY", "WEEK"] => "* * SUN",
        ["EVERY", "WEEKDAY"] | ["MONDAY", "TO", "FRIDAY"] => "* * MON-FRI",
        ["EVERY", "WEEKEND"] => "* * SAT,SUN",
        ["EVERY", "1ST", "DAY", "OF", "MONTH"] => "1 * *",
        _ => return None,
    };
    let hour = |number: &str| Some(number.parse::<u32>().ok()? % 12);
    let hour = match time {
        "MIDNIGHT" => 0,
        "NOON" => 12,
        _ => time
            .strip_suffix("AM")
            .and_then(hour)
            .or_else(|| Some(hour(time.strip_suffix("PM")?)? + 12))?,
    };
    Some(format!("0 {hour} {days}"))
}

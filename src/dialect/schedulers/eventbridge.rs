//! AWS EventBridge: scheduled rules, Scheduler, and a dialect for when the service is not known.

use chrono::NaiveDateTime;

use super::quartz;
use crate::describe::{push_date, push_time};
use crate::dialect::definition::{Dialect, Family, ParseContext, Syntax, write_fields};
use crate::dialect::timekeeping::{DefaultZone, Timekeeping};
use crate::fire::first_reading;
use crate::grammar::{
    Draws, ErrorKind, Grammar, Inexpressible, Line, Names, SyntaxError, YEAR_LAST, write_calendar,
};
use crate::schedule::{
    Calendar, ClockPolicy, Duration, Field, FoldPolicy, GapPolicy, Interval, OverlapPolicy,
    Schedule,
};
use crate::text::{Span, is_number, quote, strip_prefix_any_case, words};

const POLICY: ClockPolicy = ClockPolicy::new(GapPolicy::Skip, FoldPolicy::First);
const LONGEST_EXPRESSION: usize = 256;
const RATE_UNITS: [(&str, Duration); 3] =
    [("day", Duration::DAY), ("hour", Duration::HOUR), ("minute", Duration::MINUTE)];

/// Where the services differ.
#[derive(Clone, Copy)]
struct Service {
    takes_bare_fields: bool,
    /// One space between words, and a lower-case unit that is singular exactly for 1.
    is_fussy: bool,
    has_at: bool,
    refuses_past_years: bool,
}

const EITHER: Service =
    Service { takes_bare_fields: true, is_fussy: false, has_at: true, refuses_past_years: false };
const RULES: Service =
    Service { takes_bare_fields: false, is_fussy: true, has_at: false, ..EITHER };
const SCHEDULER: Service = Service { takes_bare_fields: false, refuses_past_years: true, ..EITHER };

const BASE: Dialect = Dialect {
    name: "eventbridge",
    aliases: &["aws"],
    family: Family::Hosted,
    scheduler: "EventBridge",
    summary: "AWS, either service: `cron()` with a year, `rate()` and `at()`",
    example: "cron(0 9 ? * MON-FRI *)",
    grammar: Grammar {
        fields: YEAR_LAST,
        optional: None,
        names: Names::Anywhere,
        allows_lone_step: false,
        misread: Grammar::PLAIN.misread,
        ..quartz::GRAMMAR
    },
    syntax: Syntax {
        parse: |dialect, text, context| EITHER.parse(dialect, text, context).into(),
        write: |dialect, schedule, _| EITHER.write(dialect, schedule),
        ..Syntax::FIELDS
    },
    timekeeping: Timekeeping::uniform(DefaultZone::Utc, POLICY)
        .set_by("`ScheduleExpressionTimezone: ZONE` (Scheduler only)"),
    overlap: OverlapPolicy::PileUp,
    conduct: "a run lands anywhere in its minute; runs may overlap",
    shortest_gap: None,
    daemon: None,
};

pub(crate) static EVENTBRIDGE: Dialect = BASE;

pub(crate) static EVENTBRIDGE_RULES: Dialect = Dialect {
    name: "eventbridge-rules",
    aliases: &[],
    scheduler: "an EventBridge rule",
    summary: "Exactly EventBridge's scheduled rules: always UTC, no `at()`",
    example: "rate(5 minutes)",
    syntax: Syntax {
        parse: |dialect, text, context| RULES.parse(dialect, text, context).into(),
        write: |dialect, schedule, _| RULES.write(dialect, schedule),
        ..Syntax::FIELDS
    },
    timekeeping: Timekeeping::uniform(DefaultZone::AlwaysUtc, POLICY),
    ..BASE
};

pub(crate) static EVENTBRIDGE_SCHEDULER: Dialect = Dialect {
    name: "eventbridge-scheduler",
    aliases: &[],
    scheduler: "EventBridge Scheduler",
    summary: "Exactly EventBridge Scheduler: zones and `at()`",
    example: "at(2030-01-01T09:00:00)",
    syntax: Syntax {
        parse: |dialect, text, context| SCHEDULER.parse(dialect, text, context).into(),
        ..BASE.syntax
    },
    timekeeping: Timekeeping::uniform(DefaultZone::Utc, POLICY)
        .set_by("`ScheduleExpressionTimezone: ZONE`"),
    ..BASE
};

type Parsed = Result<Line, SyntaxError>;

impl Service {
    fn parse(self, dialect: &Dialect, text: &str, context: &ParseContext) -> Parsed {
        let (all, scheduler) = (Span::all(text), dialect.scheduler);
        let refusal = |span, message: String| SyntaxError::new(span, message).certain();
        if text.len() > LONGEST_EXPRESSION {
            return Err(refusal(
                all,
                format!("{scheduler} takes at most {LONGEST_EXPRESSION} characters"),
            ));
        }
        let opening =
            |call| Some((call, strip_prefix_any_case(text.trim(), call)?.strip_prefix('(')?));
        let Some((call, rest)) = ["cron", "rate", "at"].into_iter().find_map(opening) else {
            if self.takes_bare_fields {
                return self.cron(dialect, text, all, context);
            }
            let message =
                format!("{scheduler} needs `cron(...)` or `rate(...)` around the schedule");
            return Err(SyntaxError::new(all, message).replace(format!("cron({text})")));
        };
        let Some(inner) = rest.strip_suffix(')') else {
            let message = format!("`{call}(` needs a `)` at the very end");
            return Err(refusal(all, message).replace(format!("{text})")));
        };
        let tidy = format!("{call}({})", words(inner).collect::<Vec<_>>().join(" "));
        if !text.starts_with(call)
            || text.trim() != text
            || inner.trim() != inner
            || self.is_fussy && tidy != text
        {
            let fault = if text.trim().starts_with(call) {
                "extra white space"
            } else {
                "upper case there"
            };
            return Err(refusal(all, format!("{scheduler} refuses {fault}")).replace(tidy));
        }
        let inner = Span::locate(inner, text);
        let line = match call {
            "cron" => self.cron(dialect, text, inner, context)?,
            "rate" => self.rate(dialect, text, inner)?,
            _ if self.has_at => at(text, inner)?,
            _ => return Err(SyntaxError::new(all, format!("{scheduler} has no `at()`"))),
        };
        Ok(Line { span: all, ..line })
    }

    fn cron(self, dialect: &Dialect, text: &str, span: Span, context: &ParseContext) -> Parsed {
        let written: Vec<_> = words(span.of(text)).collect();
        // AWS lets a comma follow each field.
        let line = if written.len() == YEAR_LAST.len()
            && written[..5].iter().all(|word| word.ends_with(','))
        {
            let places = written.into_iter().map(|word| {
                Span::locate(
                    word.strip_suffix(',').filter(|word| !word.is_empty()).unwrap_or(word),
                    text,
                )
            });
            dialect.parser().parse_fields(
                text,
                span,
                YEAR_LAST.iter().copied().zip(places),
                &mut Draws::Lowest,
            )?
        } else {
            dialect.parser().parse(text, span, &mut Draws::Lowest)?
        };
        let last_year = line.schedule.calendar().and_then(|calendar| calendar.years.last_listed());
        match (last_year, context.created_in, line.field(Field::Year)) {
            (Some(last), Some(now), Some(years)) if self.refuses_past_years && last < now => {
                let message =
                    format!("{} refuses a schedule that ended in {last}", dialect.scheduler);
                Err(SyntaxError::new(years, message).certain())
            }
            _ => Ok(line),
        }
    }

    fn rate(self, dialect: &Dialect, text: &str, span: Span) -> Parsed {
        let refusal =
            |part, message: String| SyntaxError::new(Span::locate(part, text), message).certain();
        let [value, unit] = words(span.of(text)).collect::<Vec<_>>()[..] else {
            let written = span.of(text);
            let spaced = written
                .find(char::is_alphabetic)
                .map(|at| format!("{} {}", &written[..at], &written[at..]));
            let spaced = if written.contains(' ') { None } else { spaced };
            return Err(refusal(
                written,
                "a rate is a number and a unit, as in `rate(5 minutes)`".into(),
            )
            .maybe_replace(spaced));
        };
        let Some(amount) =
            value.parse::<u32>().ok().filter(|&amount| amount > 0 && is_number(value))
        else {
            return Err(refusal(value, format!("{} is not a positive whole number", quote(value))));
        };
        let lower = unit.to_ascii_lowercase();
        let singular = lower.strip_suffix('s').unwrap_or(&lower);
        let Some(&(_, size)) = RATE_UNITS.iter().find(|(name, _)| *name == singular) else {
            let error = refusal(unit, format!("{} is not minutes, hours or days", quote(unit)));
            return Err(match singular {
                "week" => error.edit(span, format!("{} days", u64::from(amount) * 7)),
                "m" | "min" => error.replace(rate_unit(amount.into(), "minute")),
                "h" | "hr" => error.replace(rate_unit(amount.into(), "hour")),
                "d" => error.replace(rate_unit(amount.into(), "day")),
                _ => error,
            });
        };
        let proper = rate_unit(amount.into(), singular);
        if self.is_fussy && unit != proper {
            let message = format!("{} needs `{proper}` after {amount}", dialect.scheduler);
            return Err(refusal(unit, message).replace(proper).of_kind(ErrorKind::Refused));
        }
        let interval = Interval { length: size * amount.into(), runs_at_start: true };
        Ok(Line::new(Schedule::Interval(interval), span))
    }

    fn write(self, dialect: &Dialect, schedule: &Schedule) -> Result<Vec<String>, Inexpressible> {
        let text = match schedule {
            Schedule::Interval(Interval { length, .. }) => {
                let unit = RATE_UNITS.iter().find(|(_, size)| length.is_multiple_of(*size));
                let (unit, size) =
                    unit.ok_or(Inexpressible::new("a rate that is not whole minutes"))?;
                let amount = length.whole(*size);
                format!("rate({amount} {})", rate_unit(amount, unit))
            }
            Schedule::Once(calendar) if self.has_at => {
                let wall = first_reading(calendar).ok_or(Inexpressible::kind_of(schedule))?;
                let mut text = String::from("at(");
                push_date(&mut text, wall);
                text.push('T');
                push_time(&mut text, wall.second_of_day(), true);
                text + ")"
            }
            Schedule::Calendar(calendar) | Schedule::Once(calendar) => {
                format!("cron({})", write_calendar(&dialect.grammar, calendar)?)
            }
            Schedule::After(..) => return write_fields(dialect, schedule, ""),
        };
        if text.len() > LONGEST_EXPRESSION {
            return Err(Inexpressible(format!("this in {LONGEST_EXPRESSION} characters")));
        }
        Ok(vec![text])
    }
}

fn rate_unit(amount: i64, singular: &str) -> String {
    format!("{singular}{}", if amount == 1 { "" } else { "s" })
}

fn at(text: &str, span: Span) -> Parsed {
    let written = span.of(text);
    let shape: String = written.chars().map(|c| if c.is_ascii_digit() { '0' } else { c }).collect();
    let full = match shape.as_str() {
        "0000-00-00T00:00:00" => written.to_owned(),
        "0000-00-00T00:00" => format!("{written}:00"),
        other => {
            let repair = match other {
                "0000-00-00" => Some(format!("{written}T00:00:00")),
                "0000-00-00 00:00" | "0000-00-00 00:00:00" => Some(written.replace(' ', "T")),
                _ => None,
            };
            return Err(SyntaxError::new(
                span,
                format!("{} is not `yyyy-mm-ddThh:mm:ss`", quote(written)),
            )
            .help(
                "write it as `2027-03-01T09:00:00`, with no fraction or `Z`; the zone is set \
                 beside the expression",
            )
            .maybe_replace(repair)
            .certain());
        }
    };
    match full.parse::<NaiveDateTime>() {
        Ok(time) if !full.starts_with("0000") && !full.ends_with(":60") => {
            Ok(Line::new(Schedule::Once(Calendar::only_at(time, POLICY)), span))
        }
        _ => Err(SyntaxError::new(span, format!("{} is not a real date and time", quote(written)))
            .certain()),
    }
}

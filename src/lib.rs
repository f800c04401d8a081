//! cronx explains cron schedules, lists when they really fire, and lints them.
//!
//! The library exists to serve the `cronx` binary, and only a small part of it is public: reading one
//! expression, and listing its runs. `docs/architecture.md` shows how the rest fits together.
//!
//! ```
//! use cronx::{Dialect, Expression, Moment, Zone};
//!
//! let expression = Expression::parse("30 2 * * *", Dialect::named("debian")?)?;
//! assert_eq!(expression.describe(), "At 02:30 every day.");
//!
//! // New York has no 02:30 on this day, so Debian's cron runs the job at 03:00.
//! let zone = Zone::named("America/New_York")?;
//! let now: chrono::DateTime<chrono::Utc> = "2027-03-14T00:00:00Z".parse()?;
//! let next = expression.on(zone).next_after(now.into());
//! assert_eq!(next, Some(Moment::from_seconds(now.timestamp() + 7 * 3_600)));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#![warn(unreachable_pub)]

mod agenda;
mod analysis;
mod check;
mod cli;
mod convert;
mod describe;
mod dialect;
mod diff;
mod expression;
mod finding;
mod fire;
mod grammar;
mod host;
mod limits;
mod lint;
mod phrase;
#[cfg(test)]
mod properties;
mod report;
mod scan;
mod schedule;
mod shell;
mod source;
mod text;
mod threads;
mod why;
mod write;
mod zone;

pub use cli::main;
pub use dialect::{Dialect, UnknownDialect};
pub use expression::{Expression, InvalidExpression, Runs};
pub use schedule::Moment;
pub use zone::{UnknownZone, Zone};

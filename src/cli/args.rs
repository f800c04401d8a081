//! Flags that several commands share.
//!
//! The groups have no doc comments, because clap would show one as the command's own summary.

use std::path::PathBuf;

use clap::ValueEnum;

use super::console::{Console, Failure};
use super::values;
use crate::check::Circumstances;
use crate::dialect::{Dialect, Options};
use crate::finding::Severity;
use crate::inquiry::When;
use crate::lint::Rule;
use crate::scan::Choices;
use crate::schedule::Moment;
use crate::zone::{Zone, fixed_zone_hint};

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Format {
    Text,
    Json,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum FailOn {
    Error,
    Warning,
    Note,
    Never,
}

impl FailOn {
    pub fn is_reached_by(self, severity: Severity) -> bool {
        match self {
            Self::Error => severity >= Severity::Error,
            Self::Warning => severity >= Severity::Warning,
            Self::Note => true,
            Self::Never => false,
        }
    }
}

#[derive(Clone, clap::Args)]
pub struct Context {
    /// The scheduler's dialect; detected if not given. In files, it is that of crontabs
    #[arg(short, long, value_name = "NAME", value_parser = values::DIALECT)]
    pub dialect: Option<&'static Dialect>,
    /// The scheduler's clock: an IANA zone name, or `local`
    #[arg(long, value_name = "ZONE", value_parser = values::zone)]
    pub tz: Option<Zone>,
    /// Stands in for now: RFC 3339, or a date or date and time in the zone
    #[arg(long, value_name = "TIME", value_parser = values::time)]
    pub from: Option<When>,
    /// A Jenkins job's full name, which makes `H` exact
    #[arg(long, value_name = "NAME")]
    pub job: Option<String>,
    /// When an interval (`rate()`, `@every`, `.every.`) began
    #[arg(long, value_name = "TIME", value_parser = values::time)]
    pub start: Option<When>,
}

impl Context {
    /// Warns that `--tz EST` is not New York, for output that has no place to say so.
    pub fn warn_of_fixed_zone(&self, console: &mut Console) -> Result<(), Failure> {
        let hint = self.tz.and_then(|zone| fixed_zone_hint(zone.name()));
        console.aside(&hint.map(|hint| format!("note: {hint}\n")).unwrap_or_default())
    }

    pub fn now_in(&self, zone: Zone) -> Moment {
        self.from.map_or_else(values::now, |time| time.moment_in(zone))
    }

    pub fn options(&self) -> Options<'_> {
        Options { job: self.job.as_deref(), this_year: Some(self.now_in(Zone::UTC).year()) }
    }

    /// `zone` is the one in which times without an offset are read.
    pub fn circumstances(&self, zone: Zone, duration: Option<i64>) -> Circumstances<'_> {
        let now = self.now_in(zone);
        let start = self.start.map(|time| time.moment_in(zone));
        Circumstances { options: self.options(), year: (now, now.a_year_later()), start, duration }
    }
}

#[derive(Clone, clap::Args)]
pub struct Expression {
    #[command(flatten)]
    pub context: Context,
    /// Take the text as exactly the expression: unwrap no quotes, key or command
    #[arg(long)]
    pub strict: bool,
    /// The output format
    #[arg(long, default_value = "text")]
    pub format: Format,
}

#[derive(clap::Args)]
pub struct Ignore {
    /// Silence a rule; may be repeated, or a list. `cronx rules` has the names
    #[arg(long, value_name = "RULE", value_delimiter = ',')]
    #[arg(value_parser = values::RULE, hide_possible_values = true)]
    ignore: Vec<&'static Rule>,
}

impl Ignore {
    pub fn names(&self) -> Vec<&'static str> {
        self.ignore.iter().map(|rule| rule.name).collect()
    }
}

#[derive(clap::Args)]
pub struct Files {
    /// Crontabs have a user column, as `etc/crontab` and files in `cron.d` always do
    #[arg(long)]
    system: bool,
    /// Use this file in place of the nearest `cronx.toml`
    #[arg(long, value_name = "PATH")]
    pub config: Option<PathBuf>,
}

impl Files {
    pub fn choices(&self, context: &Context, ignored: Vec<&'static str>) -> Choices {
        Choices {
            dialect: context.dialect,
            zone: context.tz,
            is_system: self.system.then_some(true),
            ignored,
        }
    }
}

//! Flags that several commands share.
//!
//! The groups have no doc comments, because clap would show one as the command's own summary.

use std::path::PathBuf;

use clap::ValueEnum;

use super::console::{Console, Failure};
use super::{times, values};
use crate::dialect::Dialect;
use crate::finding::Severity;
use crate::lint::{Rule, Scenario};
use crate::scan::Preferences;

use crate::zone::{GivenTime, Zone, fixed_zone_hint};

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub(crate) enum Format {
    Text,
    Json,
}

#[derive(Clone, Copy, ValueEnum)]
pub(crate) enum FailOn {
    Error,
    Warning,
    Note,
    Never,
}

impl FailOn {
    pub(crate) fn is_reached_by(self, severity: Severity) -> bool {
        match self {
            Self::Error => severity >= Severity::Error,
            Self::Warning => severity >= Severity::Warning,
            Self::Note => true,
            Self::Never => false,
        }
    }
}

#[derive(Clone, clap::Args)]
pub(crate) struct SchedulerFlags {
    /// The scheduler, from `cronx dialects`; detected if not given. In files, it is that of crontabs
    #[arg(short, long, value_name = "NAME", value_parser = values::DIALECT, hide_possible_values = true)]
    pub dialect: Option<&'static Dialect>,
    /// The scheduler's clock: an IANA zone name, or `local`
    #[arg(long, value_name = "ZONE", value_parser = values::zone)]
    pub tz: Option<Zone>,
    /// Stands in for now: a date or time in the zone, RFC 3339, `yesterday`, `2h ago`
    #[arg(long, value_name = "TIME", value_parser = times::time)]
    pub from: Option<GivenTime>,
    /// A Jenkins job's full name, which makes `H` exact
    #[arg(long, value_name = "NAME")]
    pub job: Option<String>,
    /// When an interval (`rate()`, `@every`, `.every.`) began
    #[arg(long, value_name = "TIME", value_parser = times::time)]
    pub start: Option<GivenTime>,
}

impl SchedulerFlags {
    /// Warns that `--tz EST` is not New York, for output that has no place to say so.
    pub(crate) fn warn_of_fixed_zone(&self, console: &mut Console) -> Result<(), Failure> {
        let hint = self.tz.and_then(|zone| fixed_zone_hint(&zone.name()));
        console.aside(&hint.map(|hint| format!("note: {hint}\n")).unwrap_or_default())
    }

    /// The zone of jobs that follow a machine's clock and name no other.
    pub(crate) fn host(&self) -> Result<Zone, Failure> {
        self.tz.map_or_else(values::local_zone, Ok).map_err(Failure::Usage)
    }

    pub(crate) fn scenario(&self) -> Scenario<'_> {
        let present = Scenario::at(values::now());
        Scenario {
            now: self.from.unwrap_or(present.now),
            start: self.start,
            job_name: self.job.as_deref(),
            ..present
        }
    }
}

#[derive(Clone, clap::Args)]
pub(crate) struct ExpressionFlags {
    #[command(flatten)]
    pub scheduler: SchedulerFlags,
    /// Take the text as exactly the expression: unwrap no quotes, key or command
    #[arg(long)]
    pub strict: bool,
    /// The output format
    #[arg(long, default_value = "text")]
    pub format: Format,
}

#[derive(clap::Args)]
pub(crate) struct Ignore {
    /// Silence a rule; may be repeated, or a list. `cronx rules` has the names
    #[arg(long, value_name = "RULE", value_delimiter = ',')]
    #[arg(value_parser = values::RULE, hide_possible_values = true)]
    ignore: Vec<&'static Rule>,
}

impl Ignore {
    pub(crate) fn names(&self) -> Vec<&'static str> {
        self.ignore.iter().map(|rule| rule.name).collect()
    }
}

#[derive(Default, clap::Args)]
pub(crate) struct FileFlags {
    /// Crontabs have a user column, as `etc/crontab` and files in `cron.d` always do
    #[arg(long)]
    pub system: bool,
    /// Use this file in place of the nearest `cronx.toml`
    #[arg(long, value_name = "PATH")]
    pub config: Option<PathBuf>,
}

impl FileFlags {
    pub(crate) fn preferences(
        &self,
        scheduler: &SchedulerFlags,
        ignored: Vec<&'static str>,
    ) -> Preferences {
        Preferences {
            dialect: scheduler.dialect,
            zone: scheduler.tz,
            is_system: self.system.then_some(true),
            ignored,
        }
    }
}

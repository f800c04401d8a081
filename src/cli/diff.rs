//! `cronx diff`.

use std::ffi::OsString;
use std::path::PathBuf;

use clap::builder::RangedU64ValueParser;

use super::args::{self, ExpressionFlags, FileFlags, SchedulerFlags};
use super::console::{Console, Failure};
use super::input::Input;
use super::reading::Reading;
use super::values;
use crate::dialect::{Dialect, ENGLISH, detect};
use crate::diff::{Side, Verdict, compare, since};
use crate::limits;
use crate::report;
use crate::scan::{Revision, Scan};
use crate::zone::Zone;

pub(crate) const EXAMPLES: &str = "Examples:
  cronx diff '0 9 * * 1-5' 'weekdays at 9am'
  cronx diff '0 0 28 2 *' '0 0 0 L 2 ?'
  cronx diff '30 2 * * *' '30 2 * * *' --dialect-b kubernetes --tz America/New_York
  cronx diff --since origin/main --format markdown";

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Format {
    Text,
    Json,
    /// Only with --since
    Markdown,
}

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The old expression and the new one; with --since, files and directories [default: .]
    #[arg(value_name = "A B | PATH", required_unless_present = "since")]
    operands: Vec<OsString>,
    /// List the jobs that were added, removed or changed in meaning since this git revision
    #[arg(long, value_name = "REV", conflicts_with_all = ["dialect_b", "tz_b", "strict", "count"])]
    since: Option<String>,
    /// The dialect of B [default: --dialect, or detected]
    #[arg(long, value_name = "NAME", value_parser = values::DIALECT, hide_possible_values = true)]
    dialect_b: Option<&'static Dialect>,
    /// The clock of B [default: that of A]
    #[arg(long, value_name = "ZONE", value_parser = values::zone)]
    tz_b: Option<Zone>,
    #[command(flatten)]
    scheduler: SchedulerFlags,
    /// Take each text as exactly the expression: unwrap no quotes, key or command
    #[arg(long)]
    strict: bool,
    /// The output format
    #[arg(long, default_value = "text")]
    format: Format,
    /// Runs gained and lost to list
    #[arg(short = 'n', long, value_name = "N", default_value = "5")]
    #[arg(value_parser = RangedU64ValueParser::<usize>::new().range(..=limits::LISTED_DIFFERENCES as u64))]
    count: usize,
    #[command(flatten, next_help_heading = "With --since")]
    files: FileFlags,
}

pub(crate) fn run(args: &Args, console: &mut Console) -> Result<(), Failure> {
    args.scheduler.warn_of_fixed_zone(console)?;
    let usage = |problem: &str| Err(Failure::Usage(problem.into()));
    match (&args.since, &args.operands[..], args.format) {
        (Some(revision), ..) => compare_revisions(args, revision, console),
        (None, _, Format::Markdown) => usage("--format markdown needs --since"),
        (None, [a, b], _) if a == "-" && b == "-" => {
            usage("only one expression can come from standard input")
        }
        (None, [a, b], _) => compare_expressions(args, a, b, console),
        (None, ..) => usage("give two expressions, each in quotes, or --since and a revision"),
    }
}

fn compare_expressions(
    args: &Args,
    a: &OsString,
    b: &OsString,
    console: &mut Console,
) -> Result<(), Failure> {
    let format = if args.format == Format::Json { args::Format::Json } else { args::Format::Text };
    let flags = ExpressionFlags { scheduler: args.scheduler.clone(), strict: args.strict, format };
    Input::new(&flags).only(a, console, &mut |old, console| {
        let mut flags = flags.clone();
        let is_phrase = detect(&b.to_string_lossy()).dialect == &ENGLISH;
        flags.scheduler.dialect =
            args.dialect_b.or(if is_phrase { None } else { flags.scheduler.dialect });
        flags.scheduler.tz = args.tz_b.or(old.job.zones.host).or(old.job.zone());
        Input::new(&flags)
            .only(b, console, &mut |new, console| report([old, new], args.count, format, console))
    })
}

fn report(
    readings: [&Reading; 2],
    count: usize,
    format: args::Format,
    console: &mut Console,
) -> Result<(), Failure> {
    let mut is_comparable = true;
    for reading in readings {
        is_comparable &= reading.report_errors(reading.has_meaning(), format, console)?;
    }
    if !is_comparable {
        return Ok(());
    }
    let comparison = compare(readings.map(|reading| Side::of(reading.job)).each_ref(), count);
    console.negative_if(comparison.verdict != Verdict::Same);
    let sides = readings.map(|reading| (&**reading.job, reading.zone()));
    match format {
        args::Format::Text => console.print(&report::diff::text(sides, &comparison, console.paint)),
        args::Format::Json => console.print_json(&report::diff::json(sides, &comparison)),
    }
}

fn compare_revisions(args: &Args, name: &str, console: &mut Console) -> Result<(), Failure> {
    let mut paths: Vec<_> = args.operands.iter().map(PathBuf::from).collect();
    if paths.is_empty() {
        paths.push(".".into());
    }
    let preferences = args.files.preferences(&args.scheduler, Vec::new());
    let scan =
        Scan { paths: &paths, config: args.files.config.as_deref(), preferences: &preferences };
    let changes = since::changes(&Revision::open(name, &scan)?, args.scheduler.scenario())?;
    console.negative_if(changes.all.iter().any(since::Change::alters_runs));
    changes.failures.iter().try_for_each(|failure| console.complain(failure))?;
    match args.format {
        Format::Text => console.print(&report::changes::text(&changes, name, console.paint)),
        Format::Markdown => console.print(&report::changes::markdown(&changes, name)),
        Format::Json => {
            changes
                .all
                .iter()
                .try_for_each(|change| console.print_json(&report::changes::json(change)))?;
            console.aside(&report::changes::caveats(&changes, report::changes::short))
        }
    }
}

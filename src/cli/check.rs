//! `cronx check`.

use std::path::PathBuf;

use super::args::{FailOn, Ignore, SchedulerFlags};
use super::console::{Console, Failure};
use super::sources::{SourceFlags, Sources};
use super::values;
use crate::check::{Tally, Wanted, check};
use crate::finding::Severity;
use crate::lint::Scenario;
use crate::report;
use crate::schedule::Duration;
use crate::zone::Zone;

pub(crate) const EXAMPLES: &str = "Examples:
  cronx check .
  cronx check deploy/crontab --dialect cronie --tz Europe/Berlin
  crontab -l | cronx check -
  sudo cronx check --host
  cronx check --format sarif > cronx.sarif

To silence one finding, put `# cronx: ignore[rule] reason` on the line above it.";

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Format {
    Text,
    Concise,
    Json,
    Github,
    Sarif,
}

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Files and directories; `-` is standard input
    #[arg(value_name = "PATH", default_value = ".", conflicts_with = "host")]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    scheduler: SchedulerFlags,
    #[command(flatten)]
    sources: SourceFlags,
    /// How long one run takes, for the `overlap` rule
    #[arg(long, value_name = "SPAN", value_parser = values::span)]
    duration: Option<Duration>,
    /// The output format
    #[arg(long, default_value = "text")]
    format: Format,
    /// Print notes too; JSON always has them
    #[arg(long)]
    notes: bool,
    /// Exit with 1 if a finding is at least this severe
    #[arg(long, value_name = "SEVERITY", default_value = "warning")]
    fail_on: FailOn,
    #[command(flatten)]
    ignore: Ignore,
}

pub(crate) fn run(args: &Args, console: &mut Console) -> Result<(), Failure> {
    let sources = Sources::open(&args.sources, &args.scheduler, args.ignore.names(), console)?;
    let is_json = args.format == Format::Json;
    let notes = args.notes || is_json || args.fail_on.is_reached_by(Severity::Note);
    let wanted = Wanted { schedules: is_json, notes };
    let (files, failures) = sources.visit(&args.paths, |found| {
        // This machine's own zone must not affect the result.
        let reading_zone = Some(found.preferences.zone.unwrap_or(Zone::UTC));
        check(
            found,
            Scenario { reading_zone, run_length: args.duration, ..args.scheduler.scenario() },
            wanted,
        )
    })?;
    let tally = files.iter().fold(Tally::default(), |total, file| total + file.tally);
    let is_reached = |severity: &Severity| {
        tally.findings[*severity as usize] > 0 && args.fail_on.is_reached_by(*severity)
    };
    console
        .negative_if([Severity::Note, Severity::Warning, Severity::Error].iter().any(is_reached));
    failures.iter().try_for_each(|failure| console.complain(failure))?;
    let (out, paint) = (&mut console.out, console.paint);
    match args.format {
        Format::Text => report::check::write_text(out, &files, paint),
        Format::Concise => report::check::write_concise(out, &files, paint),
        Format::Json => report::check::write_json(out, &files, &tally, &failures),
        Format::Github => {
            out.get_mut().allow_commands();
            report::github::write(out, &files)
        }
        Format::Sarif => report::sarif::write(out, &files, &failures),
    }?;

    if notes && matches!(args.format, Format::Text | Format::Concise | Format::Github) {
        let lines: String = files
            .iter()
            .flat_map(|file| &file.unchecked)
            .map(|place| report::check::omission(place, paint))
            .collect();
        if args.format == Format::Text { console.print(&lines) } else { console.aside(&lines) }?;
    }
    match args.format {
        Format::Text => console.print(&report::check::summary(&tally, notes, paint)),
        Format::Json | Format::Sarif if tally.schedules > 0 => Ok(()),
        _ => console.aside(&report::check::summary(&tally, notes, console.aside_paint)),
    }
}

//! `cronx check`.

use std::collections::HashSet;
use std::path::PathBuf;

use super::args::{FailOn, Ignore, SchedulerFlags};
use super::console::{Console, Failure};
use super::sources::{SourceFlags, Sources};
use super::{fix, values};
use crate::check::fix::Reach;
use crate::check::{Tally, Wanted, since};
use crate::finding::Severity;
use crate::lint::Scenario;
use crate::report::check::{Format, Report, omission};
use crate::report::{github, sarif, summary};
use crate::scan::{Found, Revision};
use crate::schedule::Duration;
use crate::text::english::grouped;

pub(crate) const EXAMPLES: &str = "Examples:
  cronx check .
  cronx check deploy/crontab --dialect cronie --tz Europe/Berlin
  cronx check --since origin/main
  cronx check --fix
  crontab -l | cronx check -
  sudo cronx check --host
  cronx check --format sarif > cronx.sarif

To silence one finding, put `# cronx: ignore[rule] reason` on the line above it.";

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("mending").multiple(true).conflicts_with_all(["host", "since"]))]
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
    /// Report only the findings that this git revision did not have
    #[arg(long, value_name = "REV", conflicts_with = "host")]
    since: Option<String>,
    /// Make the safe fixes in place, and report what is left
    #[arg(long, group = "mending")]
    fix: bool,
    /// Print the fixes as a patch, and change nothing
    #[arg(long, group = "mending", conflicts_with = "format")]
    diff: bool,
    /// With --fix or --diff, also make the fixes that guess what was meant
    #[arg(long, requires = "mending")]
    unsafe_fixes: bool,
}

pub(crate) fn run(args: &Args, console: &mut Console) -> Result<(), Failure> {
    let sources = Sources::open(&args.sources, &args.scheduler, args.ignore.names(), console)?;
    let scenario = Scenario { run_length: args.duration, ..args.scheduler.scenario() };
    let scan = sources.scan(&args.paths);
    let shows_notes = args.notes || args.fail_on.is_reached_by(Severity::Note);
    let reach = Reach {
        guesses: args.unsafe_fixes,
        least: if shows_notes { Severity::Note } else { Severity::Warning },
    };
    if args.diff {
        return fix::show(&scan, scenario, reach, console);
    } else if args.fix {
        fix::make(&scan, scenario, reach, console)?;
    }
    let revision = args.since.as_ref().map(|name| Revision::open(name, &scan)).transpose()?;
    let unmatched = revision
        .as_ref()
        .map(|revision| revision.unmatched(|found| since::fingerprints(found, scenario)))
        .transpose()?;
    let (is_json, none, paint) = (args.format == Format::Json, HashSet::new(), console.paint);
    let of_file = |found: Found| {
        let only = unmatched.as_ref().map(|[_, new]| new.get(&found.path).unwrap_or(&none));
        Report::of_file(
            &found,
            scenario,
            Wanted { schedules: is_json, notes: shows_notes || is_json, only },
            args.format,
            paint,
        )
    };
    let (files, failures) = sources
        .visit(revision.as_ref().map_or(&args.paths, |revision| &revision.paths), of_file)?;
    let mut report = files
        .into_iter()
        .try_fold(Report::default(), |all, file| file.map(|file| all.followed_by(file)))?;
    let is_reached = |severity: &Severity| {
        report.tally.findings[*severity as usize] > 0 && args.fail_on.is_reached_by(*severity)
    };
    console
        .negative_if([Severity::Note, Severity::Warning, Severity::Error].iter().any(is_reached));
    failures.iter().try_for_each(|failure| console.complain(failure))?;
    if args.format == Format::Github {
        console.out.get_mut().allow_commands();
    }
    report.write(&mut console.out, args.format, &failures)?;
    conclude(&report, args.format, shows_notes, console)
}

/// Says what was not read, the totals, and what a format's reader will not show.
fn conclude(
    report: &Report,
    format: Format,
    shows_notes: bool,
    console: &mut Console,
) -> Result<(), Failure> {
    let (Report { tally, unchecked, .. }, is_text) = (report, format == Format::Text);
    let paint = if is_text { console.paint } else { console.aside_paint };
    let mut text = String::new();
    if !matches!(format, Format::Json | Format::Sarif) || tally.schedules == 0 {
        text.extend(unchecked.iter().filter(|_| shows_notes).map(|place| omission(place, paint)));
        text += &summary(tally, shows_notes || format == Format::Json, paint);
    }
    text.extend(cap_reached(tally, format, shows_notes));
    if is_text { console.print(&text) } else { console.aside(&text) }
}

fn cap_reached(tally: &Tally, format: Format, shows_notes: bool) -> Option<String> {
    let listed = tally.findings.into_iter().skip(usize::from(!shows_notes));
    match format {
        Format::Github if listed.clone().any(|count| count > github::SHOWN) => Some(format!(
            "GitHub shows only {} annotations of each level; the log has them all.\n",
            github::SHOWN
        )),
        Format::Sarif if listed.sum::<usize>() > sarif::MOST_RESULTS => Some(format!(
            "Only the gravest {} findings are listed, since GitHub takes no more.\n",
            grouped(sarif::MOST_RESULTS)
        )),
        _ => None,
    }
}

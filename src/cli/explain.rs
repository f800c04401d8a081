//! `cronx explain`.

use std::ffi::OsString;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use clap::builder::RangedU64ValueParser;

use super::args::{ExpressionFlags, FailOn, FileFlags, Format, Ignore};
use super::console::{Console, Failure};
use super::input::Input;
use super::values;
use crate::analysis::Analysis;
use crate::finding::{Finding, Severity};
use crate::limits;
use crate::lint::Scenario;
use crate::report::check::{concise, omission};
use crate::report::explain::Explanation;
use crate::report::{Paint, Spool, listing};
use crate::scan::{Found, Scan};
use crate::schedule::Duration;

use crate::text::{clip, printable};
use crate::zone::Zone;

pub(crate) const EXAMPLES: &str = "Examples:
  cronx explain '0 0 13 * 5' --tz Europe/London --calendar
  cronx explain 'H 2 * * 1-5' --job folder/nightly
  cronx explain '*/5 * * * *' --duration 12m
  crontab -l | cronx explain --format json
  cronx explain --file /etc/crontab";

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Expressions; with none, or `-`, they come one a line from standard input
    #[arg(value_name = "EXPR")]
    expressions: Vec<OsString>,
    /// Describe every job in a file or a directory
    #[arg(long, value_name = "PATH", conflicts_with_all = ["expressions", "calendar"])]
    file: Option<PathBuf>,
    #[command(flatten)]
    flags: ExpressionFlags,
    /// Runs to list [default: 5]
    #[arg(short = 'n', long, value_name = "N")]
    #[arg(value_parser = RangedU64ValueParser::<usize>::new().range(..=limits::LISTED_RUNS as u64))]
    count: Option<usize>,
    /// How long one run takes; shows which runs overlap, wait or are skipped
    #[arg(long, value_name = "SPAN", value_parser = values::span)]
    duration: Option<Duration>,
    /// Show month grids with the run days marked [default: 4 months]
    #[arg(long, value_name = "MONTHS", num_args = 0..=1, require_equals = true, default_missing_value = "4")]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=120))]
    calendar: Option<u32>,
    /// Exit with 1 if a finding is at least this severe
    #[arg(long, value_name = "SEVERITY", default_value = "error")]
    fail_on: FailOn,
    #[command(flatten)]
    ignore: Ignore,
    #[command(flatten, next_help_heading = "For a file, or a crontab on standard input")]
    files: FileFlags,
}

impl Args {
    fn fails_on(&self, findings: &[Finding]) -> bool {
        findings.iter().any(|finding| self.fail_on.is_reached_by(finding.severity))
    }

    fn scenario(&self) -> Scenario<'_> {
        Scenario { run_length: self.duration, ..self.flags.scheduler.scenario() }
    }

    /// One job of a file: an object, or a short entry.
    fn write_listed(
        &self,
        out: &mut impl Write,
        explanation: Explanation,
        paint: Paint,
    ) -> io::Result<()> {
        match self.flags.format {
            Format::Json => {
                Explanation { count: self.count.unwrap_or(5), ..explanation }.write_json(out)
            }
            Format::Text => {
                let brief = Explanation { count: self.count.unwrap_or(1), ..explanation };
                out.write_all(listing::entry(&brief, paint).as_bytes())
            }
        }
    }
}

pub(crate) fn run(args: &Args, console: &mut Console) -> Result<(), Failure> {
    if args.file.is_some() || args.flags.format == Format::Json {
        args.flags.scheduler.warn_of_fixed_zone(console)?;
    }
    if let Some(path) = &args.file {
        return explain_files(args, path, console);
    }
    let input = Input {
        flags: &args.flags,
        scenario: args.scenario(),
        least: Severity::Note,
        fails: &|severity| args.fail_on.is_reached_by(severity),
        ignored: &args.ignore.names(),
        files: Some(&args.files),
        takes_calendar_items: false,
    };
    let is_one_of_many = args.expressions.len() != 1
        || args.expressions[0] == "-"
        || args.expressions[0].as_encoded_bytes().contains(&b'\n');
    let joined = args.expressions.join(" ".as_ref());
    let mut is_first = true;
    input.each("explain", &args.expressions, console, &mut |reading, console| {
        let job = reading.job;
        console.negative_if(args.fails_on(&job.findings));
        let explanation = Explanation {
            count: args.count.unwrap_or(5),
            months: args.calendar,
            ..reading.explanation()
        };
        // A calendar needs the whole screen.
        if job.document.pasting.is_none() && args.calendar.is_none() {
            return Ok(args.write_listed(&mut console.out, explanation, console.paint)?);
        }
        if args.flags.format == Format::Json {
            return Ok(explanation.write_json(&mut console.out)?);
        }
        if is_one_of_many && joined != job.text && !job.text.contains('\n') {
            let heading =
                console.paint.literal(&format!("==> {}", printable(&clip(job.text, 100))));
            console.print(
                &[if std::mem::take(&mut is_first) { "" } else { "\n" }, &heading, "\n"].concat(),
            )?;
        }
        console.print(&explanation.screen(console.paint))
    })
}

/// What there is to say about one file.
#[derive(Default)]
struct Described {
    output: Spool,
    has_jobs: bool,
    aside: String,
    fails: bool,
}

fn explain_files(args: &Args, path: &Path, console: &mut Console) -> Result<(), Failure> {
    let scheduler = &args.flags.scheduler;
    let host = scheduler.host()?;
    let preferences = args.files.preferences(scheduler, args.ignore.names());
    let scan = Scan {
        paths: &[path.to_owned()],
        config: args.files.config.as_deref(),
        preferences: &preferences,
    };
    let (paints, has_headings) = ([console.paint, console.aside_paint], path.is_dir());
    let (files, failures) =
        scan.run(|found| describe_file(args, found, host, paints, has_headings))?;

    let files = files.into_iter().collect::<io::Result<Vec<_>>>()?;
    if files.iter().all(|file| !file.has_jobs && file.aside.is_empty()) && failures.is_empty() {
        console.remark("No schedules found.")?;
    }
    for file in files {
        console.negative_if(file.fails);
        file.output.pour(&mut console.out)?;
        console.aside(&file.aside)?;
    }

    failures.iter().try_for_each(|failure| console.complain(failure))
}

fn describe_file(
    args: &Args,
    found: Found,
    host: Zone,
    [paint, aside_paint]: [Paint; 2],
    has_heading: bool,
) -> io::Result<Described> {
    let Found { path, mut document, preferences } = found;
    document.assume_host(host);
    let scenario = Scenario { reading_zone: preferences.zone.or(Some(host)), ..args.scenario() };
    let analysis = Analysis::new(&document, scenario, &preferences.ignored, Severity::Note);
    let lines = &analysis.lines;
    let mut described =
        Described { has_jobs: !document.entries.is_empty(), ..Described::default() };
    described
        .aside
        .extend(analysis.omissions(&path).iter().map(|place| omission(place, aside_paint)));
    if has_heading && args.flags.format == Format::Text && !document.entries.is_empty() {
        let heading = format!("==> {}", printable(&path));
        writeln!(described.output.writer(), "{}", paint.literal(&paint.wrap(&heading, 0, 4)))?;
    }
    for job in analysis.jobs() {
        described.fails |= args.fails_on(&job.findings);
        let explanation = Explanation {
            job: &job,
            lines,
            path: Some(&path),
            is_zone_local: false,
            count: 0,
            months: None,
        };
        args.write_listed(described.output.writer(), explanation, paint)?;
    }
    described.fails |= args.fails_on(analysis.findings_without_job());
    for finding in analysis.findings_without_job() {
        described.aside += &concise(finding, &path, lines, aside_paint);
    }
    Ok(described)
}

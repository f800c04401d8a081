//! `cronx why`.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use super::args::{ExpressionFlags, Format};
use super::console::{Console, Failure};
use super::input::Input;
use super::reading::Reading;
use super::sources::{SourceFlags, Sources};
use super::times;
use crate::analysis::{Analysis, Job};
use crate::finding::Severity;
use crate::lint::Scenario;
use crate::report;
use crate::report::check::{concise, omission};
use crate::scan::Found;
use crate::text::printable;
use crate::why::{Answer, inquire};
use crate::zone::GivenTime;

pub(crate) const EXAMPLES: &str = "Examples:
  cronx why '0 0 13 * 5' 2027-01-08
  cronx why '30 2 * * *' '2027-03-14 02:30' --tz America/New_York
  cronx why deploy/crontab:12 yesterday
  sudo cronx why --host /etc/cron.d/backup:3 02:30";

#[derive(clap::Args)]
pub(crate) struct Args {
    /// An expression, `-` to read one from standard input, or a job in a file as PATH:LINE
    #[arg(value_name = "EXPR|PATH:LINE")]
    expression: OsString,
    /// Such as `2027-03-14 02:30`, `yesterday` or `02:30`; a date alone asks about the whole day
    #[arg(value_parser = times::time)]
    time: GivenTime,
    #[command(flatten)]
    flags: ExpressionFlags,
    #[command(flatten, next_help_heading = "For a job in a file")]
    sources: SourceFlags,
}

pub(crate) fn run(args: &Args, console: &mut Console) -> Result<(), Failure> {
    let scenario = Scenario { looks_back: true, ..args.flags.scheduler.scenario() };
    let text = args.expression.to_string_lossy();
    let place = text
        .rsplit_once(':')
        .and_then(|(path, line)| Some((Path::new(path), line.parse::<usize>().ok()?)));
    // A time such as `*:0/5:30` has a slash too, but no letter.
    let is_path = |path: &Path| {
        path.is_file()
            || !text.contains([' ', '*'])
                && text.contains('/')
                && text.contains(char::is_alphabetic)
    };
    match place.filter(|(path, _)| is_path(path)) {
        Some((path, line)) => answer_for_file(args, scenario, path, line, console),
        None if args.sources.host.is_some() => Err(Failure::Usage(
            "with --host, name a job as PATH:LINE, as `cronx agenda --host` does".into(),
        )),
        None => {
            args.flags.scheduler.warn_of_fixed_zone(console)?;
            let input =
                Input { scenario, files: Some(&args.sources.files), ..Input::new(&args.flags) };
            input.each(
                "why",
                std::slice::from_ref(&args.expression),
                console,
                &mut |reading, console| answer(args, reading, console),
            )
        }
    }
}

fn answer(args: &Args, reading: &Reading, console: &mut Console) -> Result<(), Failure> {
    let job = reading.job;
    let is_answerable = job.spec.is_accepted() && !job.is_misaligned();
    if !reading.report_errors(is_answerable, args.flags.format, console)? {
        return Ok(());
    }
    let inquiry = inquire(job, reading.zone(), args.time);
    console.negative_if(inquiry.answer != Answer::Yes);
    match args.flags.format {
        Format::Text => console.print(&report::why::text(job, &inquiry, console.paint)),
        Format::Json => console.print_json(&report::why::json(&reading.explanation(), &inquiry)),
    }
}

fn answer_for_file(
    args: &Args,
    scenario: Scenario,
    path: &Path,
    line: usize,
    console: &mut Console,
) -> Result<(), Failure> {
    let sources = Sources::open(&args.sources, &args.flags.scheduler, Vec::new(), console)?;
    let (host, is_on_machine) = (sources.host_zone()?, args.sources.host.is_some());
    let mut outcome = None;
    let failures = sources.visit_in_turn(
        &[PathBuf::from(path)],
        &mut |Found { path: shown, mut document, preferences }| {
            if is_on_machine && !Path::new(&shown).ends_with(path) || outcome.is_some() {
                return;
            }
            document.assume_host(host);
            let analysis =
                Analysis::new(&document, scenario, &preferences.ignored, Severity::Warning);
            outcome = Some(answer_for_line(args, &analysis, &shown, line, console));
        },
    )?;
    failures
        .iter()
        .filter(|failure| !is_on_machine || outcome.is_none() || path.starts_with(&failure.path))
        .try_for_each(|failure| console.complain(failure))?;
    match outcome {
        Some(outcome) => outcome,
        None if !failures.is_empty() => Ok(()),
        None => Err(Failure::Usage(format!(
            "{} has no job that cronx can find",
            printable(&path.to_string_lossy())
        ))),
    }
}

fn answer_for_line(
    args: &Args,
    analysis: &Analysis,
    path: &str,
    line: usize,
    console: &mut Console,
) -> Result<(), Failure> {
    let lines = &analysis.lines;
    let line_of = |job: &Job| lines.line_at(job.entry.offset_in_file(0));
    let is_there = |job: &Job| {
        (lines.line_at(job.entry.extent.start())
            ..=lines.line_at(job.entry.extent.end().saturating_sub(1)))
            .contains(&line)
    };
    if let Some(job) =
        analysis.jobs().find(|job| line_of(job) == line).or_else(|| analysis.jobs().find(is_there))
    {
        return answer(
            args,
            &Reading { job: &job, lines, path: Some(path), is_zone_named: true },
            console,
        );
    }
    // What is wrong or unread there is the answer.
    let findings = analysis
        .jobs()
        .flat_map(|job| job.findings)
        .chain(analysis.findings_without_job().iter().cloned());
    let mut said: String = findings
        .filter(|finding| lines.line_at(finding.at) == line)
        .map(|finding| concise(&finding, path, lines, console.aside_paint))
        .collect();
    said.extend(
        analysis
            .omissions(path)
            .iter()
            .filter(|place| place.line == line)
            .map(|place| omission(place, console.aside_paint)),
    );
    if said.is_empty() {
        let nearest =
            analysis.jobs().map(|job| line_of(&job)).min_by_key(|other| other.abs_diff(line));
        let hint =
            nearest.map(|other| format!("; the nearest is on line {other}")).unwrap_or_default();
        return Err(Failure::Usage(format!(
            "there is no job on line {line} of {}{hint}",
            printable(path)
        )));
    }
    console.negative_if(true);
    console.aside(&said)
}

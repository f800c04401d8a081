//! `cronx why`.

mod place;

use std::ffi::OsString;
use std::path::Path;

use super::args::{ExpressionFlags, Format};
use super::console::{Console, Failure};
use super::input::Input;
use super::reading::Reading;
use super::sources::SourceFlags;
use super::times;
use crate::lint::Scenario;
use crate::report;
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
            || args.sources.host.is_some() && !text.contains([' ', '*'])
            || !text.contains([' ', '*'])
                && text.contains('/')
                && text.contains(char::is_alphabetic)
    };
    match place.filter(|(path, _)| is_path(path)) {
        Some((path, line)) => place::answer(args, scenario, path, line, console),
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
    let inquiry = inquire(job, args.time);
    console.negative_if(inquiry.answer != Answer::Yes);
    match args.flags.format {
        Format::Text => console.print(&report::why::text(job, &inquiry, None, console.paint)),
        Format::Json => {
            let explanation = reading.explanation();
            let findings: Vec<_> = explanation.finding_objects().collect();
            console.print_json(&report::why::json(job, &inquiry, None, &findings))
        }
    }
}

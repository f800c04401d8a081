//! `cronx next` and `cronx prev`.

use std::ffi::OsString;
use std::io::Write;

use super::args::{ExpressionFlags, Format};
use super::console::{Console, Failure};
use super::input::Input;
use super::times::{self, Until};
use crate::describe::push_rfc3339;
use crate::lint::Scenario;
use crate::report::why_no_runs;
use crate::schedule::Direction;
use crate::text::quote;

pub(crate) const NEXT_EXAMPLES: &str = "Examples:
  cronx next '*/15 9-17 * * MON-FRI' -n 3
  cronx next '0 9 * * *' --tz Asia/Tokyo --from 2027-03-01 --until 2027-04-01
  cronx next 'rate(90 minutes)' --start 2027-01-01T00:00:00Z";

pub(crate) const PREV_EXAMPLES: &str = "Examples:
  cronx prev '30 2 * * *' -n 1
  cronx prev '0 * * * *' --until 24h";

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The expression; with none, or `-`, they come one a line from standard input
    #[arg(value_name = "EXPR")]
    expressions: Vec<OsString>,
    #[command(flatten)]
    flags: ExpressionFlags,
    /// Runs to list [default: 5, or all with --until]
    #[arg(short = 'n', long, value_name = "N")]
    count: Option<usize>,
    /// Stop at this time, which is included, or at this distance, such as `7d`
    #[arg(long, value_name = "TIME", value_parser = times::until)]
    until: Option<Until>,
}

pub(crate) fn run(args: &Args, direction: Direction, console: &mut Console) -> Result<(), Failure> {
    args.flags.scheduler.warn_of_fixed_zone(console)?;
    let count = args.count.unwrap_or(if args.until.is_some() { usize::MAX } else { 5 });
    let (before, after) =
        if args.flags.format == Format::Json { ("{\"time\":\"", "\"}\n") } else { ("", "\n") };
    let mut line = String::new();
    let input = Input::new(&args.flags);
    let looks_back = direction == Direction::Backward;
    let input = Input { scenario: Scenario { looks_back, ..input.scenario }, ..input };
    input.each(
        direction.pick("next", "prev"),
        &args.expressions,
        console,
        &mut |reading, console| {
            let (job, zone) = (reading.job, reading.zone());
            let timetable = job.runs();
            reading.report_errors(timetable.is_some(), args.flags.format, console)?;
            let Some(timetable) = timetable else { return Ok(()) };
            let end = args.until.map(|until| until.moment(job.now(), direction, zone));
            let is_in_reach =
                |&run: &_| end.is_none_or(|end| direction.pick(run <= end, run >= end));
            let runs = timetable.runs(job.now(), direction).take_while(is_in_reach);
            let mut runs = runs.peekable();
            if runs.peek().is_none() {
                console.negative_if(true);
                return console.aside(&format!(
                    "No runs to list for {}{}.\n",
                    quote(job.text),
                    why_no_runs(job).map(|why| format!(": {why}")).unwrap_or_default()
                ));
            }
            for run in runs.take(count) {
                line.clear();
                line.push_str(before);
                push_rfc3339(&mut line, run, zone);
                line.push_str(after);
                console.out.write_all(line.as_bytes())?;
            }
            match job.spec.draw() {
                Some(_) => console.aside(
                    "These times are stand-ins, from the bottom of each range; for `H`, --job \
                     makes them exact.\n",
                ),
                None => Ok(()),
            }
        },
    )
}

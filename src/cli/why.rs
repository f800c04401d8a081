//! `cronx why`.

use std::ffi::OsString;

use super::args::{ExpressionFlags, Format};
use super::console::{Console, Failure};
use super::input::Input;
use super::values;
use crate::lint::Scenario;
use crate::report;
use crate::why::{Answer, inquire};
use crate::zone::When;

pub(crate) const EXAMPLES: &str = "Examples:
  cronx why '0 0 13 * 5' 2027-01-08
  cronx why '30 2 * * *' '2027-03-14 02:30' --tz America/New_York";

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The expression, or `-` to read it from standard input
    #[arg(value_name = "EXPR")]
    expression: OsString,
    /// RFC 3339, or a date and time in the zone; a date alone asks about the whole day
    #[arg(value_parser = values::time)]
    time: When,
    #[command(flatten)]
    flags: ExpressionFlags,
}

pub(crate) fn run(args: &Args, console: &mut Console) -> Result<(), Failure> {
    args.flags.scheduler.warn_of_fixed_zone(console)?;
    let input = Input::new(&args.flags);
    let input = Input { scenario: Scenario { looks_back: true, ..input.scenario }, ..input };
    input.each("why", std::slice::from_ref(&args.expression), console, &mut |reading, console| {
        let job = reading.job;
        let is_answerable = job.spec.is_accepted() && !job.is_misaligned();
        if !reading.report_errors(is_answerable, args.flags.format, console)? {
            return Ok(());
        }
        let inquiry = inquire(job, reading.zone(), args.time);
        console.negative_if(inquiry.answer != Answer::Yes);
        match args.flags.format {
            Format::Text => console.print(&report::why::text(job, &inquiry, console.paint)),
            Format::Json => {
                console.print_json(&report::why::json(&reading.explanation(), &inquiry))
            }
        }
    })
}

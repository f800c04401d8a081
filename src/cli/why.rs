//! `cronx why`.

use std::ffi::OsString;

use super::args::{Expression, Format};
use super::console::{Console, Failure};
use super::values;
use crate::inquiry::{When, inquire};
use crate::report;

pub const EXAMPLES: &str = "Examples:
  cronx why '0 0 13 * 5' 2027-01-08
  cronx why '30 2 * * *' '2027-03-14 02:30' --tz America/New_York";

#[derive(clap::Args)]
pub struct Args {
    /// The expression, or `-` to read it from standard input
    #[arg(value_name = "EXPR")]
    expression: OsString,
    /// RFC 3339, or a date or date and time in the zone
    #[arg(value_parser = values::time)]
    time: When,
    #[command(flatten)]
    flags: Expression,
}

pub fn run(args: &Args, console: &mut Console) -> Result<(), Failure> {
    args.flags.context.warn_of_fixed_zone(console)?;
    args.flags.each(
        "why",
        std::slice::from_ref(&args.expression),
        console,
        &mut |reading, console| {
            if reading.is_refused(args.flags.format, console)? {
                return Ok(());
            }
            let inquiry = inquire(reading.subject, reading.zone, args.time);
            console.negative_if(inquiry.starts.is_empty());
            match args.flags.format {
                Format::Text => {
                    console.print(&report::why::text(reading.subject, &inquiry, console.paint))
                }
                Format::Json => console.print_json(&report::why::json(reading.subject, &inquiry)),
            }
        },
    )
}

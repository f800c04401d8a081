//! `cronx diff`.

use std::ffi::OsString;

use clap::builder::RangedU64ValueParser;

use super::args::{Expression, Format};
use super::console::{Console, Failure};
use super::reading::Reading;
use super::values;
use crate::comparison::{Verdict, compare};
use crate::dialect::Dialect;
use crate::limits;
use crate::report;
use crate::zone::Zone;

pub const EXAMPLES: &str = "Examples:
  cronx diff '0 0 28 2 *' '0 0 0 L 2 ?'
  cronx diff '30 2 * * *' '30 2 * * *' --dialect-b kubernetes --tz America/New_York";

#[derive(clap::Args)]
pub struct Args {
    /// The old expression
    a: OsString,
    /// The new expression
    b: OsString,
    /// The dialect of B [default: --dialect, or detected]
    #[arg(long, value_name = "NAME", value_parser = values::DIALECT, hide_possible_values = true)]
    dialect_b: Option<&'static Dialect>,
    /// The clock of B [default: that of A]
    #[arg(long, value_name = "ZONE", value_parser = values::zone)]
    tz_b: Option<Zone>,
    #[command(flatten)]
    flags: Expression,
    /// Runs gained and lost to list
    #[arg(short = 'n', long, value_name = "N", default_value = "5")]
    #[arg(value_parser = RangedU64ValueParser::<usize>::new().range(..=limits::LISTED_DIFFERENCES as u64))]
    count: usize,
}

pub fn run(args: &Args, console: &mut Console) -> Result<(), Failure> {
    args.flags.context.warn_of_fixed_zone(console)?;
    if args.a == "-" && args.b == "-" {
        return Err(Failure::Usage("only one expression can come from standard input".into()));
    }
    args.flags.only(&args.a, console, &mut |old, console| {
        let mut flags = args.flags.clone();
        flags.context.dialect = args.dialect_b.or(flags.context.dialect);
        flags.context.tz = args.tz_b.or(old.subject.clock.host).or(Some(old.zone));
        flags.only(&args.b, console, &mut |new, console| report(args, [old, new], console))
    })
}

fn report(args: &Args, readings: [&Reading; 2], console: &mut Console) -> Result<(), Failure> {
    let format = args.flags.format;
    if readings[0].is_refused(format, console)? | readings[1].is_refused(format, console)? {
        return Ok(());
    }
    let comparison = compare(readings.map(|reading| reading.subject), args.count);
    console.negative_if(comparison.verdict != Verdict::Same);
    let sides = readings.map(|reading| (reading.subject, reading.zone));
    match format {
        Format::Text => console.print(&report::diff::text(sides, &comparison, console.paint)),
        Format::Json => console.print_json(&report::diff::json(sides, &comparison)),
    }
}

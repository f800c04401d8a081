//! `cronx diff`.

use std::ffi::OsString;

use clap::builder::RangedU64ValueParser;

use super::args::{ExpressionFlags, Format};
use super::console::{Console, Failure};
use super::input::Input;
use super::reading::Reading;
use super::values;
use crate::dialect::{Dialect, ENGLISH, detect};
use crate::diff::{Verdict, compare};
use crate::limits;
use crate::report;
use crate::zone::Zone;

pub(crate) const EXAMPLES: &str = "Examples:
  cronx diff '0 9 * * 1-5' 'weekdays at 9am'
  cronx diff '0 0 28 2 *' '0 0 0 L 2 ?'
  cronx diff '30 2 * * *' '30 2 * * *' --dialect-b kubernetes --tz America/New_York";

#[derive(clap::Args)]
pub(crate) struct Args {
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
    flags: ExpressionFlags,
    /// Runs gained and lost to list
    #[arg(short = 'n', long, value_name = "N", default_value = "5")]
    #[arg(value_parser = RangedU64ValueParser::<usize>::new().range(..=limits::LISTED_DIFFERENCES as u64))]
    count: usize,
}

pub(crate) fn run(args: &Args, console: &mut Console) -> Result<(), Failure> {
    args.flags.scheduler.warn_of_fixed_zone(console)?;
    if args.a == "-" && args.b == "-" {
        return Err(Failure::Usage("only one expression can come from standard input".into()));
    }
    Input::new(&args.flags).only(&args.a, console, &mut |old, console| {
        let mut flags = args.flags.clone();
        let is_phrase = detect(&args.b.to_string_lossy()).dialect == &ENGLISH;
        flags.scheduler.dialect =
            args.dialect_b.or(if is_phrase { None } else { flags.scheduler.dialect });
        flags.scheduler.tz = args.tz_b.or(old.job.zones.host).or(old.job.zone());
        Input::new(&flags)
            .only(&args.b, console, &mut |new, console| report(args, [old, new], console))
    })
}

fn report(args: &Args, readings: [&Reading; 2], console: &mut Console) -> Result<(), Failure> {
    let format = args.flags.format;
    let mut is_comparable = true;
    for reading in readings {
        is_comparable &= reading.report_errors(reading.has_meaning(), format, console)?;
    }
    if !is_comparable {
        return Ok(());
    }
    let comparison = compare(readings.map(|reading| &**reading.job), args.count);
    console.negative_if(comparison.verdict != Verdict::Same);
    let sides = readings.map(|reading| (&**reading.job, reading.zone()));
    match format {
        Format::Text => console.print(&report::diff::text(sides, &comparison, console.paint)),
        Format::Json => console.print_json(&report::diff::json(sides, &comparison)),
    }
}

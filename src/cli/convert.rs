//! `cronx convert`.

use std::ffi::OsString;

use super::args::{ExpressionFlags, Format};
use super::console::{Console, Failure};
use super::input::Input;
use super::values;
use crate::convert::{Request, convert};
use crate::dialect::Dialect;
use crate::report;
use crate::zone::Zone;

pub(crate) const EXAMPLES: &str = "Examples:
  cronx convert '0 9 * * 1-5' --to quartz
  cronx convert '0 0 9 ? * SUN#1' --to vixie
  cronx convert '0 7 * * MON' --tz Asia/Tokyo --to-tz UTC --to github";

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("target").required(true).multiple(true))]
pub(crate) struct Args {
    /// The expression; with none, or `-`, they come one a line from standard input
    #[arg(value_name = "EXPR")]
    expressions: Vec<OsString>,
    /// The dialect to write; the same as the source if not given
    #[arg(long, value_name = "DIALECT", group = "target")]
    #[arg(value_parser = values::DIALECT, hide_possible_values = true)]
    to: Option<&'static Dialect>,
    /// The clock to move it to, from that of --tz
    #[arg(long, value_name = "ZONE", group = "target", value_parser = values::zone)]
    to_tz: Option<Zone>,
    #[command(flatten)]
    flags: ExpressionFlags,
}

pub(crate) fn run(args: &Args, console: &mut Console) -> Result<(), Failure> {
    args.flags.scheduler.warn_of_fixed_zone(console)?;
    let input = Input { takes_calendar_items: args.to.is_some(), ..Input::new(&args.flags) };
    input.each("convert", &args.expressions, console, &mut |reading, console| {
        if !reading.report_errors(reading.has_meaning(), args.flags.format, console)? {
            return Ok(());
        }
        let request = Request {
            source: reading.job,
            zone: reading.zone(),
            is_zone_named: reading.is_zone_named,
            to_dialect: args.to.unwrap_or(reading.job.dialect),
            to_zone: args.to_tz,
        };
        let conversion = convert(&request);
        console.negative_if(conversion.refusal.is_some());
        if args.flags.format == Format::Json {
            return console.print_json(&report::convert::json(&request, &conversion));
        }
        console.print(&report::convert::expression_lines(&conversion))?;
        console.aside(&report::convert::commentary(&request, &conversion, console.aside_paint))
    })
}

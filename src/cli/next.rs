//! `cronx next` and `cronx prev`.

use std::ffi::OsString;
use std::io::Write;

use super::args::{Expression, Format};
use super::console::{Console, Failure};
use super::values::{self, Until};
use crate::describe::push_rfc3339;
use crate::report::explain::why_undatable;
use crate::schedule::Direction;
use crate::text::quote;

pub const NEXT_EXAMPLES: &str = "Examples:
  cronx next '*/15 9-17 * * MON-FRI' -n 3
  cronx next '0 9 * * *' --tz Asia/Tokyo --from 2027-03-01 --until 2027-04-01
  cronx next 'rate(90 minutes)' --start 2027-01-01T00:00:00Z";

pub const PREV_EXAMPLES: &str = "Examples:
  cronx prev '30 2 * * *' -n 1
  cronx prev '0 * * * *' --until 24h";

#[derive(clap::Args)]
pub struct Args {
    /// The expression; with none, or `-`, they come one a line from standard input
    #[arg(value_name = "EXPR")]
    expressions: Vec<OsString>,
    #[command(flatten)]
    flags: Expression,
    /// Runs to list [default: 5, or all with --until]
    #[arg(short = 'n', long, value_name = "N")]
    count: Option<usize>,
    /// Stop at this time, which is included, or at this distance, such as `7d`
    #[arg(long, value_name = "TIME", value_parser = values::until)]
    until: Option<Until>,
}

pub fn run(args: &Args, direction: Direction, console: &mut Console) -> Result<(), Failure> {
    args.flags.context.warn_of_fixed_zone(console)?;
    let count = args.count.unwrap_or(if args.until.is_some() { usize::MAX } else { 5 });
    let (before, after) =
        if args.flags.format == Format::Json { ("{\"time\":\"", "\"}\n") } else { ("", "\n") };
    let mut line = String::new();
    args.flags.each(
        direction.pick("next", "prev"),
        &args.expressions,
        console,
        &mut |reading, console| {
            if reading.is_refused(args.flags.format, console)? {
                return Ok(());
            }
            let (subject, sign) = (reading.subject, direction.sign());
            let (timetable, now) = (subject.timetable(), subject.year.0);
            let end = args.until.map(|until| until.moment(now, sign, reading.zone));
            let runs = timetable
                .runs(now, direction)
                .take_while(|run| end.is_none_or(|end| (end.0 - run.0) * sign >= 0));
            let mut runs = runs.peekable();
            if runs.peek().is_none() {
                console.negative_if(true);
                return console.aside(&format!(
                    "No runs to list for {}{}.\n",
                    quote(subject.text),
                    why_undatable(&timetable).map(|why| format!(": {why}")).unwrap_or_default()
                ));
            }
            for run in runs.take(count) {
                line.clear();
                line.push_str(before);
                push_rfc3339(&mut line, run, reading.zone);
                line.push_str(after);
                console.out.write_all(line.as_bytes())?;
            }
            match subject.spec.stand_in() {
                Some(_) => console.aside(
                    "These times are stand-ins, from the bottom of each range; for `H`, --job \
                     makes them exact.\n",
                ),
                None => Ok(()),
            }
        },
    )
}

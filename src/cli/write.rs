//! `cronx write`.

use std::ffi::OsString;

use super::args::{ExpressionFlags, Format, SchedulerFlags};
use super::console::{Console, Failure};
use super::input::Input;
use super::{times, values};
use crate::dialect::{Dialect, ENGLISH};
use crate::report;
use crate::write::Phrase;
use crate::zone::{GivenTime, Zone};

pub(crate) const EXAMPLES: &str = "Examples:
  cronx write every weekday at 9am
  cronx write last working day of the month at 6pm --to quartz
  cronx write 'every 15 minutes from 9am to 5pm New York time' --to systemd";

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The phrase, with or without quotes; with none, phrases come one a line from standard input
    #[arg(value_name = "WORDS")]
    words: Vec<OsString>,
    /// The dialect to write
    #[arg(long, value_name = "DIALECT", default_value = "vixie", short = 'd', alias = "dialect")]
    #[arg(value_parser = values::DIALECT, hide_possible_values = true)]
    to: &'static Dialect,
    /// The scheduler's clock: an IANA zone name, or `local`
    #[arg(long, value_name = "ZONE", value_parser = values::zone)]
    tz: Option<Zone>,
    /// Stands in for now, from which `every other week` and the like are counted
    #[arg(long, value_name = "TIME", value_parser = times::time)]
    from: Option<GivenTime>,
    /// The output format
    #[arg(long, default_value = "text")]
    format: Format,
}

pub(crate) fn run(args: &Args, console: &mut Console) -> Result<(), Failure> {
    let scheduler = SchedulerFlags {
        dialect: Some(&ENGLISH),
        tz: args.tz,
        from: args.from,
        job: None,
        start: None,
    };
    scheduler.warn_of_fixed_zone(console)?;
    let machine = scheduler.host()?;
    let flags = ExpressionFlags { scheduler, strict: true, format: args.format };
    let joined = Vec::from_iter((!args.words.is_empty()).then(|| args.words.join(" ".as_ref())));
    Input::new(&flags).each("write", &joined, console, &mut |reading, console| {
        let Some(phrase) = Phrase::read(reading.job) else {
            console.negative_if(true);
            return match args.format {
                Format::Json => {
                    console.print_json(&report::write::unclear_json(&reading.explanation()))
                }
                Format::Text => reading.report_errors(false, args.format, console).map(drop),
            };
        };
        let (request, conversion) = phrase.write(args.to, machine, args.tz.is_some());
        console.negative_if(conversion.refusal.is_some());
        if args.format == Format::Json {
            return console.print_json(&report::write::json(&phrase, &request, &conversion));
        }
        console.print(&report::convert::expression_lines(&conversion))?;
        console.aside(&report::write::commentary(
            &phrase,
            &request,
            &conversion,
            console.aside_paint,
        ))
    })
}

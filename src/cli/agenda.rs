//! `cronx agenda`.

use std::path::PathBuf;

use super::args::{Context, Files, Format};
use super::console::{Console, Failure};
use super::values::{self, Until};
use crate::agenda::{Agenda, Period};
use crate::limits;
use crate::report;
use crate::scan::Scan;
use crate::schedule::DAY;
use crate::text::english::{count, grouped};
use crate::zone::Zone;

pub const EXAMPLES: &str = "Examples:
  cronx agenda .
  cronx agenda . --from '2027-01-03 02:59' --until '2027-01-03 03:00'
  cronx agenda deploy --until 7d --duration 20m --format json";

#[derive(clap::Args)]
pub struct Args {
    /// Files and directories; `-` is a crontab on standard input
    #[arg(value_name = "PATH", default_value = ".")]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    context: Context,
    /// End at this time, which is included, or at this distance, such as `7d`
    #[arg(long, value_name = "TIME", default_value = "24h", value_parser = values::until)]
    until: Until,
    /// How long one run takes; shows which runs overlap, wait or are skipped
    #[arg(long, value_name = "SPAN", value_parser = values::span)]
    duration: Option<i64>,
    /// Show and read times in this zone, without moving any job [default: --tz]
    #[arg(long, value_name = "ZONE", value_parser = values::zone)]
    show_tz: Option<Zone>,
    #[command(flatten)]
    files: Files,
    /// The output format
    #[arg(long, default_value = "text")]
    format: Format,
}

pub fn run(args: &Args, console: &mut Console) -> Result<(), Failure> {
    args.context.warn_of_fixed_zone(console)?;
    let host = args.context.tz.map_or_else(values::local_zone, Ok).map_err(Failure::Usage)?;
    let zone = args.show_tz.unwrap_or(host);
    let circumstances = args.context.circumstances(zone, args.duration);
    let from = circumstances.year.0;
    let period = Period { from, to: args.until.moment(from, 1, zone), duration: args.duration };
    if !(0..=limits::AGENDA_DAYS * DAY * 1_000).contains(&(period.to.0 - from.0)) {
        return Err(Failure::Usage(format!(
            "--until must be after the start, by at most {} days",
            grouped(limits::AGENDA_DAYS)
        )));
    }
    let choices = args.files.choices(&args.context, Vec::new());
    let scan = Scan { paths: &args.paths, config: args.files.config.as_deref(), choices: &choices };
    let (files, failures) = scan.run(|found| Agenda::of_file(found, &circumstances, host))?;
    let agenda = Agenda::of_files(files);
    failures.iter().try_for_each(|failure| console.complain(failure))?;
    if agenda.is_empty() {
        return console.aside("No schedules found.\n");
    }
    let apart = if args.format == Format::Json { agenda.apart.len() } else { 0 };
    let omissions = [
        (agenda.invalid, "not valid; `cronx check` says why"),
        (agenda.not_checked, "templated or computed"),
        (apart, "with no runs to list; the text view says why"),
    ];
    for (number, why) in omissions.into_iter().filter(|(number, _)| *number > 0) {
        console.aside(&format!("Left out: {}, {why}.\n", count(number, "schedule")))?;
    }
    if agenda.doubtful_files > 0 {
        let files = count(agenda.doubtful_files, "crontab");
        console.aside(&format!(
            "Faults in {files} may stop jobs that are listed; `cronx check` names them.\n"
        ))?;
    }
    Ok(match args.format {
        Format::Text => {
            report::agenda::write_text(&mut console.out, &agenda, period, zone, console.paint)
        }
        Format::Json => report::agenda::write_json(&mut console.out, &agenda, period, zone),
    }?)
}

//! `cronx agenda`.

use std::path::PathBuf;

use super::args::{Format, SchedulerFlags};
use super::console::{Console, Failure};
use super::sources::{SourceFlags, Sources};
use super::times::{self, Until};
use super::values;
use crate::agenda::{Agenda, Window};
use crate::limits;
use crate::lint::Scenario;
use crate::report;
use crate::schedule::{Direction, Duration, Period};
use crate::text::english::{count, grouped};
use crate::zone::Zone;

pub(crate) const EXAMPLES: &str = "Examples:
  cronx agenda .
  sudo cronx agenda --host
  cronx agenda . --from '2027-01-03 02:59' --until '2027-01-03 03:00'
  cronx agenda deploy --until 7d --duration 20m --format json";

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Files and directories; `-` is standard input
    #[arg(value_name = "PATH", default_value = ".", conflicts_with = "host")]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    scheduler: SchedulerFlags,
    /// End at this time, which is included, or at this distance, such as `7d`
    #[arg(long, value_name = "TIME", default_value = "24h", value_parser = times::until)]
    until: Until,
    /// How long one run takes; shows which runs overlap, wait or are skipped
    #[arg(long, value_name = "SPAN", value_parser = values::span)]
    duration: Option<Duration>,
    /// Show and read times in this zone, without moving any job [default: --tz]
    #[arg(long, value_name = "ZONE", value_parser = values::zone)]
    show_tz: Option<Zone>,
    #[command(flatten)]
    sources: SourceFlags,
    /// The output format
    #[arg(long, default_value = "text")]
    format: Format,
}

pub(crate) fn run(args: &Args, console: &mut Console) -> Result<(), Failure> {
    let sources = Sources::open(&args.sources, &args.scheduler, Vec::new(), console)?;
    let host = sources.host_zone()?;
    let zone = args.show_tz.unwrap_or(host);
    let scenario = Scenario { reading_zone: Some(zone), ..args.scheduler.scenario() };
    let from = scenario.now_in(zone);
    let period = Period::new(from, args.until.moment(from, Direction::Forward, zone));
    let window = Window { period, run_length: args.duration };
    if !(Duration::ZERO..=Duration::DAY * limits::AGENDA_DAYS).contains(&(period.to - from)) {
        return Err(Failure::Usage(format!(
            "--until must be after the start, by at most {} days",
            grouped(limits::AGENDA_DAYS)
        )));
    }
    let (files, failures) =
        sources.visit(&args.paths, |found| Agenda::of_file(found, scenario, host, period))?;
    let agenda = Agenda::of_files(files);
    failures.iter().try_for_each(|failure| console.complain(failure))?;
    if agenda.is_empty() {
        return console.aside("No schedules found.\n");
    }
    match args.format {
        Format::Text => {
            report::agenda::write_text(&mut console.out, &agenda, window, zone, console.paint)
        }
        Format::Json => report::agenda::write_json(&mut console.out, &agenda, window, zone),
    }?;
    remark_on_omissions(&agenda, args.format == Format::Json, console)
}

fn remark_on_omissions(
    agenda: &Agenda,
    is_json: bool,
    console: &mut Console,
) -> Result<(), Failure> {
    let apart = if is_json { agenda.apart().count() } else { 0 };
    let omissions = [
        (agenda.dropped, "stopped by a fault; `cronx check` says why"),
        (agenda.standing_down, "with nothing to do here, such as where a timer has taken over"),
        (if is_json { agenda.omissions.len() } else { 0 }, "not read; the text view says where"),
        (apart, "with no runs to list; the text view says why"),
    ];
    for (number, why) in omissions.into_iter().filter(|(number, _)| *number > 0) {
        console.remark(&format!("Left out: {}, {why}.", count(number, "schedule")))?;
    }
    if agenda.unreadable_files > 0 {
        let files = count(agenda.unreadable_files, "file");
        console.remark(&format!(
            "Left out: {files} with a fault and no readable schedule; `cronx check` says more."
        ))?;
    }
    if agenda.skipped_scripts > 0 {
        let scripts = count(agenda.skipped_scripts, "script");
        console.remark(&format!(
            "Left out: {scripts} that `run-parts` passes over or cannot start; `cronx check` says why."
        ))?;
    }
    if agenda.doubtful_files > 0 {
        let files = count(agenda.doubtful_files, "crontab");
        console.remark(&format!(
            "Faults in {files} may stop jobs that are listed; `cronx check` names them."
        ))?;
    }
    Ok(())
}

//! `cronx convert`.

use std::ffi::OsString;
use std::path::PathBuf;

use super::args::{ExpressionFlags, FileFlags, Format};
use super::console::{Console, Failure};
use super::input::Input;
use super::reading::Reading;
use super::{convert_file, values};
use crate::convert::{Request, convert};
use crate::dialect::Dialect;
use crate::report;
use crate::zone::Zone;

pub(crate) const EXAMPLES: &str = "Examples:
  cronx convert '0 9 * * 1-5' --to quartz
  cronx convert '0 0 9 ? * SUN#1' --to vixie
  cronx convert '0 7 * * MON' --tz Asia/Tokyo --to-tz UTC --to github
  cronx convert --file /etc/cron.d/backup --to systemd --out units";

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("target").required(true).multiple(true))]
pub(crate) struct Args {
    /// The expression; with none, or `-`, they come one a line from standard input
    #[arg(value_name = "EXPR")]
    expressions: Vec<OsString>,
    /// The dialect to write; the same as the source if not given
    #[arg(long, value_name = "DIALECT", group = "target")]
    #[arg(value_parser = values::DIALECT, hide_possible_values = true)]
    pub to: Option<&'static Dialect>,
    /// The clock to move it to, from that of --tz
    #[arg(long, value_name = "ZONE", group = "target", value_parser = values::zone)]
    to_tz: Option<Zone>,
    #[command(flatten)]
    pub flags: ExpressionFlags,
    /// Convert every job in a file or a directory
    #[arg(long, value_name = "PATH", conflicts_with = "expressions", help_heading = "For a file")]
    file: Option<PathBuf>,
    /// With --to systemd, write a timer and a service for each crontab job into this directory
    #[arg(long, value_name = "DIR", requires = "file", help_heading = "For a file")]
    pub out: Option<PathBuf>,
    /// The account that the services run as, for a crontab with no user column
    #[arg(long, value_name = "NAME", requires = "out", help_heading = "For a file")]
    pub user: Option<String>,
    #[command(flatten, next_help_heading = "For a file")]
    pub files: FileFlags,
}

impl Args {
    pub(crate) fn request<'a>(&self, reading: &Reading<'a>) -> Request<'a> {
        Request {
            source: reading.job,
            zone: reading.zone(),
            is_zone_named: reading.is_zone_named,
            to_dialect: self.to.unwrap_or(reading.job.dialect),
            to_zone: self.to_tz,
        }
    }
}

pub(crate) fn run(args: &Args, console: &mut Console) -> Result<(), Failure> {
    args.flags.scheduler.warn_of_fixed_zone(console)?;
    if let Some(path) = &args.file {
        return convert_file::run(args, path, console);
    }
    let input = Input {
        takes_calendar_items: args.to.is_some(),
        files: Some(&args.files),
        ..Input::new(&args.flags)
    };
    input.each("convert", &args.expressions, console, &mut |reading, console| {
        if !reading.report_errors(reading.has_meaning(), args.flags.format, console)? {
            return Ok(());
        }
        let request = args.request(reading);
        let conversion = convert(&request);
        console.negative_if(conversion.refusal.is_some());
        if args.flags.format == Format::Json {
            return console.print_json(&report::convert::json(&request, &conversion));
        }
        console.print(&report::convert::expression_lines(&conversion))?;
        console.aside(&report::convert::commentary(&request, &conversion, console.aside_paint))
    })
}

//! `cronx explain`.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use clap::builder::RangedU64ValueParser;

use super::args::{Expression, FailOn, Files, Format, Ignore};
use super::console::{Console, Failure};
use super::values;
use crate::check::Suppressions;
use crate::finding::Finding;
use crate::limits;
use crate::lint::{self, Subject};
use crate::report::explain::{Explanation, Origin};
use crate::report::{Paint, listing};
use crate::scan::{Found, Scan};
use crate::text::{LineIndex, clip, printable};
use crate::zone::Zone;

pub const EXAMPLES: &str = "Examples:
  cronx explain '0 0 13 * 5' --tz Europe/London --calendar
  cronx explain 'H 2 * * 1-5' --job folder/nightly
  cronx explain '*/5 * * * *' --duration 12m
  crontab -l | cronx explain --format json
  cronx explain --file /etc/crontab";

#[derive(clap::Args)]
pub struct Args {
    /// Expressions; with none, or `-`, they come one a line from standard input
    #[arg(value_name = "EXPR")]
    expressions: Vec<OsString>,
    /// Describe every job in a file
    #[arg(long, value_name = "PATH", conflicts_with_all = ["expressions", "calendar"])]
    file: Option<PathBuf>,
    #[command(flatten)]
    flags: Expression,
    /// Runs to list [default: 5]
    #[arg(short = 'n', long, value_name = "N")]
    #[arg(value_parser = RangedU64ValueParser::<usize>::new().range(..=limits::LISTED_RUNS as u64))]
    count: Option<usize>,
    /// How long one run takes; shows which runs overlap, wait or are skipped
    #[arg(long, value_name = "SPAN", value_parser = values::span)]
    duration: Option<i64>,
    /// Show month grids with the run days marked [default: 4 months]
    #[arg(long, value_name = "MONTHS", num_args = 0..=1, require_equals = true, default_missing_value = "4")]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=120))]
    calendar: Option<u32>,
    /// Exit with 1 if a finding is at least this severe
    #[arg(long, value_name = "SEVERITY", default_value = "error")]
    fail_on: FailOn,
    #[command(flatten)]
    ignore: Ignore,
    #[command(flatten, next_help_heading = "With --file")]
    files: Files,
}

impl Args {
    fn fails_on(&self, findings: &[Finding]) -> bool {
        findings.iter().any(|finding| self.fail_on.is_reached_by(finding.severity))
    }
}

pub fn run(args: &Args, console: &mut Console) -> Result<(), Failure> {
    if args.file.is_some() || args.flags.format == Format::Json {
        args.flags.context.warn_of_fixed_zone(console)?;
    }
    if let Some(path) = &args.file {
        return explain_files(args, path, console);
    }
    let ignored = args.ignore.names();
    let is_one_of_many = args.expressions.len() != 1
        || args.expressions[0] == "-"
        || args.expressions[0].as_encoded_bytes().contains(&b'\n');
    let mut is_first = true;
    args.flags.each("explain", &args.expressions, console, &mut |reading, console| {
        let subject = &Subject { duration: args.duration, ..*reading.subject };
        let mut findings = lint::lint_job(subject);
        findings.retain(|finding| !ignored.contains(&finding.rule));
        console.negative_if(args.fails_on(&findings));
        let explanation = Explanation {
            subject,
            count: args.count.unwrap_or(5),
            months: args.calendar,
            ..reading.explanation(&findings)
        };
        if args.flags.format == Format::Json {
            return Ok(explanation.write_json(&mut console.out)?);
        }
        if is_one_of_many && !subject.text.contains('\n') {
            let heading =
                console.paint.literal(&format!("==> {}", printable(&clip(subject.text, 100))));
            console.print(
                &[if std::mem::take(&mut is_first) { "" } else { "\n" }, &heading, "\n"].concat(),
            )?;
        }
        console.print(&explanation.screen(console.paint))
    })
}

/// What there is to say about one file.
#[derive(Default)]
struct Described {
    output: Vec<u8>,
    aside: String,
    fails: bool,
}

fn explain_files(args: &Args, path: &Path, console: &mut Console) -> Result<(), Failure> {
    let context = &args.flags.context;
    let local = context.tz.map_or_else(values::local_zone, Ok).map_err(Failure::Usage)?;
    let choices = args.files.choices(context, args.ignore.names());
    let scan =
        Scan { paths: &[path.to_owned()], config: args.files.config.as_deref(), choices: &choices };
    let (paint, has_headings) = (console.paint, path.is_dir());
    let (files, failures) =
        scan.run(|found| describe_file(args, found, local, paint, has_headings))?;
    if files.iter().all(|file| file.output.is_empty()) && failures.is_empty() {
        console.aside("No schedules found.\n")?;
    }
    for file in files {
        console.negative_if(file.fails);
        std::io::Write::write_all(&mut console.out, &file.output)?;
        console.aside(&file.aside)?;
    }
    failures.iter().try_for_each(|failure| console.complain(failure))
}

fn describe_file(
    args: &Args,
    found: Found,
    local: Zone,
    paint: Paint,
    has_heading: bool,
) -> Described {
    let Found { path, mut document, choices } = found;
    let circumstances =
        args.flags.context.circumstances(choices.zone.unwrap_or(local), args.duration);
    document.assume_host(local);
    let lines = LineIndex::new(document.text);
    let suppressions = Suppressions::new(&document, &lines, &choices.ignored);
    let mut described = Described::default();
    if has_heading && args.flags.format == Format::Text {
        described.output.extend(paint.literal(&format!("==> {}\n", printable(&path))).bytes());
    }
    for entry in &document.entries {
        let spec = entry.dialect.parse(&entry.text, &circumstances.options);
        let subject = &circumstances.subject(&document, entry, &spec);
        let at = |finding: &Finding| entry.offset_in_file(finding.spans[0].start());
        let mut findings = lint::lint_job(subject);
        findings.retain(|finding| !suppressions.silence(finding.rule, [at(finding), entry.anchor]));
        described.fails |= args.fails_on(&findings);
        let first = spec.lines.first();
        let line = lines.line_at(entry.offset_in_file(first.map_or(0, |line| line.span.start())));
        let origin = Origin {
            path: Some(&path),
            line: Some(line),
            command: Some(&*entry.name).filter(|name| !name.is_empty()),
        };
        let zone = first
            .and_then(|line| line.zone)
            .or(entry.clock.zone(entry.dialect))
            .unwrap_or(Zone::UTC);
        let explanation = Explanation {
            subject,
            zone,
            is_zone_local: false,
            origin,
            findings: &findings,
            count: args.count.unwrap_or(5),
            months: None,
        };
        match args.flags.format {
            // Writing to memory cannot fail.
            Format::Json => _ = explanation.write_json(&mut described.output),
            Format::Text => {
                let brief = Explanation { count: args.count.unwrap_or(1), ..explanation };
                described.output.extend(listing::entry(&brief, entry.is_suspended, paint).bytes());
            }
        }
    }
    for finding in lint::lint_document(&document, &choices.ignored).listed {
        let at = finding.spans[0].start();
        if finding.severity != crate::finding::Severity::Note
            && !suppressions.silence(finding.rule, [at, at])
        {
            described.fails |= args.fail_on.is_reached_by(finding.severity);
            let (line, column) = lines.position(at);
            described.aside += &crate::report::check::concise(
                &path,
                &crate::check::Located { line, column, finding, fix: None },
                Paint::PLAIN,
            );
        }
    }
    described
}

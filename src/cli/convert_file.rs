//! `cronx convert --file`.

use std::collections::{HashMap, HashSet};
use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use super::args::Format;
use super::console::{Console, Failure};
use super::convert::Args;
use super::input::Input;
use super::reading::Reading;
use crate::convert::{Conversion, Request, Units, convert, unit_name};
use crate::dialect::SYSTEMD;
use crate::report;
use crate::scan::{STANDARD_INPUT, Unreadable};
use crate::text::english::count;
use crate::text::printable;

/// What is kept from one job to the next.
#[derive(Default)]
struct Progress {
    jobs: usize,
    said: HashSet<String>,
    /// How many jobs have wanted each name.
    names: HashMap<String, usize>,
    files: Vec<(PathBuf, String)>,
}

pub(crate) fn run(args: &Args, path: &Path, console: &mut Console) -> Result<(), Failure> {
    if args.out.is_some() && args.to != Some(&SYSTEMD) {
        return Err(Failure::Usage("--out writes units, so it needs --to systemd".into()));
    }
    let (mut progress, has_paths) = (Progress::default(), path.is_dir());
    let input = Input { files: Some(&args.files), fails: &|_| true, ..Input::new(&args.flags) };
    input.each_in_files(path, console, &mut |reading, console| {
        progress.jobs += 1;
        let is_fit = reading.has_meaning() && (args.out.is_none() || reading.job.harm.is_none());
        if !reading.report_errors(is_fit, args.flags.format, console)? {
            return Ok(());
        }
        let request = args.request(reading);
        let mut conversion = convert(&request);
        let unit = args
            .out
            .as_ref()
            .and_then(|folder| progress.add_units(args, folder, reading, &mut conversion));
        console.negative_if(conversion.refusal.is_some());
        progress.print(args, (reading, &request, conversion), unit, has_paths, console)
    })?;
    match &args.out {
        _ if progress.jobs == 0 => console.remark("No schedules found."),
        Some(folder) => write_new(folder, &progress.files, console),
        None => Ok(()),
    }
}

impl Progress {
    /// Returns the units' name. For a job that can have none, it makes the conversion a refusal.
    fn add_units(
        &mut self,
        args: &Args,
        folder: &Path,
        reading: &Reading,
        conversion: &mut Conversion,
    ) -> Option<String> {
        if conversion.refusal.is_some() {
            return None;
        }
        let Some(units) = Units::of(reading.job, &conversion.expressions, args.user.as_deref())
        else {
            *conversion = Conversion::refused(
                "it is not in a crontab, so it has no command for a service".into(),
            );
            return None;
        };
        let file = reading.job.document.name;
        let mut name = format!(
            "{}-{}",
            if file == STANDARD_INPUT { "crontab".into() } else { unit_name(file) },
            units.program
        );
        let wanted = self.names.entry(name.clone()).or_default();
        *wanted += 1;
        if *wanted > 1 {
            name += &format!("_{wanted}");
        }
        self.files.extend(
            [("timer", units.timer), ("service", units.service)]
                .map(|(kind, text)| (folder.join(format!("{name}.{kind}")), text)),
        );
        conversion.remarks.extend(units.remarks.into_iter().map(String::from));
        Some(name)
    }

    fn print(
        &mut self,
        args: &Args,
        (reading, request, mut conversion): (&Reading, &Request, Conversion),
        unit: Option<String>,
        has_paths: bool,
        console: &mut Console,
    ) -> Result<(), Failure> {
        let job = reading.explanation();
        if args.flags.format == Format::Json {
            return console.print_json(&report::convert::json_in_file(
                &job,
                request,
                &conversion,
                unit,
            ));
        }
        let place = match job.path {
            Some(path) if has_paths => format!("{}:{}", printable(path), job.line()),
            _ => job.line().to_string(),
        };
        let beside = unit.map(|name| name + ".timer");
        console.print(&report::convert::lines_in_file(
            &place,
            &conversion,
            beside.as_deref().or(job.command()),
        ))?;
        conversion.remarks.retain(|remark| self.said.insert(remark.clone()));
        let commentary = report::convert::commentary(request, &conversion, console.aside_paint);
        console.aside(&if conversion.refusal.is_some() {
            format!("{place}: {commentary}")
        } else {
            commentary
        })
    }
}

/// Writes all of the files, or none if any is there already.
fn write_new(
    folder: &Path,
    files: &[(PathBuf, String)],
    console: &mut Console,
) -> Result<(), Failure> {
    if let Some((path, _)) = files.iter().find(|(path, _)| path.symlink_metadata().is_ok()) {
        return Err(Unreadable::new(path, "it is there already, so no units were written").into());
    }
    fs::create_dir_all(folder).map_err(|error| Unreadable::new(folder, error))?;
    for (path, text) in files {
        fs::File::create_new(path)
            .and_then(|mut file| file.write_all(text.as_bytes()))
            .map_err(|error| Unreadable::new(path, error))?;
    }
    let (timers, folder) = (count(files.len() / 2, "timer"), folder.to_string_lossy());
    console.remark(&format!("Wrote {timers} to {}, each with its service. Take a job out of the crontab when you enable its timer.", printable(&folder)))
}

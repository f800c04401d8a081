//! Where `check`, `agenda` and `why` look for jobs: under some paths, or on a machine.

use std::path::PathBuf;

use super::args::{FileFlags, SchedulerFlags};
use super::console::{Console, Failure};
use crate::host::Machine;
use crate::scan::{Config, Found, Preferences, Scan, Unreadable};
use crate::zone::Zone;

#[derive(clap::Args)]
pub(crate) struct SourceFlags {
    /// Read this machine's crontabs, anacron and timers, or those of an image unpacked at ROOT
    #[arg(long, value_name = "ROOT", num_args = 0..=1, require_equals = true, default_missing_value = "/")]
    pub host: Option<PathBuf>,
    #[command(flatten)]
    pub files: FileFlags,
}

pub(crate) struct Sources<'a> {
    flags: &'a SourceFlags,
    scheduler: &'a SchedulerFlags,
    pub preferences: Preferences,
    pub machine: Option<Machine>,
}

impl<'a> Sources<'a> {
    pub(crate) fn open(
        flags: &'a SourceFlags,
        scheduler: &'a SchedulerFlags,
        ignored: Vec<&'static str>,
        console: &mut Console,
    ) -> Result<Self, Failure> {
        scheduler.warn_of_fixed_zone(console)?;
        let mut preferences = flags.files.preferences(scheduler, ignored);
        let mut machine = None;
        if let Some(root) = &flags.host {
            // No `cronx.toml` is near a machine, but one may be named.
            if let Some(path) = &flags.files.config {
                preferences = Config::load(path)?.preferences_for(root).0.overlaid(&preferences);
            }
            let opened = machine.insert(Machine::open(root, &preferences)?);
            opened.remarks.iter().try_for_each(|remark| console.remark(remark))?;
        }
        Ok(Self { flags, scheduler, preferences, machine })
    }

    /// The zone of jobs that follow a machine's clock and name no other.
    pub(crate) fn host_zone(&self) -> Result<Zone, Failure> {
        self.machine.as_ref().map_or_else(|| self.scheduler.host(), |machine| Ok(machine.zone))
    }

    /// As `visit`, but one file at a time and in order, so that the visitor can print as it goes.
    pub(crate) fn visit_in_turn(
        &self,
        paths: &[PathBuf],
        visit: &mut dyn FnMut(Found),
    ) -> Result<Vec<Unreadable>, Failure> {
        Ok(match &self.machine {
            Some(machine) => {
                machine
                    .scan(&self.preferences, self.scheduler.scenario().now_in(machine.zone), visit)
                    .1
            }
            None => self.scan(paths).run_in_turn(visit)?,
        })
    }

    pub(crate) fn scan<'s>(&'s self, paths: &'s [PathBuf]) -> Scan<'s> {
        Scan { paths, config: self.flags.files.config.as_deref(), preferences: &self.preferences }
    }

    pub(crate) fn visit<T: Send>(
        &self,
        paths: &[PathBuf],
        visit: impl Fn(Found) -> T + Sync,
    ) -> Result<(Vec<T>, Vec<Unreadable>), Failure> {
        Ok(match &self.machine {
            Some(machine) => machine.scan(
                &self.preferences,
                self.scheduler.scenario().now_in(machine.zone),
                visit,
            ),
            None => self.scan(paths).run(visit)?,
        })
    }
}

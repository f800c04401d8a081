//! Why a timer or a script that is on a machine is not among its jobs.

use std::path::Path;

use super::machine::Machine;
use super::scripts::Standing;
use super::timers::{FOLDERS, enabled, files_of};
use crate::dialect::systemd::is_keyed_trigger;
use crate::source::unit::{self, UnitLine};
use crate::text::LineIndex;

const SCRIPT_FOLDERS: [&str; 10] = [
    "/etc/cron.hourly",
    "/etc/cron.daily",
    "/etc/cron.weekly",
    "/etc/cron.monthly",
    "/etc/cron.yearly",
    "/etc/periodic/15min",
    "/etc/periodic/hourly",
    "/etc/periodic/daily",
    "/etc/periodic/weekly",
    "/etc/periodic/monthly",
];

pub(crate) enum Idle {
    WithoutSystemd,
    Masked,
    NotEnabled,
    /// systemd reads this file in its place.
    Hidden(String),
    /// An empty trigger, at this path and line, clears those before it.
    Cleared(String, usize),
    Barred,
    LeavesAtOnce,
    /// `run-parts` passes over it, or cannot start it.
    Faulty,
    /// It would run, but no job is seen to start the scripts of its folder.
    WithoutStarter,
}

impl Machine {
    /// Whether `asked` is the end of `path`, or another way to the same file.
    pub(crate) fn is_same_file(&self, path: &str, asked: &Path) -> bool {
        let target = |path: &str| self.root.resolve(path);
        Path::new(path).ends_with(asked)
            || asked.has_root()
                && target(path).is_some_and(|own| Some(own) == target(&asked.to_string_lossy()))
    }

    /// It is for a place at which the scan found no job.
    pub(crate) fn why_idle(&self, asked: &Path, line: usize) -> Option<Idle> {
        let within = |folder: &&str| {
            let paths = self.root.names(folder).into_iter().map(|name| format!("{folder}/{name}"));
            paths.collect::<Vec<_>>()
        };
        let path = match asked.has_root() {
            true => asked.to_string_lossy().into(),
            false => (SCRIPT_FOLDERS.iter().chain(&FOLDERS))
                .flat_map(within)
                .find(|path| Path::new(path).ends_with(asked))?,
        };
        if self.root.status(&path).is_none() && self.root.link(&path).is_none() {
            return None;
        }
        let (folder, name) = path.rsplit_once('/')?;
        if SCRIPT_FOLDERS.contains(&folder) {
            let (_, standing) =
                self.standings_in(folder).into_iter().find(|(own, _)| *own == path)?;
            return Some(match standing {
                Standing::Runs => Idle::WithoutStarter,
                Standing::Barred => Idle::Barred,
                Standing::LeavesAtOnce => Idle::LeavesAtOnce,
                Standing::Faulty(_) => Idle::Faulty,
            });
        }
        let amended =
            folder.rsplit('/').next()?.strip_suffix(".d").filter(|_| name.ends_with(".conf"));
        let timer = amended.unwrap_or(name);
        // A drop-in for every timer with some prefix is no one timer's.
        let is_system_timer = timer.ends_with(".timer")
            && !timer.ends_with("-.timer")
            && FOLDERS.iter().any(|known| Path::new(folder).starts_with(known));
        is_system_timer.then(|| self.why_timer_is_idle(timer, &path, line))?
    }

    fn why_timer_is_idle(&self, timer: &str, path: &str, line: usize) -> Option<Idle> {
        let is_meant = |name: &String| match timer.strip_suffix("@.timer") {
            Some(template) => name.split_once('@').is_some_and(|(prefix, _)| prefix == template),
            None => name == timer,
        };
        let wanted = enabled(&self.root).into_iter().find(is_meant);
        let Some(files) = files_of(&self.root, wanted.as_deref().unwrap_or(timer)) else {
            return Some(Idle::Masked);
        };
        if wanted.is_none() {
            return Some(Idle::NotEnabled);
        } else if !self.has_systemd {
            return Some(Idle::WithoutSystemd);
        }
        let Some(own) = files.iter().position(|file| self.is_same_file(file, Path::new(path)))
        else {
            let namesake =
                files.iter().find(|file| file.rsplit('/').next() == path.rsplit('/').next());
            return namesake.or(files.first()).cloned().map(Idle::Hidden);
        };
        let (last, cleared_at) =
            files.iter().enumerate().skip(own).rev().find_map(|(place, file)| {
                let (line, _) =
                    self.triggers_in(file).into_iter().rfind(|(_, is_empty)| *is_empty)?;
                Some((place, line))
            })?;
        let is_cleared = last > own
            || line < cleared_at && self.triggers_in(&files[own]).contains(&(line, false));
        is_cleared.then(|| Idle::Cleared(files[last].clone(), cleared_at))
    }

    /// The line of each trigger in a timer's file, and whether its value is empty.
    fn triggers_in(&self, path: &str) -> Vec<(usize, bool)> {
        let text = self.root.peek(path).unwrap_or_default();
        let lines = LineIndex::new(&text);
        let trigger = |line: UnitLine| match line {
            UnitLine::Setting(setting)
                if setting.section == "Timer"
                    && (setting.key == "OnCalendar" || is_keyed_trigger(setting.key)) =>
            {
                Some((lines.line_at(setting.span.start()), setting.value.is_empty()))
            }
            _ => None,
        };
        unit::read(&text).into_iter().filter_map(trigger).collect()
    }
}

//! What `run-parts` makes of each file in a folder.

use std::path::Path;

use super::machine::Machine;
use crate::shell::Script;
use crate::source::{Location, SetupFault, is_no_script};

/// Each script that `run-parts` passes over or cannot start, and why.
pub(crate) type PassedOver = Vec<(String, SetupFault)>;

pub(super) enum Standing {
    Runs,
    /// `jobs.deny` or `jobs.allow` keeps it out.
    Barred,
    LeavesAtOnce,
    Faulty(SetupFault),
}

impl Machine {
    /// The scripts that are started and do not leave at once.
    pub(super) fn scripts_in(&self, folder: &str, passed_over: &mut PassedOver) -> Vec<String> {
        let mut scripts = Vec::new();
        for (path, standing) in self.standings_in(folder) {
            match standing {
                Standing::Runs => scripts.push(path),
                Standing::Faulty(fault)
                    if !is_no_script(&Location::new(Path::new(&path), None)) =>
                {
                    passed_over.push((path, fault))
                }
                Standing::Faulty(_) | Standing::Barred | Standing::LeavesAtOnce => {}
            }
        }
        scripts
    }

    /// The path and standing of each regular file.
    pub(super) fn standings_in(&self, folder: &str) -> Vec<(String, Standing)> {
        let list = |name: &str| self.root.peek(&format!("{folder}/{name}"));
        let (denied, allowed) = (list("jobs.deny"), list("jobs.allow"));
        let judge = |name: String| {
            let path = format!("{folder}/{name}");
            let status = self.root.status(&path).filter(|status| status.is_file)?;
            let is_in = |list: &String| list.lines().any(|line| line == name);
            let is_barred = denied.as_ref().is_some_and(is_in)
                || allowed.as_ref().is_some_and(|list| !is_in(list));
            let standing = if is_barred {
                Standing::Barred
            } else if !(self.daemon.runs_script_name)(&name) {
                Standing::Faulty(SetupFault::ScriptName)
            } else if !status.is_executable() {
                Standing::Faulty(SetupFault::ScriptNotExecutable)
            } else {
                self.root.peek(&path).map_or(Standing::Runs, |text| self.standing_of_text(text))
            };
            Some((path, standing))
        };
        self.root.names(folder).into_iter().filter_map(judge).collect()
    }

    fn standing_of_text(&self, text: String) -> Standing {
        let first = text.split('\n').next().unwrap_or_default();
        let Some(interpreter) = first.strip_prefix("#!") else {
            let is_script = !text.is_empty() && !text.starts_with("\x7fELF");
            return match is_script && self.daemon.needs_interpreter_line {
                true => Standing::Faulty(SetupFault::ScriptWithoutInterpreter),
                false => Standing::Runs,
            };
        };
        // Perl passes over a carriage return after its options.
        if interpreter.ends_with('\r') && !interpreter.contains("perl -") {
            Standing::Faulty(SetupFault::ScriptLineEnding)
        } else if interpreter.contains("sh") && self.leaves_at_once(&Script::read(text)) {
            Standing::LeavesAtOnce
        } else {
            Standing::Runs
        }
    }

    /// Whether a script begins by testing for something, such as systemd, and then exits.
    fn leaves_at_once(&self, script: &Script) -> bool {
        self.work(script).is_some_and(|work| work.is_empty())
            && script.reachable_work(&mut |_| None).is_none_or(|work| !work.is_empty())
    }
}

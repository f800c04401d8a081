//! What a job's command does on a machine: nothing, a folder of scripts, or work of its own.

use std::path::Path;

use super::machine::Machine;
use crate::shell::{Primary, Script, Simple};
use crate::source::{Installed, Location, SetupFault, is_no_script};

/// Each script that `run-parts` passes over, and why.
pub(crate) type PassedOver = Vec<(String, SetupFault)>;

impl Machine {
    pub(super) fn install(
        &self,
        script: &Script,
        user: &str,
        passed_over: &mut PassedOver,
    ) -> Installed {
        let installed = Installed { user: user.into(), ..Installed::default() };
        let Some(work) = self.work(script) else { return installed };
        let folders: Option<Vec<_>> =
            work.iter().map(|command| self.folder_of_scripts(script, command)).collect();
        let Some(folders) = folders else { return installed };
        let scripts: Vec<_> =
            folders.iter().flat_map(|folder| self.scripts_in(folder, passed_over)).collect();
        // A command with no work at all in it, such as `true`, still runs.
        let has_work = script.reachable_work(&mut |_| None).is_some_and(|work| !work.is_empty());
        Installed { stands_down: scripts.is_empty() && has_work, scripts, ..installed }
    }

    /// The commands that a script may come to, given the files that it tests for.
    fn work<'s>(&self, script: &'s Script) -> Option<Vec<&'s Simple>> {
        script.reachable_work(&mut |primary| {
            let Primary::Unary(operator, path) = primary else { return None };
            let path = script.literal(path).filter(|path| path.starts_with('/'))?;
            if path.trim_end_matches('/') == "/run/systemd/system" {
                return ["-d", "-e"].contains(&script.at(operator)).then_some(self.has_systemd);
            }
            // Only what a package installs is sure to be the same when the job starts.
            if !["/usr/", "/bin/", "/sbin/", "/lib/", "/etc/init.d/", "/etc/cron."]
                .iter()
                .any(|folder| path.starts_with(folder))
            {
                return None;
            }
            let status = self.root.status(&path);
            match script.at(operator) {
                "-e" => Some(status.is_some()),
                "-f" => Some(status.is_some_and(|status| status.is_file)),
                "-d" => Some(status.is_some_and(|status| status.is_folder)),
                "-x" => Some(status.is_some_and(|status| status.is_executable())),
                _ => None,
            }
        })
    }

    fn folder_of_scripts(&self, script: &Script, command: &Simple) -> Option<String> {
        let [program, options @ .., folder] = script.program_and_arguments(command) else {
            return None;
        };
        let is_plain = options
            .iter()
            .all(|option| ["--report", "--verbose", "-v"].contains(&script.at(*option)));
        let folder = script
            .literal(*folder)
            .filter(|folder| self.root.status(folder).is_some_and(|status| status.is_folder))?;
        (is_plain && script.at(*program).ends_with("run-parts"))
            .then(|| folder.trim_end_matches('/').into())
    }

    /// The scripts that are started and do not leave at once.
    fn scripts_in(&self, folder: &str, passed_over: &mut PassedOver) -> Vec<String> {
        let list = |name: &str| self.root.peek(&format!("{folder}/{name}"));
        let (denied, allowed) = (list("jobs.deny"), list("jobs.allow"));
        let mut scripts = Vec::new();
        for name in self.root.names(folder) {
            let path = format!("{folder}/{name}");
            let is_in = |list: &String| list.lines().any(|line| line == name);
            let is_barred = denied.as_ref().is_some_and(is_in)
                || allowed.as_ref().is_some_and(|list| !is_in(list));
            let Some(status) =
                self.root.status(&path).filter(|status| status.is_file && !is_barred)
            else {
                continue;
            };
            let fault = if !(self.daemon.runs_script_name)(&name) {
                SetupFault::ScriptName
            } else if !status.is_executable() {
                SetupFault::ScriptNotExecutable
            } else {
                scripts.extend((!self.leaves_at_once(&path)).then_some(path));
                continue;
            };
            if !is_no_script(&Location::new(Path::new(&path), None)) {
                passed_over.push((path, fault));
            }
        }
        scripts
    }

    /// Whether a shell script begins by testing for something, such as systemd, and then exits.
    fn leaves_at_once(&self, path: &str) -> bool {
        let is_shell = |text: &String| {
            text.lines().next().is_some_and(|first| first.starts_with("#!") && first.contains("sh"))
        };
        let Some(script) = self.root.peek(path).filter(is_shell).map(Script::read) else {
            return false;
        };
        self.work(&script).is_some_and(|work| work.is_empty())
            && script.reachable_work(&mut |_| None).is_none_or(|work| !work.is_empty())
    }
}

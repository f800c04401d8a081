//! What a job's command does on a machine: nothing, a folder of scripts, or work of its own.

use super::machine::Machine;
use super::scripts::PassedOver;
use crate::shell::{Condition, Primary, Script, Simple};
use crate::source::Installed;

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
    pub(super) fn work<'s>(&self, script: &'s Script) -> Option<Vec<&'s Simple>> {
        script.reachable_work(&mut |condition| {
            let Condition::Test(Primary::Unary(operator, path)) = condition else { return None };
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
        let folder = script.literal(*folder).filter(|folder| folder.starts_with('/'))?;
        (is_plain && script.at(*program).ends_with("run-parts"))
            .then(|| folder.trim_end_matches('/').into())
    }
}

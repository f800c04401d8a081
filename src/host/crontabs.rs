//! A machine's crontabs, and what its modes and accounts make of them.

use std::collections::HashMap;

use super::machine::Machine;
use super::scripts::PassedOver;
use super::{HostFile, Kind};
use crate::source::crontab::Command;
use crate::source::{Document, SetupFault};
use crate::text::{LineIndex, Span};

pub(crate) fn list(machine: &Machine) -> Vec<HostFile> {
    let root = &machine.root;
    let within = |folder: &str| {
        root.names(folder).into_iter().map(|name| format!("{folder}/{name}")).collect::<Vec<_>>()
    };
    let main = machine.daemon.has_system_crontabs.then(|| "/etc/crontab".to_owned());
    let system =
        main.into_iter().chain(within("/etc/cron.d")).map(|path| (path, Kind::SystemCrontab));
    let mut spools = machine.daemon.spools.to_vec();
    // On Alpine one is a link to the other.
    spools.dedup_by_key(|folder| root.resolve(folder));
    let is_users = |path: &String| {
        !path.contains("/.") && !path.contains("/tmp.") && !path.ends_with("/cron.update")
    };
    let users =
        spools.into_iter().flat_map(within).filter(is_users).map(|path| (path, Kind::UserCrontab));
    system.chain(users).filter_map(|(path, kind)| HostFile::read(root, path, kind)).collect()
}

pub(crate) fn install(
    machine: &Machine,
    file: &HostFile,
    document: &mut Document,
    passed_over: &mut PassedOver,
) {
    let Some(crontab) = document.crontab.as_ref().filter(|crontab| !crontab.jobs.is_empty()) else {
        return;
    };
    let owner = if file.kind == Kind::UserCrontab { file.name() } else { "root" };
    let is_unknown =
        |user: &str| machine.accounts.as_ref().is_some_and(|accounts| !accounts.contains_key(user));
    let faults = &mut document.setup_faults;
    if file.kind == Kind::UserCrontab && is_unknown(owner) {
        faults.push((Span::default(), SetupFault::UnknownUser(owner.into())));
    } else {
        faults.extend(file_fault(machine, file, owner).map(|fault| (Span::default(), fault)));
    }
    for (job, entry) in crontab.jobs.iter().zip(&mut document.entries) {
        let user = if crontab.is_system { job.user.of(crontab.text) } else { owner };
        if !job.user.is_empty() && is_unknown(user) {
            faults.push((job.user, SetupFault::UnknownUser(user.into())));
        }
        let command = Command::read(crontab, job);
        entry.extras_mut().installed =
            Some(machine.install(&command.script, user, passed_over).into());
    }
}

fn file_fault(machine: &Machine, file: &HostFile, owner: &str) -> Option<SetupFault> {
    let (status, is_system) = (machine.root.status(&file.path)?, file.kind == Kind::SystemCrontab);
    if let Some(wanted) = (machine.daemon.mode_fault)(status.mode, is_system) {
        return Some(SetupFault::Mode(status.mode, wanted));
    }
    let owner = if machine.daemon.takes_users_own_files { owner } else { "root" };
    let number = if owner == "root" { 0 } else { *machine.accounts.as_ref()?.get(owner)? };
    (machine.has_true_owners && ![0, number].contains(&status.owner))
        .then(|| SetupFault::Owner(owner.into()))
}

/// Marks each job that an earlier file has too. A file that the daemon skips starts nothing twice.
pub(crate) fn mark_duplicates(files: &[HostFile], documents: &mut [Document]) {
    let mut seen = HashMap::new();
    for (file, document) in files.iter().zip(documents) {
        let Some(crontab) = &document.crontab else { continue };
        if !document.setup_faults.is_empty()
            || crontab.cron_d_name.is_some_and(|name| !(crontab.daemon.reads_cron_d_name)(name))
        {
            continue;
        }
        let lines = LineIndex::new(crontab.text);
        for (job, entry) in crontab.jobs.iter().zip(&document.entries) {
            let Some((runs, installed)) =
                crontab.canonical_runs(job).zip(entry.extras().installed.as_ref())
            else {
                continue;
            };
            let work = (
                runs,
                installed.user.clone(),
                job.command.of(crontab.text),
                crontab.dialect.timekeeping.zone(entry.zones).map(|zone| zone.name()),
            );
            let &mut (path, line) =
                seen.entry(work).or_insert((&file.path, lines.line_at(job.fields.start())));
            if *path != file.path && !installed.stands_down {
                document.setup_faults.push((
                    job.fields.through(job.command),
                    SetupFault::Duplicate(path.clone(), line),
                ));
            }
        }
    }
}

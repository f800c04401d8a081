//! A machine's enabled systemd timers, with their drop-ins and their services.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use super::machine::Machine;
use super::root::Root;
use super::services::Service;
use super::{HostFile, Kind};
use crate::source::unit::{self, UnitLine};
use crate::source::{Document, Installed};

/// Strongest first.
pub(super) const FOLDERS: [&str; 7] = [
    "/etc/systemd/system",
    "/run/systemd/system",
    "/run/systemd/transient",
    "/run/systemd/generator",
    "/usr/local/lib/systemd/system",
    "/usr/lib/systemd/system",
    "/lib/systemd/system",
];

/// The timers that some target wants.
pub(crate) fn enabled(root: &Root) -> BTreeSet<String> {
    let wanted = FOLDERS.iter().flat_map(|folder| {
        let lists = root
            .names(folder)
            .into_iter()
            .filter(|name| name.ends_with(".wants") || name.ends_with(".requires"));
        lists.flat_map(move |list| root.names(&format!("{folder}/{list}")))
    });
    wanted
        .chain(root.names("/run/systemd/transient"))
        .filter(|name| name.ends_with(".timer"))
        .collect()
}

pub(crate) fn list(machine: &Machine) -> Vec<HostFile> {
    let root = &machine.root;
    let files_of = |name: String| {
        let paths = files_of(root, &name).unwrap_or_default();
        paths
            .into_iter()
            .filter_map(move |path| HostFile::read(root, path, Kind::Timer(name.clone())))
    };
    if machine.has_systemd {
        enabled(root).into_iter().flat_map(files_of).collect()
    } else {
        Vec::new()
    }
}

/// A unit's main file and then its drop-ins: none if it is missing, and `None` if it is masked.
pub(super) fn files_of(root: &Root, name: &str) -> Option<Vec<String>> {
    let (stem, kind) = name.rsplit_once('.')?;
    let template = stem.split_once('@').map(|(prefix, _)| format!("{prefix}@.{kind}"));
    let names: Vec<_> = [name.to_owned()].into_iter().chain(template).collect();
    let mut places =
        names.iter().flat_map(|name| FOLDERS.iter().map(move |folder| format!("{folder}/{name}")));
    let Some(main) = places.find(|path| root.link(path).is_some() || root.status(path).is_some())
    else {
        return Some(Vec::new());
    };
    if root.resolve(&main).is_some_and(|target| target == Path::new("dev/null"))
        || root.peek(&main).is_some_and(|text| text.is_empty())
    {
        return None;
    }
    let prefixes = stem.rmatch_indices('-').map(|(at, _)| format!("{}.{kind}", &stem[..=at]));
    let owners: Vec<_> = names.iter().cloned().chain(prefixes).chain([kind.into()]).collect();
    let mut drop_ins = BTreeMap::new();
    for folder in FOLDERS
        .iter()
        .flat_map(|folder| owners.iter().map(move |owner| format!("{folder}/{owner}.d")))
    {
        for name in root.names(&folder).into_iter().filter(|name| name.ends_with(".conf")) {
            drop_ins.entry(name).or_insert_with_key(|name| format!("{folder}/{name}"));
        }
    }
    Some([main].into_iter().chain(drop_ins.into_values()).collect())
}

/// The values of a key over all of a unit's files, from after the last empty one.
pub(super) fn values<'t>(
    texts: impl Iterator<Item = &'t str>,
    section: &str,
    key: &str,
) -> Vec<String> {
    let mut values = Vec::new();
    for line in texts.flat_map(unit::read) {
        match line {
            UnitLine::Setting(setting) if (setting.section, setting.key) != (section, key) => {}
            UnitLine::Setting(setting) if setting.value.is_empty() => values.clear(),
            UnitLine::Setting(setting) => values.push(setting.value.into()),
            _ => {}
        }
    }
    values
}

/// Makes one timer of its main file and drop-ins, and gives it its service's command and user.
pub(crate) fn install(machine: &Machine, name: &str, documents: &mut [Document]) {
    let named =
        values(documents.iter().map(|document| document.text), "Timer", "Unit").into_iter().next();
    let instance =
        name.trim_end_matches(".timer").split_once('@').map_or("", |(_, instance)| instance);
    let service = named
        .map_or_else(|| name.replace(".timer", ".service"), |unit| unit.replace("%i", instance));
    let service = Service::read(machine, service, instance);
    let last_reset = documents
        .iter()
        .rposition(|document| document.timer.as_ref().is_some_and(|timer| timer.has_reset));
    for overridden in &mut documents[..last_reset.unwrap_or(0)] {
        overridden.entries.clear();
        overridden.unchecked.clear();
    }
    let timers = || documents.iter().rev().filter_map(|document| document.timer.as_ref());
    let accuracy = timers().find_map(|timer| timer.given_accuracy);
    let (delay, offset) = (
        timers().find_map(|timer| timer.random_delay),
        timers().find_map(|timer| timer.random_offset),
    );
    let is_amended = documents[1..].iter().any(|document| !document.entries.is_empty());
    for document in documents {
        // The main file may leave its triggers to a drop-in.
        document.errors.retain(|error| !(is_amended && error.span.is_empty()));
        if let Some(timer) = &mut document.timer {
            (timer.given_accuracy, timer.random_delay, timer.random_offset) =
                (accuracy, delay, offset);
            (timer.does_service_remain, timer.is_service_wanted) =
                (service.does_remain, is_amended || service.is_wanted);
        }
        for entry in &mut document.entries {
            entry.name = service.command.clone().into();
            let (user, stands_down) = (service.user.clone(), service.is_masked);
            entry.extras_mut().installed =
                Some(Installed { user, stands_down, ..Installed::default() }.into());
            document.setup_faults.extend(service.fault.clone().map(|fault| (entry.extent, fault)));
        }
    }
}

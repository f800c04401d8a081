//! The unit that a timer starts.

use super::machine::Machine;
use super::root::Root;
use super::timers::{FOLDERS, files_of, values};
use crate::dialect::systemd::boolean;
use crate::source::SetupFault;
use crate::text::is_number;

pub(super) struct Service {
    /// Its commands, or its name if it has none.
    pub command: String,
    pub user: String,
    pub does_remain: bool,
    /// Whether it is itself enabled, and so is started at boot.
    pub is_wanted: bool,
    pub is_masked: bool,
    pub fault: Option<SetupFault>,
}

impl Service {
    pub(super) fn read(machine: &Machine, name: String, instance: &str) -> Self {
        let root = &machine.root;
        let paths = files_of(root, &name);
        let texts: Vec<_> = paths.iter().flatten().filter_map(|path| root.peek(path)).collect();
        let values_of = |key| values(texts.iter().map(String::as_str), "Service", key);
        let is_on = |key| values_of(key).pop().is_some_and(|value| boolean(&value) == Some(true));
        let commands: Vec<_> = values_of("ExecStart")
            .iter()
            .map(|command| {
                command.trim_start_matches(['-', '@', '+', '!', ':']).replace("%i", instance)
            })
            .collect();
        let user = values_of("User").pop().unwrap_or("root".into()).replace("%i", instance);
        let is_missing = paths
            .as_ref()
            .is_some_and(|paths| paths.first().is_none_or(|main| root.status(main).is_none()));
        let fault = if is_missing && !may_be_generated(root, &name) {
            Some(SetupFault::MissingUnit(name.clone()))
        } else {
            let is_unknown = !is_on("DynamicUser") && lacks_account(machine, &user);
            is_unknown.then(|| SetupFault::UnknownUser(user.clone()))
        };
        let is_wanted = ["multi-user", "default"].iter().any(|target| {
            root.link(&format!("{}/{target}.target.wants/{name}", FOLDERS[0])).is_some()
        });
        Self {
            command: if commands.is_empty() { name } else { commands.join("; ") },
            user,
            does_remain: is_on("RemainAfterExit"),
            is_wanted,
            is_masked: paths.is_none(),
            fault,
        }
    }
}

/// Whether systemd may fill in a unit's name, or make the unit at boot from something else.
fn may_be_generated(root: &Root, name: &str) -> bool {
    let Some(stem) = name.strip_suffix(".service") else { return !name.ends_with(".target") };
    let is_source = |file: &String| file.split('.').next() == Some(stem);
    let folders = ["/etc/init.d", "/etc/containers/systemd", "/usr/share/containers/systemd"];
    name.contains('%') || folders.iter().any(|folder| root.names(folder).iter().any(is_source))
}

/// systemd needs no account for a number, `root` or `nobody`, and makes those in `sysusers.d` at boot.
fn lacks_account(machine: &Machine, user: &str) -> bool {
    let root = &machine.root;
    let is_made_in = |folder: &&str| {
        let makes_it =
            |line: &str| line.starts_with('u') && line.split_whitespace().nth(1) == Some(user);
        let mut texts = root
            .names(folder)
            .into_iter()
            .filter_map(|name| root.peek(&format!("{folder}/{name}")));
        texts.any(|text| text.lines().any(makes_it))
    };
    machine.accounts.as_ref().is_some_and(|accounts| !accounts.contains_key(user))
        && !is_number(user)
        && !user.contains('%')
        && !["root", "nobody"].contains(&user)
        && !["/etc/sysusers.d", "/usr/lib/sysusers.d"].iter().any(is_made_in)
}

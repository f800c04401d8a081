//! What kind of machine a root is: its daemon, its clock and its accounts.

use std::collections::HashMap;

use super::root::Root;
use crate::dialect::{BUSYBOX, CRONIE, DEBIAN, Daemon, Dialect, VIXIE};
use crate::scan::{Preferences, Unreadable};
use crate::text::quote;
use crate::zone::Zone;

static DISTRIBUTIONS: [(&[&str], &Dialect); 3] = [
    (&["debian", "ubuntu"], &DEBIAN),
    (&["fedora", "rhel", "centos", "amzn", "arch", "suse", "opensuse"], &CRONIE),
    (&["alpine"], &BUSYBOX),
];

pub(crate) struct Machine {
    pub root: Root,
    pub dialect: &'static Dialect,
    pub daemon: Daemon,
    pub zone: Zone,
    /// The number of each account, unless some may come from elsewhere.
    pub accounts: Option<HashMap<String, u32>>,
    /// False for an image that was unpacked by an ordinary user.
    pub has_true_owners: bool,
    pub has_systemd: bool,
    /// What had to be supposed.
    pub remarks: Vec<&'static str>,
}

impl Machine {
    pub(crate) fn new(root: Root, given: &Preferences) -> Result<Self, Unreadable> {
        let mut remarks = Vec::new();
        let dialect = given.dialect.or_else(|| distribution_dialect(&root)).unwrap_or_else(|| {
            remarks.push("The distribution is not known, so crontabs are read as `vixie`; --dialect names their daemon.");
            &VIXIE
        });
        let daemon = dialect.daemon.ok_or_else(|| Unreadable {
            path: "--dialect".into(),
            cause: format!("{} is not a cron daemon", quote(dialect.name)),
        })?;
        let exists = |path: &&str| root.status(path).is_some();
        if !["/usr/sbin/cron", "/usr/sbin/crond", "/usr/bin/crond", "/sbin/crond"]
            .iter()
            .any(exists)
        {
            remarks.push("No cron daemon was found. Any crontabs are read all the same, but nothing may run them.");
        }
        let has_timers = !super::timers::enabled(&root).is_empty();
        // An image has not booted, so only this machine can show that systemd is not running.
        let may_boot = !root.is_this_machine()
            && (has_timers
                || ["/usr/lib/systemd/systemd", "/lib/systemd/systemd"].iter().any(exists));
        let has_systemd = exists(&"/run/systemd/system") || may_boot;
        remarks.extend(
            (has_timers && !has_systemd)
                .then_some("systemd is not running, so its timers are left out."),
        );
        if has_systemd && !root.names("/var/lib/systemd/linger").is_empty() {
            remarks.push("Users' own systemd timers are left out; `cronx agenda ~USER/.config/systemd/user` reads them.");
        }
        Ok(Self {
            dialect,
            daemon,
            zone: given.zone.map_or_else(|| zone(&root), Ok)?,
            accounts: accounts(&root),
            has_true_owners: root.status("/etc").is_some_and(|etc| etc.owner == 0),
            has_systemd,
            remarks,
            root,
        })
    }
}

fn distribution_dialect(root: &Root) -> Option<&'static Dialect> {
    let release = root.peek("/etc/os-release").or_else(|| root.peek("/usr/lib/os-release"))?;
    let values = release
        .lines()
        .filter_map(|line| line.strip_prefix("ID=").or(line.strip_prefix("ID_LIKE=")));
    let mut names = values.flat_map(|value| value.split([' ', '"', '\'']));
    names.find_map(|name| Some(DISTRIBUTIONS.iter().find(|(known, _)| known.contains(&name))?.1))
}

fn zone(root: &Root) -> Result<Zone, Unreadable> {
    const FILE: &str = "/etc/localtime";
    let named_in = |path: String| {
        Some(path.split_once("zoneinfo/")?.1.trim_start_matches("posix/").to_owned())
    };
    let linked = root
        .link(FILE)
        .and_then(named_in)
        .or_else(|| named_in(root.resolve(FILE)?.to_string_lossy().into()));
    // A copy of a zone's file has no name, but its last line is the rule that is now in force.
    let copied = || Some(root.peek(FILE)?.trim_end().rsplit('\n').next()?.to_owned());
    let written =
        || Some(root.peek("/etc/timezone")?.trim().to_owned()).filter(|name| !name.is_empty());
    match linked.or_else(copied).or_else(written).as_deref() {
        None | Some("Etc/UTC" | "UTC0") => Ok(Zone::UTC),
        Some(name) => Zone::posix(name).map_err(|unknown| Unreadable {
            path: FILE.into(),
            cause: format!("{unknown}; give --tz"),
        }),
    }
}

fn accounts(root: &Root) -> Option<HashMap<String, u32>> {
    let sources = root.peek("/etc/nsswitch.conf").unwrap_or_default();
    let mut sources = sources
        .lines()
        .filter_map(|line| line.strip_prefix("passwd:"))
        .flat_map(str::split_whitespace);
    if sources.any(|source| ["sss", "ldap", "winbind", "nis"].contains(&source)) {
        return None;
    }
    let account = |line: &str| {
        let mut fields = line.split(':');
        Some((fields.next()?.to_owned(), fields.nth(1)?.parse().ok()?))
    };
    Some(root.peek("/etc/passwd")?.lines().filter_map(account).collect())
}

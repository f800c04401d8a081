//! The cron daemon of a container image.

use crate::dialect::{BUSYBOX, CRONIE, DEBIAN, Dialect};
use crate::text::{Span, holds, lines};

/// The words in an image's name or tag that tell its distribution.
static DISTRIBUTIONS: [(&Dialect, &str); 3] = [
    (&BUSYBOX, "alpine busybox"),
    (&DEBIAN, "debian ubuntu buster bullseye bookworm trixie focal jammy noble"),
    (&CRONIE, "fedora centos rockylinux almalinux amazonlinux oraclelinux ubi archlinux"),
];

/// Packages that take the place of a distribution's own daemon.
const MODELLED: [&str; 2] = ["busybox", "cronie"];
const UNMODELLED: [&str; 5] = ["dcron", "fcron", "supercronic", "go-crond", "yacron"];

pub(super) fn has_unmodelled_daemon(script: &str) -> bool {
    UNMODELLED.iter().any(|package| holds(script, package))
}

/// Whether a script leaves the daemon to the distribution.
pub(super) fn keeps_own_daemon(script: &str, daemon: &Dialect) -> bool {
    MODELLED.iter().all(|package| *package == daemon.name || !holds(script, package))
        && !has_unmodelled_daemon(script)
}

/// The daemon of each stage of a Dockerfile that names its distribution, by the offset of its `FROM`.
pub(super) fn daemons(dockerfile: &str) -> Vec<(usize, Option<&'static Dialect>)> {
    let kept = DISTRIBUTIONS.iter().filter(|(daemon, _)| keeps_own_daemon(dockerfile, daemon));
    let kept: Vec<_> = kept.collect();
    let stage = |line: &str| {
        let image = line.strip_prefix("FROM ")?.split(' ').find(|word| !word.starts_with("--"))?;
        let is_named = |names: &str| {
            let mut words = image.split(|character: char| !character.is_ascii_alphabetic());
            words.any(|word| names.split(' ').any(|name| name == word))
        };
        let daemon = kept.iter().find(|(_, names)| is_named(names)).map(|(daemon, _)| *daemon);
        Some((Span::locate(line, dockerfile).start(), daemon))
    };
    lines(dockerfile).filter_map(stage).collect()
}

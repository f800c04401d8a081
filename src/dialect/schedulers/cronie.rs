//! cronie, the cron of Fedora, RHEL and Arch.

use super::vixie;
use crate::dialect::daemon::{BadLine, Daemon, Shell, ZoneLine};
use crate::dialect::definition::Dialect;
use crate::grammar::{Grammar, Misreading, Reversed};
use crate::schedule::{Draw, Field};

pub(crate) static CRONIE: Dialect = Dialect {
    name: "cronie",
    aliases: &["rhel", "fedora"],
    scheduler: "cronie",
    summary: "The cron of Fedora, RHEL and Arch, with `~` and `CRON_TZ`",
    example: "0~30 4 * * SAT-SUN",
    grammar: Grammar {
        reversed: Reversed::EmptyUnlessToSunday,
        draw: Some(Draw::Random),
        misread,
        ..vixie::GRAMMAR
    },
    timekeeping: vixie::TIMEKEEPING.set_by("`CRON_TZ=ZONE` above the job"),
    daemon: Some(Daemon {
        cron_tz: ZoneLine::Sets,
        compensates_by_host_clock: true,
        on_bad_line: "cronie drops such a line",
        bad_line: BadLine::StopsLine,
        shell: Shell::Bash,
        empty_value_fault: None,
        allows_quiet_prefix: true,
        longest_command: Some(131_071),
        cuts_long_commands: true,
        reads_cron_d_name: |name| {
            let is_leftover =
                ["~", ".rpmsave", ".rpmnew", ".rpmorig"].iter().any(|end| name.ends_with(end));
            !is_leftover && !name.starts_with(['.', '#'])
        },
        halves_backslashes: false,
        has_sbin_on_path: true,
        has_extended_anacron: true,
        needs_interpreter_line: false,
        runs_script_name: |name| {
            let leftovers = ["~", ",", ",v", ".rpmsave", ".rpmnew", ".rpmorig", ".swp", ".cfsaved"];
            !name.starts_with('.')
                && !name.contains(' ')
                && !leftovers.iter().any(|end| name.ends_with(end))
        },
        spools: &["/var/spool/cron", "/var/spool/cron/tabs"],
        mode_fault: |mode, is_system| {
            (mode & 0o7533 != 0o400).then_some(if is_system { "644" } else { "600" })
        },
        ..vixie::DAEMON
    }),
    ..vixie::BASE
};

/// A range that ends in 0 runs to Sunday's 7 in any field. And only the values that a step lands on
/// are checked, so `5-64/30` passes.
fn misread(field: Field, text: &str) -> Option<Misreading> {
    let item = |item: &str| match item.strip_suffix("-0").map(str::parse::<u32>) {
        Some(Ok(first @ 1..=7)) => format!("{first}-7"),
        _ => landed(field, item).unwrap_or(item.into()),
    };
    Some(Misreading::As(text.split(',').map(item).collect::<Vec<_>>().join(",")))
}

fn landed(field: Field, text: &str) -> Option<String> {
    let (range, step) = text.split_once('/')?;
    let (first, last) = range.split_once('-')?;
    let (first, last, step): (u32, u32, u32) =
        (first.parse().ok()?, last.parse().ok()?, step.parse().ok()?);
    let landed = last - last.checked_sub(first)?.checked_rem(step)?;
    (landed <= field.bounds().1).then(|| format!("{first}-{landed}/{step}"))
}

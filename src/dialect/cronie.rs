//! cronie, the cron of Fedora, RHEL and Arch.

use super::grammar::{Draw, Misreading, Reversed};
use super::{Daemon, Dialect, Grammar, ZoneLine, vixie};
use crate::schedule::Field;

pub static CRONIE: Dialect = Dialect {
    name: "cronie",
    scheduler: "cronie",
    summary: "The cron of Fedora, RHEL and Arch, with `~` and `CRON_TZ`",
    example: "0~30 4 * * SAT-SUN",
    grammar: Grammar {
        reversed: Reversed::EmptyUnlessToSunday,
        draw: Some(Draw::Random),
        misread,
        ..vixie::GRAMMAR
    },
    clock: vixie::CLOCKS.set_by("`CRON_TZ=ZONE` above the job"),
    daemon: Some(Daemon {
        cron_tz: ZoneLine::Sets,
        compensates_by_host_clock: true,
        on_bad_line: "cronie drops such a line",
        ignores_bad_files: false,
        on_unterminated_line: Some("cronie drops that line"),
        allows_empty_value: true,
        allows_quiet_prefix: true,
        longest_command: Some(131_071),
        reads_cron_d_name: |name| {
            let is_leftover =
                ["~", ".rpmsave", ".rpmnew", ".rpmorig"].iter().any(|end| name.ends_with(end));
            !is_leftover && !name.starts_with(['.', '#'])
        },
        ..vixie::DAEMON
    }),
    ..vixie::BASE
};

/// It checks only the values that a step lands on, so `5-64/30` passes.
fn misread(field: Field, text: &str) -> Option<Misreading> {
    let (range, step) = text.split_once('/')?;
    let (first, last) = range.split_once('-')?;
    let (first, last, step): (u32, u32, u32) =
        (first.parse().ok()?, last.parse().ok()?, step.parse().ok()?);
    let landed = last - last.checked_sub(first)?.checked_rem(step)?;
    (landed <= field.bounds().1).then(|| Misreading::As(format!("{first}-{landed}/{step}")))
}

//! Debian's cron, and `vixie`: the same, plus three things that people believe of it.

use super::grammar::{BareStep, Misreading, Reversed, STANDARD_MACROS};
use super::{Clocks, Daemon, DefaultZone, Dialect, Grammar, Syntax, ZoneLine};
use crate::schedule::{ClockPolicy, Field, OverlapPolicy};

pub(super) const GRAMMAR: Grammar = Grammar {
    reversed: Reversed::Empty,
    macros: STANDARD_MACROS,
    has_reboot: true,
    misread,
    ..Grammar::PLAIN
};

pub(super) const CLOCKS: Clocks = Clocks {
    fixed: ClockPolicy::COMPENSATE,
    ..Clocks::uniform(DefaultZone::Host, ClockPolicy::FOLLOW_CLOCK)
};

pub(super) const DAEMON: Daemon = Daemon {
    cron_tz: ZoneLine::Ignored,
    tz: ZoneLine::Ignored,
    compensates_by_host_clock: false,
    on_bad_line: "Debian's cron ignores the whole file over one bad line",
    ignores_bad_files: true,
    on_unterminated_line: Some("Debian's cron ignores the whole file"),
    cuts_at_percent: true,
    cuts_at_hash: false,
    joins_lines: false,
    reads_assignments: true,
    allows_empty_value: false,
    allows_quiet_prefix: false,
    longest_command: Some(998),
    most_jobs: Some(10_000),
    has_system_crontabs: true,
    reads_cron_d_name: |name| {
        name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"_-".contains(&byte))
    },
};

pub(super) const BASE: Dialect = Dialect {
    name: "debian",
    scheduler: "Debian's cron",
    summary: "Exactly the cron of Debian and Ubuntu",
    example: "30 4 * * MON-FRI",
    grammar: GRAMMAR,
    syntax: Syntax::FIELDS,
    clock: CLOCKS,
    overlap: OverlapPolicy::PileUp,
    conduct: "missed runs are lost; a slow run does not hold back the next",
    shortest_gap: None,
    daemon: Some(DAEMON),
};

pub static DEBIAN: Dialect = BASE;

pub static VIXIE: Dialect = Dialect {
    name: "vixie",
    scheduler: "Vixie cron",
    summary: "The classic crontab, and the default for five fields",
    grammar: Grammar { bare_step: BareStep::Tolerated, ..GRAMMAR },
    clock: CLOCKS.set_by("`CRON_TZ=ZONE` above the job (cronie only)"),
    daemon: Some(Daemon {
        cron_tz: ZoneLine::SetsOnSome,
        tz: ZoneLine::LastResort,
        most_jobs: None,
        ignores_bad_files: false,
        ..DAEMON
    }),
    ..BASE
};

/// The daemon skips the rest of a field after punctuation that it does not expect.
fn misread(_: Field, text: &str) -> Option<Misreading> {
    let (mut has_range, mut has_step, mut previous) = (false, false, ',');
    for (at, character) in text.char_indices() {
        let is_expected = match character {
            '-' => previous != '*' && !has_step && !std::mem::replace(&mut has_range, true),
            '/' => !std::mem::replace(&mut has_step, true),
            ',' => {
                (has_range, has_step) = (false, false);
                true
            }
            '*' => previous == ',',
            _ => character.is_ascii_alphanumeric() && previous != '*',
        };
        if !is_expected {
            return Some(Misreading::As(text[..at].into()));
        }
        previous = character;
    }
    None
}

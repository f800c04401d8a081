//! Debian's cron, and `vixie`: the same, plus two things that people believe of it.

use crate::dialect::daemon::{BadLine, Daemon, Shell, ZoneLine};
use crate::dialect::definition::{Dialect, Family, Syntax};
use crate::dialect::timekeeping::{DefaultZone, Timekeeping};
use crate::grammar::{BareStep, Grammar, Misreading, Reversed, STANDARD_MACROS};
use crate::schedule::{ClockPolicy, Field, OverlapPolicy};

pub(super) const GRAMMAR: Grammar = Grammar {
    reversed: Reversed::Empty,
    macros: &[STANDARD_MACROS],
    has_reboot: true,
    precedes_command: true,
    misread,
    ..Grammar::PLAIN
};

pub(super) const TIMEKEEPING: Timekeeping = Timekeeping {
    fixed: ClockPolicy::COMPENSATE,
    ..Timekeeping::uniform(DefaultZone::Host, ClockPolicy::FOLLOW_CLOCK)
};

pub(super) const DAEMON: Daemon = Daemon {
    cron_tz: ZoneLine::Ignored,
    compensates_by_host_clock: false,
    on_bad_line: "Debian's cron ignores the whole file over one bad line",
    bad_line: BadLine::StopsFile,
    needs_final_newline: true,
    skips_short_lines: false,
    shell: Shell::Dash,
    cuts_at_percent: true,
    halves_backslashes: true,
    has_sbin_on_path: false,
    cuts_at_hash: false,
    joins_lines: false,
    reads_assignments: true,
    empty_value_fault: Some(
        "up to Debian 12, an empty value must be written `\"\"`; Debian 13 takes it",
    ),
    allows_quiet_prefix: false,
    longest_command: Some(998),
    cuts_long_commands: false,
    most_jobs: Some(10_000),
    has_system_crontabs: true,
    reads_cron_d_name: is_plain_name,
    runs_script_name: is_plain_name,
    needs_interpreter_line: true,
    has_extended_anacron: false,
    spools: &["/var/spool/cron/crontabs"],
    mode_fault: |mode, is_system| match is_system {
        true => (mode & 0o022 != 0).then_some("644"),
        false => (mode != 0o600).then_some("600"),
    },
    takes_users_own_files: true,
};

pub(super) fn is_plain_name(name: &str) -> bool {
    name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"_-".contains(&byte))
}

pub(super) const BASE: Dialect = Dialect {
    name: "debian",
    aliases: &["ubuntu"],
    family: Family::Machine,
    scheduler: "Debian's cron",
    summary: "Exactly the cron of Debian and Ubuntu",
    example: "30 4 * * MON-FRI",
    grammar: GRAMMAR,
    syntax: Syntax::FIELDS,
    timekeeping: TIMEKEEPING,
    overlap: OverlapPolicy::PileUp,
    conduct: "missed runs are lost; a slow run does not hold back the next",
    shortest_gap: None,
    daemon: Some(DAEMON),
};

pub(crate) static DEBIAN: Dialect = BASE;

pub(crate) static VIXIE: Dialect = Dialect {
    name: "vixie",
    aliases: &[],
    scheduler: "Vixie cron",
    summary: "The classic crontab, and the default for five fields",
    grammar: Grammar { bare_step: BareStep::Tolerated, ..GRAMMAR },
    timekeeping: TIMEKEEPING.set_by("`CRON_TZ=ZONE` above the job (cronie only)"),
    daemon: Some(Daemon {
        cron_tz: ZoneLine::SetsOnSome,

        most_jobs: None,
        has_extended_anacron: true,
        spools: &["/var/spool/cron/crontabs", "/var/spool/cron", "/etc/crontabs"],
        mode_fault: |mode, _| (mode & 0o022 != 0).then_some("644"),
        bad_line: BadLine::MayStopFile,
        needs_interpreter_line: false,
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

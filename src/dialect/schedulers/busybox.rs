//! BusyBox's crond, as on Alpine.

use super::vixie;
use crate::dialect::daemon::{BadLine, Daemon, Shell};
use crate::dialect::definition::Dialect;
use crate::dialect::timekeeping::{DefaultZone, Timekeeping};
use crate::grammar::{DayTest, Grammar, Misreading, Numbering, Reversed};
use crate::schedule::{ClockPolicy, Field, OverlapPolicy};
use crate::text::is_number;

pub(crate) static BUSYBOX: Dialect = Dialect {
    name: "busybox",
    aliases: &["alpine"],
    scheduler: "BusyBox",
    summary: "BusyBox's crond, as in Alpine containers",
    example: "0 22-2 * * MON",
    grammar: Grammar {
        numbering: Numbering::ZeroToSix,
        day_test: DayTest::Coverage,
        reversed: Reversed::Wraps,
        has_day_zero: true,
        seven_starts_ranges: true,
        misread,
        ..vixie::GRAMMAR
    },
    timekeeping: Timekeeping::uniform(DefaultZone::Host, ClockPolicy::FOLLOW_CLOCK),
    overlap: OverlapPolicy::Skip { ceiling: 1 },
    conduct: "missed runs are lost; a run is skipped while the last is going",
    daemon: Some(Daemon {
        on_bad_line: "BusyBox drops such a line, or runs as much of it as it could read",
        bad_line: BadLine::StopsLine,
        needs_final_newline: false,
        skips_short_lines: true,
        shell: Shell::Ash,
        cuts_at_percent: false,
        cuts_at_hash: true,
        joins_lines: true,
        reads_assignments: false,
        empty_value_fault: None,
        longest_command: None,
        most_jobs: None,
        has_system_crontabs: false,
        reads_cron_d_name: |_| false,
        halves_backslashes: false,
        has_sbin_on_path: true,
        needs_interpreter_line: false,
        runs_script_name: |name| {
            !name.starts_with('.') && name.split('.').all(vixie::is_plain_name)
        },
        spools: &["/etc/crontabs", "/var/spool/cron/crontabs"],
        mode_fault: |_, _| None,
        takes_users_own_files: false,
        ..vixie::DAEMON
    }),
    ..vixie::BASE
};

/// The daemon logs an error but keeps what it had read of the field.
fn misread(field: Field, text: &str) -> Option<Misreading> {
    let digits = text.bytes().take_while(u8::is_ascii_digit).count();
    let letters = text.bytes().take_while(u8::is_ascii_alphabetic).count();
    let read = if letters > 3 { 3 } else { digits };
    let lone_value = if is_number(text) { text.parse::<u32>().ok() } else { None };
    let without_bare_step = |item| match str::split_once(item, '/') {
        Some((first, _)) if !first.contains(['-', '*']) => first,
        _ => item,
    };
    let stepless = text.split(',').map(without_bare_step).collect::<Vec<_>>().join(",");
    Some(match lone_value {
        _ if text.contains('#') => Misreading::Dropped,
        Some(0) => Misreading::Nothing,
        // It circles the field in search of a value that is not there, setting each on the way.
        Some(value) if value > field.bounds().1 => Misreading::As("*".into()),
        _ if stepless != text => Misreading::As(stepless),
        _ if ["?", "L", "H"].contains(&text) => Misreading::Nothing,
        _ if text[read..].starts_with(['-', ',']) => return None,
        _ => Misreading::As(text[..read].into()),
    })
}

//! BusyBox's crond, as on Alpine.

use super::grammar::{DayTest, Misreading, Numbering, Reversed};
use super::{Clocks, Daemon, DefaultZone, Dialect, Grammar, vixie};
use crate::schedule::{ClockPolicy, Field, OverlapPolicy};
use crate::text::is_number;

pub static BUSYBOX: Dialect = Dialect {
    name: "busybox",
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
    clock: Clocks::uniform(DefaultZone::Host, ClockPolicy::FOLLOW_CLOCK),
    overlap: OverlapPolicy::Skip { ceiling: 1 },
    conduct: "missed runs are lost; a run is skipped while the last is going",
    daemon: Some(Daemon {
        on_bad_line: "BusyBox drops such a line, or runs as much of it as it could read",
        ignores_bad_files: false,
        on_unterminated_line: None,
        cuts_at_percent: false,
        cuts_at_hash: true,
        joins_lines: true,
        reads_assignments: false,
        allows_empty_value: true,
        longest_command: None,
        most_jobs: None,
        has_system_crontabs: false,
        reads_cron_d_name: |_| false,
        ..vixie::DAEMON
    }),
    ..vixie::BASE
};

/// The daemon logs an error but keeps what it had read of the field.
fn misread(field: Field, text: &str) -> Option<Misreading> {
    let digits = text.bytes().take_while(u8::is_ascii_digit).count();
    let letters = text.bytes().take_while(u8::is_ascii_alphabetic).count();
    let read = if letters > 3 { 3 } else { digits };
    let lone_value = text.parse::<u32>().ok().filter(|_| is_number(text));
    let before_step =
        text.split_once('/').map(|(first, _)| first).filter(|first| !first.contains(['-', '*']));
    Some(match (lone_value, before_step) {
        _ if text.contains('#') => Misreading::Dropped,
        (Some(0), _) => Misreading::Nothing,
        // It circles the field in search of a value that is not there, setting each on the way.
        (Some(value), _) if value > field.bounds().1 => Misreading::As("*".into()),
        (_, Some(first)) => Misreading::As(first.into()),
        _ if ["?", "L", "H"].contains(&text) => Misreading::Nothing,
        _ if text[read..].starts_with(['-', ',']) => return None,
        _ => Misreading::As(text[..read].into()),
    })
}

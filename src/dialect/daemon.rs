//! How a cron daemon treats a crontab file, beyond the expressions in it.

/// What a `CRON_TZ=` line does to the schedules below it. `TZ=` moves them on no daemon.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ZoneLine {
    Ignored,
    Sets,
    /// cronx takes it as the zone, though only some daemons do.
    SetsOnSome,
}

/// What a line that a daemon cannot read costs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum BadLine {
    StopsFile,
    StopsLine,
    /// The line for certain, and the file on some of the daemons that the dialect stands for.
    MayStopFile,
}

/// The program behind `/bin/sh`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Shell {
    Dash,
    /// BusyBox's.
    Ash,
    /// Bash, or any other that has its syntax.
    Bash,
}

#[derive(Clone, Copy)]
pub(crate) struct Daemon {
    pub cron_tz: ZoneLine,

    /// Whether clock-change allowances follow the host's zone even under `CRON_TZ`.
    pub compensates_by_host_clock: bool,
    pub bad_line: BadLine,
    /// `bad_line` as a clause.
    pub on_bad_line: &'static str,
    /// Whether a last line with no newline is a bad line.
    pub needs_final_newline: bool,
    /// Whether it passes over a line that is too short to be a job, whatever is in it.
    pub skips_short_lines: bool,
    pub shell: Shell,
    /// Whether `%` ends the command.
    pub cuts_at_percent: bool,
    /// Whether `\\` reaches the shell as one backslash.
    pub halves_backslashes: bool,
    /// Whether the `PATH` that it gives to jobs has `/usr/sbin`.
    pub has_sbin_on_path: bool,
    /// Whether `#` ends the command, even in quotes.
    pub cuts_at_hash: bool,
    /// Whether a backslash at the end of a line joins the next one on.
    pub joins_lines: bool,
    /// Whether it hands assignments to jobs, and refuses malformed ones.
    pub reads_assignments: bool,
    /// Why `NAME=` with nothing after it is refused, if it is.
    pub empty_value_fault: Option<&'static str>,
    /// Whether a job may begin with `-`, to run without a log line.
    pub allows_quiet_prefix: bool,
    pub longest_command: Option<usize>,
    /// Whether it cuts a longer command short, and does not refuse the line.
    pub cuts_long_commands: bool,
    /// The most jobs in a user's crontab, beyond which it ignores the file.
    pub most_jobs: Option<usize>,
    /// Whether it has system crontabs, with a user column.
    pub has_system_crontabs: bool,
    /// Whether it reads a file of this name under `cron.d`.
    pub reads_cron_d_name: fn(&str) -> bool,
    /// Whether its distributions' `run-parts` starts a script of this name.
    pub runs_script_name: fn(&str) -> bool,
    /// Whether that `run-parts` is known to fail on a script with no `#!` line.
    pub needs_interpreter_line: bool,
    /// Whether its distributions' anacron is cronie's, which has `@daily`, a range of hours and a random delay.
    pub has_extended_anacron: bool,
    /// The folders of users' crontabs.
    pub spools: &'static [&'static str],
    /// The modes that it wants, if a crontab has another. The flag is set for a system crontab.
    pub mode_fault: fn(u32, bool) -> Option<&'static str>,
    /// Whether a user's crontab may belong to that user, and not only to root.
    pub takes_users_own_files: bool,
}

//! How a cron daemon treats a crontab file, beyond the expressions in it.

/// What a `CRON_TZ=` or `TZ=` line does to the schedules below it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ZoneLine {
    Ignored,
    Sets,
    /// cronx takes it as the zone, though only some daemons do.
    SetsOnSome,
    /// cronx takes it as the zone if nothing else gives one, though no daemon does.
    LastResort,
}

#[derive(Clone, Copy)]
pub struct Daemon {
    pub cron_tz: ZoneLine,
    pub tz: ZoneLine,
    /// Whether clock-change allowances follow the host's zone even under `CRON_TZ`.
    pub compensates_by_host_clock: bool,
    /// What a line that it cannot read costs.
    pub on_bad_line: &'static str,
    /// Whether it is certain that one bad line stops every job in the file.
    pub ignores_bad_files: bool,
    /// What a last line with no newline costs, if anything.
    pub on_unterminated_line: Option<&'static str>,
    /// Whether `%` ends the command.
    pub cuts_at_percent: bool,
    /// Whether `#` ends the command, even in quotes.
    pub cuts_at_hash: bool,
    /// Whether a backslash at the end of a line joins the next one on.
    pub joins_lines: bool,
    /// Whether it hands assignments to jobs, and refuses malformed ones.
    pub reads_assignments: bool,
    /// Whether `NAME=` with nothing after it is allowed.
    pub allows_empty_value: bool,
    /// Whether a job may begin with `-`, to run without a log line.
    pub allows_quiet_prefix: bool,
    pub longest_command: Option<usize>,
    /// The most jobs in a user's crontab, beyond which it ignores the file.
    pub most_jobs: Option<usize>,
    /// Whether it has system crontabs, with a user column.
    pub has_system_crontabs: bool,
    /// Whether it reads a file of this name under `cron.d`.
    pub reads_cron_d_name: fn(&str) -> bool,
}

//! How much input cronx takes. Every limit is far above real use; `docs/limits.md` lists them.

const KIB: usize = 1024;
const MIB: usize = 1024 * KIB;

/// Bytes in the expression of one schedule.
pub(crate) const EXPRESSION_BYTES: usize = 4 * KIB;
/// Bytes in one argument or line, command included, and in a Jenkins spec or cronhoster file.
pub(crate) const LINE_BYTES: usize = 256 * KIB;
/// Schedules in one Jenkins spec or cronhoster file.
pub(crate) const SCHEDULES_IN_JOB: usize = 1_000;
/// Bytes in a file.
pub(crate) const FILE_BYTES: usize = 128 * MIB;
/// Bytes in a file with no extension that is opened only to see whether it is a script.
pub(crate) const SCRIPT_BYTES: usize = MIB;
/// Lines in a crontab.
pub(crate) const CRONTAB_LINES: usize = 1_100_000;
/// Lines in a crontab that are neither jobs nor assignments, after which it is read no further.
pub(crate) const STRAY_LINES: usize = 10_000;
/// Findings listed for one rule that looks at a whole file. Any more are only counted.
pub(crate) const FINDINGS_OF_RULE: usize = 100_000;
/// Findings listed for one file, where one with a long fix counts as several.
pub(crate) const FINDINGS_IN_FILE: usize = 1_000_000;
/// Bytes in a YAML document, or in a JSON, HCL or source file, that holds a schedule.
pub(crate) const PARSED_BYTES: usize = 4 * MIB;
/// Levels of nesting in YAML and JSON.
pub(crate) const NESTING: usize = 128;
/// Values in a YAML document, with each alias counted as all that it stands for.
pub(crate) const YAML_VALUES: usize = 2_000_000;
/// Characters of an invalid expression, or of a command, that JSON output repeats.
pub(crate) const ECHOED_CHARACTERS: usize = 1_000;
/// Runs that `explain` lists; `next` and `prev` stream any number.
pub(crate) const LISTED_RUNS: usize = 1_000_000;
/// Runs gained, and runs lost, that `diff` lists.
pub(crate) const LISTED_DIFFERENCES: usize = 10_000;
/// Expressions in the result of one conversion.
pub(crate) const CONVERTED_EXPRESSIONS: usize = 500;
/// Days that one agenda covers.
pub(crate) const AGENDA_DAYS: i64 = 3_660;
/// Different POSIX zone rules in one run.
pub(crate) const ZONES: usize = 2_000;

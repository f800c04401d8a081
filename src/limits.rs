//! How much input cronx takes. Every limit is far above real use; `docs/limits.md` lists them.

const KIB: usize = 1024;
const MIB: usize = 1024 * KIB;

/// Bytes in the expression of one schedule.
pub const EXPRESSION_BYTES: usize = 4 * KIB;
/// Bytes in one argument or line, command included, and in a Jenkins spec or cronhoster file.
pub const LINE_BYTES: usize = 256 * KIB;
/// Schedules in one Jenkins spec or cronhoster file.
pub const SCHEDULES_IN_JOB: usize = 1_000;
/// Bytes in a file.
pub const FILE_BYTES: usize = 128 * MIB;
/// Lines in a crontab.
pub const CRONTAB_LINES: usize = 1_100_000;
/// Lines in a crontab that are neither jobs nor assignments, after which it is read no further.
pub const STRAY_LINES: usize = 10_000;
/// Findings listed for one rule that looks at a whole file. Any more are only counted.
pub const FINDINGS_OF_RULE: usize = 100_000;
/// Findings listed for one file, where one with a long fix counts as several.
pub const FINDINGS_IN_FILE: usize = 1_000_000;
/// Bytes in a YAML document, or in a JSON, HCL or source file, that holds a schedule.
pub const PARSED_BYTES: usize = 4 * MIB;
/// Levels of nesting in YAML and JSON.
pub const NESTING: usize = 128;
/// Values in a YAML document, with each alias counted as all that it stands for.
pub const YAML_VALUES: usize = 2_000_000;
/// Characters of an invalid expression, or of a command, that JSON output repeats.
pub const ECHOED_CHARACTERS: usize = 1_000;
/// Runs that `explain` lists; `next` and `prev` stream any number.
pub const LISTED_RUNS: usize = 1_000_000;
/// Runs gained, and runs lost, that `diff` lists.
pub const LISTED_DIFFERENCES: usize = 10_000;
/// Expressions in the result of one conversion.
pub const CONVERTED_EXPRESSIONS: usize = 500;
/// Days that one agenda covers.
pub const AGENDA_DAYS: i64 = 3_660;

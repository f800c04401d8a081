//! The command line. Only this module reads the clock and the environment, and owns the streams.

mod agenda;
mod args;
mod check;
mod console;
mod convert;
mod convert_file;
mod diff;
mod explain;
mod fix;
mod guard;
mod input;
mod intent;
mod next;
mod pipe;
mod reader;
mod reading;
mod reference;
mod shorthand;
mod sources;
mod times;
mod values;
mod why;
mod write;

use std::process::ExitCode;

use clap::{ColorChoice, CommandFactory, FromArgMatches, Parser, Subcommand};

use crate::schedule::Direction;
use console::{Console, Failure};

/// Explains cron schedules in plain words, lists when they really fire, and lints them
#[derive(Parser)]
#[command(name = "cronx", version = version(), after_help = EXAMPLES, max_term_width = 100)]
#[command(override_usage = "cronx [explain] <EXPR>...\n       cronx <COMMAND> [OPTIONS]")]
struct Cli {
    #[command(subcommand)]
    command: Command,
    /// When to use colour; `auto` honours NO_COLOR
    #[arg(long, global = true, value_name = "WHEN", default_value = "auto", display_order = 100)]
    color: ColorChoice,
}

const EXAMPLES: &str = "Examples:
  cronx '0 0 13 * 5' --tz Europe/London
  cronx write every weekday at 9am
  crontab -l | cronx explain
  cronx check .

Put each expression in single quotes, or the shell will turn its stars into file names.
Exit status: 0 for success, 1 for a finding or a negative answer, 2 for a usage or I/O failure.";

#[derive(Subcommand)]
// Only the chosen command's flags are set up, which shortens every start.
#[command(defer = true)]
enum Command {
    /// Describe schedules, list their next runs, and lint them (the default)
    #[command(after_help = explain::EXAMPLES)]
    Explain(explain::Args),
    /// Write the expression for a phrase in plain English
    #[command(after_help = write::EXAMPLES)]
    Write(write::Args),
    /// Print the next runs, one a line
    #[command(after_help = next::NEXT_EXAMPLES)]
    Next(next::Args),
    /// Print the previous runs, latest first
    #[command(after_help = next::PREV_EXAMPLES)]
    Prev(next::Args),
    /// Lint the schedules in files and directories
    #[command(after_help = check::EXAMPLES)]
    Check(check::Args),
    /// List the runs of every schedule found, in time order
    #[command(after_help = agenda::EXAMPLES)]
    Agenda(agenda::Args),
    /// Say why a schedule does or does not run at a time
    #[command(after_help = why::EXAMPLES)]
    Why(why::Args),
    /// Rewrite a schedule for another dialect or zone, with the same runs
    #[command(after_help = convert::EXAMPLES)]
    Convert(convert::Args),
    /// Compare the runs of two schedules
    #[command(after_help = diff::EXAMPLES)]
    Diff(diff::Args),
    /// List the lint rules, or explain one
    #[command(after_help = "Examples:\n  cronx rules\n  cronx rules day-or")]
    Rules(reference::RulesArgs),
    /// Describe the dialects
    #[command(after_help = "Examples:\n  cronx dialects\n  cronx dialects quartz")]
    Dialects(reference::DialectsArgs),
    /// Print a completion script for a shell
    #[command(after_help = "Examples:\n  cronx completions bash > \
                            ~/.local/share/bash-completion/completions/cronx")]
    Completions { shell: clap_complete::Shell },
    /// Print the manual page
    #[command(after_help = "Examples:\n  cronx man | man -l -")]
    Man,
}

fn version() -> String {
    let (current, bundled) = crate::zone::releases();
    format!(
        "{} (IANA time zones {current}; chrono-tz carries {bundled})",
        env!("CARGO_PKG_VERSION")
    )
}

/// Runs the command line, and returns its exit status.
pub fn main() -> ExitCode {
    let mut definition = Cli::command();
    let arguments = shorthand::expand(std::env::args_os().collect(), &definition);
    let parsed = definition
        .try_get_matches_from_mut(arguments)
        .and_then(|mut matches| Cli::from_arg_matches_mut(&mut matches));
    let mut console = Console::new(parsed.as_ref().map_or(ColorChoice::Auto, |cli| cli.color));
    let outcome = match parsed {
        Ok(cli) => run(cli.command, &mut console),
        Err(error) => console.show_clap(&error),
    };
    console.finish(outcome)
}

fn run(command: Command, console: &mut Console) -> Result<(), Failure> {
    match command {
        Command::Explain(args) => explain::run(&args, console),
        Command::Write(args) => write::run(&args, console),
        Command::Next(args) => next::run(&args, Direction::Forward, console),
        Command::Prev(args) => next::run(&args, Direction::Backward, console),
        Command::Check(args) => check::run(&args, console),
        Command::Agenda(args) => agenda::run(&args, console),
        Command::Why(args) => why::run(&args, console),
        Command::Convert(args) => convert::run(&args, console),
        Command::Diff(args) => diff::run(&args, console),
        Command::Rules(args) => reference::rules(&args, console),
        Command::Dialects(args) => reference::dialects(&args, console),
        Command::Completions { shell } => reference::completions(shell, console),
        Command::Man => reference::man(console),
    }
}

//! Which conditions of a script hang on the date.

use crate::shell::{Condition, Primary, Script, Simple};
use crate::text::Span;

const MOST_VARIABLES: usize = 16;
const PRINTERS_OF_DATE: [&str; 3] = ["date", "cal", "ncal"];
/// Programs that are run for their status.
const TESTERS: [&str; 7] = ["grep", "egrep", "fgrep", "awk", "expr", "let", "[["];
/// Programs that only print, or pass on what they are given.
const FILTERS: [&str; 8] = ["echo", "printf", "cut", "tr", "sed", "head", "tail", "xargs"];

pub(super) struct DateUses<'s> {
    script: &'s Script,
    /// Where each call of `date` starts, in order.
    calls: Vec<usize>,
    /// The variables that are given what one prints.
    variables: Vec<&'s str>,
}

/// A command's program, without its folder.
pub(super) fn program<'s>(script: &'s Script, command: &Simple) -> &'s str {
    script.name(command).rsplit('/').next().unwrap_or_default()
}

impl<'s> DateUses<'s> {
    pub(super) fn of(script: &'s Script) -> Self {
        let is_call = |command: &&Simple| PRINTERS_OF_DATE.contains(&program(script, command));
        let mut calls: Vec<_> =
            script.commands.iter().filter(is_call).map(|call| call.words[0].start()).collect();
        calls.sort_unstable();
        let mut uses = Self { script, calls, variables: Vec::new() };
        for command in &script.commands {
            let exported = if script.name(command) == "export" { &command.words[..] } else { &[] };
            for &word in command.assignments.iter().chain(exported) {
                if uses.variables.len() < MOST_VARIABLES && uses.holds_date(word) {
                    uses.variables.extend(script.at(word).split('=').next());
                }
            }
        }
        uses
    }

    fn holds_date(&self, word: Span) -> bool {
        let first = self.calls.partition_point(|&call| call < word.start());
        let text = self.script.at(word);
        // In a sum, a variable needs no `$`.
        let mut names = text.split(|letter: char| !letter.is_alphanumeric() && letter != '_');
        self.calls.get(first).is_some_and(|&call| call < word.end())
            || text.contains('$') && names.any(|name| self.variables.contains(&name))
    }

    pub(super) fn decides(&self, condition: &Condition) -> bool {
        match *condition {
            Condition::Test(Primary::Binary(left, _, right)) => {
                self.holds_date(left) || self.holds_date(right)
            }
            // Whether there is a file with the date in its name is no test of the date.
            Condition::Test(Primary::Unary(operator, word)) => {
                ["-n", "-z"].contains(&self.script.at(operator)) && self.holds_date(word)
            }
            Condition::Arm(word, patterns) => {
                self.holds_date(word) || patterns.iter().any(|word| self.holds_date(*word))
            }
            Condition::Programs(ref places) => {
                let commands = || places.iter().map(|place| &self.script.commands[*place]);
                let only_prints = |command| {
                    let name = program(self.script, command);
                    PRINTERS_OF_DATE.contains(&name) || FILTERS.contains(&name)
                };
                commands().next_back().is_some_and(|last| self.is_tester(last))
                    && commands().all(|command| self.is_tester(command) || only_prints(command))
                    && commands()
                        .flat_map(|command| &command.words)
                        .any(|word| self.holds_date(*word))
            }
        }
    }

    /// dash's grammar splits bash's `[[ a && b ]]` in two, and takes `(( a ))` for a command.
    fn is_tester(&self, command: &Simple) -> bool {
        let script = self.script;
        let (Some(first), Some(last)) = (command.words.first(), command.words.last()) else {
            return false;
        };
        TESTERS.contains(&program(script, command))
            || script.at(*last) == "]]"
            || script.text[..first.start()].trim_end().ends_with("((")
    }
}

//! Which conditions of a script hang on the date.

use crate::shell::{Condition, Primary, Script, Simple};
use crate::text::Span;

const MOST_VARIABLES: usize = 16;
const PRINTERS_OF_DATE: [&str; 3] = ["date", "cal", "ncal"];
/// Programs that test their arguments, and those that test what is piped to them.
const TESTERS: [&str; 3] = ["expr", "let", "[["];
const SEARCHERS: [&str; 4] = ["grep", "egrep", "fgrep", "awk"];
/// Programs that only pass on what they are given.
const FILTERS: [&str; 6] = ["cut", "tr", "sed", "head", "tail", "xargs"];

pub(super) struct DateUses<'s> {
    script: &'s Script,
    /// Where each call of `date` starts, in order.
    calls: Vec<usize>,
    /// The variables that are given what one prints.
    variables: Vec<&'s str>,
}

impl<'s> DateUses<'s> {
    pub(super) fn of(script: &'s Script) -> Self {
        let is_call = |command: &&Simple| PRINTERS_OF_DATE.contains(&script.program(command));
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
                let commands: Vec<_> = places.iter().map(|at| &self.script.commands[*at]).collect();
                let mut words = commands.iter().flat_map(|command| &command.words);
                self.only_tests(&commands) && words.any(|word| self.holds_date(*word))
            }
        }
    }

    /// Whether a pipeline is run for its status alone. A search of a file is work.
    fn only_tests(&self, pipeline: &[&Simple]) -> bool {
        let is_among = |names: &[&str], command| names.contains(&self.script.program(command));
        match *pipeline {
            [] => false,
            [only] => self.is_tester(only),
            [first, ref between @ .., last] => {
                (is_among(&PRINTERS_OF_DATE, first) || is_among(&["echo", "printf", "expr"], first))
                    && between
                        .iter()
                        .all(|each| is_among(&FILTERS, each) || is_among(&SEARCHERS, each))
                    && is_among(&SEARCHERS, last)
            }
        }
    }

    /// dash's grammar splits bash's `[[ a && b ]]` in two, and takes `(( a ))` for a command.
    fn is_tester(&self, command: &Simple) -> bool {
        let script = self.script;
        let (Some(first), Some(last)) = (command.words.first(), command.words.last()) else {
            return false;
        };
        TESTERS.contains(&script.program(command))
            || script.at(*last) == "]]"
            || script.text[..first.start()].trim_end().ends_with("((")
    }
}

//! Follows `&&`, `||`, `if` and `exit`, to find which commands a script can come to.

use super::script::{Join, Script, Simple, Step, Steps};
use super::test::Primary;

/// The ways in which the last command may have ended. With neither, this point is never reached.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Endings {
    success: bool,
    failure: bool,
}

impl Endings {
    const NONE: Self = Self { success: false, failure: false };

    fn of(holds: Option<bool>) -> Self {
        Self { success: holds != Some(false), failure: holds != Some(true) }
    }

    fn or(self, other: Self) -> Self {
        Self { success: self.success || other.success, failure: self.failure || other.failure }
    }
}

struct Walk<'s, 'j> {
    script: &'s Script,
    judge: &'j mut dyn FnMut(Primary) -> Option<bool>,
    work: Vec<&'s Simple>,
}

impl Script {
    /// The commands that may be started and that do more than test and leave, given `judge` for the
    /// conditions. `None` if the script goes on past what could be read.
    pub(crate) fn reachable_work(
        &self,
        judge: &mut dyn FnMut(Primary) -> Option<bool>,
    ) -> Option<Vec<&Simple>> {
        let mut walk = Walk { script: self, judge, work: Vec::new() };
        let endings = walk.list(&self.steps);
        (self.fault.is_none() || endings == Endings::NONE).then_some(walk.work)
    }
}

impl Walk<'_, '_> {
    fn list(&mut self, steps: &Steps) -> Endings {
        steps.iter().fold(Endings::of(Some(true)), |before, (join, step)| {
            let (is_reached, passed_over) = match join {
                Join::Nothing => (before != Endings::NONE, Endings::NONE),
                Join::Success => (before.success, Endings { success: false, ..before }),
                Join::Failure => (before.failure, Endings { failure: false, ..before }),
            };
            if is_reached { self.step(step).or(passed_over) } else { passed_over }
        })
    }

    fn step(&mut self, step: &Step) -> Endings {
        match step {
            Step::Simple(index) => self.simple(*index),
            Step::Not(inner) => {
                let Endings { success, failure } = self.step(inner);
                Endings { success: failure, failure: success }
            }
            Step::Group(steps) => self.list(steps),
            Step::If { condition, then, otherwise } => {
                let Endings { success, failure } = self.list(condition);
                let mut branch =
                    |is_taken, steps| if is_taken { self.list(steps) } else { Endings::NONE };
                branch(success, then).or(branch(failure, otherwise))
            }
            Step::Other(parts) => {
                parts.iter().for_each(|part| _ = self.step(part));
                Endings::of(None)
            }
            Step::Definition => Endings::of(Some(true)),
        }
    }

    fn simple(&mut self, index: usize) -> Endings {
        let (script, command) = (self.script, &self.script.commands[index]);
        match (script.name(command), script.test_arguments(command)) {
            (_, Some(arguments)) => Endings::of(script.holds(arguments, self.judge)),
            ("exit", _) => Endings::NONE,
            ("false", _) => Endings::of(Some(false)),
            ("" | "true" | ":" | "cd" | "set" | "export" | "unset" | "umask", _) => {
                Endings::of(Some(true))
            }
            _ => {
                self.work.push(command);
                Endings::of(None)
            }
        }
    }
}

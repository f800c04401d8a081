//! Follows `&&`, `||`, `if`, `case` and `exit`, to find which commands a script can come to.

use super::script::{Join, Script, Simple, Step, Steps};
use super::test::Primary;
use crate::text::Span;

/// Something whose outcome may decide what runs next.
#[derive(Clone, PartialEq, Eq)]
pub(crate) enum Condition<'s> {
    Test(Primary),
    /// The word of a `case`, and the patterns of one arm.
    Arm(Span, &'s [Span]),
    /// A program, or the programs of a pipeline, by their places among the script's commands.
    Programs(Vec<usize>),
}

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
    judge: &'j mut dyn FnMut(Condition<'s>) -> Option<bool>,
    work: Vec<&'s Simple>,
    /// Whether an `exit` may have been reached in the shell or subshell that is being followed.
    may_have_left: bool,
}

impl Script {
    /// The commands that may be started and that do more than test and leave, given `judge` for the
    /// conditions. `None` if the script goes on past what could be read.
    pub(crate) fn reachable_work<'s>(
        &'s self,
        judge: &mut dyn FnMut(Condition<'s>) -> Option<bool>,
    ) -> Option<Vec<&'s Simple>> {
        let mut walk = Walk { script: self, judge, work: Vec::new(), may_have_left: false };
        let endings = walk.list(&self.steps);
        (self.fault.is_none() || endings == Endings::NONE).then_some(walk.work)
    }
}

impl<'s> Walk<'s, '_> {
    fn list(&mut self, steps: &'s Steps) -> Endings {
        steps.iter().fold(Endings::of(Some(true)), |before, (join, step)| {
            let (is_reached, passed_over) = match join {
                Join::Nothing => (before != Endings::NONE, Endings::NONE),
                Join::Success => (before.success, Endings { success: false, ..before }),
                Join::Failure => (before.failure, Endings { failure: false, ..before }),
            };
            if is_reached { self.step(step).or(passed_over) } else { passed_over }
        })
    }

    fn step(&mut self, step: &'s Step) -> Endings {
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
            Step::Subshell(steps) => {
                let outer = std::mem::take(&mut self.may_have_left);
                let endings = self.list(steps);
                let has_left = std::mem::replace(&mut self.may_have_left, outer);
                if has_left { Endings::of(None) } else { endings }
            }
            Step::Case { word, arms } => self.case(*word, arms),
            Step::Pipeline(parts) => self.pipeline(parts),
            Step::Loop(parts) => {
                parts.iter().for_each(|part| _ = self.list(part));
                Endings::of(None)
            }
            Step::Definition => Endings::of(Some(true)),
        }
    }

    fn case(&mut self, word: Span, arms: &'s [(Vec<Span>, Steps)]) -> Endings {
        let mut endings = Endings::NONE;
        for (patterns, steps) in arms {
            let takes_all = patterns.iter().any(|pattern| self.script.at(*pattern) == "*");
            match if takes_all { Some(true) } else { (self.judge)(Condition::Arm(word, patterns)) }
            {
                Some(true) => return endings.or(self.list(steps)),
                Some(false) => {}
                None => endings = endings.or(self.list(steps)),
            }
        }
        endings.or(Endings::of(Some(true)))
    }

    fn pipeline(&mut self, parts: &'s [Step]) -> Endings {
        let place = |part: &Step| if let Step::Simple(index) = part { Some(*index) } else { None };
        let programs: Option<_> = parts.iter().map(place).collect();
        let holds = programs.and_then(|programs| (self.judge)(Condition::Programs(programs)));
        if holds.is_none() {
            parts.iter().for_each(|part| _ = self.step(part));
        }
        Endings::of(holds)
    }

    fn simple(&mut self, index: usize) -> Endings {
        let (script, command) = (self.script, &self.script.commands[index]);
        match (script.name(command), script.test_arguments(command)) {
            (_, Some(arguments)) => Endings::of(
                script.holds(arguments, &mut |primary| (self.judge)(Condition::Test(primary))),
            ),
            ("exit", _) => {
                self.may_have_left = true;
                Endings::NONE
            }
            ("false", _) => Endings::of(Some(false)),
            ("" | "true" | ":" | "cd" | "set" | "export" | "unset" | "umask", _) => {
                Endings::of(Some(true))
            }
            _ => {
                let holds = (self.judge)(Condition::Programs(vec![index]));
                self.work.extend(holds.is_none().then_some(command));
                Endings::of(holds)
            }
        }
    }
}

//! A command line, taken apart.

use std::borrow::Cow;

use smallvec::SmallVec;

use crate::text::Span;

/// After a fault, it holds what was read up to there.
#[derive(Default)]
pub(crate) struct Script {
    pub text: String,
    /// Every simple command, at any depth.
    pub commands: Vec<Simple>,
    /// Each `$(...)` and pair of backticks, and the commands in it.
    pub substitutions: Vec<(Span, std::ops::Range<usize>)>,
    /// Where it has text that the shell takes as it stands: single quotes, and escaped characters.
    pub verbatim: Vec<Span>,
    /// Each `$((...))`.
    pub sums: Vec<Span>,
    pub comment: Option<usize>,
    pub fault: Option<Fault>,
    pub(super) steps: Steps,
}

pub(crate) struct Fault {
    pub span: Span,
    pub message: String,
}

#[derive(Default)]
pub(crate) struct Simple {
    pub assignments: SmallVec<[Span; 2]>,
    pub words: SmallVec<[Span; 8]>,
    pub redirects: SmallVec<[Redirect; 2]>,
    /// Whether its output goes into a pipe or a substitution.
    pub is_captured: bool,
}

#[derive(Clone, Copy)]
pub(crate) struct Redirect {
    /// Such as `>` or `2>&`.
    pub operator: Span,
    pub target: Span,
}

pub(super) type Steps = Vec<(Join, Step)>;

/// What a step needs of the one before it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Join {
    Nothing,
    Success,
    Failure,
}

pub(super) enum Step {
    /// An index into the script's commands.
    Simple(usize),
    Not(Box<Step>),
    Group(Steps),
    Subshell(Steps),
    If {
        condition: Steps,
        then: Steps,
        otherwise: Steps,
    },
    Case {
        word: Span,
        /// The patterns and the commands of each.
        arms: Vec<(Vec<Span>, Steps)>,
    },
    Pipeline(Vec<Step>),
    /// Its condition, if it has one, and its body.
    Loop(Vec<Steps>),
    /// A function's definition, which runs nothing.
    Definition,
}

impl Script {
    pub(crate) fn at(&self, span: Span) -> &str {
        span.of(&self.text)
    }

    /// A word without its quotes, unless something in it is expanded.
    pub(crate) fn literal(&self, word: Span) -> Option<Cow<'_, str>> {
        let text = self.at(word);
        if text.contains(['$', '`']) {
            return None;
        }
        Some(if text.contains(['"', '\'', '\\']) {
            text.replace(['"', '\'', '\\'], "").into()
        } else {
            text.into()
        })
    }

    /// The words from the program that does the work, past those that only start another, such as `nice`.
    pub(crate) fn program_and_arguments<'c>(&self, command: &'c Simple) -> &'c [Span] {
        let mut words = &command.words[..];
        while let [first, rest @ ..] = words {
            // How many operands it has before the command.
            let operands = match self.at(*first).rsplit('/').next() {
                Some("nice" | "ionice" | "nohup" | "exec" | "time" | "chronic") => 0,
                Some("timeout" | "flock") => 1,
                _ => break,
            };
            let is_option = |word: &&Span| {
                self.at(**word).starts_with('-')
                    || operands == 0 && crate::text::is_number(self.at(**word))
            };
            words = rest
                .get(rest.iter().take_while(is_option).count() + operands..)
                .unwrap_or_default();
        }
        words
    }

    /// The first word of a command, as it is written.
    pub(crate) fn name(&self, command: &Simple) -> &str {
        command.words.first().map_or("", |word| self.at(*word))
    }

    /// The same without its folder.
    pub(crate) fn program(&self, command: &Simple) -> &str {
        self.name(command).rsplit('/').next().unwrap_or_default()
    }

    /// Whether the byte at `offset` has no meaning to the shell.
    pub(crate) fn is_inert(&self, offset: usize) -> bool {
        self.comment.is_some_and(|start| start <= offset)
            || self.verbatim.iter().any(|span| span.covers(Span::new(offset, offset + 1)))
    }
}

//! The conditions in `test`, `[` and `[[`.

use super::script::{Script, Simple};
use crate::text::Span;

/// One condition, without the `!`, `-a` and `-o` around it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Primary {
    /// `-x /bin/a`: the operator and its operand.
    Unary(Span, Span),
    /// `a = b`.
    Binary(Span, Span, Span),
}

impl Script {
    /// The arguments of a command, if it is a test.
    pub(crate) fn test_arguments<'c>(&self, command: &'c Simple) -> Option<&'c [Span]> {
        let (_, arguments) = command.words.split_first()?;
        let closed_by = |closing: &str| {
            let (last, inside) = arguments.split_last()?;
            (self.literal(*last)? == closing).then_some(inside)
        };
        match self.program(command) {
            "test" => Some(arguments),
            "[" => closed_by("]"),
            "[[" => closed_by("]]"),
            _ => None,
        }
    }

    /// Whether a test holds, given `judge` for its conditions. `None` is for what cannot be told.
    pub(super) fn holds(
        &self,
        arguments: &[Span],
        judge: &mut dyn FnMut(Primary) -> Option<bool>,
    ) -> Option<bool> {
        let is = |word: &Span, operator: &str| self.literal(*word).as_deref() == Some(operator);
        let mut condition = |words: &[Span]| {
            let negations = words.iter().take_while(|word| is(word, "!")).count();
            let primary = match words[negations..] {
                [operator, operand] => Primary::Unary(operator, operand),
                [left, operator, right] => Primary::Binary(left, operator, right),
                _ => return None,
            };
            judge(primary).map(|holds| holds ^ (negations % 2 == 1))
        };
        let mut all = |words: &[Span]| {
            settled_by(false, words.split(|word| is(word, "-a")).map(&mut condition))
        };
        settled_by(true, arguments.split(|word| is(word, "-o")).map(&mut all))
    }
}

/// `decisive` if any value is, and its opposite if all are known.
fn settled_by(decisive: bool, values: impl Iterator<Item = Option<bool>>) -> Option<bool> {
    let values: Vec<_> = values.collect();
    if values.contains(&Some(decisive)) {
        Some(decisive)
    } else {
        (!values.contains(&None)).then_some(!decisive)
    }
}

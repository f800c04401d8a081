//! How an Azure function is switched off.

use crate::source::formats::Trail;
use crate::text::{floor_boundary, lines};

/// `"disabled": true` at the top of `function.json`.
pub(crate) fn has_disabled_key(trail: &Trail, _: &str) -> bool {
    trail.outwards().any(|outer| outer.owner.flag("disabled") == Some(true))
}

/// C#'s `[Disable]`, on the parameter, the method or the class. With an argument, a setting decides.
pub(crate) fn has_disable_attribute(trail: &Trail, code: &str) -> bool {
    const LONGEST_HEAD: usize = 600;
    trail.outwards().filter(|outer| outer.member.is_call()).any(|outer| {
        let end = outer.member.key_span.start();
        let before = &code[floor_boundary(code, end.saturating_sub(LONGEST_HEAD))..end];
        let head = before.rsplit(['{', '}', ';']).next().unwrap_or(before);
        // Further attributes may follow in the same brackets.
        let after = &code[outer.member.value.span.end()..];
        let after = &after[..floor_boundary(after, LONGEST_HEAD)];
        let tail = after.split(']').next().filter(|tail| tail.starts_with(',')).unwrap_or_default();
        let attributes =
            lines(head).chain([tail]).map(|line| line.split("//").next().unwrap_or(line));
        attributes
            .flat_map(|line| line.split(['[', ']', ',']))
            .any(|name| ["Disable", "Disable()"].contains(&name.trim()))
    })
}

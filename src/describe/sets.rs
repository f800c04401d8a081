//! Phrases for a set of seconds, minutes or hours. `label` writes one value.

use crate::schedule::Bits;
use crate::text::english::{push_list, push_number, push_ordinal};

/// Up to this many values read better as a list than as a pattern.
pub(crate) const SHORT_LIST: u32 = 6;

/// The runs of a set, with those shorter than `shortest` broken into single values.
pub(crate) fn pieces(set: Bits, shortest: u32) -> impl Iterator<Item = (u32, u32)> {
    set.runs().flat_map(move |(first, last)| {
        let is_run = last - first + 1 >= shortest;
        let end = if is_run { first } else { last };
        (first..=end).map(move |value| (value, if is_run { last } else { value }))
    })
}

/// `03, 05 and 09 to 17`.
pub(crate) fn push_pieces(out: &mut String, set: Bits, label: impl Fn(&mut String, u32)) {
    push_list(out, pieces(set, 4), " and ", |out, (first, last)| {
        label(out, first);
        if last > first {
            out.push_str(" to ");
            label(out, last);
        }
    });
}

/// `every minute`, `every 5 minutes`.
pub(crate) fn push_every(out: &mut String, step: u32, unit: &str) {
    out.push_str("every ");
    if step > 1 {
        push_number(out, step);
        out.push(' ');
    }
    out.push_str(unit);
    if step > 1 {
        out.push('s');
    }
}

/// `every hour`, `every other hour`, `every 5th minute`.
pub(crate) fn push_every_nth(out: &mut String, step: u32, unit: &str) {
    out.push_str(if step == 2 { "every other " } else { "every " });
    if step > 2 {
        push_ordinal(out, step);
        out.push(' ');
    }
    out.push_str(unit);
}

/// ` from 09:00 to 17:00`.
pub(crate) fn push_from_to(
    out: &mut String,
    (first, last): (u32, u32),
    label: impl Fn(&mut String, u32),
) {
    out.push_str(" from ");
    label(out, first);
    out.push_str(" to ");
    label(out, last);
}

/// ` from :00 to :10 and from :30 to :40`.
pub(crate) fn push_windows(
    out: &mut String,
    windows: impl Iterator<Item = (u32, u32)>,
    label: impl Fn(&mut String, u32),
) {
    out.push(' ');
    push_list(out, windows, " and ", |out, (first, last)| {
        out.push_str("from ");
        label(out, first);
        out.push_str(" to ");
        label(out, last);
    });
}

/// The step of a set that is better said as a pattern than as a list.
///
/// A step that runs on to the end of a cycle of `size` and then breaks is listed in full, since
/// "every 7 minutes" would hide the short gap.
pub(crate) fn telling_step(set: Bits, size: u32) -> Option<u32> {
    let step = set.step()?;
    let breaks_at_wrap = set.first() + size - set.last() < step;
    (set.len() > SHORT_LIST && !breaks_at_wrap).then_some(step)
}

/// Whether `push_moments` will give a plain list.
pub(crate) fn is_listed(set: Bits, size: u32) -> bool {
    telling_step(set, size).is_none() && long_runs(set).is_empty()
}

/// Whether `push_moments` will give both a list and a window.
pub(crate) fn is_mixed(set: Bits, size: u32) -> bool {
    telling_step(set, size).is_none() && ![Bits::EMPTY, set].contains(&long_runs(set))
}

fn long_runs(set: Bits) -> Bits {
    let runs = pieces(set, 5).filter(|(first, last)| last > first);
    runs.fold(Bits::EMPTY, |all, (first, last)| all | Bits::range(first, last))
}

/// `at :05 and :30 and every minute from :40 to :50`. `lead` comes before the listed values.
pub(crate) fn push_moments(
    out: &mut String,
    set: Bits,
    (unit, size): (&str, u32),
    lead: &str,
    label: impl Fn(&mut String, u32) + Copy,
) {
    if let Some(step) = telling_step(set, size) {
        push_every(out, step, unit);
        return push_from_to(out, (set.first(), set.last()), label);
    }
    let runs = long_runs(set);
    if runs != set {
        out.push_str(lead);
        push_list(out, (set - runs).iter(), " and ", label);
        out.push_str(if runs.is_empty() { "" } else { " and " });
    }
    if !runs.is_empty() {
        push_every(out, 1, unit);
        push_windows(out, runs.runs(), label);
    }
}

//! The patterns of a `case`.

use std::ops::RangeInclusive;

use super::script::Script;
use crate::text::Span;

pub(crate) struct Pattern(Vec<Part>);

enum Part {
    AnyText,
    /// One character that is in one of these ranges, or else in none of them.
    Character {
        ranges: Vec<RangeInclusive<char>>,
        is_negated: bool,
    },
}

impl Script {
    /// A word as a pattern, unless it is expanded or is more than a short and plain one.
    pub(crate) fn pattern(&self, word: Span) -> Option<Pattern> {
        const LONGEST: usize = 16;
        let text = self.literal(word).filter(|text| text.len() <= LONGEST)?;
        let is_quoted = text.len() != word.len();
        if is_quoted && text.contains(['*', '?', '[']) || text.contains("[:") {
            return None;
        }
        let (mut parts, mut rest) = (Vec::new(), text.chars());
        while let Some(character) = rest.next() {
            parts.push(match character {
                '*' => Part::AnyText,
                '?' => Part::Character { ranges: Vec::new(), is_negated: true },
                '[' => {
                    let (set, after) = rest.as_str().split_once(']')?;
                    rest = after.chars();
                    let negated = set.strip_prefix('!');
                    let ranges = ranges_in(negated.unwrap_or(set));
                    Part::Character { ranges, is_negated: negated.is_some() }
                }
                only => Part::Character { ranges: vec![only..=only], is_negated: false },
            });
        }
        Some(Pattern(parts))
    }
}

fn ranges_in(set: &str) -> Vec<RangeInclusive<char>> {
    let characters: Vec<_> = set.chars().collect();
    let (mut ranges, mut rest) = (Vec::new(), &characters[..]);
    while let [first, '-', last, after @ ..] | [first @ last, after @ ..] = rest {
        ranges.push(*first..=*last);
        rest = after;
    }
    ranges
}

impl Pattern {
    pub(crate) fn matches(&self, text: &str) -> bool {
        let characters: Vec<_> = text.chars().collect();
        // For each length, whether the parts so far match the start of the text that is that long.
        let mut reached: Vec<_> = (0..=characters.len()).map(|length| length == 0).collect();
        for part in &self.0 {
            let reaches = |length: usize| match part {
                Part::AnyText => reached[..=length].contains(&true),
                Part::Character { ranges, is_negated } => length.checked_sub(1).is_some_and(|at| {
                    let is_listed = ranges.iter().any(|range| range.contains(&characters[at]));
                    reached[at] && is_listed != *is_negated
                }),
            };
            reached = (0..=characters.len()).map(reaches).collect();
        }
        reached[characters.len()]
    }
}

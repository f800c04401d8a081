//! Cuts a phrase's parts into schedules, and refuses it where a part could belong to more than one.

use super::part::{Joint, Part, Placed, Unclear};

const ADVICE: &str = "give each schedule its own days and times, with `;` between them";

pub(super) fn of(placed: &[Placed]) -> Result<Vec<&[Placed]>, Unclear> {
    let clauses = cut(placed);
    let doubtful = clauses
        .iter()
        .find_map(|clause| stray_times(clause))
        .or_else(|| clauses.windows(2).find_map(|pair| stray_months(pair[0], pair[1])));
    match doubtful {
        Some(one) => {
            Err(Unclear::new(one.span, "it is not clear which days this goes with", ADVICE))
        }
        None => Ok(clauses),
    }
}

/// Cuts `weekdays at 9am and Sundays at noon` where each side has its own times and days.
fn cut(mut placed: &[Placed]) -> Vec<&[Placed]> {
    let is_whole = |side: &[Placed]| {
        side.iter().any(|one| one.part.gives_times())
            && side.iter().any(|one| one.part.gives_days())
    };
    let mut clauses = Vec::new();
    while let Some(cut) = (1..placed.len()).find(|&at| match placed[at].joint {
        Joint::Stop => true,
        Joint::And | Joint::Also | Joint::Comma => {
            let length = placed[at..].iter().take_while(|one| one.joint != Joint::Stop).count();
            let is_date = matches!(
                placed[at..],
                [Placed { part: Part::Months(_), .. }, Placed { part: Part::Dates(_), .. }, ..]
            );
            (placed[at].part.gives_times() || placed[at].part.gives_days() || is_date)
                && is_whole(&placed[..at])
                && is_whole(&placed[at..at + length])
        }
        _ => false,
    }) {
        clauses.push(&placed[..cut]);
        placed = &placed[cut..];
    }
    clauses.push(placed);
    clauses
}

/// Times that follow days which already have theirs, as in `9am on weekdays and weekends at 11am`.
fn stray_times(clause: &[Placed]) -> Option<&Placed> {
    let is_timing = |one: &Placed| matches!(one.part, Part::Times(_) | Part::Step(..));
    let first = clause.iter().position(is_timing)?;
    (first + 2..clause.len()).find_map(|at| {
        let (earlier, days, one) = (&clause[first], &clause[at - 1], &clause[at]);
        let is_alike = std::mem::discriminant(&earlier.part) == std::mem::discriminant(&one.part);
        let has_second_days = days.is_list
            || days.joint != Joint::Nothing
                && clause[first..at - 1].iter().any(|other| other.part.gives_days());
        let is_named_day = matches!(days.part, Part::Dates(_) | Part::Weekdays(_));
        (is_timing(one)
            && one.joint == Joint::Nothing
            && is_named_day
            && (is_alike || has_second_days || days.joint == Joint::Except))
            .then_some(one)
    })
}

/// Months or an exception at the outer end of two schedules, which may be meant for both.
fn stray_months<'a>(one: &'a [Placed], next: &'a [Placed]) -> Option<&'a Placed> {
    let has = |clause: &[Placed], test: fn(&Part) -> bool| clause.iter().any(|one| test(&one.part));
    let is_months: fn(&Part) -> bool = |part| matches!(part, Part::Months(_) | Part::Years(_));
    let is_stray = |(edge, own, other): &(&Placed, &[Placed], &[Placed])| {
        is_months(&edge.part)
            && !has(own, |part| matches!(part, Part::Dates(_)))
            && !has(other, is_months)
            || edge.joint == Joint::Except && !matches!(edge.part, Part::Weekdays(_))
    };
    let edges = [(one.first()?, one, next), (next.last()?, next, one)];
    edges.into_iter().find(is_stray).map(|(edge, ..)| edge).filter(|_| next[0].joint != Joint::Stop)
}

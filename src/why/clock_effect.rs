//! What a change of the clocks does to a job at one reading.

use crate::describe::{clock_change, clock_time};
use crate::fire::{Timetable, Track, starts_after_gap};
use crate::schedule::{Calendar, FoldPolicy, GapPolicy, Period, Wall};
use crate::text::english;
use crate::zone::{Occurrence, Pass};

pub(crate) fn clock_effect(
    scheduler: &str,
    track: &Track,
    calendar: &Calendar,
    wall: Wall,
) -> Option<String> {
    let matches = calendar.matches(wall);
    let is_paused = || {
        matches
            && track.paused_by.is_some_and(|host| {
                host.stretch_at(track.zone.moment_at(wall).seconds()).pass == Pass::Second
            })
    };
    match track.zone.occurrence(wall) {
        Occurrence::Skipped(gap) => {
            let outcome = match gap.policy_for(calendar).gap {
                _ if !matches => String::new(),
                GapPolicy::Skip => format!(", and {scheduler} skips the run"),
                _ => format!(
                    ", and {scheduler} moves the run to {}",
                    clock_time(track.zone.wall_at(starts_after_gap(calendar, gap).0))
                ),
            };
            Some(format!("This time does not occur: the clocks {}{outcome}.", clock_change(gap)))
        }
        Occurrence::Twice(_, second) => {
            let fold = track.zone.stretch_at(second.seconds()).opening_change()?;
            let outcome = match fold.policy_for(calendar).fold {
                _ if !matches => String::new(),
                FoldPolicy::Both => format!(", and {scheduler} runs the job both times"),
                FoldPolicy::First => format!(", and {scheduler} runs the job the first time only"),
                FoldPolicy::Second => {
                    format!(", and {scheduler} runs the job the second time only")
                }
            };
            Some(format!("This time occurs twice, as the clocks go back{outcome}."))
        }
        Occurrence::Once(_) if is_paused() => Some(format!(
            "The host's own clocks are repeating an hour, in which {scheduler} starts no \
             fixed-time job."
        )),
        Occurrence::Once(at) => {
            let gap = track.zone.stretch_at(at.seconds()).opening_change()?;
            let starts = Timetable::coalescing([*track]).within(Period::instant(at)).count();
            let made_up = starts.checked_sub(matches.into()).filter(|&runs| runs > 0)?;
            Some(format!(
                "Just before this the clocks {}, and {scheduler} now makes up {}.",
                clock_change(gap),
                english::count(made_up, "skipped run")
            ))
        }
    }
}

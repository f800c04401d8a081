//! Finds how far apart two clocks are when a job runs.

use super::request::Request;
use crate::fire::{Timetable, Track};
use crate::schedule::{Bits, Calendar, Direction, Duration, Moment, Period, Schedule};

/// Every kind of year comes round within this time.
const HORIZON: Duration = Duration::from_seconds(41 * 365 * 86_400);

/// A time in which the target's clock is `shift` seconds ahead of the source's.
#[derive(Clone, Copy)]
pub(crate) struct Spell {
    pub period: Period,
    pub shift: i64,
}

/// The spells that matter: those of the next twelve months in which the job runs. If it runs in only
/// some of them, later years may bring it into others, and then the first of those is added.
pub(crate) fn spells_with_runs(request: &Request) -> Vec<Spell> {
    let (timetable, year) = (request.source.timetable(), request.source.year);
    // A one-off meets only the offsets of its own instant, even in the past.
    let is_one_off = matches!(timetable.tracks[..], [Track { schedule: Schedule::Once(_), .. }]);
    let first = timetable
        .runs(if is_one_off { Moment::FIRST } else { year.from }, Direction::Forward)
        .next();
    let all = spells(request, year);
    let Some(first) = first.filter(|&first| all.len() > 1 || !year.contains(first)) else {
        return all[..1].into();
    };
    let mut met = with_runs(&all, &timetable);
    if met.len() < all.len() {
        let later = with_runs(
            &spells(request, Period::new(first.just_before(), first + HORIZON)),
            &timetable,
        );
        for spell in later {
            if met.iter().all(|known| known.shift != spell.shift) {
                met.push(spell);
            }
        }
    }
    if met.is_empty() { all[..1].into() } else { met }
}

/// The calendar cut by months into parts that each meet one shift in every year, if it can be.
pub(crate) fn split_by_month(
    request: &Request,
    calendar: &Calendar,
) -> Option<Vec<(i64, Calendar)>> {
    let now = request.source.now();
    let all = spells(request, Period::new(now, now + HORIZON));
    let mut parts: Vec<(i64, Calendar)> = Vec::new();
    for month in calendar.months.iter() {
        let part = Calendar { months: Bits::one(month), ..*calendar };
        let met = with_runs(
            &all,
            &Timetable::coalescing([Track::new(Schedule::Calendar(part), request.zone)]),
        );
        let Some(&Spell { shift, .. }) = met.first() else { continue };
        if met.iter().any(|spell| spell.shift != shift) {
            return None;
        }
        match parts.iter_mut().find(|(known, _)| *known == shift) {
            Some((_, known)) => known.months |= part.months,
            None => parts.push((shift, part)),
        }
    }
    Some(parts)
}

fn with_runs(spells: &[Spell], timetable: &Timetable) -> Vec<Spell> {
    spells.iter().copied().filter(|spell| timetable.within(spell.period).next().is_some()).collect()
}

/// Cuts `period` into spells. There is at least one.
fn spells(request: &Request, period: Period) -> Vec<Spell> {
    let zones = [request.zone, request.target_zone()];
    let shift_at = |moment| zones[1].offset_at(moment) - zones[0].offset_at(moment);
    let mut changes: Vec<_> =
        zones.iter().flat_map(|zone| zone.changes(period)).map(|change| change.at).collect();
    changes.sort();
    let mut spells = vec![Spell { period, shift: shift_at(period.from) }];
    for (index, &at) in changes.iter().enumerate() {
        // Neighbouring zones change an hour or two apart. That is a clock change, and no season.
        let is_brief = changes.get(index + 1).is_some_and(|&next| next - at < Duration::DAY);
        if let Some(last) = spells.last_mut().filter(|last| !is_brief && last.shift != shift_at(at))
        {
            last.period.to = at.just_before();
            spells.push(Spell {
                period: Period::new(at.just_before(), period.to),
                shift: shift_at(at),
            });
        }
    }
    spells
}

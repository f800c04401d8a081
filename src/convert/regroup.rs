//! Cuts a job's runs into new calendars that never fire together, on a clock that may be shifted.

use std::collections::BTreeMap;

use super::day_set::DaySet;
use super::grouping::{group, merged};
use super::target::Target;
use crate::grammar::Inexpressible;
use crate::schedule::{Bits, Calendar, Field, Times, Years};

const MINUTES_IN_DAY: i64 = 1_440;

/// Groups the times of day by the days on which each runs, and writes every group.
pub(crate) fn write(
    calendars: &[Calendar],
    shift: i64,
    target: Target,
) -> Result<Vec<String>, Inexpressible> {
    let template = calendars[0];
    if shift % 60 != 0 || calendars.iter().any(|calendar| calendar.years != template.years) {
        return Err(Inexpressible("these times on that clock".into()));
    }
    let mut pieces = Vec::new();
    for ((days, years), all_times) in times_by_days(calendars, shift / 60) {
        let place = |times: &[Times], cut: &[Calendar]| -> Vec<_> {
            let with_times = |piece: Calendar| {
                times.iter().map(move |&times| Calendar { times, years, ..piece })
            };
            cut.iter().copied().flat_map(with_times).collect()
        };
        let cuts = days.cuts();
        let attempts =
            cuts.iter().map(|cut| Ok((target.write_all(&place(&all_times[..1], cut))?.len(), cut)));
        let (usable, lacks): (Vec<_>, Vec<Result<_, Inexpressible>>) =
            attempts.partition(Result::is_ok);
        match usable.into_iter().flatten().min_by_key(|(count, _)| *count) {
            Some((_, cut)) => pieces.extend(place(&all_times, cut)),
            None => {
                return Err(lacks
                    .into_iter()
                    .find_map(Result::err)
                    .unwrap_or(Inexpressible("these days".into())));
            }
        }
        if pieces.len() > crate::limits::CONVERTED_EXPRESSIONS {
            return Err(Inexpressible::too_many());
        }
    }
    target.write_all(&merged(pieces.clone())).or_else(|_| target.write_all(&pieces))
}

/// Some days of some years.
type Occasions = (DaySet, Years);

/// A day that was moved over New Year takes its year with it.
fn occasions(set: DaySet, moved: i64, years: Years) -> Vec<Occasions> {
    if years == Years::All || moved == 0 {
        return vec![(set, years)];
    }
    let neighbours = Years::listed(years.iter().map(|year| year + moved.signum() as i32));
    set.split_at_new_year(moved)
        .into_iter()
        .zip([years, neighbours])
        .filter(|(set, _)| !set.is_empty())
        .collect()
}

/// Each time of day appears once, with all the days on which any calendar runs at it.
fn times_by_days(calendars: &[Calendar], shift_minutes: i64) -> Vec<(Occasions, Vec<Times>)> {
    let day_sets: Vec<_> = calendars.iter().map(DaySet::of).collect();
    let owners = |second| {
        (0..calendars.len())
            .filter(|&index| calendars[index].times.seconds.contains(second))
            .collect()
    };
    let mut groups = Vec::new();
    for (owners, seconds) in group::<Vec<usize>>((0..60).map(|second| (owners(second), second))) {
        // The minutes of each hour, by the calendars that run then and the midnights crossed.
        let mut grids: BTreeMap<(i64, Vec<usize>), [Bits; 24]> = BTreeMap::new();
        let [hours, minutes] = [Field::Hour, Field::Minute].map(|field| {
            owners.iter().fold(Bits::EMPTY, |all, &index| all | calendars[index].values(field))
        });
        for minute in (Times { hours, minutes, seconds: Bits::one(0) })
            .iter()
            .map(|second| i64::from(second / 60))
        {
            let time = Times::join(0, minute as u32, seconds.first());
            let running: Vec<_> = owners
                .iter()
                .copied()
                .filter(|&index| calendars[index].times.contains(time))
                .collect();
            let (days, moved) = (
                (minute + shift_minutes).div_euclid(MINUTES_IN_DAY),
                (minute + shift_minutes).rem_euclid(MINUTES_IN_DAY),
            );
            if !running.is_empty() {
                grids.entry((days, running)).or_default()[moved as usize / 60] |=
                    Bits::one(moved as u32 % 60);
            }
        }
        let mut by_days: Vec<(Occasions, [Bits; 24])> = Vec::new();
        for ((days, running), grid) in grids {
            let set = DaySet::union(running.iter().map(|&index| &day_sets[index])).shifted(days);
            for set in occasions(set, days, calendars[0].years) {
                match by_days.iter_mut().find(|(known, _)| *known == set) {
                    Some((_, known)) => {
                        known.iter_mut().zip(grid).for_each(|(known, minutes)| *known |= minutes)
                    }
                    None => by_days.push((set, grid)),
                }
            }
        }
        groups.extend(by_days.into_iter().map(|(set, grid)| (set, products(&grid, seconds))));
    }
    groups
}

/// The fewer of two ways to cut a grid into hours times minutes.
fn products(grid: &[Bits; 24], seconds: Bits) -> Vec<Times> {
    let by_hour = group((0..24).map(|hour| (grid[hour as usize], hour)));
    let hours_with =
        |minute| (0..24).filter(|&hour| grid[hour as usize].contains(minute)).collect::<Bits>();
    let by_minute = group((0..60).map(|minute| (hours_with(minute), minute)));
    let by_hour = by_hour.into_iter().map(|(minutes, hours)| Times { hours, minutes, seconds });
    let by_minute = by_minute.into_iter().map(|(hours, minutes)| Times { hours, minutes, seconds });
    let [by_hour, by_minute]: [Vec<_>; 2] = [
        by_hour.filter(|times| !times.is_empty()).collect(),
        by_minute.filter(|times| !times.is_empty()).collect(),
    ];
    if by_minute.len() < by_hour.len() { by_minute } else { by_hour }
}

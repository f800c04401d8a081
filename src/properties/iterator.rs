//! Properties of the run iterator, and of the counts and comparisons built on it.

use crate::dialect::{QUARTZ, VIXIE};
use crate::fire::{Frequency, Timetable, Track, differences_between, have_same_runs};
use crate::schedule::{
    Calendar, Direction, Duration, FoldException, FoldPolicy, GapPolicy, HOUR, Moment, Period, Wall,
};
use crate::zone::{Occurrence, Zone};
use chrono::{Datelike, NaiveDate, Weekday};
use proptest::prelude::*;

use super::generate::{for_all, schedule, zone_and_moment};
use super::support::{NOW, moment, timetable};

/// What a daemon would do that woke each minute, read the clock, and remembered what it had seen.
fn scan(calendar: &Calendar, zone: Zone, from: Moment, to: Moment) -> Vec<Moment> {
    let reading = |second| zone.wall_at(Moment::from_seconds(second)).0;
    let due_in = |minute: i64| {
        calendar
            .times
            .seconds
            .iter()
            .map(i64::from)
            .filter(move |second| calendar.matches(Wall(minute + second)))
    };
    let start = from.seconds().div_euclid(60) * 60 - 4 * HOUR;
    let (mut runs, mut latest) = (Vec::new(), reading(start - 60));
    let mut moved_to = i64::MIN;
    for minute in (start..=to.seconds()).step_by(60) {
        let now = reading(minute);
        let skipped: usize =
            (latest + 60..now).step_by(60).map(|minute| due_in(minute).count()).sum();
        let comes_again = (1..=6).any(|half_hours| reading(minute + half_hours * 1_800) == now);
        let hours = calendar.times.hours;
        // The hour after the repeated one is that of the first reading that is new again.
        let next_hour = || {
            (0..=8).map(|quarters| (now / 900 + quarters) * 900).find(|&wall| {
                wall > now && !matches!(zone.occurrence(Wall(wall)), Occurrence::Twice(..))
            })
        };
        let is_excepted = match calendar.clock.exception {
            None => false,
            Some(FoldException::EveryHour) => hours.len() == 24,
            Some(FoldException::NextHour) => {
                now <= latest
                    && next_hour()
                        .is_some_and(|wall| hours.contains(Wall(wall).second_of_day() / 3_600))
            }
        };
        let is_muted = !is_excepted
            && match calendar.clock.fold {
                FoldPolicy::First => now <= latest,
                FoldPolicy::Second => comes_again,
                FoldPolicy::Both => false,
            };
        let made_up = match calendar.clock.gap {
            GapPolicy::Skip | GapPolicy::ShiftFirst => 0,
            GapPolicy::RunEachAfter => skipped,
            GapPolicy::RunOnceAfter => usize::from(skipped > 0 && !calendar.matches(Wall(now))),
        };
        runs.extend(std::iter::repeat_n(minute, made_up));
        let first_skipped =
            (latest + 60..now).step_by(60).find_map(|wall| Some(wall + due_in(wall).next()?));
        if let (GapPolicy::ShiftFirst, Some(wall)) = (calendar.clock.gap, first_skipped) {
            moved_to = minute + wall - (latest + 60);
            runs.push(moved_to);
        }
        if !is_muted {
            runs.extend(due_in(now).map(|second| minute + second).filter(|&run| run > moved_to));
        }
        latest = latest.max(now);
    }
    runs.into_iter().map(Moment::from_seconds).filter(|&run| from < run && run <= to).collect()
}

fn runs(job: &Timetable, from: Moment, days: i64) -> Vec<Moment> {
    job.within(Period::new(from, from + Duration::DAY * days)).collect()
}

#[test]
fn the_iterator_equals_a_minute_by_minute_scan() {
    let inputs = (schedule(), zone_and_moment());
    for_all(400, inputs, |((dialect, text), (zone, from))| {
        let job = timetable(dialect, &text, zone);
        let to = from + Duration::DAY * 3;
        let scanned =
            |track: &Track| scan(track.schedule.calendar().unwrap(), track.zone, from, to);
        let mut expected: Vec<_> = job.tracks.iter().flat_map(scanned).collect();
        if job.tracks.len() > 1 {
            expected.sort();
            expected.dedup();
        }
        prop_assert_eq!(job.next_after(from).filter(|&run| run <= to), expected.first().copied());
        prop_assert_eq!(runs(&job, from, 3), expected);
        Ok(())
    });
}

#[test]
fn restarting_anywhere_gives_the_same_remainder() {
    let inputs = (schedule(), zone_and_moment(), 0..40_usize, -1..=1_i64);
    for_all(400, inputs, |((dialect, text), (zone, from), index, nudge)| {
        let job = timetable(dialect, &text, zone);
        let all: Vec<_> = job.after(from).take(200).collect();
        let restart =
            all.get(index).map_or(from, |run| (*run + Duration::from_millis(nudge)).max(from));
        let remainder: Vec<_> = all.into_iter().filter(|&run| run > restart).collect();
        prop_assert_eq!(job.after(restart).take(remainder.len()).collect::<Vec<_>>(), remainder);
        Ok(())
    });
}

#[test]
fn prev_mirrors_next() {
    let inputs = (schedule(), zone_and_moment());
    for_all(400, inputs, |((dialect, text), (zone, from))| {
        let job = timetable(dialect, &text, zone);
        let end = job.after(from).take(100).last().unwrap_or(Moment::LAST);
        let mut back: Vec<_> =
            job.runs(end.just_after(), Direction::Backward).take_while(|&run| run > from).collect();
        back.reverse();
        prop_assert_eq!(back, job.within(Period::new(from, end)).collect::<Vec<_>>());
        Ok(())
    });
}

#[test]
fn a_survey_counts_what_the_iterator_lists() {
    let inputs = (schedule(), schedule(), zone_and_moment());
    for_all(100, inputs, |(old, new, (zone, from))| {
        let (old, new) = (timetable(old.0, &old.1, zone), timetable(new.0, &new.1, zone));
        let is_sparse = |job: &Timetable| {
            job.tracks.iter().all(|track| track.schedule.calendar().unwrap().times.len() < 30)
        };
        // Long enough to reuse whole years, where that is quick to list.
        let days =
            if is_sparse(&old) && is_sparse(&new) && from.year() < 9_000 { 6_000 } else { 10 };
        let to = from + Duration::DAY * days;
        let (old_runs, new_runs) = (runs(&old, from, days), runs(&new, from, days));
        let gaps = || old_runs.windows(2).map(|pair| pair[1] - pair[0]);
        let frequency = Frequency::of(&old, Period::new(from, to));
        prop_assert_eq!(
            (frequency.runs, frequency.gaps),
            (old_runs.len() as u64, gaps().min().zip(gaps().max()))
        );

        let mut balance = std::collections::BTreeMap::<Moment, i64>::new();
        old_runs.iter().for_each(|&run| *balance.entry(run).or_default() -= 1);
        new_runs.iter().for_each(|&run| *balance.entry(run).or_default() += 1);
        let side = |sign: i64| {
            balance.iter().flat_map(move |(&run, count)| {
                std::iter::repeat_n(run, (count * sign).max(0) as usize)
            })
        };
        let found = differences_between(&old, &new, Period::new(from, to), 5);
        for (found, sign) in [(found.gained, 1), (found.lost, -1)] {
            prop_assert_eq!(
                (found.count, found.first),
                (side(sign).count() as u64, side(sign).take(5).collect())
            );
        }
        Ok(())
    });
}

#[test]
fn calendar_items_agree_with_plain_date_arithmetic() {
    let is_weekday = |day: &NaiveDate| day.weekday().number_from_monday() <= 5;
    let nearest = |day: NaiveDate, target: u32| {
        let month = (1..=31).filter_map(|date| day.with_day(date)).filter(is_weekday);
        day.with_day(target).is_some()
            && month.min_by_key(|other| other.day().abs_diff(target)) == Some(day)
    };
    let length = |day: NaiveDate| u32::from(day.num_days_in_month());
    let cases: [(&str, &dyn Fn(NaiveDate) -> bool); 7] = [
        ("L-2 * ?", &|day| day.day() == length(day) - 2),
        ("1W * ?", &|day| nearest(day, 1)),
        ("15W * ?", &|day| nearest(day, 15)),
        ("31W * ?", &|day| nearest(day, 31)),
        ("LW * ?", &|day| nearest(day, length(day))),
        ("? * FRIL", &|day| day.weekday() == Weekday::Fri && day.day() + 7 > length(day)),
        ("? * MON#5", &|day| day.weekday() == Weekday::Mon && day.day() > 28),
    ];
    for (days, is_chosen) in cases {
        let job = timetable(&QUARTZ, &format!("0 0 0 {days}"), Zone::UTC);
        let listed: Vec<_> = runs(&job, moment(NOW), 12_000)
            .iter()
            .map(|run| Wall(run.seconds()).civil().date())
            .collect();
        let all = NaiveDate::from_ymd_opt(2027, 1, 3).unwrap().iter_days().take(12_000);
        assert_eq!(listed, all.filter(|&day| is_chosen(day)).collect::<Vec<_>>(), "{days}");
    }
}

#[test]
fn never_is_decided_exactly() {
    let next = |dialect, text, zone, from| {
        timetable(dialect, text, Zone::named(zone).unwrap()).after(moment(from)).next()
    };
    assert_eq!(next(&QUARTZ, "0 0 0 ? 2 MON#5", "UTC", NOW), Some(moment("2044-02-29T00:00:00Z")));
    assert_eq!(
        next(&VIXIE, "0 0 29 2 */7", "UTC", "2088-03-01T00:00:00Z"),
        Some(moment("2128-02-29T00:00:00Z"))
    );
    assert_eq!(next(&QUARTZ, "0 0 0 31W 2 ?", "UTC", NOW), None);
    // Its only time is skipped by the clocks every year.
    assert_eq!(next(&QUARTZ, "0 30 2 ? 3 SUN#2", "America/New_York", NOW), None);
}

#[test]
fn a_comparison_sees_a_difference_that_is_decades_away() {
    let job = |text| timetable(&QUARTZ, text, Zone::UTC);
    assert!(!have_same_runs(&job("0 0 0 ? 2 MON#4"), &job("0 0 0 ? 2 MONL"), moment(NOW)));
    assert!(!have_same_runs(&job("0 0 0 1 1 ?"), &job("0 0 0 1 1 ? 1970-2199"), moment(NOW)));
    assert!(have_same_runs(&job("0 0 0 L 1,3 ?"), &job("0 0 0 31 1-4 ?"), moment(NOW)));
}

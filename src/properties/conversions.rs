//! `convert` gives the same runs or a reason.

use crate::convert::{Conversion, Request, convert};
use crate::dialect::{DIALECTS, DefaultZone, Dialect};
use crate::diff::{Side, Verdict, compare};
use crate::fire::{Timetable, Track};

use crate::schedule::{Bits, Days, Duration, Field, Moment, Years};
use crate::zone::Zone;
use proptest::prelude::*;
use proptest::sample::select;

use super::generate::{any_dialect, for_all, schedule, zone};
use super::support::{NOW, moment, timetable, with_job};

fn converted(
    dialect: &'static Dialect,
    text: &str,
    to_dialect: &'static Dialect,
    to_zone: Option<Zone>,
) -> Conversion {
    with_job(dialect, text, Zone::UTC, |source| {
        convert(&Request { source, zone: Zone::UTC, is_zone_named: true, to_dialect, to_zone })
    })
}

/// Checks the result run by run, without the comparison that `convert` proves itself with.
fn has_the_runs(
    source: &Timetable,
    expressions: &[String],
    dialect: &'static Dialect,
    zone: Zone,
) -> bool {
    let tracks = expressions.iter().flat_map(|text| timetable(dialect, text, zone).tracks);
    let result = Timetable::independent(tracks.collect::<Vec<Track>>());
    // The last starts near the end of a leap February.
    let starts = (0..40)
        .map(|index| moment(NOW) + Duration::from_millis(9_876_543_210) * index)
        .chain([Moment(1_835_308_800_000)]);
    starts.into_iter().all(|start| source.after(start).take(60).eq(result.after(start).take(60)))
}

/// Whether the target plainly has a way to say it: one line, on every day or on plain weekdays.
fn is_surely_expressible(source: &Timetable, target: &Dialect) -> bool {
    let [track] = &source.tracks[..] else { return false };
    let calendar = track.schedule.calendar().unwrap().simplified();
    let Days { dates, weekdays, .. } = calendar.days;
    let has_plain_days =
        dates.is_all() && weekdays.is_plain() || weekdays.is_all() && dates.is_plain();
    target.grammar.has(Field::Weekday)
        && has_plain_days
        && !(calendar.is_empty() && target.grammar.refuses_never)
        && calendar.years == Years::All
        && calendar.times.seconds == Bits::one(0)
}

#[test]
fn between_dialects_the_runs_are_equal_or_there_is_a_reason() {
    for_all(150, schedule(), |(dialect, text)| {
        prop_assume!(!text.contains(['H', '~']));
        let source = timetable(dialect, &text, Zone::UTC);
        for target in DIALECTS {
            let conversion = converted(dialect, &text, target, None);
            match &conversion.refusal {
                Some(reason) => {
                    prop_assert!(
                        conversion.expressions.is_empty() && reason.contains("cannot express")
                    );
                    prop_assert!(!is_surely_expressible(&source, target), "{target:?}: {reason}");
                }
                None => {
                    let written = &conversion.expressions;
                    prop_assert!(
                        has_the_runs(&source, written, target, Zone::UTC),
                        "{target:?}: {written:?}"
                    );
                    // The file dialects are sources too.
                    if let ([only], false) = (&written[..], target.grammar.has(Field::Weekday)) {
                        let back = converted(target, only, dialect, None);
                        prop_assert!(
                            back.refusal.is_some()
                                || has_the_runs(&source, &back.expressions, dialect, Zone::UTC)
                        );
                    }
                }
            }
        }
        Ok(())
    });
}

#[test]
fn between_clocks_the_runs_are_the_same_instants() {
    let inputs = (
        schedule(),
        select(vec!["Asia/Tokyo", "Asia/Kathmandu", "Pacific/Honolulu", "Pacific/Kiritimati"]),
    );
    for_all(150, inputs, |((dialect, text), zone)| {
        prop_assume!(
            !text.contains(['H', '~'])
                && dialect.timekeeping.default_zone != DefaultZone::AlwaysUtc
        );
        let (source, zone) = (timetable(dialect, &text, Zone::UTC), Zone::named(zone).unwrap());
        let conversion = converted(dialect, &text, dialect, Some(zone));
        let calendar = source.tracks[0].schedule.calendar().unwrap();
        let is_weekly = calendar.is_open(Field::Date)
            && calendar.is_open(Field::Month)
            && is_surely_expressible(&source, dialect);
        prop_assert!(conversion.refusal.is_none() || !is_weekly);
        prop_assert!(
            conversion.refusal.is_some()
                || has_the_runs(&source, &conversion.expressions, dialect, zone)
        );
        Ok(())
    });
}

#[test]
fn a_conversion_is_exact_just_when_diff_agrees() {
    for_all(60, (schedule(), zone(), any_dialect()), |((dialect, text), zone, to_dialect)| {
        prop_assume!(!text.contains(['H', '~']));
        with_job(dialect, &text, zone, |source| {
            let request = Request {
                source,
                zone: source.zone().unwrap(),
                is_zone_named: true,
                to_dialect,
                to_zone: None,
            };
            let conversion = convert(&request);
            if let [only] = &conversion.expressions[..] {
                let verdict = with_job(to_dialect, only, request.target_zone(), |result| {
                    compare([&Side::of(source), &Side::of(result)], 0).verdict
                });
                prop_assert_eq!(conversion.is_exact, verdict == Verdict::Same, "{}", only);
            }
            Ok(())
        })
    });
}

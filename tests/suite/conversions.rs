//! `convert` gives the same runs or a reason, and writes what a person would.

use cronx::convert::{Conversion, Request, convert};
use cronx::dialect::{Clock, DIALECTS, DefaultZone, Dialect, Options};
use cronx::fire::{Timetable, Track};
use cronx::lint::Subject;
use cronx::schedule::{Bits, Days, Field, Moment, Years};
use cronx::zone::Zone;
use proptest::prelude::*;
use proptest::sample::select;

use crate::generate::{for_all, schedule};
use crate::support::{cronx, timetable, year};

fn converted(
    dialect: &'static Dialect,
    text: &str,
    to_dialect: &'static Dialect,
    to_zone: Option<Zone>,
) -> Conversion {
    let spec = dialect.parse(text, &Options::default());
    let source =
        &Subject { clock: Clock::of_host(Zone::UTC), ..Subject::new(text, dialect, &spec, year()) };
    convert(&Request { source, zone: Zone::UTC, is_zone_named: true, to_dialect, to_zone })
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
        .map(|index| year().0.plus_millis(index * 9_876_543_210))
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
            !text.contains(['H', '~']) && dialect.clock.default_zone != DefaultZone::AlwaysUtc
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
fn results_are_what_a_person_would_write() {
    let cases = [
        "'0 9 * * 1-5' --to quartz",
        "'0 9 * * 1-5' --to eventbridge",
        "'0 9 * * MON-FRI' --to jenkins",
        "'47 6 * * 7' --to github",
        "'5/15 0,6,12,18 * * *' --to debian",
        "'5-59/10 * * * *' --to spring",
        "@weekly --to spring",
        "'0 0 */2 * *' --to busybox",
        "'0 0 22-2 ? * FRI-MON' --to kubernetes",
        "'0 0 9 ? * 1#1' --to vixie",
        "'0 0 9 ? * 1#1' --to jenkins",
        "'0 0 9 ? * MON#1' --to vixie",
        "'0 0 9 ? * MON#2' --to vixie",
        "'0 9 1-7 * */7' --to quartz",
        "'0 9 8-14 * 1' -d jenkins --to eventbridge",
        "'0 0 13 * 5' --to jenkins",
        "'0 0 13 * 5' --to quartz",
        "'0 0 1-7 * 1' --to quartz",
        "'0 0 0 13 * FRI' --to vixie",
        "'0 0 0 L * ?' --to vixie",
        "'0 0 0 L 3-6 ?' --to vixie",
        "'0 0 0 15W * ?' --to jenkins",
        "'0 0 0 L-2W * ?' --to spring",
        "'0 0 0 1 1 ? 2028/4' --to eventbridge",
        "'0 0 0 1 1 ? 2028' --to vixie",
        "'*/10 * * * * *' --to vixie",
        "'0 9 * * *\n0 9,17 * * 1' --to vixie",
        "'H H * * *' --to vixie",
        "'H H * * *' --job nightly --to vixie",
        "'rate(90 minutes)' --to kubernetes",
        "'@every 30s' --to cron-js",
        "'@every 30s' --to eventbridge",
        "'rate(5 minutes)' --to vixie",
        "'0,30 * * * *' --to cron-js",
        "'0 3 * * *' --to cronhoster",
        "chime.daily.083015.cron.js --to quartz",
        "heartbeat/cronhoster-cron-settings.json --to spring",
        "'0 0 9 L 1 ?' --to vixie",
        "'0 0 1 */3 *' --to quartz",
        "'0 22-2 * * *' --to quartz",
        "'* * * * *' --to github",
        "'0 0 0 1 1 ? 2020' --to eventbridge-scheduler",
        "@reboot --to cronie",
        "@reboot --to quartz",
    ];
    let moves = [
        "'cron(0 20 31 12 ? 2027)' --tz UTC --to-tz Asia/Tokyo",
        "'0 9 * * *' --tz America/New_York --to-tz America/Chicago",
        "'0 7 * * MON' --tz Asia/Tokyo --to-tz UTC",
        "'*/15 9-17 * * 1-5' --tz Asia/Kolkata --to-tz UTC",
        "'0 3 1,15 * *' --tz Asia/Tokyo --to-tz UTC --to quartz",
        "'0 3 1 * *' --tz Asia/Tokyo --to-tz UTC",
        "'0 9 * * *' --tz Europe/London --to-tz Europe/Berlin",
        "'*/5 * * * *' --tz America/New_York --to-tz UTC",
        "'0 9 * * *' --tz Asia/Tokyo --to eventbridge-rules",
        "'at(2027-07-01T09:00:00)' --tz Europe/London --to-tz UTC",
    ];
    let cases =
        cases.map(|case| format!("{case} --tz UTC")).into_iter().chain(moves.map(String::from));
    let row = |case: String| {
        let outcome = cronx(&format!("convert {case}"));
        assert_eq!(outcome.status, i32::from(outcome.out.is_empty()), "{case}");
        format!("$ {case}\n{}{}", outcome.out, outcome.err.replace("\n\n", "\n"))
    };
    insta::assert_snapshot!(cases.map(row).collect::<String>());
}

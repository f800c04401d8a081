//! `convert` writes what a person would.

use crate::support::cronx;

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

#[test]
fn an_interval_with_no_start_needs_no_zone() {
    for case in ["'rate(12 hours)' --to cronie", "'@every 50m' --to debian"] {
        assert!(!cronx(&format!("convert {case}")).err.contains("These times are on"), "{case}");
    }
    let started = cronx("convert 'rate(12 hours)' --to cronie --start 2027-01-01T03:00Z");
    assert!(
        started.out == "0 3,15 * * *\n" && started.err.contains("CRON_TZ=UTC"),
        "{}",
        started.err
    );
}

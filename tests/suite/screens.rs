//! Snapshots of what each command prints.

use crate::support::{cronx, cronx_in, fixture};

macro_rules! screens {
    ($($name:ident: $arguments:expr,)*) => {$(
        #[test]
        fn $name() {
            let outcome = cronx($arguments);
            insta::assert_snapshot!(format!("$ cronx {}\n{}{}[exit {}]", $arguments, outcome.out, outcome.err, outcome.status));
        }
    )*};
}

screens! {
    explain: "'0 0 13 * 5' --tz Europe/London",
    explain_several: "explain @midnight 'rate(5 minutes)' '0 9 * * Monday' -d jenkins -n 1",
    explain_interval: "explain poll.every.500ms.cron.js --start 2027-01-02T11:59:59.250Z -n 2",
    explain_fixed_zone: "explain 'at(2027-07-01T09:00:00)' --tz EST",
    explain_json: "explain '* 2 * * *' '0 24 * * *' --format json -n 2",
    explain_settings: "explain heartbeat/cronhoster-cron-settings.json -n 3 --duration 45s",
    explain_file: "explain --file crontab",
    explain_calendar: "explain --calendar 2 '*/20 9-17 13 * FRI' --tz Europe/London -n 0 --from 2027-02-01",
    next_over_a_fold: "next '*/30 1 * * *' --tz America/New_York --from 2027-11-07",
    next_in_a_fixed_zone: "next @daily -n 1 --tz EST",
    prev_until: "prev '0 */6 * * *' --until 2027-01-01T12:00 --format json",
    check_text: "check --notes",
    check_concise: "check --format concise --tz UTC",
    check_github: "check --format github",
    check_json: "check k8s Jenkinsfile --format json",
    agenda: "agenda --until 2027-01-03T12:00",
    agenda_json: "agenda k8s jobs --until 2d --duration 30h --format json",
    why_either_day: "why '0 0 13 * 5' 2027-01-08",
    why_in_a_gap: "why '30 2 * * *' '2027-03-14 02:30' --tz America/New_York",
    why_in_a_fold: "why '0 30 1 * * ?' 2027-11-07T01:30:00-04:00 --tz America/New_York",
    why_json: "why '30 2 * * *' '2027-03-14 03:00' --tz America/New_York --format json",
    convert_remark: "convert '30 2 * * *' --to kubernetes --tz America/New_York",
    convert_seasons: "convert '0 9 * * 1-5' --tz America/New_York --to-tz UTC --to github",
    convert_json: "convert '0 0 0 L * ?' --to vixie --format json",
    diff_same: "diff '0 9 * * 1-5' 'cron(0 9 ? * 2-6 *)'",
    diff_in_leap_years: "diff '0 0 28 2 *' '0 0 0 L 2 ?' -n 2",
    diff_at_clock_changes: "diff '30 1 * * *' '30 1 * * *' --dialect-b busybox --tz America/New_York -n 2",
    diff_interval: "diff 'rate(5 minutes)' '*/5 * * * *'",
    why_stand_in: "why 'H 9 * * *' '2027-01-15 09:17:03'",
    diff_stand_ins: "diff 'H * * * *' '0 * * * *'",
    diff_json: "diff '* * * * * *' '*/2 * * * * *' -n 2 --format json",
    rules: "rules",
    rule: "rules day-or",
    dialects: "dialects",
dialect: "dialects nestjs",
explain_timer: "explain --file units/backup.timer",
}

#[test]
fn every_planted_fault_is_caught() {
    insta::assert_snapshot!(
        cronx_in(&fixture(""), "check faults.crontab --format concise", b"").out
    );
}

#[test]
fn sarif() {
    let mut log = cronx("check infra --format sarif").json();
    let rules = log["runs"][0]["tool"]["driver"]["rules"].take();
    let result = &log["runs"][0]["results"][0];
    assert_eq!(rules[result["ruleIndex"].as_u64().unwrap() as usize]["id"], result["ruleId"]);
    log["runs"][0]["tool"]["driver"]["version"].take();
    insta::assert_snapshot!(serde_json::to_string_pretty(&log).unwrap());
}

#[test]
fn the_calendar_fits_80_columns() {
    let screen = cronx("explain --calendar=12 '*/20 2 13 * 5' --tz Australia/Lord_Howe").out;
    assert!(screen.contains("December 2027") && screen.contains("warning[day-or]"), "{screen}");
    assert!(screen.lines().all(|line| line.chars().count() <= 80), "{screen}");
}

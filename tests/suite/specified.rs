//! The documented examples of `.cron.js` names and cronhoster settings.

use crate::support::{Tree, cronx, strings, summary};

#[test]
fn each_form_of_name() {
    let cases = [
        ("poll.every.500ms", "2027-01-02T12:00:00.500"),
        ("ping.every.30s", "2027-01-02T12:00:30"),
        ("digest.every.30m", "2027-01-02T12:30:00"),
        ("sync.every.6h", "2027-01-02T18:00:00"),
        ("daily-summary.every.6h", "2027-01-02T18:00:00"),
        ("prune.every.7d", "2027-01-09T12:00:00"),
        ("report.daily.09", "2027-01-03T09:00:00"),
        ("backup.daily.0300", "2027-01-03T03:00:00"),
        ("chime.daily.083000", "2027-01-03T08:30:00"),
        ("sweep.hourly.15", "2027-01-02T12:15:00"),
        ("tick.hourly.3000", "2027-01-02T12:30:00"),
        ("report.hourly.00", "2027-01-02T13:00:00"),
        ("report.hourly.30", "2027-01-02T12:30:00"),
    ];
    for (stem, first) in cases {
        let name = format!("{stem}.cron.js");
        assert_eq!(
            cronx(&format!("next {name} -n 1 --start 2027-01-02T12:00 --tz Asia/Tokyo")).out,
            format!("{first}+00:00\n")
        );
    }
    let run =
        Tree::of(&[("a.b.daily.hourly.15.cron.js", "")]).run("agenda --until 1h --format json");
    assert_eq!(run.json()["name"], "a.b.daily");
}

#[test]
fn a_near_miss_gets_the_right_name_and_hidden_names_are_skipped() {
    let names = [
        "a.daily.9",
        "b.hourly.60",
        "c.every.0s",
        "d.Daily.09",
        "e.daily.0860",
        "helpers",
        "_draft.every.1x",
        "_old/f.daily.9",
    ];
    let names = names.map(|stem| format!("{stem}.cron.js"));
    let tree = Tree::of(&names.each_ref().map(|name| (name.as_str(), "")));
    let expected = [
        "not-a-job a.daily.09.cron.js",
        "not-a-job b.hourly.00.cron.js",
        "not-a-job null",
        "not-a-job d.daily.09.cron.js",
        "not-a-job null",
    ];
    assert_eq!(tree.listed("", "findings", &["rule", "fix"]), expected);
}

#[test]
fn one_base_name_in_one_folder_is_one_mutex() {
    let tree = Tree::of(&[
        ("report.hourly.00.cron.js", ""),
        ("report.hourly.30.cron.js", ""),
        ("other/report.hourly.30.cron.js", ""),
    ]);
    assert_eq!(tree.findings(""), [""; 0]);
    let runs = tree.run("agenda --until 90m --duration 40m --format json").json_lines();
    let skipped: Vec<_> = runs
        .iter()
        .filter(|run| run["skipped"] == true)
        .map(|run| summary(run, &["time", "path"]))
        .collect();
    assert_eq!(skipped, ["2027-01-02T13:00:00+00:00 report.hourly.00.cron.js"]);
    assert_eq!(
        Tree::of(&[("a.hourly.00.cron.js", ""), ("a.daily.09.cron.js", "")]).findings(""),
        ["1 shared-mutex"; 2]
    );
}

/// A settings file with each run on a line of its own, from line 2.
fn settings(extra: &str, runs: &[&str]) -> Tree {
    let run = |values: &&str| {
        let keys = ["name", "month", "day", "hour", "minute", "second"];
        let property = |(key, value): (&str, &str)| {
            let value = if value.starts_with(|c: char| c == '*' || c.is_alphabetic()) {
                format!("\"{value}\"")
            } else {
                value.into()
            };
            format!("\"cronhoster-cron-setting-run-{key}\": {value}")
        };
        format!(
            "{{{}}}",
            keys.into_iter().zip(values.split(' ')).map(property).collect::<Vec<_>>().join(", ")
        )
    };
    let runs = runs.iter().map(run).collect::<Vec<_>>().join(",\n");
    Tree::of(&[(
        "cronhoster-cron-settings.json",
        format!("{{{extra}\"cronhoster-cron-setting-runs\": [\n{runs}\n]}}\n"),
    )])
}

#[test]
fn each_documented_schedule() {
    let cases: [(&[&str], _); 4] = [
        (&["a * * * * 30"], ["2027-01-02T12:00:30", "2027-01-02T12:01:30"]),
        (&["a * * 3.0 0 0"], ["2027-01-03T03:00:00", "2027-01-04T03:00:00"]),
        (&["a * 1 12 0 0"], ["2027-02-01T12:00:00", "2027-03-01T12:00:00"]),
        (&["top * * * * 0", "half * * * * 30"], ["2027-01-02T12:00:30", "2027-01-02T12:01:00"]),
    ];
    for (runs, expected) in cases {
        let report =
            settings("", runs).run("cronhoster-cron-settings.json -n 2 --format json").json();
        assert_eq!(strings(&report["next"]), expected.map(|time| format!("{time}+00:00")));
    }
}

#[test]
fn settings_are_checked_key_by_key() {
    let cases: [(&str, &[&str], &str); 9] = [
        ("", &[], "must be a list of 1 to"),
        ("", &["a * * 3 0"], "`cronhoster-cron-setting-run-second` is required"),
        ("", &["a 13 * 3 0 0"], "an integer from 1 to 12, not `13`"),
        ("", &["a * * \"3\" 0 0"], "an integer from 0 to 23"),
        ("", &["a * * 3.5 0 0"], "not `3.5`"),
        ("", &["a * * 3 0 0", "a * * 4 0 0"], "another run is already named `a`"),
        ("", &["a * * 3 0 0", "b * 1 * 0 0"], "both match at Mon 2027-02-01 03:00:00"),
        (
            "\"cronhoster-cron-setting-maxConcurrent\": 0,",
            &["a * * 3 0 0"],
            "an integer of 1 or more",
        ),
        (
            "\"cronhoster-cron-setting-maxConcurent\": 2,",
            &["a * * 3 0 0"],
            "did you mean `cronhoster-cron-setting-maxConcurrent`",
        ),
    ];
    for (extra, runs, complaint) in cases {
        let messages = settings(extra, runs).listed("", "findings", &["message"]);
        assert!(matches!(&messages[..], [only] if only.contains(complaint)), "{messages:?}");
    }
}

#[test]
fn runs_are_skipped_at_the_ceiling() {
    let skipped = |extra| {
        let runs = settings(extra, &["a * * * * 0"])
            .run("agenda --until 4m --duration 150s --format json")
            .json_lines();
        runs.iter().map(|run| run["skipped"] == true).collect::<Vec<_>>()
    };
    assert_eq!(skipped(""), [false, true, true, false]);
    assert_eq!(
        skipped("\"cronhoster-cron-setting-maxConcurrent\": 2,"),
        [false, false, true, false]
    );
}

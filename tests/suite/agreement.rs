//! Every command gives the same answer about every file in the fixtures.

use std::collections::BTreeSet;
use std::path::Path;

use serde_json::Value;

use crate::recorded::{bytes, cases, lay_out};
use crate::support::{cronx_in, fixture, strings, summary};

fn findings<'a>(objects: impl IntoIterator<Item = &'a Value>) -> BTreeSet<String> {
    let each =
        objects.into_iter().flat_map(|object| object["findings"].as_array().into_iter().flatten());
    each.map(|finding| summary(finding, &["line", "column", "rule", "severity", "message"]))
        .collect()
}

/// Holds `explain --file` and `agenda` to `check`, and returns the jobs of the first.
fn assert_agreement(folder: &Path, arguments: &str) -> Vec<Value> {
    let run =
        |command: &str| cronx_in(folder, &format!("{command} --format json {arguments}"), b"");
    let checked = run("check .").json();
    let listing = run("explain -n 1 --start 2027-01-01 --file .");
    let jobs = listing.json_lines();
    if jobs.is_empty() {
        assert_eq!(
            listing.err.matches("] ").count(),
            findings([&checked]).len(),
            "{}",
            listing.err
        );
    } else {
        assert_eq!(findings(&jobs), findings([&checked]), "{arguments}");
    }
    for job in &jobs {
        let is_here =
            |other: &&Value| (&other["path"], &other["line"]) == (&job["path"], &job["line"]);
        let schedule = checked["schedules"].as_array().unwrap().iter().find(is_here);
        assert!(
            schedule.is_none_or(|schedule| schedule["consequence"] == job["consequence"]),
            "{job}"
        );
        let first =
            job["next"][0].as_str().map(|time| chrono::DateTime::parse_from_rfc3339(time).unwrap());
        assert!(
            first.is_none() || job["consequence"].as_str().unwrap().starts_with("runs"),
            "{job}"
        );
        let period = first.map_or("--until 2d".into(), |first| {
            format!("--from {} --until 1s", (first - chrono::Duration::seconds(1)).to_rfc3339())
        });
        let agenda = run(&format!("agenda --start 2027-01-01 {period}")).json_lines();
        let is_listed = agenda
            .iter()
            .any(|run| run["path"] == job["path"] && run["line"].as_u64() >= job["line"].as_u64());
        assert!(
            if first.is_some() { is_listed } else { !agenda.iter().any(|run| is_here(&run)) },
            "{job}"
        );
    }
    jobs
}

/// Holds the commands that read a pipe to what was said of the same crontab as a file.
fn assert_pipe_agrees(folder: &Path, text: &[u8], arguments: &str, jobs: &[Value]) {
    let run = |command: &str| {
        cronx_in(folder, &format!("{command} --format json {arguments}"), text).json_lines()
    };
    assert_eq!(findings(&run("explain")), findings(jobs), "{jobs:?}");
    let answers = run("next -n 1");
    let times: Vec<_> = answers.iter().filter_map(|answer| answer.get("time")).collect();
    assert_eq!(times, jobs.iter().filter_map(|job| job["next"].get(0)).collect::<Vec<_>>());
    for (answer, job) in run("why - 2027-01-03").iter().zip(jobs) {
        assert_eq!(answer["consequence"], job["consequence"]);
        assert!(answer["runs"] != true || job["next"][0].is_string(), "{job}");
    }
}

#[test]
fn on_the_recorded_files() {
    for case in cases().iter().filter(|case| case["file"].is_string()) {
        let (tree, mut arguments) = (lay_out(case), strings(&case["args"]).join(" "));
        // Only `check` does without a zone.
        arguments.push_str(if arguments.contains("--tz") { "" } else { " --tz UTC" });
        let jobs = assert_agreement(tree.path(), &arguments);
        let text = bytes(&case["text"]);
        if case["file"] == "crontab"
            && text.contains(&b'\n')
            && jobs.first().is_some_and(|job| job["command"].is_string())
        {
            assert_pipe_agrees(tree.path(), &text, &arguments, &jobs);
        }
    }
}

#[test]
fn on_the_repository() {
    assert!(assert_agreement(&fixture("repository"), "--tz Europe/London").len() > 10);
}

#[test]
fn on_the_planted_faults_under_each_daemon() {
    let text = std::fs::read(fixture("faults.crontab")).unwrap();
    let tree = crate::support::Tree::of(&[("crontab", &text)]);
    for daemon in ["vixie", "debian", "cronie", "busybox"] {
        let arguments = format!("-d {daemon} --tz America/New_York");
        assert_pipe_agrees(
            tree.path(),
            &text,
            &arguments,
            &assert_agreement(tree.path(), &arguments),
        );
    }
}

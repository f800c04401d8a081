//! The runs in `fixtures/cases/runs`. `fixtures/README.md` gives their format.

use serde_json::Value;

use super::support::{NOW, fixture, moment};
use crate::dialect::{Dialect, ParseContext, Zones};
use crate::zone::Zone;

/// Says what is wrong with cronx's answer. `accidents` counts the claims about those that it checks.
fn judge(dialect: &'static Dialect, case: &Value, accidents: &mut usize) -> Result<(), String> {
    let from = moment(case["after"].as_str().unwrap_or(NOW));
    let context = ParseContext { job_name: case["job"].as_str(), created_in: Some(from.year()) };
    let spec = dialect.parse(case["expr"].as_str().unwrap(), &context);
    let is_accepted = case["valid"] != false;
    if case["lenient"] == true && !spec.is_valid() {
        // cronx may refuse it. But where it says what the scheduler does, that must be so.
        if spec.errors.iter().any(|error| error.accident.is_none()) {
            return Ok(());
        }
        *accidents += 1;
    } else if spec.is_valid() != is_accepted {
        return Err(format!(
            "errors {:?}",
            spec.errors.iter().map(|error| &error.message).collect::<Vec<_>>()
        ));
    }
    if !is_accepted && spec.errors.iter().all(|error| error.accident.is_some()) {
        let has_runs = spec
            .running_lines()
            .any(|line| line.widest().is_none_or(|calendar| !calendar.is_empty()));
        if has_runs != (case["tag"] == "invalid-but-runs") {
            return Err(spec.describe());
        }
    }
    let Some(expected) = case["next"].as_array() else { return Ok(()) };
    let expected: Vec<_> = expected.iter().map(|time| moment(time.as_str().unwrap())).collect();
    let zones = Zones::of_host(Zone::named(case["tz"].as_str().unwrap_or("UTC")).unwrap());
    // One more is asked for where the runs end, so that one too many would show.
    let count = expected.len() + usize::from(case["ends"] == true || expected.is_empty());
    let runs: Vec<_> = dialect.timetable(&spec, zones, None).after(from).take(count).collect();
    if runs == expected { Ok(()) } else { Err(spec.describe()) }
}

#[test]
fn each_dialect_runs_as_its_scheduler_did() {
    let (mut failures, mut accidents) = (Vec::new(), 0);
    for file in std::fs::read_dir(fixture("cases/runs")).unwrap() {
        let path = file.unwrap().path();
        let dialect = Dialect::named(path.file_stem().unwrap().to_str().unwrap()).unwrap();
        for line in std::fs::read_to_string(&path).unwrap().lines() {
            let problem =
                judge(dialect, &serde_json::from_str(line).unwrap(), &mut accidents).err();
            failures.extend(
                problem.map(|problem| {
                    format!("{dialect:?} {}: {problem}", crate::text::clip(line, 200))
                }),
            );
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
    assert!(accidents > 100, "only {accidents} accidents were checked");
}

//! The recorded cases in `fixtures/cases`. `fixtures/README.md` gives their format.

use std::collections::BTreeSet;
use std::path::Path;

use cronx::dialect::{Clock, DIALECTS, Options};
use cronx::schedule::Field;
use cronx::zone::Zone;
use serde_json::{Value, json};

use crate::support::{BINARY, NOW, Tree, command, finish, fixture, moment, strings, summary};

fn cases(name: &str) -> Vec<Value> {
    let text = std::fs::read_to_string(fixture("cases").join(name)).unwrap();
    // A lone surrogate stands for a byte that is not UTF-8, and is carried here as a private character.
    let cases: Vec<_> = text
        .lines()
        .map(|line| serde_json::from_str(&line.replace("\\udc", "\\uf7")).unwrap())
        .collect();
    assert!(!cases.is_empty());
    cases
}

/// The expected runs, and how many to ask for so that one too many would show.
fn expected_runs(case: &Value) -> (Vec<cronx::schedule::Moment>, usize) {
    let runs: Vec<_> = strings(&case["next"]).into_iter().map(moment).collect();
    let count = runs.len() + usize::from(case["ends"] == true || runs.is_empty());
    (runs, count)
}

#[test]
fn each_dialect_runs_as_its_scheduler_did() {
    for dialect in DIALECTS.into_iter().filter(|dialect| dialect.grammar.has(Field::Weekday)) {
        for case in cases(&format!("runs/{}.jsonl", dialect.name)) {
            let from = moment(case["after"].as_str().unwrap_or(NOW));
            let options = Options { job: case["job"].as_str(), this_year: Some(from.year()) };
            let spec = dialect.parse(case["expr"].as_str().unwrap(), &options);
            if case["lenient"] == true && !spec.is_valid() {
                continue;
            }
            assert_eq!(spec.is_valid(), case["valid"] != false, "{dialect:?} {case}");
            if case["next"].is_array() {
                let clock =
                    Clock::of_host(Zone::named(case["tz"].as_str().unwrap_or("UTC")).unwrap());
                let (expected, count) = expected_runs(&case);
                let runs: Vec<_> =
                    spec.timetable(dialect, clock, None).after(from).take(count).collect();
                assert_eq!(runs, expected, "{dialect:?} {case}");
            }
        }
    }
}

fn explain(case: &Value, expression: &Value, count: usize) -> Value {
    let mut explain = command(BINARY, Path::new("."));
    explain.args(["explain", "--format=json", &format!("--count={count}")]);
    explain.args([
        "--tz",
        case["tz"].as_str().unwrap_or("UTC"),
        "--from",
        case["after"].as_str().unwrap_or(NOW),
    ]);
    explain.args(
        ["dialect", "job"]
            .iter()
            .filter_map(|key| Some(format!("--{key}={}", case[key].as_str()?))),
    );
    finish(explain.args(["--", expression.as_str().unwrap()]), b"").json()
}

fn judge_expression(case: &Value) {
    let (expected, count) = expected_runs(case);
    let got = explain(case, &case["expr"], if case["next"].is_array() { count } else { 12 });
    let findings = got["findings"].as_array().unwrap();
    let has_rule = |rule: &str| findings.iter().any(|finding| finding["rule"] == rule);
    let says = |pattern: &str| {
        pattern
            .split('|')
            .any(|words| got["description"].as_str().unwrap().to_lowercase().contains(words))
    };
    let runs_like = |expression: &Value| explain(case, expression, 12)["next"].clone();
    let mut fixes = findings.iter().map(|finding| &finding["fix"]).filter(|fix| fix.is_string());
    let checks = [
        ("valid", got["valid"] == (case["valid"] != false)),
        (
            "next",
            case["next"].is_null() || strings(&got["next"]).into_iter().map(moment).eq(expected),
        ),
        ("detected", case["detected"].is_null() || case["detected"] == got["dialect"]),
        ("finds", strings(&case["finds"]).into_iter().all(has_rule)),
        ("lacks", !strings(&case["lacks"]).into_iter().any(has_rule)),
        (
            "quiet",
            case["quiet"] != true || findings.iter().all(|finding| finding["severity"] == "note"),
        ),
        ("says", strings(&case["says"]).into_iter().all(says)),
        ("never_says", !strings(&case["never_says"]).into_iter().any(says)),
        ("runs_like", case["runs_like"].is_null() || runs_like(&case["runs_like"]) == got["next"]),
        (
            "fix_like",
            case["fix_like"].is_null()
                || fixes.any(|fix| runs_like(fix) == runs_like(&case["fix_like"])),
        ),
    ];
    for (key, holds) in checks {
        assert!(holds, "{key} fails for {case}: {got}");
    }
}

fn judge_file(case: &Value) {
    let bytes = case["text"].as_str().unwrap().chars().flat_map(|character| match character {
        '\u{f780}'..='\u{f7ff}' => vec![character as u8],
        _ => character.to_string().into_bytes(),
    });
    let tree = Tree::of(&[(case["file"].as_str().unwrap(), bytes.collect::<Vec<_>>())]);
    let arguments = strings(&case["args"]).join(" ");
    let got = tree.run(&format!("check --format json {arguments}")).json();
    let found: BTreeSet<_> = got["findings"]
        .as_array()
        .unwrap()
        .iter()
        .map(|finding| summary(finding, &["line", "rule"]))
        .collect();
    let wanted = case["finds"]
        .as_array()
        .into_iter()
        .flatten()
        .map(|pair| format!("{} {}", pair[0], pair[1].as_str().unwrap()));
    let wanted: BTreeSet<_> = wanted.collect();
    assert!(found.is_superset(&wanted), "{case}: {got}");
    assert!(
        case["quiet"] != true
            || tree.findings(&arguments).iter().all(|finding| wanted.contains(finding)),
        "{case}: {got}"
    );
    let listed = got["schedules"]
        .as_array()
        .unwrap()
        .iter()
        .map(|item| json!([item["line"], item["dialect"], item["timezone"]]));
    assert!(
        case["schedules"].is_null() || listed.collect::<Value>() == case["schedules"],
        "{case}: {got}"
    );
}

#[test]
fn the_commands_give_the_recorded_answers() {
    for case in ["explain.jsonl", "zones.jsonl", "crontabs.jsonl", "repositories.jsonl"]
        .into_iter()
        .flat_map(cases)
    {
        if case["file"].is_string() { judge_file(&case) } else { judge_expression(&case) }
    }
}

//! The recorded answers in `fixtures/cases`. `fixtures/README.md` gives their format.

use std::collections::BTreeSet;
use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::path::Path;

use regex::Regex;
use serde_json::{Value, json};

use crate::support::{BINARY, NOW, Tree, command, finish, fixture, strings};

/// Each key of a case, and whether the answer meets it.
type Checks = Vec<(&'static str, bool)>;

pub fn cases() -> Vec<Value> {
    let files = std::fs::read_dir(fixture("cases")).unwrap().map(|entry| entry.unwrap().path());
    let texts =
        files.filter(|path| path.is_file()).map(|path| std::fs::read_to_string(path).unwrap());
    // A lone surrogate stands for a byte that is not UTF-8, and is carried here as a private character.
    let parse = |line: &str| serde_json::from_str(&line.replace("\\udc", "\\uf7")).unwrap();
    texts.flat_map(|text| text.lines().map(parse).collect::<Vec<_>>()).collect()
}

pub fn bytes(text: &Value) -> Vec<u8> {
    let encode = |character| match character {
        '\u{f780}'..='\u{f7ff}' => vec![character as u8],
        _ => character.to_string().into_bytes(),
    };
    text.as_str().unwrap_or_default().chars().flat_map(encode).collect()
}

fn members(object: &Value) -> impl Iterator<Item = (&str, &Value)> {
    object.as_object().into_iter().flatten().map(|(name, value)| (name.as_str(), value))
}

fn items(list: &Value) -> &[Value] {
    list.as_array().map_or(&[], Vec::as_slice)
}

pub fn lay_out(case: &Value) -> Tree {
    let files =
        members(&case["files"]).chain(case["file"].as_str().map(|name| (name, &case["text"])));
    let tree = Tree::of(&[] as &[(&str, &str)]);
    for (name, text) in files {
        tree.write(OsStr::from_bytes(&bytes(&name.into())), bytes(text));
    }
    for (name, mode) in members(&case["modes"]) {
        let mode = u32::from_str_radix(mode.as_str().unwrap(), 8).unwrap();
        std::fs::set_permissions(tree.path().join(name), PermissionsExt::from_mode(mode)).unwrap();
    }
    for (name, target) in members(&case["links"]) {
        let link = tree.path().join(name);
        std::fs::create_dir_all(link.parent().unwrap()).unwrap();
        symlink(target.as_str().unwrap(), link).unwrap();
    }
    tree
}

fn matches(flags: &str, pattern: &str, text: &str) -> bool {
    Regex::new(&format!("(?{flags}){pattern}")).unwrap().is_match(text)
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

fn judge_expression(case: &Value) -> (Checks, String) {
    let instants = |times| {
        strings(times)
            .into_iter()
            .map(|time| chrono::DateTime::parse_from_rfc3339(time).unwrap())
            .collect::<Vec<_>>()
    };
    let count = case["next"]
        .as_array()
        .map_or(12, |runs| runs.len() + usize::from(case["ends"] == true || runs.is_empty()));
    let got = explain(case, &case["expr"], count);
    let findings = items(&got["findings"]);
    let has_rule = |rule: &str| findings.iter().any(|finding| finding["rule"] == rule);
    let says = |pattern: &str| matches("i", pattern, got["description"].as_str().unwrap());
    let runs_like = |expression: &Value| explain(case, expression, 12)["next"].clone();
    let mut fixes = findings.iter().map(|finding| &finding["fix"]).filter(|fix| fix.is_string());
    let checks = vec![
        ("valid", got["valid"] == (case["valid"] != false)),
        ("next", case["next"].is_null() || instants(&got["next"]) == instants(&case["next"])),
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
    (checks, got.to_string())
}

fn judge_file(case: &Value) -> (Checks, String) {
    let got = lay_out(case)
        .run(&format!("check --format json {}", strings(&case["args"]).join(" ")))
        .json();
    let (findings, schedules) = (items(&got["findings"]), items(&got["schedules"]));
    let loud = || findings.iter().filter(|finding| finding["severity"] != "note");
    let placed = |finding: &Value| json!([finding["line"], finding["rule"]]).to_string();
    let wanted: BTreeSet<_> = items(&case["finds"]).iter().map(Value::to_string).collect();
    let listed =
        schedules.iter().map(|item| json!([item["line"], item["dialect"], item["timezone"]]));
    let unchecked = items(&got["unchecked"]).iter().map(|place| place["line"].clone());
    let says = strings(&case["says"]);
    let is_said = |(pattern, schedule): (&&str, &Value)| {
        matches("i", pattern, schedule["description"].as_str().unwrap_or_default())
    };
    let checks = vec![
        ("finds", wanted.is_subset(&findings.iter().map(placed).collect())),
        ("lacks", findings.iter().all(|finding| !items(&case["lacks"]).contains(&finding["rule"]))),
        (
            "flags",
            strings(&case["flags"])
                .into_iter()
                .all(|rule| loud().any(|finding| finding["rule"] == rule)),
        ),
        ("quiet", case["quiet"] != true || loud().all(|finding| wanted.contains(&placed(finding)))),
        (
            "schedules",
            case["schedules"].is_null() || listed.collect::<Value>() == case["schedules"],
        ),
        (
            "says",
            says.is_empty()
                || says.len() == schedules.len() && says.iter().zip(schedules).all(is_said),
        ),
        (
            "unchecked",
            case["unchecked"].is_null() || unchecked.collect::<Value>() == case["unchecked"],
        ),
    ];
    (checks, got.to_string())
}

fn judge_command(case: &Value) -> (Checks, String) {
    let tree = lay_out(case);
    let outcome = finish(
        command(BINARY, tree.path()).args(strings(&case["run"])).args(["--from", NOW]),
        &bytes(&case["stdin"]),
    );
    let said = outcome.out + &outcome.err;
    let prints = |pattern| matches("m", pattern, &said);
    let checks = vec![
        (
            "exit",
            case["exit"]
                .as_i64()
                .map_or(outcome.status < 2, |status| status == i64::from(outcome.status)),
        ),
        ("prints", strings(&case["prints"]).into_iter().all(prints)),
        ("never_prints", !strings(&case["never_prints"]).into_iter().any(prints)),
        (
            "leaves",
            members(&case["leaves"])
                .all(|(name, text)| std::fs::read(tree.path().join(name)).unwrap() == bytes(text)),
        ),
    ];
    (checks, said)
}

#[test]
fn the_commands_give_the_recorded_answers() {
    let cases = cases();
    assert!(cases.len() > 150);
    let mut failures = Vec::new();
    for case in cases {
        let (checks, answer) = match (&case["run"], &case["file"]) {
            (Value::Array(_), _) => judge_command(&case),
            (_, Value::String(_)) => judge_file(&case),
            _ => judge_expression(&case),
        };
        failures.extend(
            checks
                .iter()
                .filter(|(_, holds)| !holds)
                .map(|(key, _)| format!("{key} fails for {case}: {answer}")),
        );
    }
    assert!(failures.is_empty(), "{}", failures.join("\n\n"));
}

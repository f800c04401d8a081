//! Phrases, and the comments beside schedules.

use crate::support::{Tree, cronx, fixture, piped, strings};

fn text_of(name: &str) -> String {
    std::fs::read_to_string(fixture(name)).unwrap()
}

#[test]
fn phrases_are_written_or_refused() {
    let objects =
        piped("write --to spring --tz UTC --format json", text_of("phrases.txt")).json_lines();
    let row = |object: &serde_json::Value| {
        let answer = object["reason"].as_str().map_or_else(
            || {
                format!(
                    "{} on {}",
                    strings(&object["expressions"]).join(" and "),
                    object["timezone"].as_str().unwrap()
                )
            },
            |reason| format!("refused: {reason}"),
        );
        format!("{}\n    {answer}\n", object["words"].as_str().unwrap())
    };
    assert_eq!(objects.len(), text_of("phrases.txt").lines().count());
    insta::assert_snapshot!(objects.iter().map(row).collect::<String>());
}

#[test]
fn write_says_what_it_assumed_and_what_the_target_needs() {
    let cases = [
        "last working day of the month at 6pm --to quartz",
        "weekly",
        "every 90 minutes",
        "every 7 minutes",
        "every 7 minutes --to kubernetes",
        "last day of the month at 23:00",
        "last working day of the month at 6pm",
        "first Monday of the month at 9am Berlin time --to kubernetes",
        "every other week on Monday and Thursday at 5am",
        "every 10 days",
        "every other week --to eventbridge",
        "weekdays at 9am Asia/Tokyo",
        "weekdays at 7am Asia/Tokyo --tz UTC",
        "weekdays at 9am Asia/Tokyo --to systemd",
        "weekdays at 9am Asia/Tokyo --to cloudflare",
        "weekdays at 9am Europe/London --tz UTC",
        "weekdays at 9am Europe/London --to debian --tz UTC",
        "daily at 2:30am --to kubernetes --tz America/New_York",
        "every weekday at 9am unless it rains",
        "at boot",
    ];
    let row = |case: &str| {
        let outcome = cronx(&format!("write {case}"));
        assert_eq!(outcome.status, i32::from(outcome.out.is_empty()), "{case}");
        format!("$ {case}\n{}{}", outcome.out, outcome.err.replace("\n\n", "\n"))
    };
    insta::assert_snapshot!(cases.map(row).join("\n"));
}

#[test]
fn the_other_commands_take_phrases() {
    assert_eq!(cronx("diff '0 9 * * 1-5' 'weekdays at 9am' --tz Europe/London").status, 0);
    assert_eq!(
        cronx("diff '0 30 2 * * ?' 'daily at 2:30' -d quartz --tz America/New_York").status,
        0
    );
    assert_eq!(cronx("diff '0 9 * * 1-6' 'weekdays at 9am'").status, 1);
    assert_eq!(cronx("why 'last Friday of the month at noon' '2027-01-29 12:00'").status, 0);
    assert_eq!(cronx("next Mon 09:00 -n 1").out, "2027-01-04T09:00:00+00:00\n");
    assert!(cronx("write 9am Tokyo time --to azure").err.contains("`WEBSITE_TIME_ZONE`"));
    insta::assert_snapshot!(cronx("every 90 minutes on weekdays").out);
}

#[test]
fn only_a_plainly_wrong_comment_is_reported() {
    let cases = text_of("comments.tsv");
    let mut workflow = String::from("on:\n  schedule:\n");
    let mut expected = Vec::new();
    for (index, case) in cases.lines().enumerate() {
        let [verdict, expression, comment] = case.split('\t').collect::<Vec<_>>()[..] else {
            panic!("{case}")
        };
        workflow += &match index % 2 {
            0 => format!("    # {comment}\n    - cron: '{expression}'\n\n"),
            _ => format!("\n    - cron: '{expression}' # {comment}\n\n"),
        };
        expected.extend((verdict == "wrong").then_some(case));
    }
    let report =
        Tree::of(&[(".github/workflows/a.yml", workflow)]).run("check . --format json").json();
    let findings = report["findings"]
        .as_array()
        .unwrap()
        .iter()
        .filter(|finding| finding["rule"] == "wrong-comment");
    let found: Vec<_> = findings
        .map(|finding| {
            cases.lines().nth(finding["line"].as_u64().unwrap() as usize / 3 - 1).unwrap()
        })
        .collect();
    assert_eq!(found, expected);
}

#[test]
fn a_comment_counts_only_for_a_schedule_that_is_its_own() {
    let crontab = "# on Monday and Thursday\n0 1 * * 1 a\n0 2 * * 4 b\n\n\
                   0 3 * * * echo 'a # every 5 minutes'\n\n\
                   # every 5 minutes\n\n0 4 * * * c\n\
                   # every 5 minutes\n0 5 * * * d # cronx: ignore[wrong-comment]\n\
                   # every 5 minutes\n0 6 * * * e\n";
    let env = "# every 5 minutes, with the key hunter2\nSYNC_CRON=\"0 6 * * *\"\n";
    assert_eq!(
        Tree::of(&[("crontab", crontab), (".env", env)]).findings("check ."),
        ["13 wrong-comment"]
    );
}

#[test]
fn a_phrase_that_is_given_as_another_dialect_is_pointed_to_write() {
    let outcome = cronx("explain 'every weekday at 9am' -d quartz");
    assert!((outcome.out + &outcome.err).contains("`cronx write --to quartz`"));
}

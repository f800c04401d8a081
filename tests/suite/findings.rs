//! The expression rules: their examples, severities and messages.

use crate::support::{Tree, command, cronx, finish, reference, summary};

#[test]
fn each_rule_is_drawn_by_its_example() {
    for rule in reference("rules") {
        let [name, example] = ["name", "example"].map(|key| rule[key].as_str().unwrap());
        let empty = Tree::of(&[] as &[(&str, &str)]);
        let outcome = finish(command("sh", empty.path()).args(["-c", example]), b"");
        assert!(
            outcome.out.contains(&format!("[{}]", name)),
            "{}: {}{}",
            name,
            outcome.out,
            outcome.err
        );
    }
}

/// Each case's arguments, and then its findings a line each.
fn table(cases: &[&str]) -> String {
    let block = |arguments: &&str| {
        let report = cronx(&format!("explain --format json {arguments}")).json();
        let row =
            |finding| format!("  {}\n", summary(finding, &["severity", "rule", "message", "fix"]));
        format!(
            "{arguments}\n{}",
            report["findings"].as_array().unwrap().iter().map(row).collect::<String>()
        )
    };
    cases.iter().map(block).collect()
}

#[test]
fn severities_and_messages() {
    insta::assert_snapshot!(table(&[
        "'0 3 1-7 * MON'",
        "'0 0 1-31 * MON'",
        "'0 0 0 29 * SUN#5' -d spring",
        "'0 0 1-7 2-1 SUN'",
        "'0 0 */14 * FRI'",
        "'0 0 1-7 * */7'",
        "'0 0 */100,1-7 * MON'",
        "'0 0 */2 * MON' -d kubernetes",
        "'0 */7 * * *'",
        "'*/45 9 * * *'",
        "'0 0 */2 * *'",
        "'0 0 */7 * *'",
        "'0 0 * * */2'",
        "'0 0 1 */5 *'",
        "'H/7 * * * *' --job a",
        "'*/60 * * * *'",
        "'*/2147483647 * * * *' -d jenkins",
        "'*/120 * * * *'",
        "'0 */36 * * *'",
        "'H/1 * * * *' --job a",
        "'* 9-17 * * *'",
        "'* */2 * * *'",
        "'0-59 2 * * *'",
        "'* 5 * * * *' -d spring",
        "'0 0 * * FRI-MON'",
        "'0 0 29 2 *'",
        "'cron(5 4 ? * SAT#5 2029)'",
        "'0 0 29-31 * */7'",
        "'0 0 9 31W * ?' -d quartz",
        "'0 0 0 * * */2' -d spring",
        "'* H * * *' --job a",
        "'0 0 */2 * FRI' -d github",
        "'0 0 29 * *'",
        "'0 0 0 31 * ?' -d quartz",
        "'0 0 0 ? * FRI#5' -d quartz",
        "'cron(0 0 1 1 ? 2020)'",
        "'at(2020-01-01T00:00:00)'",
        "'0 0 9 ? * 1-5' -d quartz",
        "'0 9 * * 0,6'",
        "'0,58 * * * *' -d github",
        "'CRON_TZ=Asia/Tokyo 0 9 * * *'",
        "'TZ=Asia/Tokyo 0 9 * * *'",
        "'TZ=Asia/Tokyo\n@daily' --job a",
        "'rate(1 hour)' -d eventbridge-rules --tz Asia/Tokyo",
    ]));
}

#[test]
fn each_scheduler_has_its_own_night() {
    let dialects = ["vixie", "busybox", "kubernetes", "github", "jenkins"];
    let mut cases: Vec<_> =
        dialects.iter().map(|dialect| format!("'0,30 1,2 * * *' -d {dialect}")).collect();
    cases.extend(
        [
            "'0 30 1,2 * * ?' -d quartz",
            "'cron(30 1,2 * * ? *)'",
            "'*/30 1 * * *'",
            "'0 * * * *'",
            "'H H * * *'",
            "'H 2 * * *'",
        ]
        .map(String::from),
    );
    cases.push("'CRON_TZ=UTC\n30 6 * * *' -d cronie".into());
    let cases: Vec<_> = cases
        .iter()
        .map(|case| format!("{case} --tz America/New_York --ignore jenkins-hash"))
        .collect();
    insta::assert_snapshot!(table(&cases.iter().map(String::as_str).collect::<Vec<_>>()));
}

#[test]
fn refusals_name_the_cause_and_the_repair() {
    insta::assert_snapshot!(table(&[
        "''",
        "'0 9 * *'",
        "'0 24 * * *'",
        "'0 24 * * MON'",
        "'0 9 * * monday-friday'",
        "'0 9 * * 1, 3'",
        "'0 9 - 17 * * *'",
        "'０ 9 * * *'",
        "'0 9 * * ?'",
        "'0 0 L * *'",
        "'0 0 * * 5#3'",
        "'0 9:30 * * *'",
        "'*/0 * * * *'",
        "'0 0 * JAN JAN'",
        "@Daily",
        "@minutely",
        "daily",
        "'* /5 * * * *'",
        "'0 12 * * * 2027'",
        "'0 9 * * 1–5'",
        "'0 0 1st * 1..5'",
        "'0 9 * * * * /bin/job'",
        "'# 0 9 * * *'",
        "'rate(5m)'",
        "'5-64/30 * * * *' -d cronie",
        "'0 0 0 * *' -d busybox",
        "'0 0 9 ? * 6#3,2' -d quartz",
        "'0 5, 9 * * ?' -d quartz",
        "'0 0 0 * * 2#6' -d spring",
        "'0 9 Cargo.toml src Cargo.toml src Cargo.toml src'",
        "'0 0 12 * * ?' -d vixie",
        "'5/15 * * * *' -d debian",
        "'5/15 * * * *' -d busybox",
        "'0 0 * * 7' -d busybox",
        "'0 0 * * 1-7' -d kubernetes",
        "'0 0 * * SAT-SUN' -d kubernetes",
        "'@every 1d'",
        "@daily -d github",
        "'0 9 * * MON-FRI' -d jenkins",
        "'h * * * *' -d jenkins",
        "'TZ=Asia/Tokio\nH 9 * * *'",
        "'0 9 * * *' -d quartz",
        "'0 9 * * 1-5' -d quartz",
        "'0 0 9 ? * MON-FRI/2' -d quartz",
        "'0 0 9 ? * MONDAY-FRIDAY' -d quartz",
        "'0 0 9 ? * 0' -d quartz",
        "'0 0 9 * * SUN-SUN' -d spring",
        "'cron(0 9 * * MON *)'",
        "'cron(0 9 1 * MON *)'",
        "'rate(5 minute)' -d eventbridge-rules",
        "'rate(1 week)'",
        "'cron(0 0 1 1 ? 2020)' -d eventbridge-scheduler",
        "'at(2027-02-30T00:00:00)'",
        "a.dayly.09.cron.js",
        "a.daily.930.cron.js",
        "a.every.5min.cron.js",
    ]));
}

//! Limits, hostile text, odd file systems and the ends of the calendar.

use std::process::Stdio;

use crate::support::{BINARY, Tree, command, cronx, finish, fixture, piped};

#[test]
fn input_past_a_limit_gets_a_short_refusal() {
    let long_list = format!("{} * * * *", "1,".repeat(500_000));
    let outcome = piped("explain --format json", format!("{long_list}\n@daily\n"));
    assert!(outcome.out.len() < 3_000 && outcome.out.contains("limit"));
    assert_eq!(outcome.json_lines()[1]["valid"], true);

    let bomb = (1..30).fold("a0: &a0 [x]\n".to_owned(), |text, level| {
        format!("{text}a{level}: &a{level} [*a{0}, *a{0}, *a{0}]\n", level - 1)
    });
    let files = [
        ("crontab", format!("{long_list} job\n")),
        ("crontab", "\n".repeat(1_100_001)),
        ("a.yaml", format!("kind: CronJob\nschedule: {}", "[".repeat(100_000))),
        ("a.yaml", format!("kind: CronJob\nschedule:\n{}x", "- ".repeat(100_000))),
        ("a.yaml", format!("kind: CronJob\nschedule: x\n{bomb}")),
        ("a.json", format!("{{\"kind\": \"CronJob\", \"schedule\": {}", "[".repeat(100_000))),
        ("a.tf", format!("schedule_expression = {}", "(".repeat(100_000))),
        ("cronhoster-cron-settings.json", "[".repeat(100_000)),
        ("Jenkinsfile", format!("cron('{}')", "H * * * *\\n".repeat(1_001))),
    ];
    for (name, text) in files {
        let outcome = Tree::of(&[(name, text)]).run("check");
        assert!(
            outcome.status == 1 && outcome.out.len() < 1_500,
            "{name}: {}{}",
            outcome.out,
            outcome.err
        );
    }
}

#[test]
fn a_huge_file_is_refused_without_being_read() {
    let tree = Tree::of(&[("crontab", ""), ("data.json", "")]);
    for name in ["crontab", "data.json"] {
        std::fs::File::create(tree.path().join(name)).unwrap().set_len(8 << 30).unwrap();
    }
    let outcome = tree.run("check");
    assert_eq!((outcome.status, outcome.err.lines().count()), (2, 1));
    assert!(outcome.err.contains("crontab: it is over the limit"));
}

#[test]
fn control_characters_never_reach_the_output_raw() {
    let hostile = "\x1b[31m\x07\u{9b}\u{202e}";
    let crontab = format!(
        "0 0 13 * FRI echo {hostile}\n{hostile}\n0 {hostile} * * * job\nCRON_TZ={hostile}\n0 13 * * * {hostile}\n"
    );
    let tree = Tree::of(&[(&format!("a{hostile}\n::error::x.cron"), crontab)]);
    let formats = ["text", "concise", "json", "github", "sarif"]
        .map(|format| format!("check --format {format}"));
    let others = ["agenda", "agenda --format json", "explain --file ."].map(String::from);
    let arguments = [
        format!("'0 {hostile} * * *'"),
        format!("'0 0 * * * {hostile}'"),
        format!("check '{hostile}'"),
        format!("@daily --tz '{hostile}'"),
    ];
    for arguments in formats.into_iter().chain(others).chain(arguments) {
        let outcome = tree.run(&arguments);
        let all = outcome.out + &outcome.err;
        assert!(
            !all.is_empty()
                && !all.contains(['\x1b', '\x07', '\u{9b}', '\u{202e}'])
                && !all.contains("\n::error::"),
            "{arguments}: {all:?}"
        );
    }
}

#[test]
fn the_calendar_ends_quietly() {
    assert_eq!(cronx("next '0 0 1 1 *' --from 9998-06-01").out, "9999-01-01T00:00:00+00:00\n");
    assert_eq!(cronx("prev '0 0 1 1 *' --from 0001-06-01").out, "0001-01-01T00:00:00+00:00\n");
    for from in ["0001-01-01", "9999-12-31T23:59:59"] {
        for zone in ["Pacific/Kiritimati", "America/New_York"] {
            let commands = [
                "explain '* * * * *' --calendar --duration 100y",
                "diff @daily @weekly",
                "convert @daily --to-tz UTC",
                "agenda",
                "check",
            ];
            for arguments in
                commands.map(String::from).into_iter().chain([format!("why @daily {from}")])
            {
                let outcome = cronx(&format!("{arguments} --from {from} --tz {zone}"));
                assert!(outcome.status < 2, "{arguments} {from} {zone}: {}", outcome.err);
            }
        }
    }
}

#[test]
fn apia_has_no_30_december_2011() {
    let runs = cronx("next '0 12 * * *' --tz Pacific/Apia --from 2011-12-29 -n 2").out;
    assert_eq!(runs, "2011-12-29T12:00:00-10:00\n2011-12-31T12:00:00+14:00\n");
}

#[test]
#[cfg(unix)]
fn symlink_loops_and_named_pipes_are_passed_over() {
    let tree = Tree::of(&[("real.cron", "@daily job\n")]);
    let setup = "ln -s . loop && ln -s self.cron self.cron && ln -s real.cron link.cron && mkfifo crontab && ln -s crontab pipe.cron";
    assert_eq!(finish(command("sh", tree.path()).args(["-c", setup]), b"").status, 0);
    assert_eq!(tree.listed("", "schedules", &["path"]), ["link.cron", "real.cron"]);
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let mut next = command(BINARY, &fixture(""));
    let mut child = next
        .args(["next", "* * * * *", "-n", "999999999"])
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    drop(child.stdout.take());
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_an_error() {
    for arguments in ["@daily", "check", "man", "completions zsh", "--help"] {
        let outcome = finish(
            command("sh", &fixture("repository"))
                .args(["-c", &format!("cronx {arguments} > /dev/full")]),
            b"",
        );
        assert!(outcome.status == 2 && outcome.err.contains("cannot write"), "{arguments}");
    }
}

#[test]
fn findings_past_the_limit_are_counted_but_not_listed() {
    let tree = Tree::of(&[("crontab", "A=$B\n".repeat(100_000 + 5))]);
    let outcome = tree.run("check --format concise");
    assert_eq!(outcome.out.lines().count(), 100_000);
    assert!(
        outcome.err.contains("100,005 warnings") && outcome.err.contains("Not listed: 5 findings")
    );
    assert_eq!(tree.run("check --ignore env-literal").status, 0);
}

#[cfg(target_os = "linux")]
#[test]
fn a_very_deep_tree_is_walked() {
    let tree = Tree::of(&[(&format!("{}crontab", "a/".repeat(1_900)), "0 1 * * * job\n")]);
    assert!(tree.run("check").out.contains("Checked 1 schedule"));
}

//! `check --since` and `diff --since`.

use crate::support::{Tree, summary};

fn committed(files: &[(&str, &str)]) -> Tree {
    let tree = Tree::of(files);
    ["init -q", "add -Af", "commit -qm first"].iter().for_each(|command| tree.git(command));
    tree
}

fn cron_job(name: &str, spec: &str) -> String {
    format!("apiVersion: batch/v1\nkind: CronJob\nmetadata:\n  name: {name}\nspec:\n  {spec}\n")
}

fn new_findings(tree: &Tree, paths: &str) -> Vec<String> {
    tree.listed(&format!("--since HEAD {paths}"), "findings", &["path", "line", "rule"])
}

#[test]
fn a_finding_that_has_only_moved_is_not_new() {
    let workflow = "on:\n  schedule:\n    - cron: '* 4 * * *'\n";
    let tree = committed(&[
        ("crontab", "* 1 * * * a\n0 2 * * * b $(date +%F)\n* 3 * * * c\n"),
        ("old/jobs.cron", "* 5 * * * d\r\n"),
        (".github/workflows/a.yml", workflow),
        (".gitignore", "old\n"),
    ]);
    tree.write("crontab", "# moved\n5 2 * * * b $(date +%F)\n*  1 * * * a\n* 1 * * * new\n");
    tree.write("other.cron", "* 3 * * * c\n");
    tree.git("mv old new");
    tree.git("mv .github/workflows/a.yml .github/workflows/b.yml");
    assert_eq!(new_findings(&tree, ""), ["crontab 4 star-minute"]);
    assert_eq!(new_findings(&tree, "new/jobs.cron old/jobs.cron"), [""; 0]);
    assert_eq!(tree.run("check --since HEAD new").status, 0);
}

#[test]
fn a_copy_of_an_old_finding_is_new() {
    let tree = committed(&[("b.cron", "* 1 * * * a\n")]);
    tree.write("a.cron", "* 1 * * * a\n");
    assert_eq!(new_findings(&tree, ""), ["a.cron 1 star-minute"]);
    assert_eq!(new_findings(&tree, "a.cron"), ["a.cron 1 star-minute"]);
}

#[test]
fn both_revisions_are_judged_by_todays_settings() {
    let tree = committed(&[("docker/crontab", "0 0 * * 7 a\n")]);
    tree.write("cronx.toml", "[[override]]\npaths = ['docker/**']\ndialect = 'busybox'\n");
    assert_eq!(
        ["check", "check --since HEAD", "diff --since HEAD"]
            .map(|command| tree.run(command).status),
        [1, 0, 0]
    );
}

#[test]
fn a_revision_that_cannot_be_had_is_named_with_the_cause() {
    let tree = committed(&[("crontab", "0 1 * * * a\n")]);
    tree.git("commit -qm second --allow-empty");
    tree.git(&format!("clone -q --depth 1 file://{} shallow", tree.path().display()));
    let cases = [
        (tree.run("check --since nowhere"), "no such revision"),
        (tree.run("diff --since=--all"), "no such revision"),
        (tree.run("check --since HEAD~1 shallow"), "shallow clone"),
        (tree.run("check --since HEAD -"), "standard input"),
        (Tree::of(&[("crontab", "")]).run("diff --since HEAD"), "git repository"),
    ];
    for (outcome, cause) in cases {
        assert!(outcome.status == 2 && outcome.err.contains(cause), "{}", outcome.err);
    }
}

#[test]
fn nothing_that_the_repository_names_is_run() {
    let tree =
        committed(&[("crontab", "* 1 * * * a\n"), (".gitattributes", "* filter=x diff=x\n")]);
    for key in
        ["filter.x.smudge", "filter.x.clean", "diff.x.textconv", "core.fsmonitor", "core.pager"]
    {
        tree.git(&format!("config {key} 'touch {}/ran'", tree.path().display()));
    }
    tree.write("crontab", "* 2 * * * a\n");
    assert_eq!(
        ["check", "diff"].map(|command| tree.run(&format!("{command} --since HEAD")).status),
        [1, 1]
    );
    assert!(!tree.path().join("ran").exists());
}

#[test]
fn a_new_spelling_or_place_is_no_change() {
    let tree = committed(&[(
        "crontab",
        "0 9 * * 1-5 /opt/report\n@daily a\n0 8,20 * * * b\n0 3 * * * /opt/prune\n",
    )]);
    tree.write(
        "crontab",
        "0 8 * * * b\n0 9 * * MON-FRI /opt/report\n0 20 * * * b\n0 3 * * * /opt/prune >/dev/null\n",
    );
    tree.write(".github/workflows/a.yml", "on:\n  schedule:\n    - cron: '0 4 * * *'\n");
    ["add .github", "commit -qm second", "mv .github/workflows/a.yml .github/workflows/b.yml"]
        .iter()
        .for_each(|command| tree.git(command));
    tree.write("more.cron", "0 0 * * * a\n");
    let outcome = tree.run("diff --since HEAD");
    assert_eq!((outcome.status, &*outcome.out), (0, "No schedule has changed since HEAD.\n"));
}

#[test]
fn changes_in_meaning_are_listed() {
    let nightly = "schedule: '0 3 * * *'";
    let tree = committed(&[
        ("crontab", "0 9 * * 5 /opt/payroll\n0 1 * * * /opt/old\n@reboot /opt/warm\n"),
        ("a.yaml", &cron_job("sync", nightly)),
        ("b.yaml", &cron_job("prune", nightly)),
    ]);
    tree.write(
        "crontab",
        "0 9 1 * * /opt/payroll\n0 1 * * * echo `date` | mail @all <b>\n61 * * * * /opt/warm\n",
    );
    tree.write("a.yaml", cron_job("sync", &format!("{nightly}\n  timeZone: Asia/Tokyo")));
    tree.write("b.yaml", cron_job("prune", &format!("{nightly}\n  suspend: true")));
    let json = tree.run("diff --since HEAD --format json");
    let rows: Vec<_> = json
        .json_lines()
        .iter()
        .map(|change| summary(change, &["path", "line", "change"]))
        .collect();
    let expected = [
        "a.yaml 6 changed",
        "b.yaml 6 changed",
        "crontab 1 changed",
        "crontab 2 removed",
        "crontab 2 added",
        "crontab 3 changed",
    ];
    assert_eq!((json.status, rows), (1, expected.map(String::from).into()));
    insta::assert_snapshot!(
        ["text", "markdown"]
            .map(|format| tree.run(&format!("diff --since HEAD --format {format}")).out)
            .join("\n")
    );
}

#[test]
fn jobs_of_one_name_are_told_apart_by_file_and_namespace() {
    let job = |namespace: &str, hour: u32| {
        cron_job(&format!("sync\n  namespace: {namespace}"), &format!("schedule: '0 {hour} * * *'"))
    };
    let both = |one, other| format!("{}---\n{}", job("a", one), job("b", other));
    let tree = committed(&[
        ("dev.yaml", &job("c", 1)),
        ("prod.yaml", &job("c", 2)),
        ("two.yaml", &both(3, 4)),
    ]);
    [("dev.yaml", job("c", 2)), ("prod.yaml", job("c", 1)), ("two.yaml", both(4, 3))]
        .iter()
        .for_each(|(name, text)| tree.write(name, text));
    assert!(tree.run("diff --since HEAD").out.ends_with("4 changed.\n"));
    tree.write("dev.yaml", "kind: CronJob\nspec:\n\tschedule: '0 1 * * *'\n");
    assert!(tree.run("diff --since HEAD").out.contains("dev.yaml now has an error"));
}

#[test]
fn the_revision_has_the_files_that_a_reader_looks_in() {
    let tree = committed(&[
        ("a.timer", "[Timer]\nOnCalendar=daily\n[Install]\nWantedBy=timers.target\n"),
        ("a.service", "[Service]\nType=oneshot\nRemainAfterExit=yes\nExecStart=/bin/a\n"),
        ("app/tasks.py", "from celery.schedules import crontab\nx = crontab(minute=0, hour=9)\n"),
        ("app/settings.py", "CELERY_TIMEZONE = 'Asia/Tokyo'\n"),
    ]);
    let statuses = || {
        ["check", "check --since HEAD", "diff --since HEAD"].map(|command| tree.run(command).status)
    };
    assert_eq!(statuses(), [1, 0, 0]);
    tree.write("app/settings.py", "CELERY_TIMEZONE = 'Asia/Dubai'\n");
    assert_eq!(statuses(), [1, 0, 1]);
}

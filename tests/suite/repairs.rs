//! `check --fix` and `--diff`, on the disk.

use std::fs;

use crate::support::{Tree, cronx, piped};

const WRONG: &str = "0 9 * * Monday job\n";
const RIGHT: &str = "0 9 * * Mon job\n";

fn text_of(tree: &Tree, name: &str) -> String {
    fs::read_to_string(tree.path().join(name)).unwrap()
}

#[test]
fn the_faults_of_a_whole_file_are_mended() {
    let wide: Vec<u8> =
        "\u{feff}0 1 * * * é\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    let cases: [(&[u8], &str); 5] = [
        (b"\xef\xbb\xbf0 1 * * * a\r\n\r\n0 2 * * * b", "0 1 * * * a\n\n0 2 * * * b\n"),
        (b"0 1 * * * a\r0 2 * * * b\r", "0 1 * * * a\n0 2 * * * b\n"),
        (b"0 1 * * * a >log 2&>1\n", "0 1 * * * a >log 2>&1\n"),
        (b"0 1 * * * a $(date +%F-%H)\n", "0 1 * * * a $(date +\\%F-\\%H)\n"),
        (&wide, "0 1 * * * é\n"),
    ];
    for (before, after) in cases {
        let tree = Tree::of(&[("crontab", before)]);
        assert_eq!((tree.run("check --fix").status, &*text_of(&tree, "crontab")), (0, after));
    }
}

#[test]
fn what_is_silenced_or_not_shown_is_not_mended() {
    let crontab = format!("# cronx: ignore[syntax]\n{WRONG}0 9 * * 1-5 job\n");
    let tree = Tree::of(&[("crontab", &crontab)]);
    tree.run("check --fix --unsafe-fixes");
    assert_eq!(text_of(&tree, "crontab"), crontab);
}

#[cfg(unix)]
#[test]
fn modes_and_links_are_kept() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let tree = Tree::of(&[("in/jobs", WRONG), ("in/b.cron", WRONG), ("outside", WRONG)]);
    let at = |name| tree.path().join(name);
    fs::set_permissions(at("in/jobs"), fs::Permissions::from_mode(0o640)).unwrap();
    symlink("jobs", at("in/crontab")).unwrap();
    symlink("../outside", at("in/out.cron")).unwrap();
    fs::hard_link(at("in/b.cron"), at("second-name")).unwrap();
    let outcome = tree.run("check --fix in");
    assert!(outcome.err.contains("in/out.cron: it is a link to a file outside"), "{}", outcome.err);
    assert_eq!(
        ["in/jobs", "second-name", "outside"].map(|name| text_of(&tree, name)),
        [RIGHT, RIGHT, WRONG]
    );
    assert_eq!(at("in/jobs").metadata().unwrap().permissions().mode() & 0o777, 0o640);
    assert!(at("in/crontab").is_symlink());
    assert_eq!(fs::read_dir(at("in")).unwrap().count(), 4);
}

#[test]
fn git_applies_the_patch() {
    let tree =
        Tree::of(&[("my jobs/crontab", "0 1 * * * a\r\n0 9 * * Monday job"), ("b.cron", WRONG)]);
    let outcome = tree.run("check --diff");
    assert_eq!((outcome.status, &*text_of(&tree, "b.cron")), (1, WRONG));
    tree.write("patch", outcome.out);
    tree.git("apply patch");
    assert_eq!(
        [text_of(&tree, "my jobs/crontab"), text_of(&tree, "b.cron")],
        [format!("0 1 * * * a\n{RIGHT}"), RIGHT.into()]
    );
    assert_eq!(tree.run("check --diff").status, 0);
}

#[test]
fn a_patch_cannot_act_on_a_terminal() {
    let outcome = piped("check --diff -", "0 9 * * Monday echo \x1b[2J\n");
    assert!(outcome.out.contains("+0 9 * * Mon echo \\u{1b}[2J") && !outcome.out.contains('\x1b'));
}

#[test]
fn flags_that_cannot_work_are_refused() {
    for flags in
        ["--fix -", "--unsafe-fixes", "--fix --host", "--fix --since HEAD", "--diff --format json"]
    {
        assert_eq!(cronx(&format!("check {flags}")).status, 2, "{flags}");
    }
}

#[test]
fn sarif_keeps_the_gravest_of_too_many_results() {
    let crontab: String = (0..25_000).map(|number| format!("* 1 * * * job{number}\n")).collect();
    let outcome = piped("check - --format sarif", crontab + WRONG);
    let log = outcome.json();
    let results = log["runs"][0]["results"].as_array().unwrap();
    assert_eq!((results.len(), &results[24_999]["level"]), (25_000, &"error".into()));
    assert!(outcome.err.contains("25,000"));
}

#[test]
fn a_mistyped_command_is_not_read_as_a_schedule() {
    for (words, meant) in [
        ("lint .", "check"),
        ("chek", "check"),
        ("frobnicate crontab", "check"),
        ("generate daily at 9am", "write"),
    ] {
        let outcome = cronx(words);
        assert!(
            outcome.status == 2 && outcome.err.contains(&format!("did you mean `{meant}`?")),
            "{words}"
        );
    }
}

#[test]
fn a_fix_leaves_no_new_fault_behind() {
    let workflow = "on:\n  schedule:\n    - cron: '0 0 * * §'\njobs:\n  a:\n    if: github.event.schedule == '0 0 * * §'\n";
    let manifest = "kind: CronJob\nspec:\n  schedule: §*/5 * * * *§ # often\n";
    let (timer, crontab) =
        ("[Timer]\nOnCalendar=9:00-17:00\n", "0 1 * * * cat >/tmp/a%b\n0 2 * * * c 2&>1 >log\n");
    let cases = [
        (".github/workflows/a.yml", workflow.replace('§', "7"), workflow.replace('§', "SUN")),
        ("a.yaml", manifest.replace('§', ""), manifest.replace('§', "\"")),
        ("a.timer", timer.into(), timer.into()),
        ("crontab", crontab.into(), crontab.into()),
    ];
    for (name, before, after) in cases {
        let tree = Tree::of(&[(name, before)]);
        tree.run("check --fix");
        assert_eq!(text_of(&tree, name), after);
    }
}

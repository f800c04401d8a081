//! `convert --file`.

use std::fs;

use crate::support::Tree;

const CRONTAB: &str = r#"MAILTO=ops
PATH=/opt/bin:/usr/bin
GREETING="100% \ $HOME"
0 9 * * 1-5 alice cd /srv && ./report.sh "$(date +\%F)" >>log 2>&1
@reboot root /opt/warm
SHELL=/bin/bash
HOME=/var/lib/mail
CRON_TZ=Asia/Tokyo
0 0 13 * 5 bob mail -s hi ops%Dear ops,%  it is 5\% done%
30 9 * * 1-5 alice ./report.sh late
"#;

#[test]
fn each_job_keeps_its_line_and_command() {
    let tree =
        Tree::of(&[("crontab", "0 2 * * * a\n61 * * * * b\n@reboot c\n\n30 2 * * 1 d --all\n")]);
    let outcome = tree.run("convert --file crontab --to kubernetes --tz Asia/Tokyo");
    assert_eq!((outcome.status, &*outcome.out), (1, "1: 0 2 * * *  a\n5: 30 2 * * MON  d --all\n"));
    assert_eq!(outcome.err.matches("timeZone: Asia/Tokyo").count(), 1);
    assert!(outcome.err.contains("crontab:2:1") && outcome.err.contains("3: No exact equivalent"));
}

#[test]
fn a_crontab_becomes_timers_and_services() {
    let tree = Tree::of(&[("cron.d/jobs", CRONTAB)]);
    let outcome = tree.run("convert --file cron.d/jobs -d cronie --to systemd --out units");
    let mut files: Vec<_> = fs::read_dir(tree.path().join("units"))
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .collect();
    files.sort();
    let shown = files.iter().map(|path| {
        format!(
            "==> {}\n{}",
            path.file_name().unwrap().display(),
            fs::read_to_string(path).unwrap()
        )
    });
    assert_eq!(outcome.status, 0);
    insta::assert_snapshot!(
        [outcome.out, outcome.err].into_iter().chain(shown).collect::<String>()
    );
    assert_eq!(tree.findings("units"), [""; 0]);
}

#[test]
fn nothing_is_overwritten() {
    let tree =
        Tree::of(&[("crontab", "0 1 * * * a\n0 2 * * * b\n"), ("units/crontab-b.service", "mine")]);
    assert_eq!(tree.run("convert --file crontab --to systemd --out units").status, 2);
    assert_eq!(fs::read_dir(tree.path().join("units")).unwrap().count(), 1);
    assert_eq!(fs::read_to_string(tree.path().join("units/crontab-b.service")).unwrap(), "mine");
}

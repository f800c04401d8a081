//! `check` on crontabs: which files it reads, what it says, and how it is controlled.

use crate::support::{BINARY, Tree, command, finish, piped};

const FAULTY: &str = "0 0 13 * FRI job\n";

fn findings(text: impl AsRef<[u8]>, arguments: &str) -> Vec<String> {
    Tree::of(&[("crontab", text)]).findings(arguments)
}

#[test]
fn a_directory_gives_its_crontabs_and_nothing_else() {
    let wanted = [
        "Crontab",
        "a.cron",
        "b.crontab",
        "cron.d/job",
        "crontab.prod",
        "crontab.txt",
        "crontabs/root",
    ];
    let others = [
        "crontab.rs",
        "crontab.md",
        "crontab.5",
        "cron.d/README",
        "crontabs/views.py",
        "ignored/crontab",
        "notes.txt",
    ];
    let mut files: Vec<_> =
        wanted.iter().chain(&others).map(|name| (*name, "0 4 * * * deploy job\n")).collect();
    files.extend([(".gitignore", "ignored/\n"), ("daily.cron", "#!/bin/sh\nrotate\n")]);
    let tree = Tree::of(&files);
    assert_eq!(tree.listed("", "schedules", &["path"]), wanted);
    assert_eq!(tree.listed("notes.txt ./notes.txt", "schedules", &["path"]), ["notes.txt"]);
    assert!(tree.run("check").out.contains("no problems"));
}

#[test]
fn sound_lines_are_quiet() {
    let crontab = r#"SHELL=/bin/sh
PATH = /usr/bin:/bin
GREETING="hello # there"
PRICE='$5'
5-55/10 * * * * root command -v collect > /dev/null && collect 1 1
0 */12 * * * root test -x /usr/bin/renew -a \! -d /run/x && perl -e 'sleep int(rand(43200))' && renew -q
57 0 * * 0 root if [ -x /bin/a ] && [ $(date +\%d) -le 7 ]; then /bin/a --cron; fi
09,39 * * * * www-data [ -x /bin/b ] && /bin/b 2>&1 >> /var/log/b # 100% safe
0 4 * * * jan bash -c 'source ~/.profile && job &> /tmp/log'
0 5 * * * backup grep '[[:digit:]]' /etc/source
@reboot root /bin/start
"#;
    assert_eq!(findings(crontab, "--system --tz UTC"), [""; 0]);
}

#[test]
fn a_resaved_crontab_has_the_clean_findings_and_one_for_the_cause() {
    let clean = "# café\nMAILTO=ops\n\n0 0 13 * FRI /bin/é\n*/45 * * * * /bin/b\n";
    let utf16 = |text: &str| {
        format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>()
    };
    let variants = [
        (clean.replace(' ', "\t").into_bytes(), None),
        (clean.replace("FRI", "fri").into_bytes(), None),
        (clean.chars().map(|character| character as u8).collect(), None),
        (clean.replace('\n', "\r\n").into_bytes(), Some("1 line-ending")),
        (clean.replace('\n', "\r").into_bytes(), Some("1 line-ending")),
        (format!("\u{feff}{clean}").into_bytes(), Some("1 byte-order-mark")),
        (utf16(clean), Some("1 byte-order-mark")),
    ];
    for (bytes, cause) in variants {
        let expected: Vec<_> = cause.into_iter().chain(["4 day-or", "5 uneven-step"]).collect();
        assert_eq!(findings(&bytes, ""), expected, "{bytes:?}");
    }
}

#[test]
fn the_daemons_differ() {
    let cases = [
        ("0 1 * * * date +%F\n", ["1 percent", "1 percent", ""]),
        ("0 1 * * * curl http://a/b%20c\n", ["1 percent", "1 percent", ""]),
        ("A=1\r\n0 1 * * * job\n", ["", "", "1 line-ending"]),
        ("0 1 * * * job", ["1 final-newline", "1 final-newline", ""]),
        ("MAILTO=\n", ["1 syntax", "", ""]),
        ("A=\"1\" # note\n", ["1 syntax", "1 syntax", ""]),
        ("-0 1 * * * job\n", ["1 syntax", "", "1 syntax"]),
        ("0 1 * * * a \\\n  b\n", ["2 syntax", "2 syntax", ""]),
        ("# old \\\n0 1 * * * a\n", ["", "", "2 syntax"]),
        ("0 1 * * * echo a#b\n", ["", "", "1 hash-in-command"]),
        ("0~9 1 * * SAT-SUN job\n", ["1 syntax", "", "1 syntax"]),
        ("CRON_TZ=Asia/Tokyo\n0 1 * * * job\n", ["1 zone-ignored", "", "1 zone-ignored"]),
    ];
    for (text, expected) in cases {
        let found = ["debian", "cronie", "busybox"]
            .map(|daemon| findings(text, &format!("-d {daemon}")).concat());
        assert_eq!(found, expected, "{text:?}");
    }
    assert_eq!(findings(format!("0 1 * * * {}\n", "x".repeat(999)), ""), ["1 syntax"]);
    assert_eq!(findings("*/5 * * * * job\n0 * * * * job\n", "--duration 10m"), ["1 overlap"]);
}

#[test]
fn a_duplicate_needs_the_same_runs_command_and_environment() {
    assert_eq!(
        findings("0 0 * * 0 a\n0 0 * * 7 a\n0 0 * * 0 b\nX=1\n@weekly a\nX=1\n0 0 * * SUN a\n", ""),
        ["2 duplicate", "7 duplicate"]
    );
}

#[test]
fn the_machine_s_own_zone_is_never_used() {
    let tree = Tree::of(&[("crontab", "30 2 * * * job\n")]);
    let outcome =
        finish(command(BINARY, tree.path()).env("TZ", "America/New_York").arg("check"), b"");
    assert_eq!(outcome.status, 0);
    assert!(outcome.out.contains("Clock changes were not checked") && outcome.out.contains("--tz"));
}

#[test]
fn an_unreadable_file_does_not_lose_the_others() {
    let outcome = Tree::of(&[("crontab", FAULTY)]).run("check missing crontab --format json");
    assert_eq!((outcome.status, &outcome.json()["findings"][0]["rule"]), (2, &"day-or".into()));
    assert!(outcome.err.contains("missing"));
}

#[test]
fn finding_nothing_is_said_aloud() {
    assert_eq!(Tree::of(&[("a.txt", "")]).run("check").out, "No schedules found.\n");
    assert_eq!(piped("check - --format github", "# empty\n").err, "No schedules found.\n");
}

#[test]
fn an_ignore_comment_covers_the_next_line_only() {
    let text = format!(
        "# cronx: ignore[uneven-step, day-or] on purpose\n# more words\n{FAULTY}0 1 13 * FRI job\n"
    );
    assert_eq!(findings(text, ""), ["4 day-or"]);
    assert_eq!(
        findings(format!("# cronx: ignore[day-ore]\n{FAULTY}"), ""),
        ["1 unknown-rule", "2 day-or"]
    );
}

/// This is the first released form of the file, and must keep working.
#[test]
fn configuration_applies_by_path_and_yields_to_flags() {
    let config = r#"
dialect = "debian"
tz = "Europe/Berlin"
ignore = ["uneven-step"]
exclude = ["vendor/"]

[[override]]
paths = ["alpine/**"]
dialect = "busybox"
zone = "UTC"
system = false
ignore = ["day-or"]
"#;
    let crontab = format!("{FAULTY}*/45 * * * * job\n");
    let tree = Tree::of(&[
        ("cronx.toml", config),
        ("crontab", &crontab),
        ("alpine/crontab", &crontab),
        ("vendor/crontab", &crontab),
    ]);
    let schedules = |arguments| {
        let mut listed = tree.listed(arguments, "schedules", &["path", "dialect", "timezone"]);
        listed.dedup();
        listed
    };
    assert_eq!(schedules(""), ["alpine/crontab busybox UTC", "crontab debian Europe/Berlin"]);
    assert_eq!(schedules("alpine vendor/crontab -d cronie"), ["alpine/crontab cronie UTC"]);
    assert_eq!(tree.listed("", "findings", &["path", "rule"]), ["crontab day-or"]);
}

#[test]
fn a_bad_configuration_names_its_place() {
    let cases = [
        ("\ndialet = \"debian\"\n", "cronx.toml:2:1: unknown field `dialet`"),
        ("tz = \"Europe/Londn\"\n", "cronx.toml:1:6: `Europe/Londn` is not"),
        ("[[override]]\ntz = \"UTC\"\n", "needs `paths`"),
    ];
    for (config, complaint) in cases {
        let outcome = Tree::of(&[("cronx.toml", config)]).run("check");
        assert!(outcome.status == 2 && outcome.err.contains(complaint), "{}", outcome.err);
    }
}

#[test]
fn the_nearest_configuration_applies_however_the_path_is_given() {
    let tree = Tree::of(&[
        ("cronx.toml", "dialect = \"debian\""),
        ("a/cronx.toml", "dialect = \"busybox\""),
        ("a/crontab", FAULTY),
    ]);
    for path in [".", "a", "a/crontab"] {
        assert_eq!(tree.listed(path, "schedules", &["dialect"]), ["busybox"]);
    }
}

#[test]
fn the_agenda_leaves_out_a_file_that_debian_ignores() {
    let tree = Tree::of(&[("crontab", "0 1 * * * a\n61 1 * * * b\n")]);
    assert_eq!(tree.run("agenda -d debian --format json").out, "");
    let lenient = tree.run("agenda -d cronie --format json");
    assert!(lenient.json()["line"] == 1 && lenient.err.contains("cronx check"));
}

#[test]
fn git_decides_what_is_ignored_and_its_configuration_runs_nothing() {
    let tree = Tree::of(&[
        (".gitignore", "*\n"),
        ("repo/.gitignore", "*.cron\n"),
        ("repo/tracked.cron", "0 1 * * * a\n"),
        ("repo/ignored.cron", "0 2 * * * b\n"),
        ("repo/crontab", "0 3 * * * c\n"),
    ]);
    tree.git("-C repo init -q");
    tree.git("-C repo add -f tracked.cron");
    tree.git("-C repo config core.fsmonitor 'touch ../ran; false'");
    assert_eq!(tree.listed("repo", "schedules", &["path"]), ["repo/crontab", "repo/tracked.cron"]);
    let mut as_other_user = command("cronx", tree.path());
    as_other_user.args(["agenda", "repo"]).env("GIT_TEST_ASSUME_DIFFERENT_OWNER", "1");
    assert!(finish(&mut as_other_user, b"").out.contains("tracked.cron"));
    assert!(!tree.path().join("ran").exists());
}

#[test]
fn a_repository_inside_the_folder_is_read_as_it_would_be_alone() {
    let tree = Tree::of(&[
        (".gitignore", "crontab\n"),
        ("repo/.gitignore", "build/\n"),
        ("repo/build/tracked.cron", "0 1 * * * a\n"),
        ("repo/build/ignored.cron", "0 2 * * * b\n"),
        ("repo/build.cron", "0 2 * * * b\n"),
        ("repo/crontab", "0 3 * * * c\n"),
    ]);
    tree.git("-C repo init -q");
    tree.git("-C repo add -f build/tracked.cron");
    for folder in ["", "repo", "repo/"] {
        let wanted = ["repo/build.cron", "repo/build/tracked.cron", "repo/crontab"];
        assert_eq!(tree.listed(folder, "schedules", &["path"]), wanted);
    }
}

#[test]
fn a_script_with_no_extension_is_known_by_its_first_line() {
    let line = "echo '0 1 * * * root a' > /etc/cron.d/a\n";
    let tree = Tree::of(&[("bin/install", &*format!("#!/bin/sh\n{line}")), ("NOTES", line)]);
    assert_eq!(tree.listed("", "schedules", &["path"]), ["bin/install"]);
}

#[cfg(unix)]
#[test]
fn a_timer_is_reported_once_however_many_links_lead_to_it() {
    let tree = Tree::of(&[("a.timer", "[Timer]\nOnCalendar=daily\n"), ("wants/.keep", "")]);
    std::os::unix::fs::symlink("../a.timer", tree.path().join("wants/a.timer")).unwrap();
    assert_eq!(tree.listed("", "schedules", &["path"]), ["a.timer"]);
}

//! The readers of manifests and source code.

use crate::support::{Tree, summary};

fn schedules(name: &str, text: &str) -> Vec<String> {
    Tree::of(&[(name, text)]).listed(
        "",
        "schedules",
        &["line", "column", "expression", "dialect", "timezone"],
    )
}

fn findings(name: &str, text: &str) -> Vec<String> {
    Tree::of(&[(name, text)]).listed("", "findings", &["line", "column", "rule"])
}

fn not_checked(name: &str, text: &str) -> u64 {
    let report = Tree::of(&[(name, text)]).run("check --format json").json();
    assert_eq!(report["findings"].as_array().unwrap().len(), 0, "{report}");
    report["summary"]["not_checked"].as_u64().unwrap()
}

fn cron_job(spec: &str) -> String {
    format!(
        "apiVersion: batch/v1\nkind: CronJob\nmetadata: {{name: job, labels: {{a: é}}}}\nspec:\n{spec}"
    )
}

#[test]
fn kubernetes() {
    assert_eq!(findings("a.yaml", &cron_job("  schedule: '0 3 * * 7'\n")), ["5 22 syntax"]);
    assert_eq!(
        findings("a.yaml", &cron_job("  schedule: >-\n    0 3\n    * * 7\n").replace('\n', "\r\n")),
        ["7 9 syntax"]
    );
    assert_eq!(
        findings(
            "a.yaml",
            &cron_job(
                "  schedule: '@daily'\n  timeZone: Asia/Tokio\n  concurrencyPolicy: forbid\n"
            )
        ),
        ["6 13 unknown-zone", "7 22 syntax"]
    );
    let list =
        r#"{"kind": "List", "items": [{"kind": "CronJob", "spec": {"schedule": "@hourly"}}]}"#;
    assert_eq!(schedules("a.json", list), ["1 70 @hourly kubernetes UTC"]);
    assert_eq!(
        schedules("a.yaml", "kind: Backup\nnote: CronJob\nspec:\n  schedule: 0 0 0 * * *\n"),
        ["4 13 0 0 0 * * * spring null"]
    );
}

#[test]
fn a_broken_document_does_not_lose_its_neighbours() {
    let text = format!(
        "{}---\n{}",
        cron_job("  schedule: */5 * * * *\n"),
        cron_job("  schedule: 0 0 30 2 *\n")
    );
    assert_eq!(Tree::of(&[("a.yaml", text)]).findings(""), ["5 syntax", "11 never-runs"]);
    assert_eq!(not_checked("a.yaml", "kind: CronJob\n  [broken\n# schedule: 1\n"), 0);
}

#[test]
fn templated_values_are_counted_and_literals_beside_them_are_checked() {
    assert_eq!(not_checked("a.yaml", &cron_job("  schedule: \"{{ .Values.when }}\"\n")), 1);
    assert_eq!(not_checked("a.yaml", &cron_job("  schedule: ${WHEN}\n")), 1);
    assert_eq!(
        not_checked(
            "a.yaml",
            "Resources:\n  R:\n    Type: AWS::Events::Rule\n    Properties:\n      ScheduleExpression: !Ref When\n"
        ),
        1
    );
    assert_eq!(
        not_checked(
            "a.tf",
            "resource \"aws_scheduler_schedule\" \"a\" {\n  schedule_expression = \"rate(${var.n} hours)\"\n}\n"
        ),
        1
    );
    assert_eq!(
        not_checked(
            "Jenkinsfile",
            "cron(env.MAIN ? often : '')\ncron('H ' + hour + ' * * *')\ncron('')\n"
        ),
        2
    );
    assert_eq!(
        not_checked(
            "A.java",
            "@Scheduled(cron = \"${when}\") @Scheduled(cron = WHEN) @Scheduled(cron = \"-\")"
        ),
        2
    );
    assert_eq!(
        not_checked("crontab.j2", "{% if on %}\n{{ minute }} 4 * * * job\n{% endif %}\n"),
        1
    );
    let helm = format!(
        "{{{{- if .Values.on }}}}\n{}{{{{- end }}}}\n",
        cron_job("  schedule: 0 0 30 2 *\n  timeZone: {{ .Values.zone }}\n")
    );
    assert_eq!(schedules("a.yaml", &helm), ["6 13 0 0 30 2 * kubernetes null"]);
}

#[test]
fn jenkinsfiles() {
    let text = "/* cron('1 * * * *') */\ncron 'H 1 * * *\\nH 25 * * *'\npollSCM(ignorePostCommitHooks: true, scmpoll_spec: '@hourly')\n";
    assert_eq!(findings("ci.JenkinsFile", text), ["2 20 syntax"]);
    assert_eq!(
        schedules("jenkinsfile-deploy", text),
        ["2 7 H 1 * * * jenkins null", "3 53 @hourly jenkins null"]
    );
    let parameterized = "parameterizedCron('''\n  # nightly\n  TZ=Asia/Tokyo\n  0 2 * * * %A=1;B=2\n  0 3 * * * %A=2\n''')";
    assert_eq!(
        schedules("Jenkinsfile", parameterized),
        ["4 3 0 2 * * * jenkins Asia/Tokyo", "5 3 0 3 * * * jenkins Asia/Tokyo"]
    );
    assert_eq!(findings("Jenkinsfile", "cron('''\nTZ=Asia/Tokyo\n0 2 * * *''')"), ["2 1 syntax"]);
}

#[test]
fn spring() {
    let kotlin = "val s = \"@Scheduled(cron = \\\"x\\\")\"\n@Scheduled(zone = \"GMT+8\",\n  cron = \"0 0 9 * * MON\")\nfun a() {}\n";
    assert_eq!(schedules("A.kt", kotlin), ["3 11 0 0 9 * * MON spring Etc/GMT-8"]);
    assert_eq!(findings("A.java", "@Scheduled(cron = \"0 9 * * *\")"), ["1 20 syntax"]);
}

#[test]
fn the_resource_type_chooses_the_aws_service() {
    let resource = |kind| {
        format!("resource \"{kind}\" \"a\" {{\n  schedule_expression = \"rate(5 minute)\"\n}}\n")
    };
    assert_eq!(findings("a.tf", &resource("aws_cloudwatch_event_rule")), ["2 33 syntax"]);
    assert_eq!(
        schedules("a.tf", &resource("aws_scheduler_schedule")),
        ["2 26 rate(5 minute) eventbridge-scheduler UTC"]
    );
    let serverless = "functions:\n  f:\n    events:\n      - schedule: {rate: rate(1 hour), timezone: Asia/Tokyo}\n";
    assert_eq!(findings("serverless.yml", serverless), ["4 50 zone-ignored"]);
    assert_eq!(
        not_checked(
            "serverless.yml",
            "provider: openwhisk\nfunctions: {f: {events: [schedule: hourly]}}\n"
        ),
        1
    );
}

#[test]
fn ignore_comments_work_in_each_language() {
    let files = [
        ("Jenkinsfile", "// cronx: ignore[uneven-step]\ncron('''0 1 * * *\n*/7 * * * *''')\n"),
        ("A.java", "/* cronx: ignore[uneven-step] */\n@Scheduled(\n  cron = \"0 */7 * * * *\")\n"),
        (
            "a.tf",
            "resource \"aws_scheduler_schedule\" \"a\" {\n  // cronx: ignore[uneven-step]\n  schedule_expression = \"cron(*/7 * * * ? *)\"\n}\n",
        ),
        (
            ".github/workflows/a.yml",
            "on:\n  schedule:\n    - cron: '*/25 * * * *' # cronx: ignore[uneven-step]\n",
        ),
        ("a.daily.9.cron.js", "// cronx: ignore[not-a-job]\n"),
    ];
    for (name, text) in files {
        assert_eq!(findings(name, text), [""; 0], "{name}");
        assert_eq!(findings(name, &text.replace("cronx:", "")).len(), 1, "{name}");
    }
}

#[test]
fn the_agenda_follows_concurrency_policy_and_each_job_s_own_clock() {
    let outcomes = |policy| {
        let tree = Tree::of(&[(
            "a.yaml",
            cron_job(&format!("  schedule: '*/5 * * * *'\n  concurrencyPolicy: {policy}\n")),
        )]);
        let runs = tree.run("agenda --until 20m --duration 12m --format json").json_lines();
        runs.iter().map(|run| summary(run, &["outcome"])).collect::<Vec<_>>().join(" ")
    };
    assert_eq!(outcomes("Allow"), "runs overlaps overlaps overlaps");
    assert_eq!(outcomes("Forbid"), "runs skipped waits skipped");
    assert_eq!(outcomes("Forbid\n  startingDeadlineSeconds: 60"), "runs skipped skipped runs");
    assert_eq!(outcomes("Replace"), "runs replaces replaces replaces");

    let tree = Tree::of(&[
        ("a.yaml", cron_job("  schedule: 0 9 * * *\n")),
        ("crontab", "0 9 * * * job\n".into()),
    ]);
    let runs = tree.run("agenda --tz Asia/Tokyo --format json").json_lines();
    let runs: Vec<_> =
        runs.iter().map(|run| summary(run, &["time", "path", "line", "name"])).collect();
    assert_eq!(
        runs,
        ["2027-01-03T09:00:00+09:00 crontab 1 job", "2027-01-03T18:00:00+09:00 a.yaml 5 job"]
    );
}

#[test]
fn a_misplaced_schedule_or_zone_is_not_passed_in_silence() {
    let workflow = ".github/workflows/a.yml";
    let cases = [
        ("a.yaml", cron_job("  schedule: '@daily'\n  timezone: Europe/Berlin\n"), "6 3 syntax"),
        ("a.yaml", cron_job("  jobTemplate:\n    schedule: '@daily'\n"), "6 5 syntax"),
        (
            "a.yaml",
            cron_job(
                "{{- if .A }}\n  schedule: '@daily'\n{{- else }}\n  schedule: 0 4 * * 7\n{{- end }}\n",
            ),
            "8 21 syntax",
        ),
        (
            workflow,
            "on:\n  schedule:\n    - cron: 0 5 * * *\n      timeZone: Europe/Paris\n".into(),
            "4 7 syntax",
        ),
        (workflow, "on:\n  schedule:\n    cron: 0 5 * * *\n".into(), "3 5 syntax"),
        (workflow, "on:\n  schedule:\n    - 0 5 * * *\n".into(), "3 7 syntax"),
    ];
    for (name, text, expected) in cases {
        assert_eq!(findings(name, &text), [expected], "{text}");
    }
}

#[test]
fn code_that_only_looks_like_a_schedule_is_left_alone() {
    assert_eq!(not_checked("A.kt", "/* a /* b */ @Scheduled(cron = \"bad\") */"), 0);
    assert_eq!(not_checked("Jenkinsfile", "helper.cron('nightly')"), 0);
}

#[test]
fn scheduler_runs_only_between_its_start_and_end_dates() {
    let dates = "start_date = \"2027-01-04T03:00:00Z\"\n  end_date = \"2027-01-05T12:00:00Z\"";
    let text = format!(
        "resource \"aws_scheduler_schedule\" \"a\" {{\n  schedule_expression = \"cron(0 3 * * ? *)\"\n  {dates}\n}}\n"
    );
    let tree = Tree::of(&[("a.tf", text)]);
    let runs: Vec<_> = tree
        .run("agenda --until 7d --format json")
        .json_lines()
        .iter()
        .map(|run| summary(run, &["time"]))
        .collect();
    assert_eq!(runs, ["2027-01-04T03:00:00+00:00", "2027-01-05T03:00:00+00:00"]);
    assert_eq!(tree.findings("--from 2027-02-01"), ["2 never-runs"]);
}

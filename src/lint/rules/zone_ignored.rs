use std::collections::HashSet;

use crate::dialect::{DefaultZone, Dialect, ZoneLine};
use crate::finding::{Finding, Fix, Severity};
use crate::lint::{Check, Findings, Rule, Subject};
use crate::source::crontab::{Assignment, ZoneVariable};
use crate::source::{Document, ZoneNote};
use crate::text::{Edit, Span, clip, quote};
use crate::zone::Zone;

pub(crate) static RULE: Rule = Rule {
    name: "zone-ignored",
    severity: Severity::Warning,
    summary: "A zone setting that does not move the schedule",
    explanation: "`TZ=` only reaches the job's own environment. `CRON_TZ=` moves the lines below \
                  it on cronie and does nothing elsewhere, so in the `vixie` dialect it draws a \
                  note. A Jenkins macro ignores `TZ=`, and an EventBridge rule is always on UTC. \
                  A line that names the zone already in force is quiet.",
    example: "printf 'TZ=Asia/Tokyo\\n0 4 * * * job\\n' | cronx check -",
    checks: &[Check::Job(job), Check::Document(settings), Check::Document(assignments)],
};

fn job(subject: &Subject, findings: &mut Findings) {
    let dialect = subject.dialect;
    if dialect.timekeeping.default_zone == DefaultZone::AlwaysUtc
        && subject.document.pasting.is_some()
        && let Some(zone) = subject.zones.host.filter(|zone| !zone.is_utc_in(subject.year))
    {
        let message =
            format!("{} is always on UTC, so {} does not apply", dialect.scheduler, zone.name());
        findings.push(Finding::note(Span::all(subject.text), message));
    }
    for line in subject.spec.lines.iter().filter(|line| line.zone.is_none()) {
        if let (Some(_), Some(expansion)) = (subject.spec.zone_name, line.expansion) {
            let finding = Finding::warning(
                line.span,
                "a macro ignores `TZ=` and runs on the controller's clock",
            );
            findings.push(
                finding
                    .help("write out its fields")
                    .fix(Fix::guess([Edit::new(line.span, expansion)])),
            );
        }
    }
}

fn settings(document: &Document, findings: &mut Findings) {
    findings.extend(document.zone_notes.iter().filter_map(|(span, note)| {
        match note {
            ZoneNote::WrongKey(key) => Some(
                Finding::warning(*span, "this zone is under a key that the platform does not read")
                    .help(format!("the key is `{key}`")),
            ),
            ZoneNote::AlwaysUtc(dialect) => Some(
                Finding::warning(
                    *span,
                    format!(
                        "this zone does nothing, because {} is always on UTC",
                        dialect.scheduler
                    ),
                )
                .help(
                    "on AWS only Scheduler has zones; in serverless.yml, add `method: scheduler`",
                ),
            ),
            ZoneNote::Surprising(_) | ZoneNote::TakenAsUtc(_) => None,
        }
    }));
}

fn assignments(document: &Document, findings: &mut Findings) {
    let Some((dialect, assignments)) = document.assignments() else { return };
    let moves_jobs = dialect.daemon.is_some_and(|daemon| daemon.cron_tz != ZoneLine::Ignored);
    let cron_zones = assignments.iter().filter(|other| moves_jobs && other.name == "CRON_TZ");
    let cron_zones: HashSet<_> = cron_zones.map(|other| other.value).collect();
    let last_job = document.entries.last();
    let host = last_job.and_then(|job| job.zones.host);
    for assignment @ &Assignment { name, value, line, .. } in assignments {
        let span = Span::locate(line, document.text);
        findings.extend(match assignment.zone_variable() {
            None if name.eq_ignore_ascii_case("CRON_TZ") => Some(
                Finding::warning(span, format!("{} is an ordinary variable", quote(name)))
                    .help("write `CRON_TZ` in upper case"),
            ),
            Some(ZoneVariable::Tz) if cron_zones.contains(value) => None,
            Some(_) if last_job.is_some_and(|job| job.offset_in_file(0) < span.start()) => Some(
                Finding::warning(
                    span,
                    "this reaches only the lines below it, and there are no jobs there",
                )
                .help("move it above the jobs"),
            ),
            Some(variable) => of_line(dialect, variable, assignment, host, span),
            None => None,
        });
    }
}

fn of_line(
    dialect: &Dialect,
    variable: ZoneVariable,
    assignment: &Assignment,
    host: Option<Zone>,
    span: Span,
) -> Option<Finding> {
    let Assignment { name, value, .. } = *assignment;
    let zone = Zone::posix(value).ok();
    if value.is_empty() || ZoneVariable::fault(value).is_some() || host.is_some() && host == zone {
        return None;
    }
    let line = quote(&format!("{name}={value}"));
    match dialect.daemon.map_or(ZoneLine::Ignored, |daemon| variable.effect(&daemon)) {
        ZoneLine::Sets => None,
        ZoneLine::SetsOnSome => {
            let message = format!(
                "only cronie honours {line}; Debian's cron and BusyBox keep to the host's clock"
            );
            Some(
                Finding::note(span, message)
                    .help("keep it on a line of its own, and name the daemon with `--dialect`"),
            )
        }
        ZoneLine::Ignored => {
            let help = match zone.and(dialect.timekeeping.setting_for(&clip(value, 40))) {
                Some(setting) => format!("use {setting}, or write the times on the scheduler's own clock"),
                None => "write the times on the scheduler's own clock; `cronx convert --to-tz` works them out".into(),
            };
            Some(
                Finding::warning(
                    span,
                    format!("{line} does not move the schedule on {}", dialect.scheduler),
                )
                .help(help),
            )
        }
    }
}

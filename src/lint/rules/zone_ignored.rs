use crate::dialect::{DefaultZone, Dialect, ZoneLine};
use crate::finding::{Finding, Severity};
use crate::lint::{Check, Findings, Rule, Setting, Subject};
use crate::source::Document;
use crate::source::crontab::{Assignment, Crontab, ZoneVariable};
use crate::text::{Span, quote};
use crate::zone::Zone;

pub static RULE: Rule = Rule {
    name: "zone-ignored",
    severity: Severity::Warning,
    summary: "A zone setting that does not move the schedule",
    explanation: "`TZ=` only reaches the job's own environment. `CRON_TZ=` moves the lines below \
                  it on cronie and does nothing elsewhere, so in the `vixie` dialect it draws a \
                  note. A Jenkins macro ignores `TZ=`, and an EventBridge rule is always on UTC. \
                  A line that names the zone already in force is quiet.",
    example: "printf 'TZ=Asia/Tokyo\\n0 4 * * * job\\n' | cronx check -",
    checks: &[Check::Job(job), Check::Document(settings), Check::Crontab(assignments)],
};

fn job(subject: &Subject, findings: &mut Findings) {
    let (dialect, all) = (subject.dialect, Span::all(subject.text));
    if let Some((variable, value)) = subject.zone_line {
        findings.extend(of_line(dialect, variable, value, subject.clock.host, all));
    }
    if let Some(zone) = subject.clock.host.filter(|&zone| zone != Zone::UTC)
        && dialect.clock.default_zone == DefaultZone::AlwaysUtc
        && subject.setting == Setting::Alone
    {
        findings.push(Finding::note(
            all,
            format!("{} is always on UTC, so {} does not apply", dialect.scheduler, zone.name()),
        ));
    }
    if subject.spec.lines.iter().any(|line| line.expansion.is_some())
        && subject.text.trim_start().starts_with("TZ=")
    {
        for (line, expansion) in
            subject.spec.lines.iter().filter_map(|line| Some((line, line.expansion?)))
        {
            let message = "a macro ignores `TZ=` and runs on the controller's clock";
            findings.push(
                Finding::warning(line.span, message)
                    .help("write out its fields")
                    .fix(crate::text::Edit::new(line.span, expansion)),
            );
        }
    }
}

fn settings(document: &Document, findings: &mut Findings) {
    findings.extend(document.idle_zones.iter().map(|&(span, key)| {
        match key {
            Some(key) => {
                Finding::warning(span, "this zone is under a key that the platform does not read")
                    .help(format!("the key is `{key}`"))
            }
            None => Finding::warning(span, "this is an EventBridge rule, which is always on UTC")
                .help("only Scheduler has zones; in serverless.yml, add `method: scheduler`"),
        }
    }));
}

fn assignments(crontab: &Crontab, findings: &mut Findings) {
    let moves_jobs = !matches!(crontab.daemon.cron_tz, ZoneLine::Ignored);
    let cron_zones =
        crontab.assignments.iter().filter(|other| moves_jobs && other.name == "CRON_TZ");
    let cron_zones: foldhash::HashSet<_> = cron_zones.map(|other| other.value).collect();
    for assignment @ &Assignment { name, value, line, .. } in &crontab.assignments {
        let span = Span::locate(line, crontab.text);
        let has_jobs_below =
            crontab.jobs.last().is_some_and(|job| job.fields.start() > span.start());
        findings.extend(match assignment.zone_variable() {
            None if name.eq_ignore_ascii_case("CRON_TZ") => Some(
                Finding::warning(span, format!("{} is an ordinary variable", quote(name)))
                    .help("write `CRON_TZ` in upper case"),
            ),
            Some(ZoneVariable::Tz) if cron_zones.contains(value) => None,
            Some(_) if !has_jobs_below && !crontab.jobs.is_empty() => Some(
                Finding::warning(
                    span,
                    "this reaches only the lines below it, and there are no jobs there",
                )
                .help("move it above the jobs"),
            ),
            Some(variable) => of_line(crontab.dialect, variable, value, crontab.host, span),
            None => None,
        });
    }
}

fn of_line(
    dialect: &Dialect,
    variable: ZoneVariable,
    value: &str,
    host: Option<Zone>,
    span: Span,
) -> Option<Finding> {
    if value.is_empty()
        || variable.fault(value).is_some()
        || host.is_some_and(|host| host.name() == value)
    {
        return None;
    }
    let is_zone = Zone::named(value).is_ok();
    let (line, scheduler) = (quote(&format!("{}={value}", variable.name())), dialect.scheduler);
    let finding = match dialect.daemon.map_or(ZoneLine::Ignored, |daemon| variable.effect(&daemon))
    {
        ZoneLine::Sets => return None,
        ZoneLine::SetsOnSome => {
            let message = format!(
                "only cronie honours {line}; Debian's cron and BusyBox keep to the host's clock"
            );
            return Some(
                Finding::note(span, message)
                    .help("keep it on a line of its own, and name the daemon with `--dialect`"),
            );
        }
        ZoneLine::LastResort if host.is_none() && is_zone => {
            format!(
                "no daemon moves the schedule for {line}; cronx takes it as the zone only for \
                 want of another"
            )
        }
        ZoneLine::LastResort | ZoneLine::Ignored => {
            format!("{line} does not move the schedule on {scheduler}")
        }
    };
    let help = match dialect.clock.zone_setting.filter(|_| is_zone) {
        Some(setting) => format!(
            "use {}, or write the times on the scheduler's own clock",
            setting.replace("ZONE", &crate::text::clip(value, 40))
        ),
        None => "write the times on the scheduler's own clock; `cronx convert --to-tz` works them \
                 out"
        .into(),
    };
    Some(Finding::warning(span, finding).help(help))
}

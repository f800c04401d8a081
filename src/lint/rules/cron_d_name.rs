use crate::finding::{Finding, Harm, Severity};
use crate::lint::{Check, Findings, Rule};
use crate::source::crontab::Crontab;
use crate::text::{Span, quote};

pub(crate) static RULE: Rule = Rule {
    name: "cron-d-name",
    severity: Severity::Warning,
    summary: "A name under `cron.d` that the daemon skips",
    explanation: "Debian's cron reads only names made of letters, digits, `_` and `-`, so \
                  `backup.cron` never runs. cronie skips only hidden files and editor and RPM \
                  leftovers. BusyBox does not read `cron.d`.",
    example: "mkdir cron.d && echo '0 4 * * * root job' > cron.d/app.cron && cronx check cron.d",
    checks: &[Check::Crontab(check)],
};

fn check(crontab: &Crontab, findings: &mut Findings) {
    let (daemon, scheduler) = (&crontab.daemon, crontab.dialect.scheduler);
    let Some(name) = crontab
        .cron_d_name
        .filter(|name| !(daemon.reads_cron_d_name)(name) && !crontab.jobs.is_empty())
    else {
        return;
    };
    let plain =
        name.replace(|character: char| !character.is_ascii_alphanumeric() && character != '_', "-");
    let finding = if daemon.has_system_crontabs {
        let message = format!(
            "{scheduler} skips a file named {} in cron.d, so none of these jobs runs",
            quote(name)
        );
        let is_leftover = ["~", ".bak", ".old", ".orig", ".rpm", ".dpkg-", ".disabled"]
            .iter()
            .any(|mark| name.contains(mark));
        let help = if is_leftover {
            "if it is a leftover, delete it".into()
        } else {
            format!("rename it {}", quote(plain.trim_matches('-')))
        };
        Finding::warning(Span::default(), message).help(help)
    } else {
        let message = format!("{scheduler} does not read cron.d, so none of these jobs runs");
        Finding::warning(Span::default(), message).help("move the jobs to a user's crontab")
    };
    findings.push(finding.harm(Harm::StopsFile));
}

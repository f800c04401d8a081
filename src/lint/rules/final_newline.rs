use crate::finding::{Finding, Severity};
use crate::lint::{Check, Findings, Rule};
use crate::source::crontab::Crontab;
use crate::text::Span;

pub static RULE: Rule = Rule {
    name: "final-newline",
    severity: Severity::Error,
    summary: "The last line of a crontab has no newline",
    explanation: "Debian's cron then ignores the whole file, and cronie that line. A last comment \
                  may end without one, and BusyBox does not mind.",
    example: "printf '0 1 * * * /bin/job' | cronx check -",
    checks: &[Check::Crontab(check)],
};

fn check(crontab: &Crontab, findings: &mut Findings) {
    let last_line = crontab.text.rsplit(['\n', '\r']).next().unwrap_or_default().trim();
    if let Some(outcome) = crontab.daemon.on_unterminated_line
        && !last_line.is_empty()
        && !last_line.starts_with('#')
    {
        let end = Span::new(crontab.text.len(), crontab.text.len());
        findings.push(
            Finding::error(end, format!("the last line has no newline, so {outcome}"))
                .help("add one"),
        );
    }
}

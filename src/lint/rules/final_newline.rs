use crate::finding::{Finding, Fix, Harm, Severity};
use crate::lint::{Check, Findings, Rule};
use crate::source::crontab::Crontab;
use crate::text::{Edit, Span};

pub(crate) static RULE: Rule = Rule {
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
    if crontab.daemon.needs_final_newline
        && crontab.is_whole_file
        && !last_line.is_empty()
        && !last_line.starts_with('#')
    {
        let end = Span::at(crontab.text.len());
        let message = format!("the last line has no newline; {}", crontab.daemon.on_bad_line);
        let fix = Fix::safe([Edit::new(end, "\n")]);
        findings.push(Finding::error(end, message).help("add one").fix(fix).harm(Harm::BadLine));
    }
}

use crate::finding::{Finding, Severity};
use crate::lint::{Check, Findings, Rule};
use crate::source::crontab::Crontab;
use crate::text::Span;

pub static RULE: Rule = Rule {
    name: "line-ending",
    severity: Severity::Error,
    summary: "A crontab with Windows or old Mac line endings",
    explanation: "The carriage return stays in each command, so the last word names a file that \
        does not exist. On a blank line it counts as a bad job. It is reported once for a file.",
    example: "printf '0 1 * * * /bin/job\\r\\n' | cronx check -",
    checks: &[Check::Crontab(check)],
};

fn check(crontab: &Crontab, findings: &mut Findings) {
    let text = crontab.text;
    if !text.contains('\r') {
        return;
    }
    let is_harmed = |line: &str| line.ends_with('\r') && !line.trim_start().starts_with('#');
    let message = match text.split('\n').position(is_harmed) {
        _ if !text.contains('\n') => {
            "lines end in a carriage return alone, so the daemon sees one unfinished line".into()
        }
        Some(index) => format!(
            "lines end in CRLF, from line {}; the carriage return becomes part of each command",
            index + 1
        ),
        None => return,
    };
    findings
        .push(Finding::error(Span::default(), message).help("save the file with LF line endings"));
}

use super::syntax;
use crate::dialect::is_near_miss;
use crate::finding::{Finding, Severity};
use crate::lint::{Check, Findings, Rule, Subject};

pub(crate) static RULE: Rule = Rule {
    name: "not-a-job",
    severity: Severity::Warning,
    summary: "A `.cron.js` name that misses the grammar and is never run",
    explanation: "The runner takes such a file for a supporting file, and says nothing. A name \
                  with no trace of a schedule, such as `helpers.cron.js`, may be just that, and \
                  draws a note.",
    example: "touch report.daily.9.cron.js && cronx check .",
    checks: &[Check::Job(check)],
};

fn check(subject: &Subject, findings: &mut Findings) {
    if !subject.entry.is_file_name() {
        return;
    }
    for error in &subject.spec.errors {
        let finding =
            syntax::finding(&subject.dialect.diagnose(subject.text, error, &subject.context));
        let message = format!("this file is never run as a job: {}", finding.message);
        findings.push(Finding {
            severity: Severity::warning_if(is_near_miss(subject.text)),
            message,
            ..finding
        });
    }
}

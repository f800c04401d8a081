use super::syntax;
use crate::dialect::is_near_miss;
use crate::finding::{Finding, Severity};
use crate::lint::{Check, Findings, Rule, Setting, Subject};

pub static RULE: Rule = Rule {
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
    for error in subject.spec.errors.iter().filter(|_| subject.setting == Setting::FileName) {
        let finding =
            syntax::finding(subject.dialect.diagnose(subject.text, error, &subject.options));
        let message = format!("this file is never run as a job: {}", finding.message);
        findings.push(Finding {
            severity: Severity::warning_if(is_near_miss(subject.text)),
            message,
            ..finding
        });
    }
}

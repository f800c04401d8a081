use crate::dialect::Term;
use crate::finding::{Finding, Severity};
use crate::lint::{Check, Findings, LineSubject, Rule, Setting};
use crate::text::{Edit, quote};

pub static RULE: Rule = Rule {
    name: "bare-step",
    severity: Severity::Error,
    summary: "A step from a single value, which real daemons refuse",
    explanation: "The `vixie` dialect reads `5/15` as 5, 20, 35 and 50, as most guides do. No \
                  cron daemon does: Debian's and cronie refuse it, and BusyBox runs at 5 only. It \
                  is a warning on an expression, and an error in a crontab.",
    example: "cronx '5/15 * * * *'",
    checks: &[Check::Line(check)],
};

fn check(subject: &LineSubject, findings: &mut Findings) {
    for &(field, item) in subject.items.iter().filter(|_| subject.grammar().tolerates_bare_step()) {
        let (Term::Value(first), Some(step)) = (item.term, item.step) else { continue };
        let written = quote(item.span.of(subject.text));
        let finding = match subject.dialect.daemon.filter(|_| subject.setting == Setting::Crontab) {
            Some(daemon) => Finding::error(
                item.span,
                format!("Debian's cron and cronie refuse {written}; {}", daemon.on_bad_line),
            ),
            None => Finding::warning(
                item.span,
                format!(
                    "Debian's cron and cronie refuse {written}, and BusyBox runs it at {first} \
                     only"
                ),
            ),
        };
        let ranged = subject.grammar().ranged_step(field, first, step);
        findings.push(
            finding.help("put a range or a star before the step").fix(Edit::new(item.span, ranged)),
        );
    }
}

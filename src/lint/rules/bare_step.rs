use crate::finding::{Finding, Fix, Harm, Severity};
use crate::grammar::Term;
use crate::lint::{Check, Findings, LineSubject, Rule};
use crate::text::{Edit, quote};

pub(crate) static RULE: Rule = Rule {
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
    if !subject.grammar().tolerates_bare_step() {
        return;
    }
    for item in &subject.line.items {
        let (Term::Value(first), Some(step)) = (item.term, item.step) else { continue };
        let written = quote(item.span.of(subject.text));
        let finding = match subject.crontab_line() {
            Some((crontab, _)) => Finding::error(
                item.span,
                format!(
                    "Debian's cron and cronie refuse {written}; {}",
                    crontab.daemon.on_bad_line
                ),
            )
            .harm(Harm::BadLine),
            None => Finding::warning(
                item.span,
                format!(
                    "Debian's cron and cronie refuse {written}, and BusyBox runs it at {first} \
                     only"
                ),
            ),
        };
        let ranged = subject.grammar().ranged_step(item.field, first, step);
        findings.push(
            finding
                .help("put a range or a star before the step")
                .fix(Fix::safe([Edit::new(item.span, ranged)])),
        );
    }
}

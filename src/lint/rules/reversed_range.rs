use crate::finding::{Finding, Fix, Harm, Severity};
use crate::grammar::{Item, Term, write_values};
use crate::lint::{Check, Findings, LineSubject, Rule};

use crate::text::{Edit, quote};

pub(crate) static RULE: Rule = Rule {
    name: "reversed-range",
    severity: Severity::Error,
    summary: "A backward range that is accepted and matches nothing",
    explanation: "Debian's cron and cronie pass `22-2` without complaint, and never run it. \
                  Quartz, EventBridge and BusyBox wrap such a range round, and the rest refuse it.",
    example: "cronx '0 22-2 * * *'",
    checks: &[Check::Line(check)],
};

pub(crate) fn empty_ranges<'a>(subject: &'a LineSubject) -> impl Iterator<Item = &'a Item> {
    let is_reversed = |item: &Item| matches!(item.term, Term::Range(first, last) if first > last);
    subject
        .line
        .items
        .iter()
        .filter(move |item| is_reversed(item) && !subject.grammar().wraps_ranges())
}

fn check(subject: &LineSubject, findings: &mut Findings) {
    for item in empty_ranges(subject) {
        let field = item.field;
        let outcome = if subject.calendar.is_empty() { ", so the job never runs" } else { "" };
        let message = format!(
            "{} runs backwards; {} accepts it but matches no {} for it{outcome}",
            quote(item.span.of(subject.text)),
            subject.dialect.scheduler,
            field.name(),
        );
        let split = write_values(subject.grammar(), field, item.wrapped_values(subject.grammar()));
        findings.push(
            Finding::error(item.span, message)
                .help("split it at the end of the field")
                .fix(Fix::safe([Edit::new(item.span, split)]))
                .harm(subject.calendar.is_empty().then_some(Harm::StopsJob)),
        );
    }
}

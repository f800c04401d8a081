use crate::describe;
use crate::finding::{Finding, Fix, Harm, Severity};
use crate::grammar::{Item, Term, write_values};
use crate::lint::{Check, Findings, LineSubject, Rule};
use crate::schedule::{Calendar, Times};

use crate::schedule::Field;
use crate::text::{Edit, quote};

pub(crate) static RULE: Rule = Rule {
    name: "reversed-range",
    severity: Severity::Error,
    summary: "A backward range that is accepted, and does not wrap",
    explanation: "Debian's cron and cronie pass `22-2` without complaint, and never run it. Azure swaps the ends, and Airflow takes `9-9` for every hour; those are warnings. Quartz, BusyBox and some others wrap a backward range round, and the rest refuse it.",
    example: "cronx '0 22-2 * * *'",
    checks: &[Check::Line(check), Check::Line(misread)],
};

pub(crate) fn empty_ranges<'a>(subject: &'a LineSubject) -> impl Iterator<Item = &'a Item> {
    let is_reversed = |item: &Item| matches!(item.term, Term::Range(first, last) if first > last);
    subject
        .line
        .items
        .iter()
        .filter(move |item| is_reversed(item) && item.values(subject.grammar()).is_empty())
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

fn misread(subject: &LineSubject, findings: &mut Findings) {
    let grammar = subject.grammar();
    for item in subject.line.items.iter().filter(|item| item.field != Field::Year) {
        let Term::Range(first, last) = item.term else { continue };
        let (values, meant) = (item.values(grammar), item.wrapped_values(grammar));
        if first < last || values == meant || values.is_empty() {
            continue;
        }
        let mut alone = Calendar::daily(Times::ALL);
        alone.set(item.field, values);
        let (written, reading) =
            (quote(item.span.of(subject.text)), describe::field(&alone, item.field));
        let message = format!(
            "{} reads {written} as {} ({reading})",
            subject.dialect.scheduler,
            quote(&write_values(grammar, item.field, values))
        );
        let fix = Fix::guess([Edit::new(item.span, write_values(grammar, item.field, meant))]);
        findings.push(
            Finding::warning(item.span, message).help("list the values that are meant").fix(fix),
        );
    }
}

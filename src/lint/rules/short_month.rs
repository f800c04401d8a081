use super::never_runs;
use crate::dialect::Term;
use crate::finding::{Finding, Severity};
use crate::lint::{Check, Findings, LineSubject, Rule};
use crate::schedule::{Bits, DayRule, Field, Month};
use crate::text::{Edit, english, quote};

pub static RULE: Rule = Rule {
    name: "short-month",
    severity: Severity::Warning,
    summary: "Only days that some of the chosen months lack",
    explanation: "A job on the 31st is not moved to the end of a shorter month: it is skipped. So \
        is a fifth Friday. It is a note for 29 February alone.",
    example: "cronx '0 0 31 * *'",
    checks: &[Check::Line(dates), Check::Line(fifth_weekday)],
};

fn dates(subject: &LineSubject, findings: &mut Findings) {
    let (days, months) = (subject.calendar.days, subject.calendar.months);
    let lacks = |length| days.dates.in_month(length, 0).is_empty();
    if !lacks(28) || days.rule == DayRule::Either {
        return;
    }
    let skipped: Bits =
        months.iter().filter(|&month| lacks(Month::length_of(month, false))).collect();
    if skipped.is_empty() || never_runs::applies(subject) {
        return;
    }
    let (place, written) = (subject.place(Field::Date), subject.written(Field::Date));
    if months.only() == Some(2) {
        return findings.push(Finding::note(place, "this runs only in leap years"));
    }
    let name = |month| match month {
        2 if !lacks(29) => "February outside leap years",
        _ => english::month(month),
    };
    let message = format!(
        "there is no day {} in {}, so no run then",
        quote(written),
        english::list(skipped.iter().map(name))
    );
    let last_day = Edit::new(place, "L");
    let finding = Finding::warning(place, message);
    findings.push(if subject.dialect.accepts(&last_day.apply(subject.text)) {
        finding.help("`L` is the last day of every month").fix(last_day)
    } else {
        finding.help("use the 28th or the 1st, or name the months that are meant")
    });
}

fn fifth_weekday(subject: &LineSubject, findings: &mut Findings) {
    let is_fifth = |term| matches!(term, Term::InWeek { week: 5, .. });
    let mut items = subject.items_of(Field::Weekday).peekable();
    if items.peek().is_none()
        || !items.all(|item| is_fifth(item.term))
        || never_runs::applies(subject)
    {
        return;
    }
    let (place, written) = (subject.place(Field::Weekday), subject.written(Field::Weekday));
    let days = english::count(subject.days_in_year(subject.calendar.days), "day");
    let message = format!(
        "most months have no fifth week for {}; it runs on {days} in the next 12 months",
        quote(written)
    );
    let fix = written.contains("#5").then(|| Edit::new(place, written.replace("#5", "L")));
    findings.push(
        Finding::warning(place, message)
            .help("`L` after a weekday is the last one of every month")
            .fix(fix),
    );
}

use super::never_runs;

use crate::finding::{Finding, Fix, Severity};
use crate::grammar::{Item, Term, write_named};
use crate::lint::{Check, Findings, LineSubject, Rule};
use crate::schedule::{Bits, Dates, DayRule, Field, Month, Weekdays};
use crate::text::{Edit, english};

pub(crate) static RULE: Rule = Rule {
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
    if !lacks(28) || days.rule == DayRule::Either || is_fifth_week(subject) {
        return;
    }
    let skipped: Bits =
        months.iter().filter(|&month| lacks(Month::length_of(month, false))).collect();
    if skipped.is_empty() || never_runs::applies(subject) {
        return;
    }
    let place = subject.place(Field::Date);
    if months.only() == Some(2) {
        return findings.push(Finding::note(place, "this runs only in leap years"));
    }
    let name = |month| match month {
        2 if !lacks(29) => "February outside leap years",
        _ => english::month(month),
    };
    let message = format!(
        "this skips {}, which {} too short",
        english::list(skipped.iter().map(name)),
        if skipped.len() == 1 { "is" } else { "are" }
    );
    let mut meant = *subject.calendar;
    let last = Bits::one(0);
    meant.days.dates = if days.dates.nearest.is_empty() {
        Dates { from_end: last, ..Dates::default() }
    } else {
        Dates { nearest_from_end: last, ..Dates::default() }
    };
    let last_day =
        (subject.dialect.syntax.edit_field)(subject.grammar(), subject.line, Field::Date, &meant);
    let finding = Finding::warning(place, message);
    // Only the 31st is sure to have been meant as the end of the month.
    let is_month_end =
        days.dates.len() == 1 && (days.dates.fixed | days.dates.nearest).contains(31);
    findings.push(if let Some(last_day) = last_day {
        finding
            .help(format!("`{}` is the last day of every month", last_day.with))
            .fix(is_month_end.then(|| Fix::guess([last_day])))
    } else {
        finding.help("use the 28th or the 1st, or name the months that are meant")
    });
}

fn is_fifth_week(subject: &LineSubject) -> bool {
    let days = subject.calendar.days;
    let may_be = !days.weekdays.is_plain() || days.dates.fixed.first() == 29;
    let weekdays = if may_be { subject.calendar.simplified().days.weekdays } else { return false };
    weekdays.every.is_empty()
        && !weekdays.is_plain()
        && weekdays.placed().all(|(week, _)| week == 5)
}

fn fifth_weekday(subject: &LineSubject, findings: &mut Findings) {
    if !is_fifth_week(subject) || never_runs::applies(subject) {
        return;
    }
    let place = subject.place(Field::Weekday);
    let outcome = match subject.days_in_year(subject.calendar.days) {
        0 => "skips them".into(),
        days => format!("runs on only {} in the next 12 months", english::count(days, "day")),
    };
    let message = format!("most months have no fifth such weekday, so this {outcome}");
    let as_last = |item: &Item| match item.term {
        Term::InWeek { weekday, .. } => write_named(
            subject.grammar(),
            &Item { term: Term::InWeek { weekday, week: Weekdays::LAST_WEEK }, ..*item },
        )
        .map(|last| Edit::new(item.span, last)),
        _ => None,
    };
    let has_last = subject.grammar().calendar_items.last_weekday.is_some()
        && subject.calendar.is_open(Field::Date);
    let fix = if has_last {
        subject.items_of(Field::Weekday).map(as_last).collect::<Option<Vec<_>>>().map(Fix::guess)
    } else {
        None
    };
    let help = if fix.is_some() {
        "every month has a last one"
    } else {
        "for the last of every month, run weekly and test the date in the job"
    };
    findings.push(Finding::warning(place, message).help(help).fix(fix));
}

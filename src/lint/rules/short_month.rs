use super::never_runs;

use crate::finding::{Finding, Fix, Severity};
use crate::lint::{Check, Findings, LineSubject, Rule};
use crate::schedule::{Bits, DayRule, Field, Month};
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
    let last_day = Edit::new(place, if days.dates.nearest.is_empty() { "L" } else { "LW" });
    let finding = Finding::warning(place, message);
    // Only the 31st is sure to have been meant as the end of the month.
    let is_month_end =
        days.dates.len() == 1 && (days.dates.fixed | days.dates.nearest).contains(31);
    findings.push(if subject.dialect.accepts(&last_day.apply(subject.text)) {
        finding
            .help("`L` is the last day of every month")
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
    let (place, written) = (subject.place(Field::Weekday), subject.written(Field::Weekday));
    let outcome = match subject.days_in_year(subject.calendar.days) {
        0 => "skips them".into(),
        days => format!("runs on only {} in the next 12 months", english::count(days, "day")),
    };
    let message = format!("most months have no fifth such weekday, so this {outcome}");
    let fix = (written.contains("#5") && subject.calendar.is_open(Field::Date))
        .then(|| Fix::guess([Edit::new(place, written.replace("#5", "L"))]));
    let help = if fix.is_some() {
        "`L` after a weekday is the last one of every month"
    } else {
        "for the last of every month, run weekly and test the date in the job"
    };
    findings.push(Finding::warning(place, message).help(help).fix(fix));
}

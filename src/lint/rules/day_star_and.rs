use crate::finding::{Finding, Severity};
use crate::lint::{Check, Findings, LineSubject, Rule};
use crate::schedule::{DayRule, Days, Field};
use crate::text::english::count;
use crate::text::quote;

pub(crate) static RULE: Rule = Rule {
    name: "day-star-and",
    severity: Severity::Warning,
    summary: "A leading star makes both day fields required",
    explanation: "The crontab daemons look only at a day field's first character. `*/14` counts \
                  as a star although it restricts the dates, and so the usual \"or\" becomes \
                  \"and\". It is a note where that is used on purpose to pick a week, as in `1-7 \
                  * */7`.",
    example: "cronx '0 0 */14 * FRI'",
    checks: &[Check::Line(check)],
};

fn check(subject: &LineSubject, findings: &mut Findings) {
    let days = subject.calendar.days;
    if !subject.grammar().has_star_rule()
        || days.rule != DayRule::Both
        || days.dates.is_all()
        || days.weekdays.is_all()
    {
        return;
    }
    let starred =
        if subject.written(Field::Date).starts_with('*') { Field::Date } else { Field::Weekday };
    let message = format!(
        "{} begins with a star, so both day fields must match: on {} in the next 12 months, where \
         either would give {}",
        quote(subject.written(starred)),
        count(subject.days_in_year(days), "day"),
        subject.days_in_year(Days { rule: DayRule::Either, ..days }),
    );
    let is_idiom = subject.is_nth_weekday_idiom();
    let finding =
        Finding::new(Severity::warning_if(!is_idiom), subject.place(Field::Date), message)
            .also_at(subject.place(Field::Weekday));
    findings.push(if is_idiom {
        finding
    } else {
        let (first, last) = starred.bounds();
        finding.help(format!(
            "if either should be enough, write `{first}-{last}` in place of the star"
        ))
    });
}

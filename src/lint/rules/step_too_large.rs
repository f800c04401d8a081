use crate::describe;
use crate::dialect::{Item, Term};
use crate::finding::{Finding, Severity};
use crate::lint::{Check, Findings, LineSubject, Rule};
use crate::schedule::Field;
use crate::text::english::count;
use crate::text::{Edit, quote};

pub static RULE: Rule = Rule {
    name: "step-too-large",
    severity: Severity::Warning,
    summary: "A step leaves only one value",
    explanation: "A step cannot reach beyond its own field: minutes `*/90` are just minute 0, so \
                  the job runs hourly. On Jenkins `H/1` is one value too. It is a note where the \
                  meaning holds, as for minutes `*/60` and hours `*/24`.",
    example: "cronx '*/90 * * * *'",
    checks: &[Check::Line(check)],
};

fn check(subject: &LineSubject, findings: &mut Findings) {
    for &(field, item) in subject.items.iter().filter(|(field, _)| *field != Field::Year) {
        let Some((step, (first, last))) = item.step.zip(item.range(subject.grammar(), field))
        else {
            continue;
        };
        let is_drawn = matches!(item.term, Term::Drawn(..));
        let values = item.values(subject.grammar(), field);
        let leaves_one = if step == 1 { is_drawn } else { values.len() == 1 };
        if leaves_one && first != last && !(field.is_day() && subject.is_nth_weekday_idiom()) {
            findings.push(finding(subject, field, &item, step));
        }
    }
}

fn finding(subject: &LineSubject, field: Field, item: &Item, step: u32) -> Finding {
    let (written, unit) = (item.span.of(subject.text), field.unit());
    let (base, _) = written.split_once('/').unwrap_or((written, ""));
    let values = item.values(subject.grammar(), field) & field.all();
    let mut alone = *subject.calendar;
    alone.days = crate::schedule::Days::ALL;
    alone.set(field, values);
    let (meaning, same) = match item.term {
        Term::Drawn(..) => (format!("one {} in its range", field.name()), Some(base.to_owned())),
        _ if values.is_empty() => ("no day at all".into(), None),
        // Without its star, a day field would join the other in a different way.
        _ => (
            if field.is_day() || field == Field::Month {
                describe::field(&alone, field)
            } else {
                format!("{} {}", field.name(), values.first())
            },
            (!field.is_day()
                || subject.calendar.is_open(Field::Date)
                || subject.calendar.is_open(Field::Weekday))
            .then(|| crate::dialect::write_values(subject.grammar(), field, values)),
        ),
    };
    let fix = same.map(|same| Edit::new(item.span, same));
    if step == field.size() && field != Field::Date {
        return Finding::note(item.span, format!("{} is just {meaning}", quote(written))).fix(fix);
    }
    let every = if step == 1 { unit.into() } else { count(step, unit) };
    let finding = Finding::warning(
        item.span,
        format!("{} is not every {every}, but just {meaning}", quote(written)),
    );
    match (field, subject.line.field(Field::Hour)) {
        _ if step == 1 => finding.help("for every value, use `*`").fix(Edit::new(item.span, "*")),
        (Field::Minute, Some(hour))
            if step.is_multiple_of(60)
                && step < 1_440
                && item.term == Term::Star
                && hour.of(subject.text) == "*" =>
        {
            let edits = [(item.span, "0".into()), (hour, format!("*/{}", step / 60))];
            finding.help("put the step in the hour field").fix(subject.rewrite(edits))
        }
        _ => finding
            .help(format!(
                "a step counts only within the {} field; list the times that you want",
                field.name()
            ))
            .fix(fix),
    }
}

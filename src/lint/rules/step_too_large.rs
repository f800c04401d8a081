use crate::describe;
use crate::finding::{Finding, Fix, Severity};
use crate::grammar::{Item, Term, write_values};
use crate::lint::{Check, Findings, LineSubject, Rule};
use crate::schedule::{Bits, Calendar, Field, Times};
use crate::text::english::count;
use crate::text::{Edit, quote};

pub(crate) static RULE: Rule = Rule {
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
    for item in subject.line.items.iter().filter(|item| item.field != Field::Year) {
        let field = item.field;
        let Some((step, (first, last))) = item.step.zip(item.range(subject.grammar())) else {
            continue;
        };
        let is_drawn = matches!(item.term, Term::Drawn(..));
        let values = item.values(subject.grammar());
        let leaves_one = if step == 1 { is_drawn } else { values.len() == 1 };
        if leaves_one && first != last && !(field.is_day() && subject.is_nth_weekday_idiom()) {
            findings.push(finding(subject, field, item, step));
        }
    }
}

fn finding(subject: &LineSubject, field: Field, item: &Item, step: u32) -> Finding {
    let (written, unit) = (item.span.of(subject.text), field.unit());

    let values = item.values(subject.grammar()) & field.all();
    let is_open = |field| subject.calendar.is_open(field);
    let meaning = match item.term {
        Term::Drawn(..) => format!("one {} in its range", field.name()),
        _ if values.is_empty() => "no day at all".into(),
        _ if field.is_day() || field == Field::Month => {
            let mut alone = Calendar::daily(Times::ALL);
            alone.set(field, values);
            describe::field(&alone, field)
        }
        _ => format!("{} {}", field.name(), values.first()),
    };
    if step == field.size() && field != Field::Date {
        // Without its star, a day field would join the other in a different way.
        let can_drop_step =
            !matches!(item.term, Term::Drawn(..)) && (!field.is_day() || is_open(Field::Date));
        let plain = Edit::new(item.span, write_values(subject.grammar(), field, values));
        let fix = can_drop_step
            .then(|| Fix { is_safe: subject.keeps_runs(&plain), ..Fix::safe([plain]) });
        return Finding::note(item.span, format!("{} is just {meaning}", quote(written))).fix(fix);
    }
    let every = if step == 1 { unit.into() } else { count(step, unit) };
    let finding = Finding::warning(
        item.span,
        format!("{} is not every {every}, but just {meaning}", quote(written)),
    );
    match (field, subject.line.field(Field::Hour)) {
        _ if step == 1 => {
            finding.help("for every value, use `*`").fix(Fix::guess([Edit::new(item.span, "*")]))
        }
        (Field::Minute, Some(hour))
            if step.is_multiple_of(60)
                && 1_440_u32.is_multiple_of(step)
                && item.span == subject.place(field)
                && item.term == Term::Star
                && hour.of(subject.text) == "*" =>
        {
            let hours =
                write_values(subject.grammar(), Field::Hour, Bits::stepped(0, 23, step / 60));
            let edits = [Edit::new(item.span, "0"), Edit::new(hour, hours)];
            finding.help("put the step in the hour field").fix(Fix::guess(edits))
        }
        _ => finding.help(subject.equal_gaps(item).unwrap_or_else(|| {
            format!(
                "a step counts only within the {} field; list the times that you want",
                field.name()
            )
        })),
    }
}

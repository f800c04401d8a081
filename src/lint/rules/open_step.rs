use crate::finding::{Finding, Fix, Severity};
use crate::grammar::{Item, Term};
use crate::lint::{Check, Findings, LineSubject, Rule};
use crate::schedule::{Bits, DAY, Field, HOUR, Month};
use crate::text::{Edit, quote};

pub(crate) static RULE: Rule = Rule {
    name: "open-step",
    severity: Severity::Warning,
    summary: "A step with no end, on which systemd loses a run",
    explanation: "When a step such as `*:0/7` overshoots its field and the carry goes on into a second field, systemd misses the first run after it. An hour step that carries into time that the clocks skip makes it give up altogether. With an end, as in `*:0..59/7`, neither happens. cronx lists the runs that the expression means.",
    example: "cronx '*:0/7'",
    checks: &[Check::Line(check)],
};

fn check(subject: &LineSubject, findings: &mut Findings) {
    if !subject.grammar().misses_runs_on_open_steps {
        return;
    }
    for item in subject.line.items.iter().filter(|item| item.field != Field::Year) {
        let (Term::Value(first), Some(step)) = (item.term, item.step) else { continue };
        let Some(outcome) = lost_run(subject, item, step).or_else(|| endless_search(subject, item))
        else {
            continue;
        };
        let closed = format!("{first:02}..{:02}/{step}", item.values(subject.grammar()).last());
        let message = format!(
            "{} has no end, so {} {outcome}",
            quote(item.span.of(subject.text)),
            subject.dialect.scheduler
        );
        let finding = Finding::warning(item.span, message).help("give the step an end");
        findings.push(finding.fix(Fix::safe([Edit::new(item.span, closed)])));
    }
}

fn lost_run(subject: &LineSubject, item: &Item, step: u32) -> Option<&'static str> {
    let (field, calendar) = (item.field, subject.calendar);
    let spans_carry = |outer: Field| {
        calendar.values(outer).covers(Bits::one(outer.bounds().0) | Bits::one(outer.bounds().1))
    };
    let today = subject.now().seconds().div_euclid(DAY);
    let mut days_after_a_run = (today..today + 366)
        .filter(|&day| calendar.matches_day(day - 1) && calendar.matches_day(day));
    // The search goes wrong only if it carries over two units, from a run to a run.
    let (carries, outcome) = match field {
        Field::Second => {
            let hours = calendar.times.hours;
            let has_neighbours = hours.iter().any(|hour| hours.contains((hour + 1) % 24));
            (spans_carry(Field::Minute) && has_neighbours, "misses the first run of an hour")
        }
        Field::Minute => (
            spans_carry(Field::Hour) && days_after_a_run.next().is_some(),
            "misses the first run after midnight",
        ),
        Field::Hour => (
            days_after_a_run.any(|day| Month::containing(day).day_of(1) == day),
            "misses the first run of a month",
        ),
        Field::Date => {
            (spans_carry(Field::Month), "up to version 252 misses the first run of a year")
        }
        _ => return None,
    };
    let values = item.values(subject.grammar());
    // From the field's last value, the carry is made before the step is taken.
    let overshoots = field == Field::Second || values.last() < field.bounds().1;
    // The search resumes where the step landed, and so passes any value below that.
    let landing = values.last() + step - field.size();
    (carries && overshoots && values == calendar.values(field) && landing > values.first())
        .then_some(outcome)
}

fn endless_search(subject: &LineSubject, item: &Item) -> Option<&'static str> {
    let (zone, hours) = (subject.zone()?, item.values(subject.grammar()));
    let landing = (hours.last() + item.step?).checked_sub(24)?;
    let mut gaps = zone.changes(subject.year).filter(|change| change.shift() > 0);
    let is_hit = item.field == Field::Hour
        && gaps.any(|gap| gap.readings().0.second_of_day() / HOUR as u32 == landing);
    is_hit.then_some("finds no next run at all on the night when the clocks go forward")
}

use crate::describe::clock_time;
use crate::finding::{Finding, Fix, Severity};
use crate::grammar::{Item, Term};
use crate::lint::{Check, Findings, LineSubject, Rule};
use crate::schedule::{Field, Wall};
use crate::text::english::list;
use crate::text::{Edit, quote};

pub(crate) static RULE: Rule = Rule {
    name: "time-list",
    severity: Severity::Warning,
    summary: "A list of times that systemd reads as a list of minutes",
    explanation: "In `OnCalendar=`, a comma lists the values of one field. So `09:00,17:00` is hour 9, minutes 0 and 17, and second 0: it runs at 09:00 and 09:17. Write `09,17:00`, or give each time a line of its own.",
    example: "cronx '09:00,17:00'",
    checks: &[Check::Line(check)],
};

fn check(subject: &LineSubject, findings: &mut Findings) {
    let values = |field| {
        let value = |item: &Item| {
            if let (Term::Value(value), None) = (item.term, item.step) { Some(value) } else { None }
        };
        subject.items_of(field).map(value).collect::<Option<Vec<_>>>().unwrap_or_default()
    };
    let Some((hours, seconds)) =
        subject.line.field(Field::Hour).zip(subject.line.field(Field::Second))
    else {
        return;
    };
    if !subject.text[hours.end()..].starts_with(':') {
        return;
    }
    let [hour, minute, second] = [Field::Hour, Field::Minute, Field::Second].map(values);
    let (&[hour], &[minute, other_hour @ ..24], &[other_minute]) =
        (&hour[..], &minute[..], &second[..])
    else {
        return;
    };
    let place = hours.through(seconds);
    let times = list(subject.calendar.times.iter().map(|time| clock_time(Wall(time.into()))));
    let message = format!(
        "{} runs at {times}, because the comma lists minutes",
        quote(place.of(subject.text))
    );
    let finding = Finding::warning(place, message);
    findings.push(if minute == other_minute {
        finding
            .help("list the hours")
            .fix(Fix::guess([Edit::new(place, format!("{hour:02},{other_hour:02}:{minute:02}"))]))
    } else {
        finding.help("give each time an `OnCalendar=` line of its own")
    });
}

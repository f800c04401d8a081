use crate::dialect::Term;
use crate::finding::{Finding, Severity};
use crate::lint::{Check, Findings, LineSubject, Rule};
use crate::schedule::{Field, StandIn};
use crate::text::english::grouped;
use crate::text::{Edit, Span};

pub static RULE: Rule = Rule {
    name: "star-minute",
    severity: Severity::Warning,
    summary: "Every minute of set hours, or every second of set minutes",
    explanation: "`* 2 * * *` runs sixty times from 02:00 to 02:59, not once at 02:00. It is a \
                  note for a window such as `* 9-17`. Write `0-59` to say that every minute is \
                  meant.",
    example: "cronx '* 2 * * *'",
    checks: &[Check::Line(check)],
};

fn check(subject: &LineSubject, findings: &mut Findings) {
    let is_star = |field| subject.items_of(field).any(|item| item.is_plain_star());
    let is_set =
        |field| !subject.calendar.is_open(field) && !subject.calendar.values(field).is_empty();
    let (stars, outer): (&[Field], _) = match (is_star(Field::Second), is_star(Field::Minute)) {
        (true, true) if is_set(Field::Hour) => (&[Field::Second, Field::Minute], Field::Hour),
        (true, _) if is_set(Field::Minute) => (&[Field::Second], Field::Minute),
        (_, true) if is_set(Field::Hour) => (&[Field::Minute], Field::Hour),
        _ => return,
    };
    let is_window = subject
        .items_of(outer)
        .all(|item| matches!(item.term, Term::Range(a, b) if a != b) && item.step.is_none());
    let times = &subject.calendar.times;
    let runs = times.seconds.len() * if outer == Field::Hour { times.minutes.len() } else { 1 };
    let message = format!(
        "this runs every {} of each chosen {}: {} times, not once",
        stars[0].name(),
        outer.name(),
        grouped(runs),
    );
    let mut places: Vec<Span> =
        stars.iter().map(|&field| with_quotes(subject.place(field), subject.text)).collect();
    places.sort_by_key(|place| place.start());
    let finding = Finding::new(Severity::warning_if(!is_window), subject.place(stars[0]), message);
    let is_hashed = subject.line.stand_in == Some(StandIn::Hashed)
        || subject.options.job.is_some() && subject.text.contains('H');
    let once = if is_hashed { "H" } else { "0" };
    let fix: Option<Edit> = subject.rewrite(places.into_iter().map(|place| (place, once.into())));
    let help = format!("to run once, give the {} a value", stars[0].name());
    findings.push(finding.help(help).fix(fix));
}

/// In JSON a star is quoted, and a number is not.
fn with_quotes(place: Span, text: &str) -> Span {
    let is_quoted = text[..place.start()].ends_with('"');
    if is_quoted { Span::new(place.start() - 1, place.end() + 1) } else { place }
}

use crate::finding::{Finding, Fix, Severity};
use crate::grammar::Term;
use crate::lint::{Check, Findings, LineSubject, Rule};
use crate::schedule::{Bits, Draw, Field};
use crate::text::Edit;
use crate::text::english::{grouped, list};

pub(crate) static RULE: Rule = Rule {
    name: "star-minute",
    severity: Severity::Warning,
    summary: "Every minute of set hours or days, or every second of set minutes",
    explanation: "`* 2 * * *` runs sixty times from 02:00 to 02:59, not once at 02:00, and `* * 1 * *` all through the 1st. It is a \
                  note for a window such as `* 9-17`. Write `0-59` to say that every minute is \
                  meant.",
    example: "cronx '* 2 * * *'",
    checks: &[Check::Line(check)],
};

fn check(subject: &LineSubject, findings: &mut Findings) {
    let is_star = |field: &Field| subject.items_of(*field).any(|item| item.is_plain_star());
    let is_set = |field: &Field| !subject.calendar.is_open(*field);
    // The stars run from the smallest field up to one that is set.
    let times = [Field::Second, Field::Minute, Field::Hour];
    let times = if is_star(&Field::Second) { &times[..] } else { &times[1..] };
    let (stars, above) = times.split_at(times.iter().take_while(|field| is_star(field)).count());
    let days = [Field::Date, Field::Weekday, Field::Month];
    let Some(&outer) = above
        .iter()
        .chain(if above.is_empty() { &days[..] } else { &[] })
        .find(|field| is_set(field))
    else {
        return;
    };
    if stars.is_empty() || subject.calendar.is_empty() {
        return;
    }
    let is_window = subject.items_of(outer).all(|item| matches!(item.term, Term::Range(a, b) if a != b) && item.step.is_none())
        // A list of weekdays or of months is a window too.
        || matches!(outer, Field::Weekday | Field::Month) && subject.calendar.values(outer).len() > 1;
    let seconds = if stars[0] == Field::Second { 1 } else { subject.calendar.times.seconds.len() };
    let runs = seconds * stars.iter().map(|field| field.size()).product::<u32>();
    let unit = if above.is_empty() { "day" } else { above[0].name() };
    let message = format!(
        "this runs every {} of each chosen {unit}: {} times, not once",
        stars[0].name(),
        grouped(runs)
    );
    let finding = Finding::new(Severity::warning_if(!is_window), subject.place(stars[0]), message);
    let is_hashed = subject.line.items.iter().any(|item| matches!(item.term, Term::Drawn(..)))
        && subject.grammar().draw == Some(Draw::Hash);
    let once = |&field| {
        if is_hashed {
            Some(Edit::new(subject.place(field), "H"))
        } else {
            subject.edit_to(field, Bits::one(0))
        }
    };
    let mut edits: Vec<_> = stars.iter().filter_map(once).collect();
    edits.sort_by_key(|edit| edit.span.start());
    let names = list(stars.iter().map(|field| field.name()));
    findings.push(
        finding.help(format!("to run once, give the {names} a value")).fix(Fix::guess(edits)),
    );
}

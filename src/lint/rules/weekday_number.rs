use crate::describe;
use crate::finding::{Finding, Fix, Severity};
use crate::grammar::{Item, Term, write_named};
use crate::lint::{Check, Findings, LineSubject, Rule};
use crate::schedule::Field;
use crate::text::english;
use crate::text::{Edit, quote};

pub(crate) static RULE: Rule = Rule {
    name: "weekday-number",
    severity: Severity::Warning,
    summary: "A weekday number, which means another day elsewhere",
    explanation: "1 is Monday in a crontab, but Sunday in Quartz, EventBridge and Cloudflare, so a copied \
                  expression runs a day late or early. Names mean the same everywhere, though \
                  Jenkins has none. It is a note, except for `1-5` where 1 is Sunday: that is \
                  nearly always meant as Monday to Friday.",
    example: "cronx 'cron(0 9 ? * 1-5 *)'",
    checks: &[Check::Line(check)],
};

fn check(subject: &LineSubject, findings: &mut Findings) {
    let is_numbered = |item: &&Item| item.has_digits && !matches!(item.term, Term::Drawn(..));
    let Some(numbered) = subject.items_of(Field::Weekday).find(is_numbered) else { return };
    let (grammar, weekdays) = (subject.grammar(), subject.calendar.days.weekdays);
    if weekdays.is_all() || weekdays.is_empty() {
        return;
    }
    let (place, scheduler) = (subject.place(Field::Weekday), subject.dialect.scheduler);
    if grammar.sunday() == 1 && matches!(subject.written(Field::Weekday), "1-5" | "1,2,3,4,5") {
        let message = format!(
            "{} is Sunday to Thursday, because 1 is Sunday on {scheduler}",
            quote(place.of(subject.text))
        );
        let help = "write `MON-FRI` for the working week, or `SUN-THU` if this is meant";
        return findings.push(
            Finding::warning(place, message)
                .help(help)
                .fix(Fix::guess([Edit::new(place, "MON-FRI")])),
        );
    }
    let number = match numbered.term {
        Term::Value(number) | Term::Range(number, _) | Term::InWeek { weekday: number, .. } => {
            number
        }
        _ => return,
    };
    let elsewhere = match (grammar.sunday(), number) {
        (1, _) => format!("in a crontab {number} is {}", english::weekday(number)),
        (_, 0) => "Quartz and EventBridge have no 0".into(),
        _ => format!("in Quartz and EventBridge {number} is {}", english::weekday(number - 1)),
    };
    let meaning = describe::field(subject.calendar, Field::Weekday);
    let message =
        [&quote(place.of(subject.text)), " is ", &meaning, " on ", scheduler, ", but ", &elsewhere]
            .concat();
    let named = subject
        .items_of(Field::Weekday)
        .filter(|item| item.has_digits)
        .map(|item| Some(Edit::new(item.span, write_named(grammar, item)?)));
    // Without the dialect, the numbers may have been written for another week. `2-6` nearly always is.
    let is_guess = subject.detection().is_some_and(|detection| detection.is_ambiguous)
        && subject.crontab_line().is_none();
    // `1-5#1` is five items in one place.
    let shares_place = subject.line.items.windows(2).any(|pair| pair[0].span == pair[1].span);
    let is_offered = grammar.has_names()
        && !shares_place
        && !(is_guess && grammar.sunday() == 0 && subject.written(Field::Weekday) == "2-6");
    let edits = if is_offered { named.collect::<Option<Vec<_>>>() } else { None };
    let fix = edits.map(|edits| Fix { is_safe: !is_guess, ..Fix::safe(edits) });
    findings.push(Finding::note(place, message).fix(fix));
}

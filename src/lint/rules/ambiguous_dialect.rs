use crate::dialect::{DIALECTS, Dialect, Spec};
use crate::finding::{Finding, Severity};
use crate::grammar::{Item, Line, Term};
use crate::lint::{Check, Findings, Rule, Subject};
use crate::schedule::{Bits, Calendar, ClockPolicy, Field, Schedule};
use crate::text::Span;
use crate::text::english::list;

pub(crate) static RULE: Rule = Rule {
    name: "ambiguous-dialect",
    severity: Severity::Note,
    summary: "Another scheduler would run the same text at other times",
    explanation: "Schedulers number the weekdays differently, join the two day fields differently, and disagree on whether six fields begin with seconds. Without `--dialect`, the note groups those that would give another answer. For a line with a command, only the cron daemons count.",
    example: "cronx '0 0 9 1 * 1'",
    checks: &[Check::Job(check)],
};

fn check(subject: &Subject, findings: &mut Findings) {
    if !subject.detection().is_some_and(|detection| detection.is_ambiguous)
        || !subject.spec.is_valid()
        || is_plain(subject)
    {
        return;
    }
    let (words, has_command) =
        (subject.text.split_ascii_whitespace().count(), subject.crontab_line().is_some());
    let is_rival = |other: &&Dialect| {
        (other.takes_fields(words) || subject.text.starts_with('@'))
            && *other != subject.dialect
            && (other.daemon.is_some() || !has_command)
    };
    let Some(own) = reading(&subject.spec) else { return };
    let line = &subject.spec.lines[0];
    // Ordinary items are read alike everywhere, so only a rival that makes other days of them need parse them.
    let is_ordinary = !line.items.is_empty() && line.items.iter().all(is_ordinary);
    let from_dates =
        &line.items[line.items.iter().position(|item| item.field.is_day()).unwrap_or(0)..];
    let may_differ = |other: &&Dialect| {
        !is_ordinary || other.parser().calendar(from_dates, |_, _| Bits::EMPTY).days != own.days
    };
    let mut groups: Vec<(Calendar, Vec<&str>)> = Vec::new();
    for other in DIALECTS.into_iter().filter(is_rival).filter(may_differ) {
        let spec = other.parse(subject.text, &subject.context);
        let Some(calendar) = reading(&spec).filter(|calendar| *calendar != own) else { continue };
        match groups.iter_mut().find(|(known, _)| *known == calendar) {
            Some((_, names)) => names.push(other.name),
            None => groups.push((calendar, vec![other.name])),
        }
    }
    let plainest = std::cell::LazyCell::new(|| own.simplified());
    groups.retain(|(calendar, _)| calendar.simplified() != *plainest);
    if groups.is_empty() {
        return;
    }
    let mut message = ["this was read as ", subject.dialect.name].concat();
    for (calendar, names) in groups {
        let sentence = Line::new(Schedule::Calendar(calendar), Span::default()).describe();
        message.extend(["; on ", &list(names), " it is \"", sentence.trim_end_matches('.'), "\""]);
    }
    findings.push(Finding::note(Span::all(subject.text), message).help("`--dialect` settles it"));
}

/// The times that a scheduler takes the text for, whatever it does when the clocks change.
fn reading(spec: &Spec) -> Option<Calendar> {
    let calendar = spec.running_lines().next()?.schedule.calendar()?;
    Some(Calendar { clock: ClockPolicy::FOLLOW_CLOCK, ..*calendar })
}

fn is_ordinary(item: &Item) -> bool {
    let is_within = |value| item.has_digits && (item.field != Field::Weekday || value < 7);
    match (item.field, item.term) {
        (Field::Second | Field::Year, _) => false,
        (_, Term::Star) => true,
        (_, Term::Value(value)) => item.step.is_none() && is_within(value),
        (_, Term::Range(first, last)) => first < last && is_within(last),
        _ => false,
    }
}

/// Whether it is five fields that hold nothing on which schedulers disagree, as most are.
fn is_plain(subject: &Subject) -> bool {
    let is_agreed = |item: &Item| match (item.field, item.term) {
        (Field::Second | Field::Year, _) => false,
        (Field::Weekday, term) => term == Term::Star && item.step.is_none(),
        (_, Term::Star) => item.field != Field::Date || item.step.is_none(),
        (_, Term::Value(_)) => item.step.is_none(),
        (_, Term::Range(first, last)) => first < last,
        _ => false,
    };
    subject.spec.lines.iter().all(|line| !line.items.is_empty() && line.items.iter().all(is_agreed))
}

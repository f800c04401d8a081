//! The reference for rules and dialects, read from the lists that the program itself uses.

use serde_json::{Value, json};

use super::paint::Paint;
use super::table::push_table;
use crate::dialect::{DIALECTS, DefaultZone, Dialect, Family};
use crate::grammar::Numbering;
use crate::lint::Rule;
use crate::schedule::{ClockPolicy, Field, FoldException, FoldPolicy, GapPolicy};

pub(crate) fn rule_list(rules: &[&Rule], paint: Paint) -> String {
    let rows: Vec<_> = rules
        .iter()
        .map(|rule| [rule.name, rule.severity.name(), rule.summary].map(String::from))
        .collect();
    let mut out = String::new();
    push_table(
        &mut out,
        paint,
        &rows,
        |(_, column), cell| if column == 0 { paint.literal(cell) } else { cell.into() },
    );
    out + "\nEach is shown with its highest severity. `cronx rules NAME` explains one.\n"
}

pub(crate) fn rule_page(rule: &Rule, paint: Paint) -> String {
    let (label, summary) = (paint.label(rule.severity, rule.name), paint.strong(rule.summary));
    format!(
        "{label}: {summary}\n\n{}\n\nExample\n  {}\n",
        paint.fitted().wrap(rule.explanation, 0, 0),
        paint.literal(rule.example)
    )
}

pub(crate) fn rule_json(rule: &Rule) -> Value {
    json!({
        "name": rule.name,
        "severity": rule.severity,
        "summary": rule.summary,
        "explanation": rule.explanation,
        "example": rule.example,
    })
}

/// What there is to know about a dialect, as names and values.
fn facts(dialect: &Dialect) -> Vec<(&'static str, String)> {
    let (grammar, clock) = (&dialect.grammar, &dialect.timekeeping);
    let mut facts = vec![("example", dialect.example.to_owned())];
    if !dialect.aliases.is_empty() {
        facts.push(("aliases", dialect.aliases.join(", ")));
    }
    if !grammar.fields.is_empty() {
        let name = |field: &Field| {
            [field.name(), if grammar.optional == Some(*field) { " (optional)" } else { "" }]
                .concat()
        };
        facts.push(("fields", grammar.fields.iter().map(name).collect::<Vec<_>>().join(", ")));
    }
    if grammar.has(Field::Weekday) {
        facts.push((
            "weekdays",
            match grammar.numbering {
                Numbering::ZeroToSeven | Numbering::SevenAlone | Numbering::MondayFirst => {
                    "0 to 7; Sunday is 0 and 7"
                }
                Numbering::ZeroToSix => "0 to 6; Sunday is 0",
                Numbering::OneToSeven => "1 to 7; Sunday is 1",
            }
            .into(),
        ));
        facts.push(("days", grammar.day_rule_in_words().into()));
        facts.push(("takes", grammar.extras().join(", ")));
    }
    facts.push((
        "zone",
        match clock.default_zone {
            DefaultZone::Host => "the host's",
            DefaultZone::Controller => "the controller's, nearly always UTC",
            DefaultZone::Utc => "UTC unless set",
            DefaultZone::AlwaysUtc => "always UTC",
        }
        .into(),
    ));
    if clock.default_zone != DefaultZone::AlwaysUtc {
        let split = |words: fn(ClockPolicy) -> &'static str| match (
            words(clock.fixed),
            words(clock.wildcard),
        ) {
            (fixed, wildcard) if fixed == wildcard => fixed.to_owned(),
            (fixed, wildcard) => format!("{fixed}; {wildcard} if the minute or hour starts with *"),
        };
        facts.push((
            "gap",
            split(|policy| match policy.gap {
                GapPolicy::Skip => "skipped",
                GapPolicy::RunEachAfter => "each runs after it",
                GapPolicy::ShiftFirst => "the first runs an hour late",
                GapPolicy::RunOnceAfter => "one run after it",
            }),
        ));
        let fold = split(|policy| match policy.fold {
            FoldPolicy::First => "first pass",
            FoldPolicy::Second => "second pass",
            FoldPolicy::Both => "both passes",
        });
        let exception = match clock.fixed.exception {
            None => "",
            Some(FoldException::EveryHour) => "; both if every hour is listed",
            Some(FoldException::NextHour) => "; both if the next hour is listed too",
        };
        facts
            .push(("fold", fold + exception + if clock.is_fold_known { "" } else { " (assumed)" }));
    }
    facts.push(("behaviour", dialect.conduct.into()));
    facts
}

pub(crate) fn dialect_list(paint: Paint) -> String {
    let families = [
        (Family::Machine, "On a machine"),
        (Family::Hosted, "Hosted"),
        (Family::Library, "In an application"),
        (Family::File, "In files of their own"),
        (Family::Words, "In words"),
    ];
    let widest = DIALECTS.iter().map(|dialect| dialect.name.len()).max().unwrap_or(0);
    let mut out = String::new();
    for (family, title) in families {
        let members = DIALECTS.iter().filter(|dialect| dialect.family == family);
        let rows: Vec<_> = members
            .map(|dialect| [format!("{:widest$}", dialect.name), dialect.summary.into()])
            .collect();
        out.extend([&paint.strong(title), "\n"]);
        push_table(&mut out, paint, &rows, |(_, column), cell| {
            if column == 0 { paint.literal(cell) } else { cell.into() }
        });
    }
    out + "\n`cronx dialects NAME` describes one. Names such as ubuntu, k8s and aws work too.\n"
}

pub(crate) fn dialect_page(dialect: &Dialect, paint: Paint) -> String {
    let mut out = format!("{}: {}\n", paint.strong(dialect.name), dialect.summary);
    let rows: Vec<_> =
        facts(dialect).into_iter().map(|(name, value)| [name.into(), value]).collect();
    push_table(
        &mut out,
        paint,
        &rows,
        |(_, column), cell| if column == 0 { paint.faint(cell) } else { cell.into() },
    );
    out
}

pub(crate) fn dialect_json(dialect: &Dialect) -> Value {
    let named = [("name", dialect.name.to_owned()), ("summary", dialect.summary.to_owned())];
    named.into_iter().chain(facts(dialect)).collect()
}

//! `cronhoster-cron-settings.json`: a list of named runs and a ceiling on concurrency.

use jsonc_parser::ast::{Object, ObjectProp, Value};
use jsonc_parser::common::Ranged;
use jsonc_parser::{CollectOptions, ParseOptions, parse_to_ast};

use crate::dialect::definition::{Dialect, Family, Form, ParseContext, Syntax};
use crate::dialect::spec::Spec;
use crate::dialect::timekeeping::{DefaultZone, Timekeeping};
use crate::grammar::{DayTest, Draws, Grammar, Inexpressible, Line, SyntaxError, check_fields};
use crate::limits;
use crate::schedule::{Calendar, ClockPolicy, DayRule, Field, OverlapPolicy, Schedule};
use crate::text::{Edit, Span, floor_boundary, is_number, nearest, quote};

pub(crate) const SETTINGS_FILE: &str = "cronhoster-cron-settings.json";
const SETTING: &str = "cronhoster-cron-setting-";
const RUN: &str = "cronhoster-cron-setting-run-";
const FIELDS: [Field; 5] = [Field::Month, Field::Date, Field::Hour, Field::Minute, Field::Second];

pub(crate) static CRONHOSTER: Dialect = Dialect {
    name: "cronhoster",
    aliases: &[],
    family: Family::File,
    scheduler: "cronhoster",
    summary: "cronhoster's settings files: one number or `*` a field; always UTC",
    example: SETTINGS_FILE,
    grammar: Grammar { fields: &FIELDS, day_test: DayTest::AlwaysBoth, ..Grammar::PLAIN },
    syntax: Syntax { parse, write, edit_field, form: Form::Settings { bundle }, ..Syntax::FIELDS },
    timekeeping: Timekeeping::uniform(DefaultZone::AlwaysUtc, ClockPolicy::FOLLOW_CLOCK),
    overlap: OverlapPolicy::Skip { ceiling: 1 },
    conduct: "missed runs are lost; a run is skipped at the maxConcurrent ceiling",
    shortest_gap: None,
    daemon: None,
};

const STRICT_JSON: ParseOptions = ParseOptions {
    allow_comments: false,
    allow_loose_object_property_names: false,
    allow_trailing_commas: false,
    allow_missing_commas: false,
    allow_single_quoted_strings: false,
    allow_hexadecimal_numbers: false,
    allow_unary_plus_numbers: false,
    allow_bare_decimal_point_numbers: false,
    allow_non_finite_numbers: false,
    allow_extended_string_escapes: false,
};

fn span_of(node: &impl Ranged) -> Span {
    Span::new(node.start(), node.end())
}

fn opening_of(node: &impl Ranged) -> Span {
    Span::new(node.start(), node.start() + 1)
}

fn fault(span: Span, message: impl Into<String>) -> SyntaxError {
    SyntaxError::new(span, message).certain()
}

/// An error that points at a key, about its value.
fn bad_value(property: &ObjectProp, text: &str, wanted: &str) -> SyntaxError {
    let (key, value) = (property.name.as_str(), quote(property.value.text(text)));
    fault(span_of(&property.name), format!("{} must be {wanted}, not {value}", quote(key)))
}

fn parse(dialect: &'static Dialect, text: &str, _: &ParseContext) -> Spec {
    let mut spec = Spec::default();
    read_settings(dialect, text, &mut spec);
    spec
}

fn read_settings(dialect: &Dialect, text: &str, spec: &mut Spec) {
    let root = match parse_to_ast(text, &CollectOptions::default(), &STRICT_JSON)
        .map(|json| json.value)
    {
        Ok(Some(Value::Object(root))) => root,
        Ok(_) => {
            return spec.errors.push(fault(Span::default(), "the settings must be a JSON object"));
        }
        Err(error) => {
            let at = floor_boundary(text, error.range().start);
            return spec
                .errors
                .push(fault(Span::at(at), format!("this is not JSON: {}", error.kind())));
        }
    };
    let [ceiling, runs] =
        properties(&root, SETTING, ["maxConcurrent", "runs"], 1, &mut spec.errors);
    if let Some(property) = ceiling {
        match integer(&property.value) {
            Some((ceiling @ 1.., _)) => spec.overlap = Some(OverlapPolicy::Skip { ceiling }),
            _ => spec.errors.push(bad_value(property, text, "an integer of 1 or more")),
        }
    }
    let Some(property) = runs else { return };
    match &property.value {
        Value::Array(runs) if (1..=limits::SCHEDULES_IN_JOB).contains(&runs.elements.len()) => {
            let mut names = Vec::new();
            for run in &runs.elements {
                match run {
                    Value::Object(run) => read_run(dialect, text, run, &mut names, spec),
                    other => spec.errors.push(fault(opening_of(other), "a run must be an object")),
                }
            }
        }
        _ => {
            let wanted = format!("a list of 1 to {} runs", limits::SCHEDULES_IN_JOB);
            spec.errors.push(bad_value(property, text, &wanted));
        }
    }
}

/// Finds the properties `prefix` + each of `names`, of which the first `optional` may be absent.
fn properties<'a, const N: usize>(
    object: &'a Object<'a>,
    prefix: &str,
    names: [&str; N],
    optional: usize,
    errors: &mut Vec<SyntaxError>,
) -> [Option<&'a ObjectProp<'a>>; N] {
    let keys = names.map(|name| format!("{prefix}{name}"));
    let mut found = [None; N];
    for property in &object.properties {
        let (key, span) = (property.name.as_str(), span_of(&property.name));
        // The shared prefix would make every key look like every other.
        let meant = nearest(key.rsplit('-').next().unwrap_or(key), names);
        let index = meant.and_then(|meant| names.iter().position(|name| *name == meant));
        match index.filter(|&index| keys[index] == key || object.get(&keys[index]).is_none()) {
            Some(index) if keys[index] != key => errors.push(
                fault(
                    span,
                    format!("{} is not a setting; did you mean `{}`?", quote(key), keys[index]),
                )
                .replace(format!("\"{}\"", keys[index])),
            ),
            Some(index) if found[index].is_some() => {
                errors.push(fault(span, format!("`{key}` is given twice")))
            }
            Some(_) => {}
            None => errors.push(
                fault(span, format!("{} is not a setting", quote(key)))
                    .help(format!("the keys here are `{prefix}` followed by {}", names.join(", "))),
            ),
        }
        if let Some(index) = index.filter(|&index| found[index].is_none()) {
            found[index] = Some(property);
        }
    }
    for (key, _) in keys.iter().zip(found).skip(optional).filter(|(_, found)| found.is_none()) {
        errors.push(fault(opening_of(object), format!("`{key}` is required")));
    }
    found
}

/// A whole number, and the place of its digits. To JSON, `3.0` is the same number as `3`.
fn integer(value: &Value) -> Option<(u32, Span)> {
    let written = value.as_number_lit()?.value;
    let (digits, fraction) = written.split_once('.').unwrap_or((written, ""));
    if fraction.bytes().any(|digit| digit != b'0') {
        return None;
    }
    Some((digits.parse().ok()?, Span::new(value.start(), value.start() + digits.len())))
}

fn read_run<'a>(
    dialect: &Dialect,
    text: &str,
    run: &'a Object<'a>,
    names: &mut Vec<&'a str>,
    spec: &mut Spec,
) {
    let errors = &mut spec.errors;
    let errors_before = errors.len();
    let keys = ["name", "month", "day", "hour", "minute", "second"];
    let [name, values @ ..] = properties(run, RUN, keys, 0, errors);
    let inside_quotes = |value: &Value| Span::new(value.start() + 1, value.end() - 1);
    if let Some(property) = name {
        match property.value.as_string_lit().map(|name| name.value.as_ref()) {
            Some(name) if names.contains(&name) => {
                errors.push(fault(
                    span_of(&property.name),
                    format!("another run is already named {}", quote(name)),
                ));
            }
            Some(name) => names.push(name),
            None => errors.push(bad_value(property, text, "a string")),
        }
    }
    let mut places = Vec::new();
    for (field, property) in
        FIELDS.into_iter().zip(values).filter_map(|(field, found)| Some((field, found?)))
    {
        let (value, (low, high)) = (&property.value, field.bounds());
        match (value.text(text), integer(value)) {
            ("\"*\"", _) => places.push((field, inside_quotes(value))),
            (_, Some((number, digits))) if (low..=high).contains(&number) => {
                places.push((field, digits))
            }
            (written, _) => {
                let error =
                    bad_value(property, text, &format!("\"*\" or an integer from {low} to {high}"));
                let unquoted = written.trim_matches('"');
                let is_quoted_number = unquoted != written && is_number(unquoted);
                errors.push(if is_quoted_number {
                    error.edit(span_of(value), unquoted)
                } else {
                    error
                });
            }
        }
    }
    if errors.len() == errors_before {
        let name = name.map(|property| inside_quotes(&property.value));
        let line = dialect.parser().parse_fields(
            text,
            span_of(run),
            places.into_iter(),
            &mut Draws::Lowest,
        );
        spec.add(line.map(|line| Line { name, ..line }));
    }
}

/// The five time properties of one run for each combination of values.
fn write(dialect: &Dialect, schedule: &Schedule, _: &str) -> Result<Vec<String>, Inexpressible> {
    let calendar = schedule.calendar().ok_or(Inexpressible::kind_of(schedule))?;
    check_fields(&dialect.grammar, calendar)?;
    let days = &calendar.days;
    if !days.weekdays.is_all() || days.rule == DayRule::Either {
        return Err(Inexpressible::new("weekdays"));
    }
    if !days.dates.is_plain() {
        return Err(Inexpressible::new("`L` or `W` days"));
    }
    let mut runs = vec![String::new()];
    for field in FIELDS {
        let values: Vec<_> = if calendar.is_open(field) {
            vec!["\"*\"".to_owned()]
        } else {
            calendar.values(field).iter().map(|value| value.to_string()).collect()
        };
        if runs.len() * values.len() > limits::CONVERTED_EXPRESSIONS {
            return Err(Inexpressible::too_many());
        }
        let with_each = |run| {
            values.iter().map(move |value| format!("{run},\"{RUN}{}\":{value}", field.unit()))
        };
        runs = runs.iter().flat_map(with_each).collect();
    }
    Ok(runs)
}

/// A star is in quotes, and a number is not.
fn edit_field(_: &Grammar, line: &Line, field: Field, meant: &Calendar) -> Option<Edit> {
    let place = line.field(field)?;
    let quotes = usize::from(line.schedule.calendar()?.is_open(field));
    let value = meant.values(field).only()?;
    Some(Edit::new(Span::new(place.start() - quotes, place.end() + quotes), value.to_string()))
}

fn bundle(runs: &[String]) -> String {
    let named =
        (1..).zip(runs).map(|(number, run)| format!("{{\"{RUN}name\":\"run-{number}\"{run}}}"));
    format!("{{\"{SETTING}runs\":[{}]}}", named.collect::<Vec<_>>().join(","))
}

//! Random expressions, for the property tests.

use crate::dialect::{self, DIALECTS, Dialect};
use crate::schedule::{Duration, Field, Moment, Period};
use crate::zone::Zone;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{RngSeed, TestCaseResult, TestRunner};

use super::support::moment;

/// Checks a property on `cases` inputs.
///
/// Seeded, so that a run is repeatable. `PROPTEST_CASES` and `PROPTEST_RNG_SEED` override it.
pub(crate) fn for_all<S: Strategy>(
    cases: u32,
    inputs: S,
    property: impl Fn(S::Value) -> TestCaseResult,
) {
    let mut config = ProptestConfig {
        failure_persistence: None,
        max_local_rejects: u32::MAX,
        max_global_rejects: u32::MAX,
        ..ProptestConfig::default()
    };
    if std::env::var_os("PROPTEST_CASES").is_none() {
        config.cases = cases;
    }
    if config.rng_seed == RngSeed::Random {
        config.rng_seed = RngSeed::Fixed(2027);
    }
    if let Err(failure) = TestRunner::new(config).run(&inputs, property) {
        panic!("{failure}");
    }
}

fn item(dialect: &Dialect, field: Field) -> BoxedStrategy<String> {
    let (low, high) =
        if field == Field::Year { (2027, 2034) } else { dialect.grammar.bounds(field) };
    // Clocks change in the small hours, and months end on the last few dates.
    let favourite = match field {
        Field::Hour => 0..=3,
        Field::Date => 28..=31,
        _ => low..=low + 1,
    };
    let value = || prop_oneof![low..=high, favourite.clone()];
    let step = || prop_oneof![1..=7_u32, select(vec![10, 12, 15, 20, 30, 45, 60, 90])];
    let special = match field {
        Field::Date => prop_oneof![
            select(vec!["L", "LW", "1-7", "8-14", "L-1", "L-3W"]).prop_map(String::from),
            value().prop_map(|date| format!("{date}W")),
        ]
        .boxed(),
        Field::Weekday => (value(), select(vec!["L", "#1", "#2", "#5"]))
            .prop_map(|(day, week)| format!("{day}{week}"))
            .boxed(),
        _ => select(vec!["H", "H/7", "H(1-3)", "1~3"]).prop_map(String::from).boxed(),
    };
    prop_oneof![
        6 => value().prop_map(|value| value.to_string()),
        3 => (value(), value()).prop_map(|(one, other)| format!("{}-{}", one.min(other), one.max(other))),
        1 => (value(), value(), step()).prop_map(|(first, last, step)| format!("{first}-{last}/{step}")),
        3 => step().prop_map(|step| format!("*/{step}")),
        1 => (value(), step()).prop_map(|(first, step)| format!("{first}/{step}")),
        1 => special,
    ]
    .boxed()
}

fn field(dialect: &Dialect, field: Field) -> BoxedStrategy<String> {
    let (plain, weight) = match field {
        Field::Second => ("0", 15),
        Field::Minute | Field::Hour => ("*", 2),
        Field::Year => ("*", 20),
        _ => ("*", 7),
    };
    let list = prop::collection::vec(item(dialect, field), 2..4).prop_map(|items| items.join(","));
    prop_oneof![weight => Just(plain.to_owned()), 4 => item(dialect, field), 1 => list].boxed()
}

/// Roughly an `OnCalendar=` expression.
fn rough_timer() -> BoxedStrategy<String> {
    let numbers = |name: Field| {
        let start = format!("{}/", name.bounds().0);
        field(&dialect::QUARTZ, name)
            .prop_map(move |text| text.replace('-', "..").replace("*/", &start))
    };
    let weekdays =
        select(vec!["", "", "", "Mon..Fri ", "Sat,Sun ", "wednesday ", "Fri-Sun ", "Sun..Tue "]);
    let date = (
        numbers(Field::Year),
        numbers(Field::Month),
        select(vec!["-", "-", "-", "~"]),
        numbers(Field::Date),
    );
    let time = (numbers(Field::Hour), numbers(Field::Minute), numbers(Field::Second));
    let join = |(weekdays, (year, month, mark, day), (hour, minute, second))| {
        format!("{weekdays}{year}-{month}{mark}{day} {hour}:{minute}:{second}")
    };
    (weekdays, date, time).prop_map(join).boxed()
}

/// A row of fields in roughly the shape of the dialect, which may not be valid in it.
pub(crate) fn rough_expression(dialect: &'static Dialect) -> BoxedStrategy<String> {
    if dialect == &dialect::SYSTEMD {
        return rough_timer();
    }
    let layout = dialect.grammar.fields;
    let fields: Vec<_> = layout.iter().map(|&name| field(dialect, name)).collect();
    let needs_question_mark = layout.contains(&Field::Year);
    let join = move |(mut fields, unused): (Vec<String>, Field)| {
        if needs_question_mark {
            fields[layout.iter().position(|&field| field == unused).unwrap()] = "?".into();
        }
        if layout.last() == Some(&Field::Year) && layout.len() == 6 {
            format!("cron({})", fields.join(" "))
        } else {
            fields.join(" ")
        }
    };
    (fields, select(vec![Field::Date, Field::Weekday])).prop_map(join).boxed()
}

pub(crate) fn any_dialect() -> impl Strategy<Value = &'static Dialect> {
    select(DIALECTS.to_vec())
}

pub(crate) fn rough_schedule() -> impl Strategy<Value = (&'static Dialect, String)> {
    let with_fields = DIALECTS.into_iter().filter(|dialect| dialect.grammar.has(Field::Weekday));
    let each =
        with_fields.map(|dialect| rough_expression(dialect).prop_map(move |text| (dialect, text)));
    prop::strategy::Union::new(each)
}

/// A valid expression with a calendar, or a Jenkins spec of several.
pub(crate) fn schedule() -> impl Strategy<Value = (&'static Dialect, String)> {
    let line = rough_expression(&dialect::JENKINS)
        .prop_filter("valid", |text| dialect::JENKINS.accepts(text));
    let spec =
        prop::collection::vec(line, 2..4).prop_map(|lines| (&dialect::JENKINS, lines.join("\n")));
    prop_oneof![12 => rough_schedule().prop_filter("valid", |(dialect, text)| dialect.accepts(text)), 1 => spec]
}

/// Zones whose changes differ in hour, size and direction.
pub(crate) fn zone() -> impl Strategy<Value = Zone> {
    let names = [
        "UTC",
        "America/New_York",
        "Europe/London",
        "Australia/Lord_Howe",
        "America/Santiago",
        "America/Havana",
        "Antarctica/Troll",
        "Pacific/Chatham",
        "Asia/Kolkata",
    ];
    select(names.to_vec()).prop_map(|name| Zone::named(name).unwrap())
}

/// A zone, and a moment that is usually within two days of one of its clock changes.
pub(crate) fn zone_and_moment() -> impl Strategy<Value = (Zone, Moment)> {
    let offset = prop_oneof![
        -172_800_000..7_200_000_i64,
        (-120..120_i64).prop_map(|minutes| minutes * 60_000)
    ];
    (zone(), select(vec!["2027", "2028", "2099", "2499", "9997"]), 0..3_usize, offset).prop_map(
        |(zone, year, index, offset)| {
            let start = moment(&format!("{year}-01-01T00:00:00Z"));
            let change =
                zone.changes(Period::new(start, start.a_year_later().a_year_later())).nth(index);
            (zone, change.map_or(start, |change| change.at) + Duration::from_millis(offset))
        },
    )
}

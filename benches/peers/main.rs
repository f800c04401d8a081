//! Times cronx beside saffron, cron, croner, cronexpr and english-to-cron, and prints the ratios as a table.
//!
//! Each figure is the best of several rounds, and the crates take turns within each round, so that
//! a busy moment on the machine cannot favour one of them.

use std::hint::black_box;
use std::str::FromStr;
use std::time::{Duration, Instant};

use chrono::{DateTime, TimeZone, Utc};
use chrono_tz::America::New_York;
use cronx::{Dialect, Expression, Moment, Zone};

const ROUNDS: usize = 9;
const SHORTEST_ROUND: Duration = Duration::from_millis(10);
const NEW_YEAR_2026: i64 = 1_767_225_600;

/// A crate's name, and a closure that does some work and returns how many operations that was.
type Contender<'a> = (&'static str, Box<dyn Fn() -> usize + 'a>);

struct Workload {
    name: &'static str,
    expressions: Vec<String>,
    /// Consecutive runs to list for each expression. `cron` has none after 2100.
    runs: usize,
}

fn workloads() -> Vec<Workload> {
    let one = |name, text: &str, runs| Workload { name, expressions: vec![text.into()], runs };
    vec![
        one("dense", "*/5 * * * *", 10_000),
        one("business", "*/15 9-17 * * MON-FRI", 10_000),
        one("daily", "30 4 * * *", 10_000),
        one("sparse", "0 0 29 2 *", 18),
        Workload { name: "random", expressions: random_expressions(200), runs: 50 },
    ]
}

/// Expressions that mean the same to every crate: weekdays by name, and one day field at most.
fn random_expressions(count: usize) -> Vec<String> {
    let mut state = 2027_u64;
    let mut below = move |bound: u64| {
        state =
            state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (state >> 33) % bound
    };
    let mut field = |low: u64, high: u64, star_percent: u64| {
        let first = low + below(high - low);
        let last = first + 1 + below(high - first);
        match (below(100) < star_percent, below(5)) {
            (true, _) => "*".to_owned(),
            (_, 0) => format!("{first}-{last}"),
            (_, 1) => format!("{first},{last}"),
            (_, 2) => format!("*/{}", 2 + below(5)),
            _ => first.to_string(),
        }
    };
    let weekdays = ["*", "*", "*", "MON-FRI", "SUN", "TUE,THU", "SAT"];
    let expression = |weekday: &str| {
        let (minute, hour) = (field(0, 59, 10), field(0, 23, 30));
        let date = field(1, 28, if weekday == "*" { 40 } else { 100 });
        format!("{minute} {hour} {date} {} {weekday}", field(1, 12, 75))
    };
    weekdays.into_iter().cycle().take(count).map(expression).collect()
}

/// Does `work` on each item, and sums what it returns.
fn contender<'a, T: 'a>(
    name: &'static str,
    items: Vec<T>,
    work: impl Fn(&T) -> usize + 'a,
) -> Contender<'a> {
    (name, Box::new(move || black_box(&items).iter().map(&work).sum()))
}

fn once<T>(value: T) -> usize {
    black_box(&value);
    1
}

impl Workload {
    fn each<T>(&self, prepare: impl Fn(&str) -> T) -> Vec<T> {
        self.expressions.iter().map(|text| prepare(text)).collect()
    }

    fn parsed(&self) -> Vec<Expression> {
        self.each(|text| Expression::parse(text, Dialect::named("vixie").unwrap()).unwrap())
    }

    fn describing(&self) -> Vec<Contender<'_>> {
        let english = saffron::parse::English::default;
        let saffron = self.each(|text| saffron::parse::CronExpr::from_str(text).unwrap());
        vec![
            contender("cronx", self.parsed(), |expression| once(expression.describe())),
            contender("saffron", saffron, move |cron| once(cron.describe(english()).to_string())),
            contender("croner", self.each(|text| croner::Cron::from_str(text).unwrap()), |cron| {
                once(cron.describe())
            }),
        ]
    }

    /// Lists `count` runs from each of `starts`, with a new iterator for each.
    fn firing<'a, Z: TimeZone + Copy + 'a>(
        &self,
        (zone, name): (Z, &str),
        starts: &[i64],
        count: usize,
    ) -> Vec<Contender<'a>> {
        fn listing<'a, T: 'a, S: 'a>(
            name: &'static str,
            items: Vec<T>,
            starts: Vec<S>,
            list: impl Fn(&T, &S) -> usize + 'a,
        ) -> Contender<'a> {
            contender(name, items, move |item| starts.iter().map(|start| list(item, start)).sum())
        }
        let utc: Vec<_> =
            starts.iter().map(|&second| DateTime::from_timestamp(second, 0).unwrap()).collect();
        let zoned = || utc.iter().map(|time| time.with_timezone(&zone)).collect::<Vec<_>>();
        let own_zone = Zone::named(name).unwrap();
        let timetables = self.parsed().iter().map(|expression| expression.on(own_zone)).collect();
        let cronexpr =
            self.each(|text| cronexpr::parse_crontab(&format!("{text} {name}")).unwrap());
        let stamps = starts
            .iter()
            .map(|&second| cronexpr::MakeTimestamp::from_second(second).unwrap())
            .collect();
        let moments = starts.iter().map(|&second| Moment::from_seconds(second)).collect();
        let mut all = vec![
            listing("cronx", timetables, moments, move |job, &start| match count {
                1 => once(job.next_after(start)),
                _ => job.after(start).take(count).map(once).sum(),
            }),
            listing(
                "cron",
                self.each(|text| cron::Schedule::from_str(&format!("0 {text}")).unwrap()),
                zoned(),
                move |cron, start| cron.after(start).take(count).map(once).sum(),
            ),
            listing(
                "croner",
                self.each(|text| croner::Cron::from_str(text).unwrap()),
                zoned(),
                move |cron, start| cron.iter_after(start.clone()).take(count).map(once).sum(),
            ),
            listing("cronexpr", cronexpr, stamps, move |cron, &start| {
                cron.iter_after(start).unwrap().take(count).map(once).sum()
            }),
        ];
        if name == "UTC" {
            let saffron = self.each(|text| saffron::Cron::from_str(text).unwrap());
            all.push(listing("saffron", saffron, utc, move |cron, &start| match count {
                1 => once(cron.next_after(start)),
                _ => cron.clone().iter_after(start).take(count).map(once).sum(),
            }));
        }
        all
    }
}

/// Reads each phrase of the fixtures that both crates take.
fn reading_phrases() -> Vec<Contender<'static>> {
    let english = Dialect::named("english").unwrap();
    let is_taken = |phrase: &&str| {
        Expression::parse(phrase, english).is_ok() && english_to_cron::str_cron_syntax(phrase).is_ok()
    };
    let phrases: Vec<_> = include_str!("../../fixtures/phrases.txt").lines().filter(is_taken).collect();
    vec![
        contender("cronx", phrases.clone(), move |phrase| once(Expression::parse(phrase, english))),
        contender("english-to-cron", phrases, |phrase| once(english_to_cron::str_cron_syntax(phrase))),
    ]
}

/// Prints cronx, which comes first, against the fastest of the others.
fn race(task: &str, workload: &str, target: Option<f64>, contenders: &[Contender]) {
    let mut best = vec![f64::MAX; contenders.len()];
    for _ in 0..ROUNDS {
        for ((_, work), best) in contenders.iter().zip(&mut best) {
            let (began, mut operations, mut batch) = (Instant::now(), 0, 1);
            while began.elapsed() < SHORTEST_ROUND {
                operations += (0..batch).map(|_| work()).sum::<usize>();
                batch *= 2;
            }
            *best = best.min(began.elapsed().as_nanos() as f64 / operations as f64);
        }
    }
    let peers = contenders.iter().zip(&best).skip(1);
    let ((peer, _), fastest) = peers.min_by(|one, other| one.1.total_cmp(other.1)).unwrap();
    let ratio = fastest / best[0];
    let verdict = target.map_or("none".into(), |target| {
        format!("{target}x {}", if ratio >= target { "met" } else { "missed" })
    });
    println!(
        "| {task} | {workload} | {:.0} | {peer} {fastest:.0} | {ratio:.2}x | {verdict} |",
        best[0]
    );
}

fn main() {
    println!(
        "| Task | Schedule | cronx, ns | Fastest peer, ns | Ratio | Target \
         |\n|---|---|--:|--:|--:|---|"
    );
    let scattered: Vec<_> = (0..256).map(|index| NEW_YEAR_2026 + index * 493_217).collect();
    let all = workloads();

    race("read a phrase", "phrases", Some(2.0), &reading_phrases());
    for workload in &all {
        race("describe", workload.name, Some(1.0), &workload.describing());
    }
    for (task, is_cold) in [("iterate", false), ("cold start", true)] {
        for workload in &all {
            let cold_starts = &scattered[..(256 / workload.expressions.len()).max(8)];
            let (starts, count) =
                if is_cold { (cold_starts, 1) } else { (&scattered[..1], workload.runs) };
            race(
                &format!("{task}, UTC"),
                workload.name,
                (!is_cold).then_some(1.0),
                &workload.firing((Utc, "UTC"), starts, count),
            );
            let in_new_york = workload.firing((New_York, New_York.name()), starts, count);
            race(&format!("{task}, New York"), workload.name, Some(2.0), &in_new_york);
        }
    }
}

//! No input panics. These mutate good input; `PROPTEST_CASES` makes a long run of them.

use std::path::{Path, PathBuf};

use crate::check::Wanted;
use crate::dialect::{self, DIALECTS, ENGLISH, ParseContext, Pasted};
use crate::finding::Severity;
use crate::lint::Scenario;
use crate::phrase::Claims;
use crate::report::Paint;
use crate::report::check::{Format, Report};
use crate::report::explain::Explanation;
use crate::scan::{Found, Preferences};
use crate::source::{self, Deployment, Disk, File, Links, Location};
use crate::text::is_unprintable;
use proptest::prelude::*;
use proptest::sample::{Index, select};

use super::generate::{any_dialect, for_all, rough_schedule, zone};
use super::support::{NOW, fixture, moment, with_pasted};

const NARROW: Paint = Paint { is_on: false, width: Some(40) };

const FRAGMENTS: &[&str] = &[
    " ",
    "\t",
    "\n",
    "\r\n",
    "\r",
    ",",
    "-",
    "/",
    "*",
    "?",
    "#",
    "L",
    "W",
    "H",
    "H(",
    "(",
    ")",
    "~",
    "@",
    "0",
    "7",
    "59",
    "60",
    "99999999999",
    "MON",
    "sun",
    "JAN",
    "Monday",
    "é",
    "–",
    "\u{a0}",
    "\u{200b}",
    "\u{feff}",
    "５",
    "😀",
    "\x1b",
    "\\",
    "\\n",
    "\\u",
    "%",
    "'",
    "\"",
    "'''",
    "`",
    "=",
    ":",
    ".",
    "{",
    "}",
    "{{",
    "}}",
    "[",
    "]",
    "${",
    "&a ",
    "*a",
    "!x ",
    "---\n",
    "<<",
    "//",
    "/*",
    "TZ=",
    "CRON_TZ=",
    "cron(",
    "&>",
    "# cronx: ignore[",
    "root ",
    "[!x,",
    "|",
    ">",
    "...\n",
    "\0",
    "<%",
];

/// `text` with a few pieces inserted, replaced or cut out.
fn mutated(text: impl Strategy<Value = String>) -> impl Strategy<Value = String> {
    let edit = (any::<Index>(), 0..4_usize, prop::option::weighted(0.8, select(FRAGMENTS)));
    (text, prop::collection::vec(edit, 0..5)).prop_map(|(text, edits)| {
        let mut characters: Vec<char> = text.chars().collect();
        for (place, removed, inserted) in edits {
            let at = place.index(characters.len() + 1);
            characters.splice(
                at..characters.len().min(at + removed),
                inserted.unwrap_or_default().chars(),
            );
        }
        characters.into_iter().collect()
    })
}

fn expression() -> impl Strategy<Value = String> {
    let examples = DIALECTS.iter().map(|dialect| dialect.example).chain([
        "@every 1h30.5m",
        "@daily",
        "OnCalendar=Mon *-*~1..7/2 9,17:00 UTC",
        "OnBootSec=1h 30min",
        "0 0 1& * 5#L +09:00",
        "a.every.5ms.cron.js",
        "TZ=UTC\nH * * * *\n@daily",
        "- cron: '0 0 * * *'",
    ]);
    mutated(prop_oneof![
        rough_schedule().prop_map(|(_, text)| text),
        select(examples.map(String::from).collect::<Vec<_>>())
    ])
}

fn files_under(folder: &Path) -> Vec<PathBuf> {
    let entries = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let mut files: Vec<_> = entries
        .flat_map(|path| if path.is_dir() { files_under(&path) } else { vec![path] })
        .collect();
    files.sort();
    files
}

pub(super) fn file() -> impl Strategy<Value = (PathBuf, String)> {
    let paths = files_under(&fixture("repository")).into_iter().chain([fixture("faults.crontab")]);
    let fixtures = paths.map(|path| (std::fs::read_to_string(&path).unwrap(), path));
    let cases = ["platforms", "discovery"]
        .map(|name| std::fs::read_to_string(fixture(&format!("cases/{name}.jsonl"))).unwrap())
        .concat();
    let cases = cases.lines().filter_map(|line| {
        let case: serde_json::Value = serde_json::from_str(line).unwrap();
        Some((case["text"].as_str()?.to_owned(), PathBuf::from(case["file"].as_str()?)))
    });
    let each = fixtures
        .chain(cases)
        .map(|(text, path)| mutated(Just(text)).prop_map(move |text| (path.clone(), text)));
    prop::strategy::Union::new(each)
}

fn is_inert(output: &str) -> bool {
    !output.contains(|character| character != '\n' && is_unprintable(character))
}

#[test]
fn any_expression_is_explained() {
    let inputs = (expression(), prop::option::of(any_dialect()), zone());
    for_all(5_000, inputs, |(text, given, zone)| {
        let pasted = if given.is_some() { Pasted::exactly(&text) } else { dialect::unwrap(&text) };
        with_pasted(pasted, given, zone, |job, lines| {
            let explanation = Explanation {
                job,
                lines,
                path: None,
                is_zone_local: false,
                count: 2,
                months: None,
            };
            let mut json = Vec::new();
            explanation.write_json(&mut json).unwrap();
            prop_assert!(
                is_inert(&explanation.screen(NARROW))
                    && is_inert(std::str::from_utf8(&json).unwrap())
            );
            prop_assert!(
                job.is_valid()
                    || job.findings.iter().any(|finding| finding.severity == Severity::Error)
            );
            Ok(())
        })
    });
}

#[test]
fn any_file_is_checked() {
    let inputs = (file(), select(DIALECTS[..5].to_vec()), zone());
    for_all(5_000, inputs, |((path, text), dialect, zone)| {
        let deployment = Deployment {
            dialect,
            host: Some(zone),
            own_dialect: None,
            own_zone: None,
            is_system: None,
        };
        let file = File {
            location: Location::new(&path, None),
            name: path.file_name().unwrap().to_str().unwrap(),
            text: &text,
            marked_encoding: None,
            deployment,
            namesakes: None,
            disk: Disk { read: |_| None, list: |_, _| Vec::new() },
        };
        let found = Found {
            path: "file".into(),
            document: source::read(&file, &Links::default()),
            preferences: Preferences::default(),
        };
        let (wanted, mut output) =
            (Wanted { schedules: true, notes: true, only: None }, Vec::new());
        for format in [Format::Text, Format::Sarif] {
            let report = Report::of_file(&found, Scenario::at(moment(NOW)), wanted, format, NARROW);
            report.unwrap().write(&mut output, format, &[]).unwrap();
        }
        prop_assert!(is_inert(std::str::from_utf8(&output).unwrap()));
        Ok(())
    });
}

/// Words of real phrases in a new order, or one phrase with some damage.
fn phrase() -> impl Strategy<Value = String> {
    let phrases = include_str!("../../fixtures/phrases.txt");
    let words = prop::collection::vec(select(phrases.split_whitespace().collect::<Vec<_>>()), 1..9);
    let whole = || select(phrases.lines().map(String::from).collect::<Vec<_>>());
    let joined = (whole(), select(vec![" ", ", ", " and ", " except ", "; "]), whole())
        .prop_map(|(one, joint, other)| one + joint + &other);
    prop_oneof![words.prop_map(|words| words.join(" ")), mutated(whole()), joined]
}

#[test]
fn any_phrase_is_refused_or_read_back_the_same() {
    for_all(8_000, phrase(), |text| {
        Claims::of(&text);
        let spec = ENGLISH.parse(&text, &ParseContext::default());
        for error in &spec.errors {
            prop_assert!(text.get(error.span.start()..error.span.end()).is_some());
        }
        for line in spec.lines.iter().filter(|line| line.schedule.calendar().is_some()) {
            prop_assert!(ENGLISH.accepts(&line.describe()), "{}", line.describe());
        }
        Ok(())
    });
}

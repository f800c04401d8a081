//! The sentences: never shared by schedules that differ, and good to read.

use std::cell::RefCell;
use std::collections::HashMap;

use crate::dialect::{ENGLISH, ParseContext, detect};
use crate::fire::{Timetable, first_differences, have_same_runs};
use crate::grammar::Line;
use crate::schedule::Schedule;
use crate::zone::Zone;
use proptest::prelude::*;

use super::generate::{for_all, schedule};
use super::support::{moment, timetable};

#[test]
fn schedules_with_different_runs_never_share_a_sentence() {
    let seen = RefCell::new(HashMap::<String, (String, Timetable)>::new());
    let compared = RefCell::new(0);
    // Random pairs hardly ever meet, so each is also set beside its closest neighbours.
    let neighbours = |text: &str| {
        let bump = |(at, digit): (usize, &str)| {
            format!(
                "{}{}{}",
                &text[..at],
                (digit.parse::<u32>().unwrap() + 1) % 10,
                &text[at + 1..]
            )
        };
        text.match_indices(|c: char| c.is_ascii_digit())
            .map(bump)
            .chain([text.to_owned()])
            .collect::<Vec<_>>()
    };
    for_all(3_000, schedule(), |(dialect, text)| {
        for text in neighbours(&text).into_iter().filter(|text| dialect.accepts(text)) {
            let spec = dialect.parse(&text, &ParseContext::default());
            // The stand-ins are not what such a sentence describes.
            if spec.draw().is_some() {
                continue;
            }
            let sentence = spec.describe();
            let job = timetable(dialect, &text, Zone::UTC);
            let mut seen = seen.borrow_mut();
            let (first_text, first) =
                seen.entry(sentence.clone()).or_insert((text.clone(), job.clone()));
            let schedules =
                |job: &Timetable| job.tracks.iter().map(|track| track.schedule).collect::<Vec<_>>();
            if schedules(first) != schedules(&job) {
                *compared.borrow_mut() += 1;
                prop_assert!(
                    first_differences(first, &job, moment("2020-01-01T00:00:00Z"), 0).is_empty(),
                    "{first_text} and {text}: {sentence}"
                );
            }
        }
        Ok(())
    });

    assert!(*compared.borrow() > 100);
}

#[test]
fn sentences() {
    let expressions = [
        "* * * * *",
        "*/5 * * * *",
        "2-59/5 * * * *",
        "15,45 * * * *",
        "*/7 * * * *",
        "0 * * * *",
        "10-40 * * * *",
        "5,30-40 * * * *",
        "5,30-40 9-17 * * *",
        "0 */6 * * *",
        "0 */7 * * *",
        "0 */2 * * *",
        "30 9-17 * * 1-5",
        "*/15 9-17 * * MON-FRI",
        "*/10 22,23,0-2 * * *",
        "*/10 22,23,0-2 * * SAT",
        "5,20 9-17 * * *",
        "*/15 */2 * * *",
        "0 0 * * 6,0",
        "0 0 * * 5-7",
        "0 0 1,15 * *",
        "0 0 */14 * *",
        "0 0 */2 * *",
        "0 0 31 * *",
        "0 0 31 1-4 *",
        "0 0 29 2 *",
        "0 0 30 2 *",
        "0 0 30 2 1",
        "0 22-2 * * *",
        "0 0 1 */3 *",
        "0 0 1 1-7,9-12 *",
        "0 9 * 11,12,1,2 1",
        "0 0 13 * 5",
        "0 0 13 1,7 1-5",
        "0 0 */14 * 5",
        "0 0 1-31 * 1",
        "0 0 1-7 * */7",
        "0 0 */100,1-7 * MON",
        "@reboot",
        "* * * * * *",
        "*/10 * 9 * * *",
        "30 * * * * *",
        "15 30 * * * *",
        "5,10 0 12 * * *",
        "0 0 0 13 * FRI",
        "0 0 0 L * ?",
        "0 0 0 L-3 * ?",
        "0 0 0 1,L * ?",
        "0 0 0 LW * ?",
        "0 0 0 15W * ?",
        "0 0 0 ? * 6L",
        "0 0 0 ? * 2#5",
        "0 0 0 * * MON#1,MON#3,FRIL",
        "0 0 0 1 1 ? 2028-2030",
        "0 0 0 1 1 ? 2028/4",
        "0 0 0 1 1 ? 2027,2028,2030",
        "0 0 0 29 2 ? 2027",
        "rate(1 hour)",
        "@every 1h30m",
        "at(2027-11-20T13:00:45)",
        "H H * * *",
        "H H(0-2) * * *",
        "H * * * *",
        "H 2 * * 1-5",
        "H 9-17 * * *",
        "H 9,17 * * *",
        "H/15 * * * *",
        "H/15 9-17 * * 1-5",
        "H/7 * * * *",
        "H(0-29) * * * *",
        "H(0-29)/10 8 * * *",
        "30 H(0-5) * * *",
        "H H/4 * * *",
        "H H(9-16)/2 * * 1-5",
        "H H * * H",
        "H H H * *",
        "H H H H *",
        "0 9 * * H(1-5)",
        "0~30 4 * * *",
        "TZ=Asia/Tokyo\n0 9 * * 1-5\n0 12 * * 6",
    ];
    let row = |text: &str| {
        format!(
            "{:<28} {}\n",
            text.replace('\n', "\\n"),
            detect(text).dialect.parse(text, &ParseContext::default()).describe()
        )
    };
    insta::assert_snapshot!(expressions.map(row).concat());
}

#[test]
fn every_sentence_reads_back_to_the_same_runs() {
    for_all(6_000, schedule(), |(dialect, text)| {
        let spec = dialect.parse(&text, &ParseContext::default());
        let has_runs = |line: &Line| matches!(line.schedule, Schedule::Calendar(calendar) if !calendar.is_empty());
        prop_assume!(spec.draw().is_none() && spec.lines.iter().all(has_runs));
        let sentence = spec.describe();
        let read = ENGLISH.parse(&sentence, &ParseContext::default());
        prop_assert!(read.is_valid(), "{sentence}: {}", read.errors[0]);
        let [source, result] = [(dialect, &text), (&ENGLISH, &sentence)]
            .map(|(dialect, text)| timetable(dialect, text, Zone::UTC).on_steady_clock(Zone::UTC));
        prop_assert!(
            have_same_runs(&source, &result, moment("2020-01-01T00:00:00Z")),
            "{sentence} is read as {}",
            read.describe()
        );
        Ok(())
    });
}

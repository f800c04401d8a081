//! The screens that list a file's jobs fit a terminal of any width.

use super::support::{NOW, fixture, moment};
use crate::agenda::{Agenda, Window};
use crate::analysis::Analysis;
use crate::finding::Severity;
use crate::lint::Scenario;
use crate::report::explain::Explanation;
use crate::report::{self, Paint, listing};
use crate::scan::{Found, Preferences, Scan};
use crate::schedule::{Duration, Period};
use crate::zone::Zone;

fn scan<T: Send>(visit: impl Fn(Found) -> T + Sync) -> Vec<T> {
    let paths = [fixture("repository"), fixture("faults.crontab")];
    Scan { paths: &paths, config: None, preferences: &Preferences::default() }.run(visit).unwrap().0
}

fn listings(paint: Paint) -> String {
    let list = |found: Found| {
        let analysis =
            Analysis::new(&found.document, Scenario::at(moment(NOW)), &[], Severity::Note);
        let entry = |job| {
            let lines = &analysis.lines;
            listing::entry(
                &Explanation {
                    job: &job,
                    lines,
                    path: None,
                    is_zone_local: false,
                    count: 1,
                    months: None,
                },
                paint,
            )
        };
        analysis.jobs().map(entry).collect::<String>()
    };
    scan(list).concat()
}

fn agenda(paint: Paint) -> String {
    let now = moment(NOW);
    let period = Period::new(now, now + Duration::DAY * 2);
    let agenda = Agenda::of_files(scan(|found| {
        Agenda::of_file(found, Scenario::at(now), Zone::UTC, period)
    }));
    let window = Window { period, run_length: Some(Duration::HOUR * 30) };
    let mut text = Vec::new();
    report::agenda::write_text(&mut text, &agenda, window, Zone::UTC, paint).unwrap();
    String::from_utf8(text).unwrap()
}

#[test]
fn no_line_is_wider_than_the_terminal() {
    for width in [40, 60, 80, 120] {
        let paint = Paint { is_on: false, width: Some(width) };
        for screen in [listings(paint), agenda(paint)] {
            assert!(screen.lines().count() > 40);
            let too_wide = screen.lines().find(|line| line.chars().count() > width);
            assert_eq!(too_wide, None, "at {width} columns");
        }
    }
}

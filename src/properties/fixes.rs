//! Fixes work, and the safe ones keep the runs.

use proptest::prelude::*;

use super::generate::{for_all, rough_schedule, zone};
use super::support::{NOW, moment, timetable, with_job};
use crate::finding::{Finding, Severity};
use crate::fire::have_same_runs;
use crate::zone::Zone;

#[test]
fn each_fix_parses_and_clears_its_finding() {
    for_all(4_000, (rough_schedule(), zone()), |((dialect, text), zone)| {
        let lint = |text: &str| with_job(dialect, text, zone, |job| job.findings.clone());
        let findings = lint(&text);
        for finding in &findings {
            let Some(fix) = &finding.fix else { continue };
            let fixed = fix.joined(&text).unwrap().apply(&text);
            prop_assert_eq!(Some(&*fixed), fix.expression.as_deref());
            prop_assert!(dialect.accepts(&fixed), "{} gives {fixed}", finding.rule);
            let field = |text: &str, finding: &Finding| {
                (finding.rule, text[..finding.at].matches(' ').count())
            };
            let count = |within: &str, findings: &[Finding]| {
                findings
                    .iter()
                    .filter(|other| field(within, other) == field(&text, finding))
                    .count()
            };
            prop_assert!(
                count(&fixed, &lint(&fixed)) < count(&text, &findings),
                "{} stays in {fixed}",
                finding.rule
            );
            // The safe fix of an error mends text that did not do what it said.
            if fix.is_safe && finding.severity != Severity::Error {
                let job = |text| timetable(dialect, text, Zone::UTC);
                prop_assert!(
                    have_same_runs(&job(&text), &job(&fixed), moment(NOW)),
                    "{fixed} runs otherwise"
                );
            }
        }
        Ok(())
    });
}

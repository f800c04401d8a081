//! The note on other schedulers names each one that would run the text at other times.

use proptest::prelude::*;

use super::generate::{for_all, rough_schedule};
use super::support::with_pasted;
use crate::dialect::{DIALECTS, Dialect, ParseContext, Pasted};
use crate::schedule::{Calendar, ClockPolicy};
use crate::zone::Zone;

#[test]
fn every_rival_that_differs_is_named() {
    for_all(6_000, rough_schedule(), |(_, text)| {
        let reading = |dialect: &'static Dialect| {
            let spec = dialect.parse(&text, &ParseContext::default());
            let calendar = spec.running_lines().next()?.schedule.calendar()?.simplified();
            Some(Calendar { clock: ClockPolicy::FOLLOW_CLOCK, ..calendar })
        };
        with_pasted(Pasted::exactly(&text), None, Zone::UTC, |job, _| {
            let is_in_doubt =
                job.is_valid() && job.detection().is_some_and(|found| found.is_ambiguous);
            let note = job.findings.iter().find(|finding| finding.rule == "ambiguous-dialect");
            for rival in DIALECTS
                .into_iter()
                .filter(|rival| is_in_doubt && rival.takes_fields(text.split_whitespace().count()))
            {
                let differs = reading(rival)
                    .zip(reading(job.dialect))
                    .is_some_and(|(theirs, own)| theirs != own);
                prop_assert!(
                    !differs || note.is_some_and(|note| note.message.contains(rival.name)),
                    "{rival:?}"
                );
            }
            Ok(())
        })
    });
}

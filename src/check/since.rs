//! Tells the findings that an earlier revision had from those that are new.

use super::analyse;
use crate::analysis::Job;
use crate::finding::Finding;
use crate::lint::Scenario;
use crate::scan::{Found, fingerprint};
use crate::text::Span;

/// A number for each finding in a file, which does not depend on where the finding is.
pub(crate) fn fingerprints(found: &Found, scenario: Scenario) -> Vec<u64> {
    let (analysis, text) = (analyse(found, scenario), found.document.text);
    let of = |finding: &Finding, job: Option<&Job>| {
        let marked = text.get(finding.spans[0].start()..finding.spans[0].end());
        // A finding about the whole file goes with whichever job is nearest.
        let owner = job.filter(|job| {
            job.entry.is_file_name()
                || !finding.spans[0].is_empty() && job.entry.extent.covers(finding.spans[0])
        });
        let schedule = job.filter(|job| {
            job.entry.span_in_file(Span::all(job.text)).covers(finding.spans[0])
                && (owner.is_some() || finding.at > 0)
        });
        let words = schedule.map(|job| job.text.split_whitespace().collect::<Vec<_>>());
        // A job that is named after its file is the same job when that is renamed.
        let name = owner
            .map(|job| &*job.entry.name)
            .filter(|name| *name != found.document.name && found.document.timer.is_none());
        fingerprint((finding.rule, finding.severity as u8, marked, words, name))
    };
    let mut all: Vec<_> =
        analysis.findings_without_job().iter().map(|finding| of(finding, None)).collect();
    for job in analysis.jobs() {
        all.extend(job.findings.iter().map(|finding| of(finding, Some(&job))));
    }
    all
}

//! Builds the inputs of these tests.

use std::path::{Path, PathBuf};

use crate::analysis::{Analysis, Job};
use crate::dialect::{Dialect, ParseContext, Pasted, Zones};
use crate::finding::Severity;
use crate::fire::Timetable;
use crate::lint::Scenario;
use crate::schedule::Moment;
use crate::source::pasted::Paste;
use crate::text::LineIndex;
use crate::zone::Zone;

pub(crate) const NOW: &str = "2027-01-02T12:00:00Z";

pub(crate) fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("fixtures").join(name)
}

pub(crate) fn moment(time: &str) -> Moment {
    chrono::DateTime::parse_from_rfc3339(time).unwrap().to_utc().into()
}

pub(crate) fn timetable(dialect: &'static Dialect, text: &str, zone: Zone) -> Timetable {
    let spec = dialect.parse(text, &ParseContext::default());
    assert!(spec.is_valid(), "{text}: {:?}", spec.errors);
    dialect.timetable(&spec, Zones::of_host(zone), None)
}

pub(crate) fn with_pasted<T>(
    pasted: Pasted,
    dialect: Option<&'static Dialect>,
    zone: Zone,
    then: impl FnOnce(&Job, &LineIndex) -> T,
) -> T {
    let paste = Paste::new(pasted, &[], dialect);
    let document = paste.document(Some(zone), false);
    let analysis = Analysis::new(&document, Scenario::at(moment(NOW)), &[], Severity::Note);
    then(&analysis.jobs().next().unwrap(), &analysis.lines)
}

pub(crate) fn with_job<T>(
    dialect: &'static Dialect,
    text: &str,
    zone: Zone,
    then: impl FnOnce(&Job) -> T,
) -> T {
    with_pasted(Pasted::exactly(text), Some(dialect), zone, |job, _| then(job))
}

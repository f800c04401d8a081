//! Makes a file's fixes in memory, until there are no more to make.

use std::collections::BTreeMap;

use super::analyse;
use crate::finding::{Finding, Resave, Severity};
use crate::lint::Scenario;
use crate::scan::{Found, Opened, edited};
use crate::text::{Edit, Span};

/// One fix can uncover the next, but no real file needs nearly so many rounds.
const MOST_ROUNDS: usize = 30;

/// Which fixes to make.
#[derive(Clone, Copy)]
pub(crate) struct Reach {
    pub guesses: bool,
    pub least: Severity,
}

pub(crate) struct Mended {
    pub bytes: Vec<u8>,
    pub fixes: usize,
}

/// What one reading of a file gives.
#[derive(Default)]
struct Round {
    resave: Option<Resave>,
    /// By where they start, and all apart.
    edits: BTreeMap<usize, Edit>,
    fixes: usize,
    schedules: usize,
    faults: usize,
}

/// `None` if there is nothing to fix. An error says why the file must be left alone.
pub(crate) fn mend(
    file: &Opened,
    scenario: Scenario,
    reach: Reach,
) -> Option<Result<Mended, &'static str>> {
    let survey = |bytes: &[u8]| file.read(bytes, |found| Round::of(&found, scenario, reach));
    let mut round = Some(survey(file.bytes)).filter(|round| round.fixes > 0)?;
    let mut mended = Mended { bytes: file.bytes.into(), fixes: 0 };
    for _ in 0..MOST_ROUNDS {
        mended.bytes = round.apply(&mended.bytes);
        mended.fixes += if round.resave.is_some() { 1 } else { round.fixes };
        let next = survey(&mended.bytes);
        if next.schedules < round.schedules || next.faults > round.faults {
            return Some(Err("it would no longer parse with its fixes made"));
        } else if next.fixes == 0 {
            return Some(Ok(mended));
        }
        round = next;
    }
    Some(Err("its fixes undo one another"))
}

impl Round {
    fn of(found: &Found, scenario: Scenario, reach: Reach) -> Self {
        let (analysis, document) = (analyse(found, scenario), &found.document);
        let mut round = Self {
            schedules: document.entries.len(),
            faults: document.errors.len(),
            ..Self::default()
        };
        round.take(analysis.findings_without_job(), reach);
        for job in analysis.jobs() {
            round.faults += usize::from(!job.spec.is_valid());
            round.take(&job.findings, reach);
        }
        round
    }

    /// Each fix of an expression is worked out for the text as it stands, so a round makes only one.
    fn take(&mut self, findings: &[Finding], reach: Reach) {
        let offered = findings
            .iter()
            .filter(|finding| finding.severity >= reach.least)
            .filter_map(|finding| finding.fix.as_deref());
        let mut fixes: Vec<_> =
            offered.filter(|fix| fix.changes_file() && (fix.is_safe || reach.guesses)).collect();
        fixes.sort_by_key(|fix| !fix.is_safe);
        let mut has_expression = false;
        for fix in fixes {
            let is_clear = |edit: &Edit| {
                self.edits
                    .range(..=edit.span.end())
                    .next_back()
                    .is_none_or(|(_, last)| last.span.end() < edit.span.start())
            };
            if fix.edits.iter().all(is_clear) && !(has_expression && fix.expression.is_some()) {
                has_expression |= fix.expression.is_some();
                self.resave = self.resave.max(fix.resave);
                self.edits.extend(fix.edits.iter().map(|edit| (edit.span.start(), edit.clone())));
                self.fixes += 1;
            }
        }
    }

    fn apply(&self, bytes: &[u8]) -> Vec<u8> {
        let text = || encoding_rs::UTF_8.decode(bytes).0;
        match self.resave {
            None => edited(bytes, self.edits.values()),
            Some(Resave::WithLineFeeds) => edited(bytes, &to_line_feeds(&text())),
            Some(Resave::AsPlainUtf8) => bytes
                .strip_prefix(b"\xef\xbb\xbf")
                .map_or_else(|| text().as_bytes().into(), Vec::from),
        }
    }
}

fn to_line_feeds(text: &str) -> Vec<Edit> {
    let with = if text.contains('\n') { "" } else { "\n" };
    let returns = text.split_inclusive('\n').flat_map(|line| {
        let content = line.trim_end_matches('\n');
        let ending = if with.is_empty() {
            &content[content.trim_end_matches('\r').len()..]
        } else {
            content
        };
        ending.matches('\r')
    });
    returns.map(|found| Edit::new(Span::locate(found, text), with)).collect()
}

//! Findings as GitHub Actions annotations.

use super::phrases::in_one_line;
use crate::finding::{Finding, Severity};
use crate::text::{LineIndex, printable};

/// How many annotations of each level GitHub shows for one step. The rest are only in its log.
pub(crate) const SHOWN: usize = 10;

pub(super) fn annotation(finding: &Finding, path: &str, lines: &LineIndex) -> String {
    let (line, column) = lines.position(finding.at);
    let level = if finding.severity == Severity::Note { "notice" } else { finding.severity.name() };
    let file = escape(path).replace(':', "%3A").replace(',', "%2C");
    let message = escape(&in_one_line(finding));
    format!("::{level} file={file},line={line},col={column},title={}::{message}\n", finding.rule)
}

fn escape(text: &str) -> String {
    printable(text).replace('%', "%25")
}

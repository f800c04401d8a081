//! Findings as GitHub Actions annotations.

use std::io::{self, Write};

use super::check::each_finding;
use super::phrases::in_one_line;
use crate::check::FileReport;
use crate::finding::Severity;
use crate::text::printable;

pub(crate) fn write(out: &mut impl Write, files: &[FileReport]) -> io::Result<()> {
    let annotations = each_finding(files, |finding, path, lines| {
        let (line, column) = lines.position(finding.at);
        let level =
            if finding.severity == Severity::Note { "notice" } else { finding.severity.name() };
        let file = escape(path).replace(':', "%3A").replace(',', "%2C");
        let message = escape(&in_one_line(finding));
        format!(
            "::{level} file={file},line={line},col={column},title={}::{message}\n",
            finding.rule
        )
    });
    annotations.into_iter().try_for_each(|line| out.write_all(line.as_bytes()))
}

fn escape(text: &str) -> String {
    printable(text).replace('%', "%25")
}

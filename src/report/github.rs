//! Findings as GitHub Actions annotations.

use std::io::{self, Write};

use super::check::findings;
use super::in_one_line;
use crate::check::{FileReport, Located};
use crate::finding::Severity;
use crate::text::printable;

pub fn write(out: &mut impl Write, files: &[FileReport]) -> io::Result<()> {
    findings(files).try_for_each(|(path, Located { line, column, finding, fix })| {
        let level =
            if finding.severity == Severity::Note { "notice" } else { finding.severity.name() };
        let file = escape(path).replace(':', "%3A").replace(',', "%2C");
        let message = escape(&in_one_line(finding, fix.as_deref()));
        writeln!(
            out,
            "::{level} file={file},line={line},col={column},title={}::{message}",
            finding.rule
        )
    })
}

fn escape(text: &str) -> String {
    printable(text).replace('%', "%25")
}

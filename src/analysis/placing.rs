//! Moves a finding from an expression into the file that holds it.

use crate::dialect::Form;
use crate::finding::Finding;
use crate::limits;
use crate::lint::Subject;

pub(crate) fn place_in_file(finding: &mut Finding, subject: &Subject) {
    let Subject { entry, text, .. } = *subject;
    if let Some(fix) = &mut finding.fix
        && let Some(edit) = fix.joined(text)
    {
        fix.edits = entry.edits_in_file(&edit, subject.document.text);
        fix.expression = Some(subject.fixed_schedule(&edit).into());
        let has_several = !matches!(subject.dialect.syntax.form, Form::Expression);
        fix.spec = (has_several && text.len() <= limits::EXPRESSION_BYTES)
            .then(|| edit.apply(text).into());
    }
    // A schedule that is spread over several lines is reported on its first.
    if let Some(line) = subject.spec.line_around(finding.spans[0])
        && text[line.span.start()..finding.at].contains('\n')
    {
        finding.at = line.span.start();
    }
    finding.at = entry.offset_in_file(finding.at);
    finding.spans.iter_mut().for_each(|span| *span = entry.span_in_file(*span));
}

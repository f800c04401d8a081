use crate::finding::{Finding, Severity};
use crate::lint::{Check, Findings, Rule};
use crate::source::{Document, ignore_comments};
use crate::text::Span;

pub(crate) static RULE: Rule = Rule {
    name: "unknown-rule",
    severity: Severity::Warning,
    summary: "An ignore comment that names no real rule",
    explanation: "A misspelt name silences nothing. The form is `# cronx: ignore[rule,rule] \
                  reason`, in the comment syntax of the file's own language.",
    example: "printf '# cronx: ignore[day-ore]\\n0 4 * * * job\\n' | cronx check -",
    checks: &[Check::Document(check)],
};

fn check(document: &Document, findings: &mut Findings) {
    if document.entries.is_empty() && document.crontab.is_none() {
        return;
    }
    for comment in ignore_comments(document.text) {
        if comment.rules().next().is_none() {
            let finding = Finding::warning(
                comment.span,
                "this ignore comment names no rule, so it silences nothing",
            );
            findings.push(finding.help("write `cronx: ignore[rule] reason`"));
        }
        let unknown = comment.rules().filter_map(|name| Some((name, Rule::named(name).err()?)));
        findings.extend(unknown.map(|(name, error)| {
            Finding::warning(Span::locate(name, document.text), error.to_string())
        }));
    }
}

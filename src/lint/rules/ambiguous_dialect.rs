use crate::dialect::Detection;
use crate::finding::{Finding, Severity};
use crate::lint::{Check, Findings, Rule, Subject};
use crate::text::Span;

pub static RULE: Rule = Rule {
    name: "ambiguous-dialect",
    severity: Severity::Note,
    summary: "Six bare fields, which three dialects use",
    explanation: "Quartz and Spring put seconds first, and EventBridge puts a year last. Quartz \
                  and Spring also number the weekdays differently. The note gives the reading \
                  that was taken and the others. `--dialect` or `cron(...)` settles it.",
    example: "cronx '0 0 12 ? * 2'",
    checks: &[Check::Job(check)],
};

fn check(subject: &Subject, findings: &mut Findings) {
    if !subject.detection.is_some_and(|detection| detection.is_ambiguous) {
        return;
    }
    let mut message = ["six bare fields were read as ", subject.dialect.name].concat();
    for other in Detection::SIX_FIELD_DIALECTS.into_iter().filter(|other| *other != subject.dialect)
    {
        let spec = other.parse(subject.text, &subject.options);
        let reading = spec.is_valid().then(|| spec.describe());
        message.extend(["; ", other.name]);
        match reading {
            Some(reading) if reading == subject.spec.describe() => {
                message.push_str(" reads them the same way")
            }
            Some(reading) => {
                message.extend([" reads them as \"", reading.trim_end_matches('.'), "\""])
            }
            None => message.push_str(" refuses them"),
        }
    }
    findings.push(Finding::note(Span::all(subject.text), message).help("`--dialect` settles it"));
}

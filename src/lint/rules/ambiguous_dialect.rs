use crate::dialect::{Detection, Zones};
use crate::finding::{Finding, Severity};
use crate::fire::have_same_runs;
use crate::lint::{Check, Findings, Rule, Subject};
use crate::text::Span;

pub(crate) static RULE: Rule = Rule {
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
    if !subject.detection().is_some_and(|detection| detection.is_ambiguous) {
        return;
    }
    let own = subject
        .spec
        .is_valid()
        .then(|| subject.dialect.timetable(&subject.spec, Zones::default(), None));
    let mut readings = String::new();
    for other in Detection::SIX_FIELD_DIALECTS {
        let spec = other.parse(subject.text, &subject.context);
        let is_same = |own| {
            have_same_runs(own, &other.timetable(&spec, Zones::default(), None), subject.now())
        };
        if spec.is_valid() && !own.as_ref().is_some_and(is_same) {
            readings.extend([
                "; ",
                other.name,
                " reads them as \"",
                spec.describe().trim_end_matches('.'),
                "\"",
            ]);
        }
    }
    if readings.is_empty() {
        return;
    }
    let message = format!("six bare fields were read as {}{readings}", subject.dialect.name);
    findings.push(Finding::note(Span::all(subject.text), message).help("`--dialect` settles it"));
}

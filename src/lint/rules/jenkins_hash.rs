use crate::finding::{Finding, Severity};
use crate::grammar::{Line, Term};
use crate::lint::{Check, Findings, Rule, Subject};
use crate::schedule::Draw;

pub(crate) static RULE: Rule = Rule {
    name: "jenkins-hash",
    severity: Severity::Note,
    summary: "`H` without the job's name, so the times are stand-ins",
    explanation: "Jenkins works out each `H` from the job's full name. Without the name, cronx \
                  puts each at the bottom of its range. With `--job` the times are exact. The note is given once for a file.",
    example: "cronx 'H H * * *'",
    checks: &[Check::Job(check)],
};

fn check(subject: &Subject, findings: &mut Findings) {
    let is_hashed = |line: &&Line| line.drawn.as_ref().is_some_and(|drawn| drawn.by == Draw::Hash);
    let Some(line) = subject.spec.lines.iter().find(is_hashed) else { return };
    let mut earlier = subject.document.entries[..subject.index].iter().rev();
    if earlier
        .any(|entry| entry.dialect.parse(&entry.text, &subject.context).draw() == Some(Draw::Hash))
    {
        return;
    }
    let hashed = line.items.iter().find(|item| matches!(item.term, Term::Drawn(..)));
    let message = "Jenkins works out each `H` from the job's name; the times listed are stand-ins from the bottom of each range";
    let finding = Finding::note(hashed.map_or(line.span, |item| item.span), message);
    findings.push(finding.help("give the full name, folders included, with `--job`"));
}

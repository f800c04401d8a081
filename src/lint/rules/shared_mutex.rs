use crate::describe::clock_time;
use crate::finding::{Finding, Severity};
use crate::lint::{Check, Findings, Rule};
use crate::schedule::Wall;
use crate::source::Document;
use crate::text::english::count;
use crate::text::{Span, quote};

pub(crate) static RULE: Rule = Rule {
    name: "shared-mutex",
    severity: Severity::Warning,
    summary: "`.cron.js` files with one base name are one job",
    explanation: "Only one of them runs at a time, and a run that falls due meanwhile is skipped. \
                  That is the way to give a job several times, so it is a note, unless two fire \
                  at the same instant and one must lose.",
    example: "touch sync.hourly.00.cron.js sync.daily.09.cron.js && cronx check .",
    checks: &[Check::Document(check)],
};

fn check(document: &Document, findings: &mut Findings) {
    let (Some(entry), Some(namesakes)) = (document.entries.first(), document.namesakes) else {
        return;
    };
    findings.push(match &namesakes.clash {
        Some((name, second)) => {
            let at = |second: u32| format!("at {}", clock_time(Wall(second.into())));
            let when = second.map_or("whenever their intervals meet".into(), at);
            let message = format!(
                "this and {} share a base name and both fire {when}, so one is skipped",
                quote(name)
            );
            Finding::warning(Span::default(), message)
                .help("change one of the times, or one of the base names")
        }
        None => {
            let company = if namesakes.others == 1 {
                quote(&namesakes.first_other)
            } else {
                count(namesakes.others, "other file")
            };
            let message = format!(
                "this shares the base name {} with {company}, so they never run at once",
                quote(&entry.name)
            );
            Finding::note(Span::default(), message)
        }
    });
}

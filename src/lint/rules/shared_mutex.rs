use crate::describe::clock_time;
use crate::dialect::{CRON_JS, ParseContext};
use crate::finding::{Finding, Severity};
use crate::fire::first_shared_run;
use crate::lint::{Check, Findings, Rule};
use crate::schedule::{Moment, Schedule, Wall};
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

fn schedule(name: &str) -> Option<Schedule> {
    CRON_JS.parse(name, &ParseContext::default()).lines.first().map(|line| line.schedule)
}

fn check(document: &Document, findings: &mut Findings) {
    let (Some(entry), Some(own)) = (document.entries.first(), schedule(document.name)) else {
        return;
    };
    let others = || document.namesakes.iter().filter(|name| *name != document.name);
    let Some(first_other) = others().next() else { return };
    let clash = others().find_map(|name| match (own, schedule(name)?) {
        (Schedule::Interval(_), Schedule::Interval(_)) => {
            Some((name, "whenever their intervals meet".into()))
        }
        (own, other) => {
            let run = first_shared_run(own.calendar()?, other.calendar()?, Moment(-1))?;
            Some((name, format!("at {}", clock_time(Wall(run.seconds())))))
        }
    });
    findings.push(match clash {
        Some((name, when)) => {
            let message = format!(
                "this and {} share a base name and both fire {when}, so one is skipped",
                quote(name)
            );
            Finding::warning(Span::default(), message)
                .help("change one of the times, or one of the base names")
        }
        None => {
            let company = if others().count() == 1 {
                quote(first_other)
            } else {
                count(others().count(), "other file")
            };
            let message = format!(
                "this shares the base name {} with {company}, so they never run at once",
                quote(&entry.name)
            );
            Finding::note(Span::default(), message)
        }
    });
}

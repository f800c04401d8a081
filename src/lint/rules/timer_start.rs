use crate::dialect::ParseContext;
use crate::finding::{Finding, Harm, Severity};
use crate::lint::{Check, Findings, Rule};
use crate::schedule::{Event, Schedule};
use crate::source::{Document, SetupFault};
use crate::text::quote;

pub(crate) static RULE: Rule = Rule {
    name: "timer-start",
    severity: Severity::Error,
    summary: "A timer that never starts, or runs only once",
    explanation: "`OnUnitActiveSec=` counts from the service's last start, so by itself it never gives a first run. A service with `RemainAfterExit=yes` stays active, and is never started again. `OnActiveSec=` by itself runs once, which may be meant, so that is a note. With `--host`, a timer whose service does not exist is an error.",
    example: "printf '[Timer]\\nOnUnitActiveSec=1h\\n' > a.timer && cronx check .",
    checks: &[Check::Document(triggers), Check::Document(missing_unit)],
};

fn missing_unit(document: &Document, findings: &mut Findings) {
    for (span, fault) in &document.setup_faults {
        if let SetupFault::MissingUnit(name) = fault {
            let message = format!(
                "this machine has no {}, so systemd refuses to start the timer",
                quote(name)
            );
            let finding = Finding::error(*span, message).harm(Harm::StopsJob);
            findings.push(finding.help("install it, or name another with `Unit=`"));
        }
    }
}

fn triggers(document: &Document, findings: &mut Findings) {
    let (Some(timer), Some(first)) = (&document.timer, document.entries.first()) else { return };
    if timer.is_drop_in || !document.unchecked.is_empty() {
        return;
    }
    let specs = document
        .entries
        .iter()
        .map(|entry| entry.dialect.parse(&entry.text, &ParseContext::default()));
    let Some(schedules) =
        specs.map(|spec| Some(spec.lines.first()?.schedule)).collect::<Option<Vec<_>>>()
    else {
        return;
    };
    let follows_a_run = |schedule: &Schedule| {
        matches!(schedule, Schedule::Interval(_) | Schedule::After(Event::RunEnd, _))
    };
    let repeats = schedules
        .iter()
        .any(|schedule| follows_a_run(schedule) || matches!(schedule, Schedule::Calendar(_)));
    let place = first.extent;
    findings.push(
        if schedules.iter().all(follows_a_run)
            && timer.starts_service.is_none()
            && !timer.is_service_wanted
        {
            Finding::warning(
                place,
                "this counts from the service's last run, and nothing here gives it a first",
            )
            .help("add `OnBootSec=` or `OnActiveSec=`")
        } else if repeats && timer.does_service_remain {
            Finding::warning(
                place,
                "the service has `RemainAfterExit=yes`, so it stays active and runs only once",
            )
            .help("take that line out of the service")
        } else if matches!(schedules[..], [Schedule::After(Event::TimerStart, _)]) {
            Finding::note(
                place,
                "this runs once each time that the timer is started, and does not repeat",
            )
            .help("to repeat it, add `OnUnitActiveSec=`")
        } else {
            return;
        },
    );
}

use crate::finding::{Finding, Severity};
use crate::lint::{Check, Findings, Rule};
use crate::source::crontab::{Assignment, Crontab, Job};
use crate::text::Span;

pub static RULE: Rule = Rule {
    name: "line-ending",
    severity: Severity::Error,
    summary: "A crontab with Windows or old Mac line endings",
    explanation: "The carriage return stays in each command, so the last word names a file that \
                  does not exist. On a blank line it counts as a bad job. It is reported once for \
                  a file.",
    example: "printf '0 1 * * * /bin/job\\r\\n' | cronx check -",
    checks: &[Check::Crontab(check)],
};

fn check(crontab: &Crontab, findings: &mut Findings) {
    let text = crontab.text;
    if !text.contains('\r') {
        return;
    }
    let ends_in_return =
        |job: &Job| text[job.command.end()..].trim_start_matches([' ', '\t']).starts_with('\r');
    let reads_strictly = crontab.daemon.reads_assignments;
    let has_blank_line =
        reads_strictly && text.split('\n').any(|line| line.trim_start_matches([' ', '\t']) == "\r");
    let keeps_return =
        |assignment: &Assignment| !reads_strictly || assignment.written != assignment.value;
    let is_value_harmed = crontab
        .assignments
        .iter()
        .filter(|assignment| keeps_return(assignment))
        .any(|assignment| text[Span::locate(assignment.line, text).end()..].starts_with('\r'));
    let message = match () {
        _ if !text.contains('\n') => {
            "lines end in a carriage return alone, so the daemon sees one unfinished line".into()
        }
        _ if has_blank_line => format!(
            "lines end in CRLF, so a blank one is a bad job; {}",
            crontab.daemon.on_bad_line
        ),
        _ if crontab.jobs.iter().any(ends_in_return) => {
            "lines end in CRLF, so a carriage return becomes part of the command".into()
        }
        _ if is_value_harmed => "lines end in CRLF, which spoils an assignment".into(),
        _ => return,
    };
    findings
        .push(Finding::error(Span::default(), message).help("save the file with LF line endings"));
}

use crate::finding::{Finding, Fix, Harm, Resave, Severity};
use crate::lint::{Check, Findings, Rule};
use crate::source::crontab::{Assignment, Columns, Crontab};
use crate::text::Span;

pub(crate) static RULE: Rule = Rule {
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
        |job: &Columns| text[job.command.end()..].trim_start_matches([' ', '\t']).starts_with('\r');
    let is_blank = |line: &&str| line.trim_start_matches([' ', '\t']) == "\r";
    let bad_blank =
        if crontab.daemon.skips_short_lines { None } else { text.split('\n').find(is_blank) };
    let keeps_return = |assignment: &Assignment| {
        !crontab.daemon.reads_assignments || assignment.written != assignment.value
    };
    let is_value_harmed = crontab
        .assignments
        .iter()
        .filter(|assignment| keeps_return(assignment))
        .any(|assignment| text[Span::locate(assignment.line, text).end()..].starts_with('\r'));
    let error = |message: &str| Finding::error(Span::default(), message);
    let finding = if !text.contains('\n') {
        error("lines end in a carriage return alone, so the daemon sees one unfinished line")
            .harm(Harm::StopsFile)
    } else if let Some(blank) = bad_blank {
        error(&format!(
            "lines end in CRLF, so a blank one is a bad job; {}",
            crontab.daemon.on_bad_line
        ))
        .also_at(Span::at(Span::locate(blank, text).start()))
        .harm(Harm::BadLine)
    } else if crontab.jobs.iter().any(ends_in_return) {
        error("lines end in CRLF, so a carriage return becomes part of the command")
    } else if is_value_harmed {
        error("lines end in CRLF, which spoils an assignment")
    } else {
        return;
    };
    findings.push(
        finding.help("save the file with LF line endings").fix(Fix::of_file(Resave::WithLineFeeds)),
    );
}

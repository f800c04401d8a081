use crate::finding::{Finding, Fix, Harm, Resave, Severity};
use crate::lint::{Check, Findings, Rule};
use crate::source::crontab::Crontab;
use crate::text::Span;

pub(crate) static RULE: Rule = Rule {
    name: "byte-order-mark",
    severity: Severity::Error,
    summary: "A crontab that starts with a byte order mark",
    explanation: "The invisible mark becomes part of the first line, which the daemon then cannot \
                  read. If it marks UTF-16, no line can be read.",
    example: "printf '\\357\\273\\2770 1 * * * /bin/job\\n' | cronx check -",
    checks: &[Check::Crontab(check)],
};

fn check(crontab: &Crontab, findings: &mut Findings) {
    let starts_with_assignment =
        crontab.assignments.first().is_some_and(|first| crontab.text.starts_with(first.line));
    let (outcome, harm) = match crontab.marked_encoding {
        None => return,
        Some("UTF-8") if crontab.daemon.skips_short_lines && crontab.text.starts_with('#') => {
            return;
        }
        Some("UTF-8") if starts_with_assignment => {
            ("it becomes part of the first variable's name".into(), None)
        }
        Some("UTF-8") => (
            format!("it spoils the first line, and {}", crontab.daemon.on_bad_line),
            Some(Harm::BadLine),
        ),
        Some(encoding) => {
            (format!("the file is {encoding}, which no cron daemon reads"), Some(Harm::StopsFile))
        }
    };
    let message = format!("this file starts with a byte order mark; {outcome}");
    findings.push(
        Finding::error(Span::default(), message)
            .help("save it as UTF-8 without a BOM")
            .fix(Fix::of_file(Resave::AsPlainUtf8))
            .harm(harm),
    );
}

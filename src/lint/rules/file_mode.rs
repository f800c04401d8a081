use crate::finding::{Finding, Harm, Severity};
use crate::lint::{Check, Findings, Rule};
use crate::source::{Document, SetupFault};
use crate::text::quote;

pub(crate) static RULE: Rule = Rule {
    name: "file-mode",
    severity: Severity::Error,
    summary: "A mode or owner for which the daemon refuses a crontab",
    explanation: "The daemons ignore a crontab that others could write, and cronie also one that is executable. A system crontab must belong to root. The rule applies only with `--host`, and owners count only if the root's `/etc` belongs to root.",
    example: "mkdir -p r/etc && echo '@daily root job' > r/etc/crontab && chmod 666 r/etc/crontab && cronx check --host=r",
    checks: &[Check::Document(check)],
};

fn check(document: &Document, findings: &mut Findings) {
    for &(span, ref fault) in &document.setup_faults {
        findings.push(match fault {
            SetupFault::Mode(mode, wanted) => Finding::error(
                span,
                format!("the daemon ignores this file, because its mode is {mode:03o}"),
            )
            .help(format!("run `chmod {wanted}` on it"))
            .harm(Harm::StopsFile),
            SetupFault::Owner(owner) => Finding::error(
                span,
                format!(
                    "the daemon ignores this file, because it does not belong to {}",
                    quote(owner)
                ),
            )
            .help("give it to that account with `chown`")
            .harm(Harm::StopsFile),
            _ => continue,
        });
    }
}

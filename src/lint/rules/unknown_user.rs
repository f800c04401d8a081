use crate::finding::{Finding, Harm, Severity};
use crate::lint::{Check, Findings, Rule};
use crate::source::{Document, SetupFault};
use crate::text::quote;

pub(crate) static RULE: Rule = Rule {
    name: "unknown-user",
    severity: Severity::Error,
    summary: "A job for an account that the machine does not have",
    explanation: "A system crontab's line, the name of a user's crontab, or the `User=` of a timer's service names an account that is not in `/etc/passwd`. Debian then ignores the whole crontab. The rule applies only with `--host`, and keeps quiet on a machine that also takes accounts from a directory.",
    example: "mkdir -p r/etc && echo root:x:0:0::: > r/etc/passwd && echo '@daily app job' > r/etc/crontab && cronx check --host=r",
    checks: &[Check::Document(check)],
};

fn check(document: &Document, findings: &mut Findings) {
    for &(span, ref fault) in &document.setup_faults {
        findings.push(match fault {
            SetupFault::UnknownUser(user) => {
                let cause = format!("this machine has no account {}", quote(user));
                match &document.crontab {
                    Some(crontab) if crontab.is_system => {
                        Finding::error(span, format!("{cause}; {}", crontab.daemon.on_bad_line))
                            .harm(Harm::BadLine)
                    }
                    None => Finding::error(span, cause + ", so this timer's service cannot start")
                        .help("add the account, or change the service's `User=`")
                        .harm(Harm::StopsJob),
                    Some(_) => Finding::error(span, cause + ", so the daemon ignores this file")
                        .harm(Harm::StopsFile),
                }
            }
            _ => continue,
        });
    }
}

use std::collections::HashMap;

use crate::describe::day_and_time;

use crate::finding::{Finding, Severity};
use crate::fire::first_shared_run;
use crate::lint::{Check, Findings, Rule, Subject};
use crate::source::crontab::{Columns, Crontab};
use crate::source::{Document, SetupFault};
use crate::text::{LineIndex, Span, quote};
use crate::zone::Zone;

pub(crate) static RULE: Rule = Rule {
    name: "duplicate",
    severity: Severity::Warning,
    summary: "The same job twice",
    explanation: "Two crontab lines have the same runs, however they are written, and the same \
                  user, command and environment. With `--host` the lines may be in two files. It also covers two cronhoster runs that match \
                  the same second, since cronhoster does not say whether both fire.",
    example: "printf '0 0 * * * job\\n@daily job\\n' | cronx check -",
    checks: &[Check::Crontab(crontab_lines), Check::Document(other_files), Check::Job(named_runs)],
};

fn crontab_lines(crontab: &Crontab, findings: &mut Findings) {
    let text = crontab.text;
    let work = |job: &Columns| (job.command.of(text), job.user.of(text), job.environment);
    // Bytes that were not UTF-8 have all become one character, so such commands cannot be compared.
    let is_comparable =
        |job: &&Columns| !job.command.is_empty() && !job.command.of(text).contains('\u{fffd}');
    let mut jobs: Vec<_> = crontab.jobs.iter().filter(is_comparable).collect();
    jobs.sort_by_key(|job| work(job));
    let lines = std::cell::LazyCell::new(|| LineIndex::new(text));
    let branches = std::cell::LazyCell::new(|| {
        ["else", "elif", "elsif"]
            .map(|word| text.match_indices(word).map(|(at, _)| at).collect::<Vec<_>>())
    });
    // Only one branch of a template is kept.
    let is_in_other_branch = |one: Span, other: Span| {
        let count =
            |starts: &[usize], place: Span| starts.partition_point(|&at| at < place.start());
        crontab.is_template
            && branches.iter().any(|starts| count(starts, one) != count(starts, other))
    };
    for alike in jobs.chunk_by(|job, next| work(job) == work(next)).filter(|alike| alike.len() > 1)
    {
        let mut first_with_runs = HashMap::new();
        for job in alike {
            let Some(runs) = crontab.canonical_runs(job) else { continue };
            let first = *first_with_runs.entry(runs).or_insert(job.fields);
            if first != job.fields && !is_in_other_branch(first, job.fields) {
                let message = format!(
                    "line {} has the same runs and command, so the job starts twice",
                    lines.line_at(first.start())
                );
                findings.push(
                    Finding::warning(job.fields.through(job.command), message)
                        .help("remove one of them"),
                );
            }
        }
    }
}

fn other_files(document: &Document, findings: &mut Findings) {
    for (span, fault) in &document.setup_faults {
        if let SetupFault::Duplicate(path, line) = fault {
            let message = format!(
                "line {line} of {} has the same runs, user and command, so the job starts twice",
                quote(path)
            );
            findings.push(Finding::warning(*span, message).help("remove one of them"));
        }
    }
}

fn named_runs(subject: &Subject, findings: &mut Findings) {
    let lines = &subject.spec.lines;
    for (index, line) in lines.iter().enumerate().filter(|(_, line)| line.name.is_some()) {
        let shared = lines[..index].iter().find_map(|earlier| {
            Some((
                earlier.name?,
                first_shared_run(
                    earlier.schedule.calendar()?,
                    line.schedule.calendar()?,
                    subject.now(),
                )?,
            ))
        });
        if let Some((name, run)) = shared {
            let message = format!(
                "this run and {} both match at {}; {} does not say whether both fire",
                quote(name.of(subject.text)),
                day_and_time(run, Zone::UTC, true),
                subject.dialect.scheduler,
            );
            findings.push(
                Finding::warning(line.span, message).help("change one so that they never meet"),
            );
        }
    }
}

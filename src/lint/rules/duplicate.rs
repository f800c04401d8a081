use std::hash::BuildHasher;

use foldhash::{HashMap, HashSet};

use crate::describe::day_and_time;
use crate::dialect::Options;
use crate::finding::{Finding, Severity};
use crate::fire::first_shared_run;
use crate::lint::{Check, Findings, Rule, Subject};
use crate::schedule::{Calendar, ClockPolicy, Schedule};
use crate::source::crontab::{Crontab, Job};
use crate::text::{LineIndex, quote};
use crate::zone::Zone;

pub static RULE: Rule = Rule {
    name: "duplicate",
    severity: Severity::Warning,
    summary: "The same job twice",
    explanation: "Two crontab lines have the same runs, however they are written, and the same \
                  user, command and environment. It also covers two cronhoster runs that match \
                  the same second, since cronhoster does not say whether both fire.",
    example: "printf '0 0 * * * job\\n@daily job\\n' | cronx check -",
    checks: &[Check::Crontab(crontab_lines), Check::Job(named_runs)],
};

fn crontab_lines(crontab: &Crontab, findings: &mut Findings) {
    let text = crontab.text;
    let work = |job: &Job| (job.command.of(text), job.user.of(text), job.environment);
    // Most jobs have a command of their own, and need not be parsed again.
    let hasher = foldhash::fast::RandomState::default();
    let hashes: Vec<_> = crontab.jobs.iter().map(|job| hasher.hash_one(work(job))).collect();
    let mut sorted = hashes.clone();
    sorted.sort_unstable();
    let shared: HashSet<_> =
        sorted.windows(2).filter(|pair| pair[0] == pair[1]).map(|pair| pair[0]).collect();
    let sharing = crontab
        .jobs
        .iter()
        .zip(hashes)
        .filter(|(_, hash)| shared.contains(hash))
        .map(|(job, _)| job);
    // Bytes that were not UTF-8 have all become one character, so such commands cannot be compared.
    let is_comparable =
        |job: &&Job| !job.command.is_empty() && !job.command.of(text).contains('\u{fffd}');
    let mut first_seen = HashMap::default();
    let mut lines = None;
    for job in sharing.filter(is_comparable) {
        let Some(runs) = canonical_runs(crontab, job) else { continue };
        // Only the hash is kept, which is a fraction of the size; a match is then confirmed.
        let first: &Job = first_seen.entry(hasher.hash_one((work(job), runs))).or_insert(job);
        if first.fields != job.fields
            && (work(first), canonical_runs(crontab, first)) == (work(job), Some(runs))
        {
            let line =
                lines.get_or_insert_with(|| LineIndex::new(text)).line_at(first.fields.start());
            let message =
                format!("line {line} has the same runs and command, so the job starts twice");
            findings.push(
                Finding::warning(job.fields.through(job.command), message)
                    .help("remove one of them"),
            );
        }
    }
}

fn canonical_runs(crontab: &Crontab, job: &Job) -> Option<Schedule> {
    let spec = crontab.dialect.parse(job.fields.of(crontab.text), &Options::default());
    let line =
        spec.lines.first().filter(|line| line.stand_in.is_none() && job.extra_field.is_none())?;
    Some(match line.schedule {
        Schedule::Calendar(calendar) => Schedule::Calendar(Calendar {
            clock: ClockPolicy::FOLLOW_CLOCK,
            ..calendar.simplified()
        }),
        other => other,
    })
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
                    subject.year.0,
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

//! `cronx why PATH:LINE`: finds the jobs that a place stands for, and answers for them together.

use std::path::{Path, PathBuf};

use serde_json::Value;

use super::Args;
use crate::analysis::{Analysis, Job};
use crate::cli::args::Format;
use crate::cli::console::{Console, Failure};
use crate::cli::reading::Reading;
use crate::cli::sources::Sources;
use crate::finding::{Finding, Severity};
use crate::lint::Scenario;
use crate::report::check::concise;
use crate::report::json::FindingObject;
use crate::report::why::NoJob;
use crate::report::{self, Paint};
use crate::scan::{Found, Unreadable};
use crate::source::{Document, Entry};
use crate::text::{LineIndex, Span, printable};
use crate::why::{Answer, Asked, inquire_of_all};
use crate::zone::Zone;

struct Question<'a> {
    args: &'a Args,
    sources: &'a Sources<'a>,
    scenario: Scenario<'a>,
    host: Zone,
    path: &'a Path,
    line: usize,
    paint: Paint,
    aside_paint: Paint,
}

/// What one file says. It outlives the file, since another may have a better answer.
struct Reply {
    answer: Answer,
    findings: String,
    text: String,
    json: Value,
}

/// What a search has found so far.
#[derive(Default)]
struct Search {
    best: Option<Reply>,
    /// The reply of the place's own file, if it has no job there.
    fallback: Option<Reply>,
    /// What to say if that has nothing there at all.
    complaint: Option<String>,
}

pub(super) fn answer(
    args: &Args,
    scenario: Scenario,
    path: &Path,
    line: usize,
    console: &mut Console,
) -> Result<(), Failure> {
    let sources = &Sources::open(&args.sources, &args.flags.scheduler, Vec::new(), console)?;
    let (host, paint, aside_paint) = (sources.host_zone()?, console.paint, console.aside_paint);
    let question = Question { args, sources, scenario, host, path, line, paint, aside_paint };
    let mut search = Search::default();
    let failures = question.search(path, &mut search)?;
    let is_unread = search.fallback.as_ref().is_some_and(|reply| reply.answer == Answer::Unknown);
    if let Some(folder) = path.parent().filter(|_| is_unread && sources.machine.is_none()) {
        // The value of a variable is often in a file nearby.
        question
            .search(if folder == Path::new("") { Path::new(".") } else { folder }, &mut search)?;
    }
    let reply = search.best.or(search.fallback).or_else(|| {
        let idle = sources.machine.as_ref()?.why_idle(path, line)?;
        Some(question.reply_without_job(&NoJob::Idle(idle), String::new(), &[]))
    });
    let is_settled = search.complaint.is_some()
        || reply.as_ref().is_some_and(|reply| reply.answer != Answer::Unknown);
    failures
        .iter()
        .filter(|failure| {
            sources.machine.is_none() || !is_settled || path.starts_with(&failure.path)
        })
        .try_for_each(|failure| console.complain(failure))?;
    let Some(reply) = reply else {
        return match search.complaint {
            Some(complaint) => Err(Failure::Usage(complaint)),
            None if !failures.is_empty() => Ok(()),
            None => Err(Failure::Usage(format!(
                "{} has no job that cronx can find",
                printable(&path.to_string_lossy())
            ))),
        };
    };
    console.negative_if(reply.answer != Answer::Yes);
    console.aside(&reply.findings)?;
    match args.flags.format {
        Format::Text => console.print(&reply.text),
        Format::Json => console.print_json(&reply.json),
    }
}

impl Question<'_> {
    fn search(&self, within: &Path, search: &mut Search) -> Result<Vec<Unreadable>, Failure> {
        self.sources.visit_in_turn(&[PathBuf::from(within)], &mut |found| {
            let Found { path: shown, mut document, preferences } = found;
            let is_own = match &self.sources.machine {
                Some(machine) => machine.is_same_file(&shown, self.path),
                None => within == self.path,
            };
            let (entries, is_indirect) = self.entries_meant(&document, is_own);
            if entries.is_empty() && !is_own {
                return;
            }
            document.assume_host(self.host);
            let analysis =
                Analysis::new(&document, self.scenario, &preferences.ignored, Severity::Warning);
            let jobs: Vec<_> = entries.iter().map(|&index| analysis.job_at(index)).collect();
            match self.reply(&jobs, &analysis.lines, &shown, is_indirect) {
                Some(reply)
                    if search.best.as_ref().is_none_or(|best| reply.answer < best.answer) =>
                {
                    search.best = Some(reply)
                }
                Some(_) => {}
                None => {
                    search.fallback = self.reply_for_empty_line(&analysis, &shown);
                    search.complaint = Some(self.complaint(&analysis, &shown));
                }
            }
        })
    }

    /// The places of the entries that the question is about, and whether they are written elsewhere.
    fn entries_meant(&self, document: &Document, is_own: bool) -> (Vec<usize>, bool) {
        let lines = LineIndex::new(document.text);
        let place = (std::path::absolute(self.path).unwrap_or_default(), self.line);
        let values: Vec<_> = document
            .uses
            .iter()
            .filter(|(_, used_at)| *used_at == place)
            .map(|(value, _)| value)
            .collect();
        let is_on_line =
            |entry: &Entry| is_own && lines.line_at(entry.offset_in_file(0)) == self.line;
        let is_led_to = |entry: &Entry| {
            let mut scripts =
                entry.extras().installed.iter().flat_map(|installed| &installed.scripts);
            values.iter().any(|value| value.covers(Span::at(entry.offset_in_file(0))))
                || self.sources.machine.as_ref().is_some_and(|machine| {
                    scripts.any(|script| machine.is_same_file(script, self.path))
                })
        };
        let is_around_line = |entry: &Entry| {
            let [first, last] = [entry.extent.start(), entry.extent.end().saturating_sub(1)]
                .map(|offset| lines.line_at(offset));
            is_own && (first..=last).contains(&self.line)
        };
        let places = |is_meant: &dyn Fn(&Entry) -> bool| {
            let meant = document.entries.iter().enumerate().filter(|(_, entry)| is_meant(entry));
            Some(meant.map(|(index, _)| index).collect::<Vec<_>>()).filter(|all| !all.is_empty())
        };
        let on_line = places(&is_on_line).map(|entries| (entries, false));
        on_line
            .or_else(|| Some((places(&is_led_to)?, true)))
            .or_else(|| Some((places(&is_around_line)?, false)))
            .unwrap_or_default()
    }

    fn reply(
        &self,
        jobs: &[Job],
        lines: &LineIndex,
        path: &str,
        is_indirect: bool,
    ) -> Option<Reply> {
        let (job, inquiry) = inquire_of_all(jobs, self.args.time)?;
        let explain =
            |job| Reading { job, lines, path: Some(path), is_zone_named: true }.explanation();
        let explanations: Vec<_> = jobs.iter().map(explain).collect();
        let mut findings = String::new();
        explanations.iter().for_each(|each| each.push_findings(&mut findings, self.aside_paint));
        let objects: Vec<_> = explanations.iter().flat_map(|each| each.finding_objects()).collect();
        let via = is_indirect.then(|| format!("{path}:{}", explain(job).line()));
        Some(Reply {
            answer: inquiry.answer,
            findings,
            text: report::why::text(job, &inquiry, via.as_deref(), self.paint),
            json: report::why::json(job, &inquiry, via.as_deref(), &objects),
        })
    }

    /// What is wrong, unread or switched off at the place is the answer.
    fn reply_for_empty_line(&self, analysis: &Analysis, path: &str) -> Option<Reply> {
        let (document, lines) = (analysis.document, &analysis.lines);
        // A script has no lines of its own: its fault is the whole file's.
        let is_faulty_script = document.entries.is_empty() && !document.setup_faults.is_empty();
        let findings: Vec<Finding> = (analysis.jobs().flat_map(|job| job.findings))
            .chain(analysis.findings_without_job().iter().cloned())
            .filter(|finding| is_faulty_script || lines.line_at(finding.at) == self.line)
            .collect();
        let is_here = |span: Span| lines.line_at(span.start()) == self.line;
        let idle = || self.sources.machine.as_ref()?.why_idle(self.path, self.line);
        let reason = if is_faulty_script || document.errors.iter().any(|error| is_here(error.span))
        {
            NoJob::Fault
        } else if let Some(place) = document.unchecked.iter().find(|place| is_here(place.span)) {
            NoJob::Unread(place.reason)
        } else {
            NoJob::Idle(idle()?)
        };
        let said = findings.iter().map(|finding| concise(finding, path, lines, self.aside_paint));
        let objects: Vec<_> =
            findings.iter().map(|finding| FindingObject::new(finding, None, lines)).collect();
        Some(self.reply_without_job(&reason, said.collect(), &objects))
    }

    fn reply_without_job(
        &self,
        reason: &NoJob,
        findings: String,
        objects: &[FindingObject],
    ) -> Reply {
        let when = self.args.time.resolve(self.scenario.now_in(self.host), self.host);
        let asked = Asked::new(when, self.host);
        Reply {
            answer: reason.answer(),
            findings,
            text: reason.text(&asked, self.paint),
            json: reason.json(&asked, objects),
        }
    }

    fn complaint(&self, analysis: &Analysis, path: &str) -> String {
        let entries = analysis.document.entries.iter();
        let nearest = entries
            .map(|entry| analysis.lines.line_at(entry.offset_in_file(0)))
            .min_by_key(|other| other.abs_diff(self.line));
        let hint =
            nearest.map(|other| format!("; the nearest is on line {other}")).unwrap_or_default();
        format!("there is no job on line {} of {}{hint}", self.line, printable(path))
    }
}

//! The `explain` screen.

mod frequency;
mod object;

use super::calendar;
use super::paint::{Paint, push_padded};
use super::phrases::{heading, outcome_note, why_no_runs};
use super::snippet::push_finding;
use super::table::push_table;
use crate::analysis::Job;
use crate::describe::{self, day_and_time, rough_duration};
use crate::dialect::{DefaultZone, Family, VIXIE, Zones};
use crate::finding::Severity;
use crate::fire::{Outcome, Play, Timetable};
use crate::grammar::Line;
use crate::lint::DateTest;
use crate::schedule::{Bits, Duration, Field, Moment, Schedule};
use crate::text::{LineIndex, Span, clip, printable};
use crate::write::Phrase;
use crate::zone::{Zone, fixed_zone_hint};

#[derive(Clone, Copy)]
pub(crate) struct Explanation<'a> {
    pub job: &'a Job<'a>,
    /// The text that the job and its findings are in.
    pub lines: &'a LineIndex<'a>,
    /// The file that holds that text, if one does.
    pub path: Option<&'a str>,
    /// Whether the job's zone is only this machine's own.
    pub is_zone_local: bool,
    pub count: usize,
    /// How many months of calendar to show.
    pub months: Option<u32>,
}

impl Explanation<'_> {
    /// The zone in which times are shown. Only an interval has runs where the job's is unknown.
    pub(crate) fn zone(&self) -> Zone {
        self.job.zone().unwrap_or(Zone::UTC)
    }

    /// The line of the file that the job is on.
    pub(crate) fn line(&self) -> usize {
        let first = self.job.spec.lines.first().map_or(0, |line| line.span.start());
        self.lines.line_at(self.job.entry.offset_in_file(first))
    }

    pub(crate) fn command(&self) -> Option<&str> {
        Some(&*self.job.entry.name).filter(|name| !name.is_empty())
    }

    /// What the shell receives, if the daemon changes the command.
    pub(crate) fn received_command(&self) -> Option<&str> {
        self.job
            .command
            .as_ref()
            .filter(|command| command.is_altered())
            .map(|command| &*command.script.text)
    }

    pub(crate) fn runs(&self) -> Vec<(Moment, Outcome)> {
        let Some(timetable) = self.job.runs() else { return Vec::new() };
        let runs = timetable.after(self.job.now()).map(|run| (run, ()));
        let played = Play::new(runs, self.job.overlap(), self.job.run_length.unwrap_or_default());
        played.take(self.count).map(|(run, ((), outcome))| (run, outcome)).collect()
    }

    pub(crate) fn screen(&self, paint: Paint) -> String {
        let (job, paint) = (self.job, if self.months.is_some() { paint.fitted() } else { paint });
        let mut out = String::with_capacity(1_024);
        if job.is_valid() {
            let timetable = job.runs().filter(Timetable::is_datable);
            out.extend([&paint.strong(&paint.wrap(&heading(job), 0, 0)), "\n\n"]);
            self.push_fields(&mut out, paint);
            self.push_facts(&mut out, paint, timetable.as_ref());
            self.push_runs(&mut out, paint);
            if let Some((months, timetable)) = self.months.zip(timetable) {
                out.push('\n');
                calendar::View::new(&timetable, self.zone(), job.now(), months)
                    .push(&mut out, paint);
            }
        }
        self.push_findings(&mut out, paint);
        if !job.is_valid() && job.runs().is_some() {
            out.extend(["\n", &paint.wrap(&heading(job), 0, 0), "\n"]);
            self.push_runs(&mut out, paint);
        }
        if !job.is_valid()
            && let Some(detection) = job.detection()
        {
            let reading = format!("Read as {} ({}).", job.dialect.name, detection.reason);
            out.extend(["\n", &paint.faint(&reading), "\n"]);
        }
        out
    }

    pub(crate) fn push_findings(&self, out: &mut String, paint: Paint) {
        for finding in &self.job.findings {
            out.push_str(if out.is_empty() { "" } else { "\n" });
            push_finding(out, paint, finding, self.lines, self.path);
        }
    }

    fn push_fields(&self, out: &mut String, paint: Paint) {
        let (text, dialect) = (self.job.text, self.job.dialect);
        let shown = |span: Span, text: &str| printable(&clip(span.of(text), 40)).into_owned();
        let rows: Vec<[String; 3]> = match self.job.written_lines() {
            [line @ Line { schedule: Schedule::Calendar(calendar), .. }] => {
                let expanded = line
                    .expansion
                    .map(|expansion| (expansion, dialect.parse(expansion, &self.job.context)));
                if let Some(expansion) = line.expansion {
                    out.extend([
                        "  ",
                        &paint.literal(&shown(line.span, text)),
                        " stands for ",
                        &paint.literal(expansion),
                        "\n\n",
                    ]);
                }
                let (text, line) =
                    expanded.as_ref().map_or((text, line), |(text, spec)| (*text, &spec.lines[0]));
                let row = |&field: &Field| {
                    Some([
                        field.name().into(),
                        shown(line.field(field)?, text),
                        match line.widest() {
                            Some(widest) if widest.values(field) != calendar.values(field) => {
                                describe::drawn_field(widest, field)
                            }
                            _ => describe::field(calendar, field),
                        },
                    ])
                };
                dialect.grammar.fields.iter().filter_map(row).collect()
            }
            [_] => Vec::new(),
            _ if dialect.family == Family::Words => Vec::new(),
            lines => lines
                .iter()
                .map(|line| {
                    [String::new(), shown(line.name.unwrap_or(line.span), text), line.describe()]
                })
                .collect(),
        };
        push_table(
            out,
            paint,
            &rows,
            |(_, column), cell| if column == 1 { paint.literal(cell) } else { cell.into() },
        );
        out.push_str(if rows.is_empty() { "" } else { "\n" });
    }

    fn push_facts(&self, out: &mut String, paint: Paint, timetable: Option<&Timetable>) {
        let subject = self.job;
        let mut fact = |name: &str, value: &str, aside: Option<&str>| {
            const INDENT: usize = 11;
            out.push_str(&paint.strong(name));
            push_padded(out, "", INDENT - name.len());
            out.push_str(&paint.wrap(value, INDENT, INDENT));
            out.extend(aside.map(|aside| {
                paint.faint(&paint.wrap(&format!(" ({aside})"), INDENT + value.len(), INDENT))
            }));
            out.push('\n');
        };
        fact(
            "Dialect",
            subject.dialect.name,
            subject.detection().map(|detection| detection.reason),
        );
        if subject.dialect.family == Family::Words
            && let Some(phrase) = Phrase::read(subject)
        {
            let (_, written) = phrase.write(&VIXIE, self.zone(), true);
            for (index, expression) in written.expressions.iter().enumerate() {
                fact(
                    if index == 0 { "Crontab" } else { "" },
                    expression,
                    (index == 0).then_some("`cronx write --to` has the other dialects"),
                );
            }
            if written.expressions.is_empty() {
                fact(
                    "Crontab",
                    "none is exact; `cronx write` gives the nearest, and the other dialects",
                    None,
                );
            }
            for (index, assumption) in phrase.assumptions.iter().enumerate() {
                fact(if index == 0 { "Assumed" } else { "" }, assumption, None);
            }
        }
        let zone = subject.zone().map_or("unknown".into(), Zone::name);
        let hint = fixed_zone_hint(&zone);
        let aside = match subject.dialect.timekeeping.default_zone {
            DefaultZone::AlwaysUtc => Some("always"),
            DefaultZone::Controller if subject.zones == Zones::default() => {
                Some("assumed; without timeZone it is the controller's zone")
            }
            _ if self.is_zone_local => {
                hint.as_deref().or(Some("this machine's; set another with --tz"))
            }
            _ => hint.as_deref(),
        };
        fact("Time zone", &zone, aside);
        if let Some(timetable) = timetable {
            fact("Frequency", &frequency::describe(timetable, subject.year), None);
        }
        fact("Behaviour", subject.dialect.conduct, None);
        if let Some(command) = self.command() {
            let is_applied = matches!(subject.date_test, DateTest::Applied(_));
            fact(
                "Command",
                &printable(&clip(command, 200)),
                is_applied.then_some("its test of the date narrows the runs"),
            );
        }
        if let Some(received) = self.received_command() {
            fact("Shell gets", &printable(&clip(received, 200)), None);
        }
    }

    fn push_runs(&self, out: &mut String, paint: Paint) {
        if self.count == 0 {
            return;
        }
        let (subject, runs) = (self.job, self.runs());
        let stand_ins = if subject.spec.draw().is_some() {
            " (stand-ins, from the bottom of each range)"
        } else {
            ""
        };
        out.extend(["\n", &paint.strong("Next runs"), stand_ins, "\n"]);
        let with_seconds = subject.spec.running_lines().any(|line| match &line.schedule {
            Schedule::Interval(interval) => !interval.length.is_multiple_of(Duration::MINUTE),
            other => {
                other.calendar().is_some_and(|calendar| calendar.times.seconds != Bits::one(0))
            }
        });
        let row = |&(run, outcome): &(Moment, Outcome)| {
            let note = subject.run_length.and_then(|_| outcome_note(outcome, self.zone()));
            [
                day_and_time(run, self.zone(), with_seconds),
                format!(" in {}", rough_duration(run - subject.now())),
                note.unwrap_or_default(),
            ]
        };
        push_table(out, paint, &runs.iter().map(row).collect::<Vec<_>>(), |(_, column), cell| {
            match column {
                0 => cell.into(),
                1 => paint.faint(cell),
                _ => paint.severity(Severity::Warning, cell),
            }
        });
        if runs.len() < self.count {
            let end = match why_no_runs(subject) {
                _ if !runs.is_empty() => "and no more".into(),
                Some(why) => format!("None to list: {why}."),
                None => "None.".into(),
            };
            out.extend(["  ", &paint.wrap(&end, 2, 2), "\n"]);
        }
    }
}

//! Turns the jobs of one file into an agenda's rows.

use std::collections::HashMap;
use std::mem::discriminant;

use super::Agenda;
use super::row::{Absence, Fields, File, Row, Shape};
use crate::analysis::{Analysis, Consequence, Job};
use crate::dialect::BadLine;
use crate::finding::{Harm, Severity};
use crate::fire::Track;
use crate::lint::{DateTest, Scenario};
use crate::scan::Found;
use crate::schedule::{Event, Period, Schedule};
use crate::source::Document;
use crate::text::{LineIndex, Span, clip};
use crate::zone::Zone;

const LONGEST_NAME: usize = 1_000;

/// Until it is finished, a row's words are spans in `text` followed by `other_words`.
struct Gatherer<'t> {
    agenda: Agenda,
    period: Period,
    text: &'t str,
    other_words: String,
    shapes: Vec<Shape>,
    /// The places of the shapes that have each schedule and sentence.
    alike: HashMap<(Schedule, Option<String>), Vec<u32>>,
}

impl Agenda {
    /// The jobs of one file. `fallback` is the zone of machines whose zone is not given.
    pub(crate) fn of_file(
        found: Found,
        scenario: Scenario,
        fallback: Zone,
        period: Period,
    ) -> Self {
        let Found { path, mut document, .. } = found;
        document.assume_host(fallback);
        let mut gatherer = Gatherer {
            agenda: Self::default(),
            period,
            text: document.text,
            other_words: String::new(),
            shapes: Vec::new(),
            alike: HashMap::new(),
        };
        gatherer.add_file(&document, &path, scenario);
        // A large document and the copies of its words are never in memory together.
        drop(document);
        gatherer.finish(path)
    }
}

impl Gatherer<'_> {
    fn add_file(&mut self, document: &Document, path: &str, scenario: Scenario) {
        let analysis = Analysis::new(document, scenario, &[], Severity::Error);
        let mut has_bad_line = analysis.has_stray_bad_line();
        for job in analysis.jobs() {
            has_bad_line |= job.harm == Some(Harm::BadLine);
            match job.consequence {
                Consequence::LineDropped => self.agenda.dropped += 1,
                Consequence::StandsDown => self.agenda.standing_down += 1,
                _ => self.add_job(&job, &analysis.lines),
            }
        }
        let (agenda, has_no_job) = (&mut self.agenda, document.entries.is_empty());
        let folder = path.rsplit_once('/').map_or("", |(folder, _)| folder);
        let named = document.entries.first().filter(|entry| entry.is_file_name());
        agenda.mutex = named.map(|entry| (folder.into(), entry.name.to_string()));
        agenda.omissions = analysis.omissions(path);
        agenda.skipped_scripts = usize::from(has_no_job && !document.setup_faults.is_empty());
        agenda.unreadable_files = usize::from(has_no_job && !document.errors.is_empty());
        agenda.doubtful_files = usize::from(
            has_bad_line && document.bad_line == BadLine::MayStopFile && agenda.has_jobs(),
        );
    }

    fn add_job(&mut self, job: &Job, lines: &LineIndex) {
        let (entry, timetable) = (job.entry, job.timetable());
        let is_part_of_job = job.document.timer.is_some() || entry.is_file_name();
        let is_listable = job.consequence.has_known_runs() && timetable.is_datable();
        if is_listable && !is_part_of_job && timetable.within(self.period).next().is_none() {
            self.agenda.resting += 1;
            return;
        }
        // A timer's triggers are all one job's.
        let number = if job.document.timer.is_some() { 0 } else { self.agenda.rows.len() as u32 };
        let user = self.span_of(job.user().unwrap_or_default());
        for (line, mut track) in job.spec.running_lines().zip(timetable.tracks.iter().copied()) {
            let is_told_by_track = line.drawn.is_none()
                && discriminant(&line.schedule) == discriminant(&track.schedule);
            let absence = absence(job.consequence, &track);
            let fields = Fields::take(&mut track.schedule);
            let shape = self.place_of(Shape {
                track,
                coalesces: timetable.coalesces && !entry.is_file_name(),
                lifetime: timetable.lifetime,
                overlap: job.overlap(),
                absence,
                description: (!is_told_by_track).then(|| line.describe()),
                scripts: entry
                    .extras()
                    .installed
                    .iter()
                    .flat_map(|installed| installed.scripts.clone())
                    .collect(),
                is_stand_in: line.drawn.is_some(),
                is_assumed: entry.is_assumed,
                may_skip: matches!(job.date_test, DateTest::Unread),
                has_broken_command: job.has_broken_command(),
                lateness: job.lateness(),
                consequence: job.consequence,
            });
            let name = line.name.map_or(&*entry.name, |name| name.of(&entry.text));
            let name = self.span_of(&clip(name, LONGEST_NAME));
            let line = lines.line_at(entry.offset_in_file(line.span.start())) as u32;
            let rows =
                if absence.is_some() { &mut self.agenda.apart } else { &mut self.agenda.rows };
            rows.push(Row { job: number, file: 0, shape, line, name, user, fields });
        }
    }

    fn place_of(&mut self, shape: Shape) -> u32 {
        /// A shape that is kept twice costs only room, so the search for it is short.
        const MOST_COMPARED: usize = 64;
        let alike =
            self.alike.entry((shape.track.schedule, shape.description.clone())).or_default();
        let mut latest = alike.iter().rev().take(MOST_COMPARED).copied();
        latest.find(|&place| self.shapes[place as usize] == shape).unwrap_or_else(|| {
            let place = self.shapes.len() as u32;
            alike.push(place);
            self.shapes.push(shape);
            place
        })
    }

    fn span_of(&mut self, word: &str) -> Span {
        if word.is_empty() {
            Span::default()
        } else if self.text.as_bytes().as_ptr_range().contains(&word.as_ptr()) {
            Span::locate(word, self.text)
        } else {
            let span = Span::all(word).shifted(self.text.len() + self.other_words.len());
            self.other_words.push_str(word);
            span
        }
    }

    fn finish(self, path: String) -> Agenda {
        let Self { mut agenda, text, other_words, shapes, .. } = self;
        let mut words = String::new();
        let rows = agenda.rows.iter_mut().chain(&mut agenda.apart);
        for span in rows.flat_map(|row| [&mut row.name, &mut row.user]) {
            let word = match span.start().checked_sub(text.len()) {
                Some(start) => &other_words[start..start + span.len()],
                None => span.of(text),
            };
            *span = Span::all(word).shifted(words.len());
            words.push_str(word);
        }
        agenda.files = vec![File { path, words, shapes }];
        agenda
    }
}

fn absence(consequence: Consequence, track: &Track) -> Option<Absence> {
    match track.schedule {
        _ if !consequence.has_known_runs() => Some(Absence::Stopped),
        Schedule::After(Event::Boot | Event::ManagerStart, _) => Some(Absence::AtStartUp),
        Schedule::After(..) => Some(Absence::OnEvent),
        _ => (!track.is_datable()).then_some(Absence::NeedsStart),
    }
}

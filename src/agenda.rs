//! Everything that runs in a period, across files.

use std::collections::BTreeMap;

use crate::analysis::{self, Analysis, Consequence, Omission};
use crate::dialect::BadLine;
use crate::finding::{Harm, Severity};
use crate::fire::{Frequency, Merge, Outcome, Play, Timetable, Track};
use crate::lint::{DateTest, Scenario};
use crate::scan::Found;
use crate::schedule::{Direction, Duration, Event, Moment, OverlapPolicy, Period, Schedule};
use crate::text::clip;
use crate::zone::Zone;

/// Where a schedule is written, and what it is.
#[derive(Clone)]
pub(crate) struct Place {
    pub path: String,
    pub line: usize,
    pub name: String,
    pub user: Option<String>,
    pub description: String,
    pub is_stand_in: bool,
    /// Whether its scheduler is only the likeliest.
    pub is_assumed: bool,
    /// Whether its command tests the date in a way that was not read.
    pub may_skip: bool,
    /// How long after its time a run may start.
    pub lateness: Option<Duration>,
    pub consequence: Consequence,
}

/// Schedules that share one overlap policy: a crontab line, a Jenkins spec, a base name.
pub(crate) struct Job {
    pub timetable: Timetable,
    /// One for each track.
    pub places: Vec<Place>,
    pub overlap: OverlapPolicy,
    /// The folder and base name, for jobs that are spread over several files.
    mutex: Option<(String, String)>,
}

/// Why a schedule has no runs to list.
#[derive(Clone, Copy)]
pub(crate) enum Absence {
    /// Its place's consequence says why.
    Stopped,
    AtStartUp,
    OnEvent,
    NeedsStart,
}

#[derive(Default)]
pub(crate) struct Agenda {
    pub jobs: Vec<Job>,
    /// Schedules that have no runs to list, and why.
    pub apart: Vec<(Place, Absence)>,
    /// Jobs that the scheduler drops.
    pub dropped: usize,
    pub standing_down: usize,
    pub skipped_scripts: usize,
    pub omissions: Vec<Omission>,
    /// Crontabs with a fault that may stop jobs that are listed.
    pub doubtful_files: usize,
    /// Files with a fault that hides whatever schedules they have.
    pub unreadable_files: usize,
}

pub(crate) struct Run<'a> {
    pub time: Moment,
    pub place: &'a Place,
    /// Only with a duration.
    pub outcome: Option<Outcome>,
}

/// What an agenda covers.
#[derive(Clone, Copy)]
pub(crate) struct Window {
    pub period: Period,
    /// How long one run takes.
    pub run_length: Option<Duration>,
}

impl Agenda {
    /// The jobs of one file. `fallback` is the zone of machines whose zone is not given.
    pub(crate) fn of_file(found: Found, scenario: Scenario, fallback: Zone) -> Self {
        let Found { path, mut document, .. } = found;
        document.assume_host(fallback);
        let analysis = Analysis::new(&document, scenario, &[], Severity::Error);
        let mut agenda = Self { omissions: analysis.omissions(&path), ..Self::default() };
        let mut has_bad_line = analysis.has_stray_bad_line();
        for job in analysis.jobs() {
            has_bad_line |= job.harm == Some(Harm::BadLine);
            agenda.add(&job, &path, &analysis);
        }
        agenda.skipped_scripts =
            usize::from(document.crontab.is_none() && !document.setup_faults.is_empty());
        agenda.unreadable_files =
            usize::from(document.entries.is_empty() && !document.errors.is_empty());
        agenda.doubtful_files = usize::from(
            has_bad_line && document.bad_line == BadLine::MayStopFile && !agenda.jobs.is_empty(),
        );
        agenda
    }

    fn add(&mut self, judged: &analysis::Job, path: &str, analysis: &Analysis) {
        let (entry, consequence) = (judged.entry, judged.consequence);
        if consequence == Consequence::LineDropped {
            self.dropped += 1;
            return;
        }
        if consequence == Consequence::StandsDown {
            self.standing_down += 1;
            return;
        }
        let folder = path.rsplit_once('/').map_or("", |(folder, _)| folder);
        let mutex = entry.is_file_name().then(|| (folder.into(), entry.name.to_string()));
        let mut timetable = judged.timetable();
        let tracks = std::mem::take(&mut timetable.tracks);
        let mut job = Job { timetable, places: Vec::new(), overlap: judged.overlap(), mutex };
        for (line, track) in judged.spec.running_lines().zip(tracks) {
            let place = Place {
                path: path.into(),
                line: analysis.lines.line_at(entry.offset_in_file(line.span.start())),
                name: clip(line.name.map_or(&entry.name, |name| name.of(&entry.text)), 1_000)
                    .into(),
                user: judged.user().map(String::from),
                description: line.describe(),
                is_stand_in: line.drawn.is_some(),
                is_assumed: entry.is_assumed,
                may_skip: matches!(judged.date_test, DateTest::Unread),
                lateness: judged.lateness(),
                consequence,
            };
            match track.schedule {
                _ if !consequence.has_known_runs() => self.apart.push((place, Absence::Stopped)),
                Schedule::After(Event::Boot | Event::ManagerStart, _) => {
                    self.apart.push((place, Absence::AtStartUp))
                }
                Schedule::After(..) => self.apart.push((place, Absence::OnEvent)),
                _ if !track.is_datable() => self.apart.push((place, Absence::NeedsStart)),
                _ => job.add(track, place),
            }
        }
        let scripts = entry.installed.as_ref().map_or(&[][..], |installed| &installed.scripts);
        match self.jobs.first_mut() {
            _ if !scripts.is_empty() && !job.places.is_empty() => {
                self.jobs.extend(scripts.iter().map(|script| job.for_script(script)))
            }
            Some(timer) if judged.document.timer.is_some() => timer.absorb(job),
            _ => self.jobs.extend((!job.places.is_empty()).then_some(job)),
        }
    }

    /// Joins the files' agendas, making one job of those that share a mutex.
    pub(crate) fn of_files(files: Vec<Self>) -> Self {
        let mut all = Self::default();
        let mut holders: BTreeMap<(String, String), usize> = BTreeMap::new();
        for file in files {
            all.apart.extend(file.apart);
            all.dropped += file.dropped;
            all.standing_down += file.standing_down;
            all.skipped_scripts += file.skipped_scripts;
            all.unreadable_files += file.unreadable_files;
            all.doubtful_files += file.doubtful_files;
            all.omissions.extend(file.omissions);
            for mut job in file.jobs {
                let holder =
                    job.mutex.take().map(|mutex| *holders.entry(mutex).or_insert(all.jobs.len()));
                match holder.and_then(|index| all.jobs.get_mut(index)) {
                    Some(holder) => {
                        holder.timetable.coalesces = false;
                        holder.absorb(job);
                    }
                    None => all.jobs.push(job),
                }
            }
        }
        all
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.jobs.is_empty()
            && self.apart.is_empty()
            && self.dropped
                + self.standing_down
                + self.skipped_scripts
                + self.omissions.len()
                + self.unreadable_files
                == 0
    }

    /// The minutes in which most jobs start, with those jobs. Only minutes with two or more count.
    pub(crate) fn busiest(&self, period: Period, wanted: usize) -> Vec<(Moment, Vec<&Place>)> {
        let minute_of = |moment: Moment| moment.0.div_euclid(Duration::MINUTE.millis());
        let start_of = |minute: i64| Moment(0) + Duration::MINUTE * minute;
        let from_minute = |minute: i64| Period::new(start_of(minute).just_before(), period.to);
        let first_minute = minute_of(period.from);
        let mut counts = vec![0_u32; (minute_of(period.to) - first_minute + 1).max(0) as usize];
        for job in &self.jobs {
            let (mut runs, mut counted) = (job.timetable.within(period), None);
            while let Some(minute) = runs.next().map(minute_of) {
                if counted.replace(minute) == Some(minute) {
                    runs = job.timetable.within(from_minute(minute + 1));
                } else {
                    counts[(minute - first_minute) as usize] += 1;
                }
            }
        }
        let mut crowded: Vec<_> =
            (first_minute..).zip(counts).filter(|&(_, count)| count > 1).collect();
        crowded.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
        let with_jobs = |(minute, _)| {
            let period =
                Period::starting(start_of(minute), start_of(minute + 1)).clipped_to(period);
            let within = Window { period, run_length: None };
            let starts = self.jobs.iter().filter_map(|job| Some(job.runs(within).next()?.place));
            (start_of(minute), starts.collect())
        };
        crowded.into_iter().take(wanted).map(with_jobs).collect()
    }
}

impl Job {
    fn add(&mut self, track: Track, place: Place) {
        self.timetable.tracks.push(track);
        self.places.push(place);
    }

    /// The same runs, for one of the scripts that it starts.
    fn for_script(&self, script: &str) -> Self {
        let places = self.places.iter().map(|place| Place { name: script.into(), ..place.clone() });
        Self {
            timetable: self.timetable.clone(),
            places: places.collect(),
            overlap: self.overlap,
            mutex: None,
        }
    }

    fn absorb(&mut self, other: Self) {
        self.timetable.tracks.extend(other.timetable.tracks);
        self.places.extend(other.places);
    }

    pub(crate) fn runs(
        &self,
        Window { period, run_length }: Window,
    ) -> impl Iterator<Item = Run<'_>> {
        let runs = self.timetable.runs_by_track(period.from, Direction::Forward);
        let played = Play::new(runs, self.overlap, run_length.unwrap_or_default());
        played.take_while(move |(time, _)| *time <= period.to).map(
            move |(time, (track, outcome))| Run {
                time,
                place: &self.places[track],
                outcome: run_length.map(|_| outcome),
            },
        )
    }

    /// How many runs it has, if that is so many that listing them would drown the other jobs.
    pub(crate) fn count_if_dense(&self, period: Period) -> Option<u64> {
        const MOST_IN_A_DAY: i64 = 12;
        const COUNTED_ONE_BY_ONE: usize = 2_000;
        let days = (period.to - period.from).whole(Duration::DAY);
        let count = match self.timetable.within(period).take(COUNTED_ONE_BY_ONE).count() {
            COUNTED_ONE_BY_ONE => Frequency::of(&self.timetable, period).runs,
            few => few as u64,
        };
        (count as i64 > MOST_IN_A_DAY.max(days * MOST_IN_A_DAY / 2)).then_some(count)
    }
}

/// The runs of all these jobs, in time order.
pub(crate) fn runs_of<'a>(
    jobs: impl Iterator<Item = &'a Job>,
    window: Window,
) -> impl Iterator<Item = Run<'a>> {
    let timed = jobs.map(move |job| job.runs(window).map(|run| (run.time, run)));
    Merge::new(timed, Direction::Forward).map(|(_, _, run)| run)
}

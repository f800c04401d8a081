//! Everything that runs in a period, across files.

use std::collections::BTreeMap;

use crate::check::Circumstances;
use crate::finding::{Finding, Severity};
use crate::fire::{Frequency, Merge, Outcome, Play, Timetable, Track};
use crate::lint::lint_document;
use crate::scan::Found;
use crate::schedule::{DAY, Direction, Moment, OverlapPolicy, Schedule};
use crate::text::{LineIndex, clip};
use crate::zone::Zone;

/// Where a schedule is written, and what it is.
#[derive(Clone)]
pub struct Place {
    pub path: String,
    pub line: usize,
    pub name: String,
    pub description: String,
    pub is_stand_in: bool,
}

/// Schedules that share one overlap policy: a crontab line, a Jenkins spec, a base name.
pub struct Job {
    pub timetable: Timetable,
    /// One for each track.
    pub places: Vec<Place>,
    pub overlap: OverlapPolicy,
    /// The folder and base name, for jobs that are spread over several files.
    mutex: Option<(String, String)>,
}

#[derive(Default)]
pub struct Agenda {
    pub jobs: Vec<Job>,
    /// Schedules that have no runs to list, and why.
    pub apart: Vec<(Place, &'static str)>,
    pub invalid: usize,
    pub not_checked: usize,
    /// Crontabs with a fault that may stop jobs that are listed.
    pub doubtful_files: usize,
}

pub struct Run<'a> {
    pub time: Moment,
    pub place: &'a Place,
    /// Only with a duration.
    pub outcome: Option<Outcome>,
}

/// The runs after `from`, up to and including `to`.
#[derive(Clone, Copy)]
pub struct Period {
    pub from: Moment,
    pub to: Moment,
    /// How long one run takes, in milliseconds.
    pub duration: Option<i64>,
}

impl Agenda {
    /// The jobs of one file. `fallback` is the zone of machines whose zone is not given.
    pub fn of_file(found: Found, circumstances: &Circumstances, fallback: Zone) -> Self {
        let Found { path, mut document, .. } = found;
        let lines = LineIndex::new(document.text);
        let mut agenda = Self { not_checked: document.not_checked, ..Self::default() };
        document.assume_host(fallback);
        for entry in &document.entries {
            let spec = entry.dialect.parse(&entry.text, &circumstances.options);
            if !spec.is_valid() || entry.is_misaligned {
                agenda.invalid += 1;
                continue;
            }
            let subject = circumstances.subject(&document, entry, &spec);
            let folder = path.rsplit_once('/').map_or("", |(folder, _)| folder);
            let mutex = entry.is_file_name().then(|| (folder.into(), entry.name.to_string()));
            let mut timetable = subject.timetable();
            let tracks = std::mem::take(&mut timetable.tracks);
            let mut job = Job { timetable, places: Vec::new(), overlap: subject.overlap, mutex };
            for (line, track) in spec.lines.iter().zip(tracks) {
                let place = Place {
                    path: path.clone(),
                    line: lines.line_at(entry.offset_in_file(line.span.start())),
                    name: clip(line.name.map_or(&entry.name, |name| name.of(&entry.text)), 1_000)
                        .into(),
                    description: line.describe(),
                    is_stand_in: line.stand_in.is_some(),
                };
                match track.schedule {
                    _ if entry.is_suspended => agenda.apart.push((place, "suspended")),
                    Schedule::AtBoot => agenda.apart.push((place, "at start-up")),
                    _ if !track.is_datable() => agenda.apart.push((place, "needs --start")),
                    Schedule::Calendar(_) | Schedule::Once(_)
                        if entry.clock.has_unreadable_setting =>
                    {
                        agenda.apart.push((place, "zone unknown"));
                    }
                    _ => job.add(track, place),
                }
            }
            agenda.jobs.extend((!job.places.is_empty()).then_some(job));
        }
        if let Some(crontab) = &document.crontab {
            let fatal = ["syntax", "final-newline", "byte-order-mark", "user-field", "cron-d-name"];
            let is_fatal = |finding: &Finding| {
                fatal.contains(&finding.rule) && finding.severity != Severity::Note
            };
            let is_faulty =
                agenda.invalid > 0 || lint_document(&document, &[]).listed.iter().any(is_fatal);
            if is_faulty && crontab.daemon.ignores_bad_files {
                let places = agenda.jobs.drain(..).flat_map(|job| job.places);
                agenda.apart.extend(places.map(|place| (place, "file ignored")));
            }
            agenda.doubtful_files = usize::from(is_faulty && !agenda.jobs.is_empty());
        }
        agenda
    }

    /// Joins the files' agendas, making one job of those that share a mutex.
    pub fn of_files(files: Vec<Self>) -> Self {
        let mut all = Self::default();
        let mut holders: BTreeMap<(String, String), usize> = BTreeMap::new();
        for file in files {
            all.apart.extend(file.apart);
            all.invalid += file.invalid;
            all.doubtful_files += file.doubtful_files;
            all.not_checked += file.not_checked;
            for mut job in file.jobs {
                let holder =
                    job.mutex.take().map(|mutex| *holders.entry(mutex).or_insert(all.jobs.len()));
                match holder.and_then(|index| all.jobs.get_mut(index)) {
                    Some(holder) => {
                        holder.timetable.coalesces = false;
                        job.timetable
                            .tracks
                            .into_iter()
                            .zip(job.places)
                            .for_each(|(track, place)| holder.add(track, place));
                    }
                    None => all.jobs.push(job),
                }
            }
        }
        all
    }

    pub fn is_empty(&self) -> bool {
        self.jobs.is_empty() && self.apart.is_empty() && self.invalid + self.not_checked == 0
    }

    /// The minutes in which most jobs start, with those jobs. Only minutes with two or more count.
    pub fn busiest(&self, period: Period, wanted: usize) -> Vec<(Moment, Vec<&Place>)> {
        let minute_of = |moment: Moment| moment.0.div_euclid(60_000);
        let end_of = |minute: i64| Moment(minute * 60_000 + 59_999);
        let first_minute = minute_of(period.from);
        let mut counts = vec![0_u32; (minute_of(period.to) - first_minute + 1).max(0) as usize];
        for job in &self.jobs {
            let (mut runs, mut counted) = (job.timetable.between(period.from, period.to), None);
            while let Some(minute) = runs.next().map(minute_of) {
                if counted.replace(minute) == Some(minute) {
                    runs = job.timetable.between(end_of(minute), period.to);
                } else {
                    counts[(minute - first_minute) as usize] += 1;
                }
            }
        }
        let mut crowded: Vec<_> =
            (first_minute..).zip(counts).filter(|&(_, count)| count > 1).collect();
        crowded.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
        let with_jobs = |(minute, _)| {
            let within = Period {
                from: period.from.max(end_of(minute - 1)),
                to: period.to.min(end_of(minute)),
                duration: None,
            };
            let starts = self.jobs.iter().filter_map(|job| Some(job.runs(within).next()?.place));
            (Moment(minute * 60_000), starts.collect())
        };
        crowded.into_iter().take(wanted).map(with_jobs).collect()
    }
}

impl Job {
    fn add(&mut self, track: Track, place: Place) {
        self.timetable.tracks.push(track);
        self.places.push(place);
    }

    pub fn runs(&self, period: Period) -> impl Iterator<Item = Run<'_>> {
        let runs = self.timetable.runs_by_track(period.from, Direction::Forward);
        let played = Play::new(runs, self.overlap, period.duration.unwrap_or(0));
        played.take_while(move |(time, _)| *time <= period.to).map(
            move |(time, (track, outcome))| Run {
                time,
                place: &self.places[track],
                outcome: period.duration.map(|_| outcome),
            },
        )
    }

    /// How many runs it has, if that is so many that listing them would drown the other jobs.
    pub fn count_if_dense(&self, period: Period) -> Option<u64> {
        const MOST_IN_A_DAY: i64 = 12;
        const COUNTED_ONE_BY_ONE: usize = 2_000;
        let days = (period.to.seconds() - period.from.seconds()) / DAY;
        let count =
            match self.timetable.between(period.from, period.to).take(COUNTED_ONE_BY_ONE).count() {
                COUNTED_ONE_BY_ONE => Frequency::of(&self.timetable, period.from, period.to).runs,
                few => few as u64,
            };
        (count as i64 > MOST_IN_A_DAY.max(days * MOST_IN_A_DAY / 2)).then_some(count)
    }
}

/// The runs of all these jobs, in time order.
pub fn runs_of<'a>(
    jobs: impl Iterator<Item = &'a Job>,
    period: Period,
) -> impl Iterator<Item = Run<'a>> {
    let timed = jobs.map(move |job| job.runs(period).map(|run| (run.time, run)));
    Merge::new(timed, Direction::Forward).map(|(_, _, run)| run)
}

//! The jobs that were added, removed and changed in meaning between two revisions.

use std::collections::{HashMap, HashSet, VecDeque};
use std::hash::Hash;

use super::{Side, Verdict, compare};
use crate::analysis::{Analysis, Consequence, Job};
use crate::dialect::Dialect;
use crate::finding::Severity;
use crate::fire::Frequency;
use crate::lint::Scenario;
use crate::scan::{Found, Revision, Unmatched, Unreadable, fingerprint};
use crate::schedule::Schedule;
use crate::source::Document;
use crate::zone::Zone;

/// A job as one revision has it.
pub(crate) struct Version {
    pub path: String,
    pub line: usize,
    pub name: String,
    namespace: String,
    pub expression: String,
    pub dialect: &'static Dialect,
    /// `None` if it is a machine's own, or is not known.
    pub zone: Option<Zone>,
    /// `None` if its scheduler does not take it.
    pub description: Option<String>,
    pub consequence: Consequence,
    side: Side,
    /// Equal for files with the same text.
    file: u64,
}

pub(crate) enum Change {
    Added(Version),
    Removed(Version),
    /// As it was, and as it is.
    Changed(Box<[Version; 2]>),
}

pub(crate) struct Changes {
    /// In order of place.
    pub all: Vec<Change>,
    /// The places, now, whose schedules cannot be read.
    pub not_compared: usize,
    /// The files that have lost a job, and now have an error or a schedule that cannot be read.
    pub doubtful: Vec<String>,
    pub failures: Vec<Unreadable>,
}

fn each_job<T>(
    found: &Found,
    scenario: Scenario,
    mut visit: impl FnMut(&Job, &Analysis) -> Option<T>,
) -> Vec<T> {
    let scenario =
        Scenario { reading_zone: found.preferences.zone.or(Some(Zone::UTC)), ..scenario };
    let analysis = Analysis::new(&found.document, scenario, &[], Severity::Error);
    analysis.jobs().filter_map(|job| visit(&job, &analysis)).collect()
}

pub(crate) fn changes(revision: &Revision, scenario: Scenario) -> Result<Changes, Unreadable> {
    let identity = |job: &Job, path: &str| {
        let setting = (
            job.zone().map(Zone::name),
            job.entry.extras().start,
            job.entry.extras().end,
            job.consequence as u8,
        );
        fingerprint((
            path,
            &job.entry.name,
            &job.entry.extras().namespace,
            job.text,
            job.dialect.name,
            setting,
        ))
    };
    let [gone, come] = revision
        .unmatched(|found| each_job(found, scenario, |job, _| Some(identity(job, &found.path))))?;
    let versions = |found: &Found, unmatched: &Unmatched| {
        let Some(wanted) = unmatched.get(&found.path) else { return Vec::new() };
        let file = fingerprint(found.document.text);
        each_job(found, scenario, |job, analysis| {
            wanted.contains(&job.index).then(|| Version::of(job, &found.path, file, analysis))
        })
    };
    let old = revision.run_then(|found| versions(&found, &gone))?;
    let (new, failures) = revision.scan_now().run(|found| {
        let Document { unchecked, errors, .. } = &found.document;
        let doubtful = (!unchecked.is_empty() || !errors.is_empty()).then(|| found.path.clone());
        (versions(&found, &come), (unchecked.len(), doubtful))
    })?;
    let (new, (unchecked, doubtful)): (Vec<_>, (Vec<_>, Vec<_>)) = new.into_iter().unzip();
    let mut all = pair_off([old, new].map(|files| files.into_iter().flatten().collect()));
    all.sort_by_cached_key(|change| (change.latest().path.clone(), change.latest().line));
    let removed = all.iter().filter(|change| matches!(change, Change::Removed(_)));
    let with_losses: HashSet<_> = removed.map(|change| &change.latest().path).collect();
    let doubtful =
        doubtful.into_iter().flatten().filter(|path| with_losses.contains(path)).collect();
    Ok(Changes { all, not_compared: unchecked.iter().sum(), doubtful, failures })
}

/// Of so many jobs with one key, only the nearest few are tried as one another's fellows.
const MOST_TRIED: usize = 50;

/// Takes out each pair of an old and a new job that have one key and pass a test.
fn take_pairs<K: Hash + Eq>(
    [old, new]: &mut [Vec<Version>; 2],
    key: impl Fn(&Version) -> K,
    test: impl Fn(&Version, &Version) -> bool,
) -> Vec<Change> {
    let mut waiting: HashMap<K, VecDeque<usize>> = HashMap::new();
    old.iter()
        .enumerate()
        .for_each(|(index, version)| waiting.entry(key(version)).or_default().push_back(index));
    let mut slots: Vec<_> = old.drain(..).map(Some).collect();
    let mut pairs = Vec::new();
    for after in std::mem::take(new) {
        let before = waiting.get_mut(&key(&after)).and_then(|queue| {
            let place = queue.iter().take(MOST_TRIED).position(|&index| {
                slots[index].as_ref().is_some_and(|before| test(before, &after))
            })?;
            slots[queue.remove(place)?].take()
        });
        match before {
            Some(before) => pairs.push(Change::Changed(Box::new([before, after]))),
            None => new.push(after),
        }
    }
    old.extend(slots.into_iter().flatten());
    pairs
}

/// The surest ways of telling that two jobs are one come first.
fn pair_off(mut left: [Vec<Version>; 2]) -> Vec<Change> {
    take_pairs(&mut left, Version::place, Version::runs_like);
    drop_regrouped(&mut left);
    let mut changes = take_pairs(&mut left, Version::place, |_, _| true);
    take_pairs(&mut left, |job| job.file, Version::runs_like);
    take_pairs(
        &mut left,
        |job| job.name.clone(),
        |old, new| !old.name.is_empty() && old.runs_like(new),
    );
    take_pairs(
        &mut left,
        |job| (job.path.clone(), job.description.clone()),
        |old, new| old.is_named_like(new) && old.runs_like(new),
    );
    changes.extend(take_pairs(&mut left, |job| job.name.clone(), |old, _| !old.name.is_empty()));
    changes.extend(take_pairs(&mut left, |job| job.path.clone(), Version::is_named_like));
    let [old, new] = left;
    changes.extend(old.into_iter().map(Change::Removed));
    changes.extend(new.into_iter().map(Change::Added));
    changes
}

/// A job's runs are the same when they are only shared out among its lines in a new way.
fn drop_regrouped(left: &mut [Vec<Version>; 2]) {
    let [old, new] = left.each_ref().map(|versions| {
        let mut joined: HashMap<_, (Side, usize)> = HashMap::new();
        for version in versions.iter().filter(|version| version.consequence.has_known_runs()) {
            let key = version.place();
            let join = |(side, count): &mut (Side, usize)| {
                side.timetable.tracks.extend(version.side.timetable.tracks.iter().copied());
                side.drawn.extend(&version.side.drawn);
                *count += 1;
            };
            joined.entry(key).and_modify(join).or_insert_with(|| (version.side.clone(), 1));
        }
        joined
    });
    for (key, (side, count)) in &old {
        if let Some((other, others)) = new.get(key)
            && (3..=MOST_TRIED).contains(&(count + others))
            && compare([side, other], 1).verdict == Verdict::Same
        {
            let is_member =
                |version: &Version| version.place() == *key && version.consequence.has_known_runs();
            left.iter_mut().for_each(|versions| versions.retain(|version| !is_member(version)));
        }
    }
}

impl Version {
    fn of(job: &Job, path: &str, file: u64, analysis: &Analysis) -> Self {
        Self {
            path: path.into(),
            line: analysis.lines.line_at(job.entry.offset_in_file(0)),
            name: job.entry.name.to_string(),
            namespace: job.entry.extras().namespace.clone(),
            expression: job.text.into(),
            dialect: job.dialect,
            zone: job.zone(),
            description: (job.spec.is_accepted() && !job.is_misaligned())
                .then(|| job.spec.describe()),
            consequence: job.consequence,
            side: Side::of(job),
            file,
        }
    }

    fn place(&self) -> [String; 3] {
        [&self.path, &self.namespace, &self.name].map(String::clone)
    }

    pub(crate) fn may_run(&self) -> bool {
        self.consequence.has_known_runs() || self.consequence == Consequence::ZoneUnknown
    }

    /// `None` for a job that follows some event, and not the clock.
    pub(crate) fn runs_in_year(&self) -> Option<u64> {
        let Side { timetable, year, .. } = &self.side;
        match self.may_run() {
            false => Some(0),
            true if timetable
                .tracks
                .iter()
                .any(|track| matches!(track.schedule, Schedule::After(..))) =>
            {
                None
            }
            true => Some(Frequency::of(timetable, *year).runs),
        }
    }

    fn runs_like(&self, other: &Self) -> bool {
        let is_on_clock =
            self.side.timetable.tracks.iter().any(|track| track.schedule.calendar().is_some());
        let knows_zone =
            |job: &Self| (job.zone.is_some(), job.consequence == Consequence::ZoneUnknown);
        self.may_run() == other.may_run()
            && (!is_on_clock || knows_zone(self) == knows_zone(other))
            && compare([&self.side, &other.side], 1).verdict == Verdict::Same
    }

    /// Whether one command is the other with a little added or changed.
    fn is_named_like(&self, other: &Self) -> bool {
        let (one, other) = (&self.name, &other.name);
        let is_short = one.len().max(other.len()) < 300;
        one.len().min(other.len()) > 3 && (one.contains(other) || other.contains(one))
            || is_short && strsim::normalized_levenshtein(one, other) >= 0.8
    }
}

impl Change {
    /// The job before and after.
    pub(crate) fn sides(&self) -> [Option<&Version>; 2] {
        match self {
            Self::Added(after) => [None, Some(after)],
            Self::Removed(before) => [Some(before), None],
            Self::Changed(both) => both.each_ref().map(Some),
        }
    }

    pub(crate) fn latest(&self) -> &Version {
        match self {
            Self::Added(only) | Self::Removed(only) => only,
            Self::Changed(both) => &both[1],
        }
    }

    pub(crate) fn alters_runs(&self) -> bool {
        self.sides().into_iter().flatten().any(Version::may_run)
    }
}

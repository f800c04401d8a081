//! Everything that runs in a period, across files.

mod gather;
mod row;
mod runs;

pub(crate) use row::{Absence, Place};
pub(crate) use runs::{Job, Run, Window};

use std::collections::BTreeMap;

use crate::analysis::Omission;
use row::{File, Row};

#[derive(Default)]
pub(crate) struct Agenda {
    files: Vec<File>,
    /// The schedules whose runs can be listed. Those of one job are together.
    rows: Vec<Row>,
    /// The schedules that have no runs to list.
    apart: Vec<Row>,
    /// The folder and base name of a file whose job may be spread over several.
    mutex: Option<(String, String)>,
    /// Jobs that are not kept, because they have no run in the period.
    resting: usize,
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

impl Agenda {
    /// Joins the agendas of single files, making one job of those that share a mutex.
    pub(crate) fn of_files(files: Vec<Self>) -> Self {
        let mut all = Self::default();
        let mut holders = BTreeMap::new();
        for mut one in files {
            let (file, first_job) = (all.files.len() as u32, all.rows.len() as u32);
            let mutex = one.mutex.filter(|_| !one.rows.is_empty());
            let holder = mutex.map(|mutex| *holders.entry(mutex).or_insert(first_job));
            for row in one.rows.iter_mut().chain(&mut one.apart) {
                (row.file, row.job) = (file, holder.unwrap_or(first_job + row.job));
            }
            all.files.extend(one.files);
            all.rows.extend(one.rows);
            all.apart.extend(one.apart);
            all.resting += one.resting;
            all.dropped += one.dropped;
            all.standing_down += one.standing_down;
            all.skipped_scripts += one.skipped_scripts;
            all.unreadable_files += one.unreadable_files;
            all.doubtful_files += one.doubtful_files;
            all.omissions.extend(one.omissions);
        }
        if !holders.is_empty() {
            all.rows.sort_by_key(|row| row.job);
        }
        all
    }

    /// Whether any job has runs that could be listed, in this period or another.
    pub(crate) fn has_jobs(&self) -> bool {
        !self.rows.is_empty() || self.resting > 0
    }

    pub(crate) fn is_empty(&self) -> bool {
        !self.has_jobs()
            && self.apart.is_empty()
            && self.dropped
                + self.standing_down
                + self.skipped_scripts
                + self.omissions.len()
                + self.unreadable_files
                == 0
    }

    /// The schedules that have no runs to list, and why.
    pub(crate) fn apart(&self) -> impl Iterator<Item = (Place<'_>, Absence)> {
        let places = self.apart.iter().map(|row| self.place(row));
        places.filter_map(|place| Some((place, place.shape.absence?)))
    }

    fn place<'a>(&'a self, row: &'a Row) -> Place<'a> {
        self.files[row.file as usize].place(row)
    }
}

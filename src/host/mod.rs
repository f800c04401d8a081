//! Finds every job of a machine or an unpacked image. It only reads.

mod anacron;
mod commands;
mod crontabs;
mod idle;
mod machine;
mod root;
mod scripts;
mod services;
mod timers;

pub(crate) use idle::Idle;
pub(crate) use machine::Machine;

use std::path::Path;

use crate::scan::{Found, Preferences, Unreadable};
use crate::schedule::Moment;
use crate::source::{self, Deployment, Disk, Document, File, Links, Location};
use crate::text::Span;
use root::{Root, Text};

#[derive(Clone, PartialEq)]
enum Kind {
    SystemCrontab,
    UserCrontab,
    Anacrontab,
    /// The main file or a drop-in of the timer with this name.
    Timer(String),
}

struct HostFile {
    /// As it is inside the root.
    path: String,
    kind: Kind,
    text: Text,
}

impl HostFile {
    fn read(root: &Root, path: String, kind: Kind) -> Option<Self> {
        Some(Self { text: root.read(&path)?, path, kind })
    }

    fn name(&self) -> &str {
        self.path.rsplit('/').next().unwrap_or_default()
    }

    fn document(&self, machine: &Machine) -> Document<'_> {
        let is_system = Some(self.kind == Kind::SystemCrontab);
        let file = File {
            location: Location::new(Path::new(&self.path), None),
            name: self.name(),
            text: &self.text.content,
            marked_encoding: self.text.marked_encoding,
            deployment: Deployment {
                dialect: machine.dialect,
                host: Some(machine.zone),
                own_dialect: None,
                own_zone: None,
                is_system,
            },
            namesakes: None,
            // The path means nothing outside the root.
            disk: Disk { read: |_| None, list: |_, _| Vec::new() },
        };
        match self.kind {
            Kind::SystemCrontab | Kind::UserCrontab => source::read_crontab(&file),
            Kind::Anacrontab | Kind::Timer(_) => source::read(&file, &Links::default()),
        }
    }
}

impl Machine {
    pub(crate) fn open(root: &Path, given: &Preferences) -> Result<Self, Unreadable> {
        Self::new(Root::open(root)?, given)
    }

    /// Calls `visit` on each file that holds anything, and also gives what could not be read.
    pub(crate) fn scan<T>(
        &self,
        given: &Preferences,
        now: Moment,
        mut visit: impl FnMut(Found) -> T,
    ) -> (Vec<T>, Vec<Unreadable>) {
        let mut files = crontabs::list(self);
        files.extend(HostFile::read(&self.root, "/etc/anacrontab".into(), Kind::Anacrontab));
        files.extend(timers::list(self));
        let mut documents: Vec<_> = files.iter().map(|file| file.document(self)).collect();
        let (mut passed_over, mut rest) = (Vec::new(), &mut documents[..]);
        for group in files
            .chunk_by(|file, next| file.kind == next.kind && matches!(file.kind, Kind::Timer(_)))
        {
            let own;
            (own, rest) = rest.split_at_mut(group.len());
            match &group[0].kind {
                Kind::SystemCrontab | Kind::UserCrontab => {
                    crontabs::install(self, &group[0], &mut own[0], &mut passed_over)
                }
                Kind::Anacrontab => anacron::install(self, &mut own[0], now, &mut passed_over),
                Kind::Timer(name) => timers::install(self, name, own),
            }
        }
        crontabs::mark_duplicates(&files, &mut documents);
        passed_over.sort_by(|(one, _), (other, _)| one.cmp(other));
        passed_over.dedup_by(|(later, _), (earlier, _)| later == earlier);
        let (script_paths, faults): (Vec<_>, Vec<_>) = passed_over.into_iter().unzip();
        let scripts = script_paths.iter().zip(faults).map(|(path, fault)| {
            let mut document = Document::new(path.rsplit('/').next().unwrap_or_default(), "");
            document.setup_faults.push((Span::default(), fault));
            (path, document)
        });
        let all = files.iter().map(|file| &file.path).zip(documents).chain(scripts);
        let preferences = Preferences { zone: Some(self.zone), ..given.clone() };
        let found = all.filter(|(_, document)| !document.is_empty());
        let results = found
            .map(|(path, document)| {
                visit(Found { path: path.clone(), document, preferences: preferences.clone() })
            })
            .collect();
        let mut failures = self.root.failures.take();
        failures.sort_by(|one, other| one.path.cmp(&other.path));
        failures.dedup_by(|later, earlier| later.path == earlier.path);
        (results, failures)
    }
}

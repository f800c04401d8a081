//! Finds the files under some paths, and reads each with the settings that apply to it.

mod candidates;
mod config;
mod git;
mod ignored;
mod input;
mod matching;
mod revision;
mod rewrite;
mod walk;

pub(crate) use config::{Config, Preferences};
pub(crate) use input::{STANDARD_INPUT, Unreadable, read_bytes};
pub(crate) use matching::{Unmatched, fingerprint};
pub(crate) use revision::Revision;
pub(crate) use rewrite::{edited, replace};

use std::path::{Path, PathBuf};

use rayon::prelude::*;

use crate::dialect::VIXIE;
use crate::source::{self, Deployment, Disk, Document, File, Links};
use candidates::{Candidate, candidates};
use input::display;
use walk::Listed;

pub(crate) struct Scan<'a> {
    pub paths: &'a [PathBuf],
    /// A configuration file to use in place of the nearest `cronx.toml`.
    pub config: Option<&'a Path>,
    /// From the command line; these beat the configuration.
    pub preferences: &'a Preferences,
}

/// A file that has been read.
pub(crate) struct Found<'a> {
    pub path: String,
    pub document: Document<'a>,
    pub preferences: Preferences,
}

/// A file whose bytes may hold schedules.
pub(crate) struct Opened<'a> {
    pub bytes: &'a [u8],
    scan: &'a Scan<'a>,
    candidate: &'a Candidate,
    links: &'a Links,
}

impl Opened<'_> {
    pub(crate) fn path(&self) -> &Path {
        &self.candidate.file.path
    }

    /// The path of the file itself, if this is a link to one below the current folder.
    pub(crate) fn real_name(&self) -> String {
        let [file, here] = [self.path(), Path::new(".")].map(|path| path.canonicalize().ok());
        let below = file.as_ref().zip(here).and_then(|(file, here)| file.strip_prefix(here).ok());
        display(below.unwrap_or(self.path()))
    }

    /// Whether it was come across in a folder, and is a link to something outside that.
    pub(crate) fn leads_outside(&self) -> bool {
        let real = |path: Option<&Path>| Path::new(".").join(path?).canonicalize().ok();
        let [file, root] =
            [0, self.candidate.file.depth()].map(|up| real(self.path().ancestors().nth(up)));
        file.zip(root).is_some_and(|(file, root)| !file.starts_with(root))
    }

    /// Reads the file as if it held `bytes`.
    pub(crate) fn read<T>(&self, bytes: &[u8], visit: impl FnOnce(Found) -> T) -> T {
        let (text, ..) = encoding_rs::UTF_8.decode(bytes);
        let marked_encoding =
            encoding_rs::Encoding::for_bom(bytes).map(|(encoding, _)| encoding.name());
        self.scan.read_text(self.candidate, self.links, &text, marked_encoding, visit)
    }

    fn visit_unless_empty<T>(&self, visit: impl FnOnce(Found) -> T) -> Option<T> {
        self.read(self.bytes, |found| (!found.document.is_empty()).then(|| visit(found)))
    }
}

impl Scan<'_> {
    /// Calls `visit` on each file that holds anything, and gives the results in path order.
    ///
    /// Only a bad configuration stops the scan. Other failures are returned beside the results.
    pub(crate) fn run<T: Send>(
        &self,
        visit: impl Fn(Found) -> T + Sync,
    ) -> Result<(Vec<T>, Vec<Unreadable>), Unreadable> {
        self.run_on_bytes(|file| file.visit_unless_empty(&visit))
    }

    /// As `run`, for a visitor that needs the file as it is saved.
    pub(crate) fn run_on_bytes<T: Send>(
        &self,
        visit: impl Fn(&Opened) -> Option<T> + Sync,
    ) -> Result<(Vec<T>, Vec<Unreadable>), Unreadable> {
        let (candidates, mut failures) = candidates(self.paths, self.config)?;
        let links = Links::default();
        let open = |buffer: &mut Vec<u8>, (index, candidate)| {
            Some((index, self.open(candidate, &links, buffer, &visit).transpose()?))
        };
        crate::threads::start();
        // One file at a time goes to each thread, since large files tend to be neighbours.
        let files = candidates.iter().enumerate().par_bridge();
        let mut outcomes: Vec<_> = files.map_init(Vec::new, open).flatten_iter().collect();
        outcomes.sort_by_key(|(index, _)| *index);
        let results = outcomes
            .into_iter()
            .filter_map(|(_, outcome)| outcome.map_err(|failure| failures.push(failure)).ok());
        let results = results.collect();
        failures.sort_by(|one, other| one.path.cmp(&other.path));
        Ok((results, failures))
    }

    /// As `run`, but on this thread alone and in path order.
    pub(crate) fn run_in_turn(
        &self,
        visit: &mut dyn FnMut(Found),
    ) -> Result<Vec<Unreadable>, Unreadable> {
        let (candidates, mut failures) = candidates(self.paths, self.config)?;
        let (links, mut buffer) = (Links::default(), Vec::new());
        failures.extend(candidates.iter().filter_map(|candidate| {
            self.open(candidate, &links, &mut buffer, |file| file.visit_unless_empty(&mut *visit))
                .err()
        }));
        Ok(failures)
    }

    fn open<T>(
        &self,
        candidate: &Candidate,
        links: &Links,
        buffer: &mut Vec<u8>,
        visit: impl FnOnce(&Opened) -> Option<T>,
    ) -> Result<Option<T>, Unreadable> {
        let location = candidate.file.location();
        match read_bytes(location.path, source::largest_size(&location), buffer) {
            // A huge file that was only come across is data, unless it is named as a crontab.
            Err(error)
                if error.kind() == std::io::ErrorKind::FileTooLarge
                    && !source::is_surely_wanted(&location) =>
            {
                return Ok(None);
            }
            other => other.map_err(|error| Unreadable::new(location.path, error))?,
        }
        if !source::may_hold_schedules(&location, buffer) {
            return Ok(None);
        }
        Ok(visit(&Opened { bytes: buffer, scan: self, candidate, links }))
    }

    /// Reads text that has been taken from standard input already, as `run` would have.
    pub(crate) fn read_piped<T>(
        &self,
        text: &str,
        marked_encoding: Option<&'static str>,
        visit: impl FnOnce(Found) -> T,
    ) -> Result<T, Unreadable> {
        let path = PathBuf::from(STANDARD_INPUT);
        let source = self.config.map(Path::to_owned).or_else(|| Config::find(&path));
        let config = source.as_deref().map(Config::load).transpose()?.unwrap_or_default();
        let candidate = Candidate::new(Listed::named(&path), config.into());
        Ok(self.read_text(&candidate, &Links::default(), text, marked_encoding, visit))
    }

    fn read_text<T>(
        &self,
        candidate: &Candidate,
        links: &Links,
        text: &str,
        marked_encoding: Option<&'static str>,
        visit: impl FnOnce(Found) -> T,
    ) -> T {
        let location = candidate.file.location();
        let (configured, own) = candidate.config.preferences_for(location.path);
        let preferences = configured.overlaid(self.preferences);
        let deployment = Deployment {
            dialect: preferences.dialect.unwrap_or(&VIXIE),
            host: preferences.zone,
            own_dialect: own.dialect,
            own_zone: own.zone,
            is_system: preferences.is_system,
        };
        let (name, namesakes) = (&location.name(), candidate.namesakes.as_deref());
        let document = source::read(
            &File {
                location,
                name,
                text,
                marked_encoding,
                deployment,
                namesakes,
                disk: Disk { read: input::read_text, list: walk::files_under },
            },
            links,
        );
        visit(Found { path: candidate.shown.clone(), document, preferences })
    }
}

//! Finds the files under some paths, and reads each with the settings that apply to it.

mod config;
mod walk;

pub use config::{Choices, Config};

use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use crate::dialect::VIXIE;
use crate::limits;
use crate::source::{self, Document, File, Location, Settings};
use crate::text::english::grouped;
use crate::text::{clip, printable};

/// The name that stands for standard input.
pub const STANDARD_INPUT: &str = "-";

#[derive(Debug, thiserror::Error)]
#[error("{}: {}", printable(&clip(path, 300)), printable(&clip(cause, 600)))]
pub struct Unreadable {
    pub path: String,
    pub cause: String,
}

impl Unreadable {
    pub fn new(path: &Path, cause: impl std::fmt::Display) -> Self {
        Self { path: display(path), cause: cause.to_string() }
    }
}

/// A path as reports give it: with forward slashes, and no leading `./`.
fn display(path: &Path) -> String {
    let path = path.strip_prefix(".").ok().filter(|rest| *rest != Path::new("")).unwrap_or(path);
    path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
}

/// A file that may hold schedules.
struct Candidate {
    path: PathBuf,
    /// How many of the path's parts lie below the directory that was walked; 0 if it was named.
    depth: usize,
    config: Arc<Config>,
    namesakes: Arc<[String]>,
}

fn locate(path: &Path, depth: usize) -> Location<'_> {
    let root = path.ancestors().nth(depth).filter(|_| depth > 0);
    Location { path, below_root: root.and_then(|root| path.strip_prefix(root).ok()) }
}

pub struct Scan<'a> {
    pub paths: &'a [PathBuf],
    /// A configuration file to use in place of the nearest `cronx.toml`.
    pub config: Option<&'a Path>,
    /// From the command line; these beat the configuration.
    pub choices: &'a Choices,
}

/// A file that has been read.
pub struct Found<'a> {
    pub path: String,
    pub document: Document<'a>,
    pub choices: Choices,
}

impl Scan<'_> {
    /// Calls `visit` on each file that holds anything, and gives the results in path order.
    ///
    /// Only a bad configuration stops the scan. Other failures are returned beside the results.
    pub fn run<T: Send>(
        &self,
        visit: impl Fn(Found) -> T + Sync,
    ) -> Result<(Vec<T>, Vec<Unreadable>), Unreadable> {
        let (candidates, mut failures) = walk::candidates(self)?;
        let next = AtomicUsize::new(0);
        let work = || {
            let mut buffer = Vec::new();
            let indexes = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
            let taken = indexes.map_while(|index| Some((index, candidates.get(index)?)));
            let read = |(index, candidate)| {
                Some((index, self.read(candidate, &mut buffer, &visit).transpose()?))
            };
            taken.filter_map(read).collect::<Vec<_>>()
        };
        let mut results = std::thread::scope(|scope| {
            let helpers: Vec<_> =
                (1..walk::threads().min(candidates.len())).map(|_| scope.spawn(work)).collect();
            let mut results = work();
            for helper in helpers {
                results
                    .extend(helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
            }
            results
        });
        results.sort_by_key(|(index, _)| *index);
        let results = results
            .into_iter()
            .filter_map(|(_, result)| result.map_err(|failure| failures.push(failure)).ok());
        let results = results.collect();
        failures.sort_by(|one, other| one.path.cmp(&other.path));
        Ok((results, failures))
    }

    fn read<T>(
        &self,
        candidate: &Candidate,
        buffer: &mut Vec<u8>,
        visit: impl Fn(Found) -> T,
    ) -> Result<Option<T>, Unreadable> {
        let location = locate(&candidate.path, candidate.depth);
        match read_bytes(location.path, limits::FILE_BYTES, buffer) {
            // A huge file that was only come across is data, unless it is named as a crontab.
            Err(error)
                if error.kind() == std::io::ErrorKind::FileTooLarge
                    && !location.is_surely_wanted() =>
            {
                return Ok(None);
            }
            other => other.map_err(|error| Unreadable::new(location.path, error))?,
        }
        if !source::may_hold_schedules(&location, buffer) {
            return Ok(None);
        }
        let (text, ..) = encoding_rs::UTF_8.decode(buffer);
        let (configured, path_zone) = candidate.config.choices_for(location.path);
        let choices = configured.overlaid(self.choices);
        let settings = Settings {
            dialect: choices.dialect.unwrap_or(&VIXIE),
            host: choices.zone,
            controller: path_zone,
            is_system: choices.is_system,
        };
        let marked_encoding =
            encoding_rs::Encoding::for_bom(buffer).map(|(encoding, _)| encoding.name());
        let file = File {
            location,
            text: &text,
            marked_encoding,
            settings,
            namesakes: &candidate.namesakes,
        };
        let document = source::read(&file);
        Ok((!document.is_empty())
            .then(|| visit(Found { path: display(location.path), document, choices })))
    }
}

/// Reads a file, or standard input, refusing it as soon as it is known to be over `limit`.
pub fn read_bytes(path: &Path, limit: usize, buffer: &mut Vec<u8>) -> std::io::Result<()> {
    let too_large = || {
        let message = format!("it is over the limit of {} bytes", grouped(limit));
        std::io::Error::new(std::io::ErrorKind::FileTooLarge, message)
    };
    buffer.clear();
    if path == Path::new(STANDARD_INPUT) {
        std::io::stdin().take(limit as u64 + 1).read_to_end(buffer)?;
    } else {
        let file = std::fs::File::open(path)?;
        let size = usize::try_from(file.metadata()?.len()).ok().filter(|&size| size <= limit);
        buffer.reserve(size.ok_or_else(too_large)? + 1);
        file.take(limit as u64 + 1).read_to_end(buffer)?;
    }
    if buffer.len() > limit { Err(too_large()) } else { Ok(()) }
}

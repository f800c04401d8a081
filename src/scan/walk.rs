//! Lists the files worth opening, going by their paths alone.

use std::collections::{BTreeMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::{Arc, mpsc};

use ignore::{DirEntry, WalkBuilder, WalkState};

use super::config::{CONFIG_FILE, Config};
use super::git;
use super::input::{STANDARD_INPUT, Unreadable, display};
use crate::dialect::{CRON_JS, base_name};
use crate::source::{Location, Namesakes, is_worth_opening};

/// A file that may hold schedules.
pub(crate) struct Candidate {
    pub path: PathBuf,
    /// How many of the path's parts lie below the directory that was walked; 0 if it was named.
    pub depth: usize,
    pub config: Arc<Config>,
    pub namesakes: Option<Box<Namesakes>>,
}

pub(crate) fn locate(path: &Path, depth: usize) -> Location<'_> {
    let root = if depth > 0 { path.ancestors().nth(depth) } else { None };
    Location::new(path, root.and_then(|root| path.strip_prefix(root).ok()))
}

pub(crate) fn threads() -> usize {
    std::thread::available_parallelism().map_or(1, |cores| cores.get().min(8))
}

/// The files, sorted and each once, and the paths that could not be listed.
pub(crate) fn candidates(
    roots: &[PathBuf],
    given: Option<&Path>,
) -> Result<(Vec<Candidate>, Vec<Unreadable>), Unreadable> {
    let mut configs: BTreeMap<Option<PathBuf>, Arc<Config>> = BTreeMap::new();
    let mut load = |source: Option<PathBuf>| -> Result<Arc<Config>, Unreadable> {
        let source = given.map(Path::to_owned).or(source);
        if !configs.contains_key(&source) {
            let config = source.as_deref().map(Config::load).transpose()?.unwrap_or_default();
            configs.insert(source.clone(), Arc::new(config));
        }
        Ok(configs[&source].clone())
    };
    let (mut files, mut failures) = (Vec::new(), Vec::new());
    for root in roots {
        let outer = load(Config::find(root))?;
        let is_folder = root != Path::new(STANDARD_INPUT) && root.is_dir();
        let found = if is_folder { list(root, &outer) } else { vec![Ok((root.clone(), 0))] };
        let found = found
            .into_iter()
            .filter_map(|result| result.map_err(|failure| failures.push(failure)).ok());
        let (nested, found): (Vec<_>, Vec<_>) =
            found.partition(|(path, depth)| *depth > 0 && path.ends_with(CONFIG_FILE));
        for (path, depth) in found {
            let governs = |(file, _): &&(PathBuf, usize)| {
                file.parent().is_some_and(|folder| path.starts_with(folder))
            };
            let config = match nested.iter().filter(governs).max_by_key(|(_, depth)| *depth) {
                Some((file, 2..)) => load(Some(file.clone()))?,
                _ => outer.clone(),
            };
            if !config.excludes(&path, false) {
                files.push(Candidate { path, depth, config, namesakes: None });
            }
        }
    }
    let mut keyed: Vec<_> = files.into_iter().map(|file| (display(&file.path), file)).collect();
    keyed.sort_unstable_by(|(one, first), (other, second)| {
        (one, first.depth).cmp(&(other, second.depth))
    });
    keyed.dedup_by(|(later, _), (earlier, _)| later == earlier);
    let mut files: Vec<_> = keyed.into_iter().map(|(_, file)| file).collect();
    link_namesakes(&mut files);
    Ok((files, failures))
}

/// The files under `root`, and how deep each is. Those that git tracks count even if they are ignored.
fn list(root: &Path, config: &Arc<Config>) -> Vec<Result<(PathBuf, usize), Unreadable>> {
    if !git::is_in_repository(root) {
        return walk(root, config, false);
    }
    let listing = git::TrackedFiles::ask(root);
    let mut found = walk(root, config, true);
    let seen: HashSet<_> =
        found.iter().flatten().map(|(path, _)| path.as_os_str().to_owned()).collect();
    for below in listing.paths() {
        let (path, depth) = (root.join(&below), below.iter().count());
        if !seen.contains(path.as_os_str())
            && is_wanted(&path, depth)
            && path.is_file()
            && !path.is_symlink()
        {
            found.push(Ok((path, depth)));
        }
    }
    found
}

/// The files that others in a folder could refer to.
pub(crate) fn files_under(folder: &Path, depth: usize) -> Vec<PathBuf> {
    let mut builder = WalkBuilder::new(folder);
    builder.standard_filters(false).hidden(true).max_depth(Some(depth)).sort_by_file_name(Ord::cmp);
    let entries = builder.filter_entry(|entry| entry.file_name() != "node_modules").build();
    entries.flatten().map(DirEntry::into_path).collect()
}

fn walk(
    root: &Path,
    config: &Arc<Config>,
    is_in_repository: bool,
) -> Vec<Result<(PathBuf, usize), Unreadable>> {
    let config = config.clone();
    let is_entered = move |entry: &DirEntry| {
        let is_folder = entry.file_type().is_some_and(|kind| kind.is_dir());
        !is_folder || entry.file_name() != ".git" && !config.excludes(entry.path(), true)
    };
    let mut builder = WalkBuilder::new(root);
    // The user's own global ignores would make the result depend on the machine.
    builder
        .hidden(false)
        .require_git(is_in_repository)
        .git_global(false)
        .ignore(false)
        .threads(threads());
    let (sender, receiver) = mpsc::channel();
    builder.filter_entry(is_entered).build_parallel().run(|| {
        let sender = sender.clone();
        Box::new(move |entry| {
            match entry {
                // Opening a named pipe would wait for ever, so only regular files are taken.
                Ok(entry) if is_candidate(&entry, root) => {
                    _ = sender.send(Ok((entry.path().to_owned(), entry.depth())))
                }
                Ok(_) => {}
                Err(error) => failure(root, &error)
                    .into_iter()
                    .for_each(|failure| _ = sender.send(Err(failure))),
            }
            WalkState::Continue
        })
    });
    drop(sender);
    receiver.into_iter().collect()
}

pub(super) fn is_wanted(path: &Path, depth: usize) -> bool {
    is_worth_opening(&locate(path, depth)) || path.ends_with(CONFIG_FILE)
}

/// Whether it is a link to a file that the walk comes to anyway, and reads in the same way.
fn is_second_name(path: &Path, root: &Path) -> bool {
    let (Ok(target), Ok(root)) = (path.canonicalize(), root.canonicalize()) else { return false };
    target.starts_with(root) && locate(path, 0).is_read_like(&locate(&target, 0))
}

fn is_candidate(entry: &DirEntry, root: &Path) -> bool {
    entry.file_type().is_some_and(|kind| {
        !kind.is_dir()
            && is_wanted(entry.path(), entry.depth())
            && (kind.is_file()
                || kind.is_symlink()
                    && entry.path().is_file()
                    && !is_second_name(entry.path(), root))
    })
}

/// A malformed pattern in a `.gitignore` is no failure of the walk.
fn failure(root: &Path, error: &ignore::Error) -> Option<Unreadable> {
    let path = if let ignore::Error::WithPath { path, .. } = error { path } else { root };
    error.io_error().map(|cause| Unreadable::new(path, cause.kind()))
}

/// Tells each `.cron.js` job about the others in its folder with its base name.
fn link_namesakes(files: &mut [Candidate]) {
    let mut groups: BTreeMap<(PathBuf, String), Vec<(usize, String)>> = BTreeMap::new();
    for (index, file) in files.iter().enumerate() {
        let name = &*locate(&file.path, 0).name();
        if let Some(base) = base_name(name)
            && CRON_JS.accepts(name)
        {
            let folder = display(file.path.parent().unwrap_or(&file.path));
            let folder = if folder == "." { PathBuf::new() } else { folder.into() };
            groups.entry((folder, base.into())).or_default().push((index, name.into()));
        }
    }
    for group in groups.into_values() {
        let names: Vec<_> = group.iter().map(|(_, name)| name.as_str()).collect();
        for ((index, _), namesakes) in group.iter().zip(Namesakes::among(&names)) {
            files[*index].namesakes = Some(namesakes.into());
        }
    }
}

//! Puts the files under all the paths in order, each with its configuration.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::config::{CONFIG_FILE, Config};
use super::input::{STANDARD_INPUT, Unreadable, display};
use super::walk::{self, Listed};
use crate::dialect::{CRON_JS, base_name};
use crate::source::Namesakes;

/// A file that may hold schedules.
pub(crate) struct Candidate {
    pub file: Listed,
    /// Its path as reports give it.
    pub shown: String,
    pub config: Arc<Config>,
    pub namesakes: Option<Box<Namesakes>>,
}

impl Candidate {
    pub(crate) fn new(file: Listed, config: Arc<Config>) -> Self {
        Self { shown: display(&file.path), file, config, namesakes: None }
    }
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
        let found =
            if is_folder { walk::list(root, &outer) } else { vec![Ok(Listed::named(root))] };
        let found = found
            .into_iter()
            .filter_map(|result| result.map_err(|failure| failures.push(failure)).ok());
        let (nested, found): (Vec<_>, Vec<_>) =
            found.partition(|file| is_folder && file.path.ends_with(CONFIG_FILE));
        for file in found {
            let governs = |config: &&Listed| {
                config.path.parent().is_some_and(|folder| file.path.starts_with(folder))
            };
            let config = match nested.iter().filter(governs).max_by_key(|config| config.depth()) {
                Some(nearest) if nearest.depth() > 1 => load(Some(nearest.path.clone()))?,
                _ => outer.clone(),
            };
            if !config.excludes(&file.path, false) {
                files.push(Candidate::new(file, config));
            }
        }
    }
    files.sort_unstable_by(|one, other| {
        one.shown.cmp(&other.shown).then_with(|| one.file.depth().cmp(&other.file.depth()))
    });
    files.dedup_by(|later, earlier| later.shown == earlier.shown);
    link_namesakes(&mut files);
    Ok((files, failures))
}

/// Tells each `.cron.js` job about the others in its folder with its base name.
fn link_namesakes(files: &mut [Candidate]) {
    let mut groups: BTreeMap<(&str, &str), Vec<(usize, &str)>> = BTreeMap::new();
    for (index, file) in files.iter().enumerate() {
        let (folder, name) = file.shown.rsplit_once('/').unwrap_or(("", &file.shown));
        if let Some(base) = base_name(name).filter(|_| CRON_JS.accepts(name)) {
            groups.entry((folder, base)).or_default().push((index, name));
        }
    }
    let of_group = |group: Vec<(usize, &str)>| {
        let (indexes, names): (Vec<_>, Vec<_>) = group.into_iter().unzip();
        indexes.into_iter().zip(Namesakes::among(&names)).collect::<Vec<_>>()
    };
    for (index, namesakes) in groups.into_values().flat_map(of_group).collect::<Vec<_>>() {
        files[index].namesakes = Some(namesakes.into());
    }
}

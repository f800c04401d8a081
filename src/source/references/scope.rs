//! The sets of files within which one can refer to the values of another.

use std::path::{Path, PathBuf};

use crate::source::file::{Disk, File};
use crate::source::formats::Trail;
use crate::source::location::Location;
use crate::source::mentions::is_mentioned;
use crate::source::shape;
use crate::text::{after_each, holds, lines};

pub(crate) struct Scope {
    pub name: &'static str,
    /// The folder that the scope covers, given the folder of a file in it.
    pub root: fn(&Path, Disk) -> Option<PathBuf>,
    /// How far below that its files can be.
    pub depth: usize,
    pub may_define: fn(&Location) -> bool,
    /// Whether such a file may define a schedule. Both ends of a reference use this test, so that
    /// neither leaves a schedule to the other in vain.
    pub is_promising: fn(&str) -> bool,
    /// Whether such a file is worth parsing for a value that is no schedule.
    pub may_hold_values: fn(&str) -> bool,
    /// What the other files call a value.
    pub path_of: fn(&Trail, &File) -> Option<String>,
    /// Whether a path begins with its file's name, as `file_key` gives it.
    pub is_by_file: bool,
    pub may_refer: fn(&Location) -> bool,
    /// A file that refers to a schedule holds one of these. With none, only other values are followed.
    pub clues: &'static [&'static str],
}

pub(crate) static SCOPES: [&Scope; 6] =
    [&CHART, &MODULE, &APPLICATION, &CONSTANTS, &SERVICE, &FUNCTION_APP];

const FOLDER: Scope = Scope {
    name: "",
    root: |folder, _| Some(folder.into()),
    depth: 1,
    may_define: |_| false,
    is_promising: |text| is_mentioned(text.as_bytes()),
    may_hold_values: |_| true,
    path_of: |trail, _| Some(trail.path()),
    is_by_file: false,
    may_refer: |_| false,
    clues: &[],
};

impl Scope {
    pub(super) fn has_clue(&self, text: &str) -> bool {
        self.clues.iter().any(|clue| holds(text, clue))
    }
}

/// A file's name without its extension, as one key of a path.
pub(super) fn file_key(name: &str) -> String {
    name.rsplit_once('.').map_or(name, |(stem, _)| stem).replace('.', "")
}

fn marked_by(folder: &Path, marks: &[&str], disk: Disk) -> Option<PathBuf> {
    let is_marked =
        |folder: &&Path| marks.iter().any(|mark| (disk.read)(&folder.join(mark)).is_some());
    folder.ancestors().take(4).find(is_marked).map(Path::to_owned)
}

fn is_under(file: &Location, folders: &[&str]) -> bool {
    file.path.iter().any(|part| folders.iter().any(|folder| part == *folder))
}

const YAML: &[&str] = &["*.yml", "*.yaml"];
pub(super) const JVM: &[&str] = &["*.java", "*.kt"];

pub(crate) static CHART: Scope = Scope {
    name: "Helm",
    root: |folder, disk| marked_by(folder, &["Chart.yaml"], disk),
    depth: 4,
    may_define: |file| file.is_called(&["values*.yaml", "values*.yml", "*values.yaml"]),
    may_refer: |file| file.is_called(YAML) && is_under(file, &["templates"]),
    clues: &[".Values"],
    ..FOLDER
};

pub(crate) static MODULE: Scope = Scope {
    name: "Terraform",
    may_define: |file| {
        file.is_called(&["*.tf", "*.tofu", "*.tf.json", "*.tfvars", "*.tfvars.json"])
    },
    may_refer: |file| file.is_called(&["*.tf", "*.tofu", "*.tf.json"]),
    clues: &["schedule"],
    ..FOLDER
};

fn source_set(folder: &Path, _: Disk) -> Option<PathBuf> {
    Some(folder.ancestors().find(|folder| folder.ends_with("src/main")).unwrap_or(folder).into())
}

pub(crate) static APPLICATION: Scope = Scope {
    name: "JVM properties",
    root: source_set,
    depth: 16,
    may_define: |file| {
        file.is_called(&["application*.properties", "application*.yml", "application*.yaml"])
    },
    may_refer: |file| file.is_called(JVM),
    clues: &["Scheduled"],
    ..FOLDER
};

pub(crate) static CONSTANTS: Scope = Scope {
    name: "JVM constants",
    root: source_set,
    depth: 16,
    may_define: |file| file.is_called(JVM),
    is_promising: |text| is_mentioned(text.as_bytes()) && lines(text).any(declares_schedule),
    path_of: |trail, file| Some(format!("{}.{}", file_key(file.name), trail.member.key)),
    is_by_file: true,
    may_refer: |file| file.is_called(JVM),
    clues: &["Scheduled", "cronSchedule"],
    ..FOLDER
};

fn declares_schedule(line: &str) -> bool {
    let mut parts = line.split('"');
    let (Some(head), Some(value)) = (parts.next(), parts.next()) else { return false };
    (head.contains("String ") || head.contains("val "))
        && !head.contains("private ")
        && head.trim_end().ends_with('=')
        && shape::is_schedule(value)
}

pub(crate) static SERVICE: Scope = Scope {
    name: "Serverless",
    root: |folder, disk| marked_by(folder, &["serverless.yml", "serverless.yaml"], disk),
    depth: 3,
    may_define: |file| file.is_called(&["*.yml", "*.yaml", "*.json"]),
    path_of: |trail, file| Some(format!("{}.{}", file_key(file.name), trail.path())),
    is_by_file: true,
    may_refer: |file| file.is_called(YAML),
    clues: &["${file("],
    ..FOLDER
};

const APP_SETTINGS: &str = "local.settings.json";

pub(crate) static FUNCTION_APP: Scope = Scope {
    name: "Azure Functions",
    root: |folder, disk| {
        // It is often ignored, and then the scan does not come to it.
        let ignores_it = |folder: &Path| {
            (disk.read)(&folder.join(".gitignore")).is_some_and(|list| list.contains(APP_SETTINGS))
        };
        marked_by(folder, &[APP_SETTINGS], disk)
            .filter(|root| !root.ancestors().take(4).any(ignores_it))
    },
    depth: 4,
    may_define: |file| file.is_called(&[APP_SETTINGS]),
    // `A:B` and `A__B` are one setting.
    path_of: |trail, _| Some(trail.path().replace(':', "")),
    may_refer: |file| file.is_called(&["function.json", "*.cs", "*.java", "*.py", "*.js", "*.ts"]),
    clues: &["imerTrigger", "timer_trigger", "azure.functions", "@azure/functions"],
    ..FOLDER
};

pub(crate) static ROLE: Scope = Scope {
    name: "Ansible",
    root: |folder, _| {
        let is_part = |folder: &&Path| {
            ["tasks", "defaults", "vars"].iter().any(|name| folder.ends_with(name))
        };
        Some(folder.ancestors().take(3).find(is_part)?.parent()?.into())
    },
    depth: 3,
    may_define: |file| {
        file.is_called(YAML)
            && file
                .below_root
                .is_some_and(|below| below.starts_with("defaults") || below.starts_with("vars"))
    },
    may_refer: |file| file.is_called(YAML) && is_under(file, &["tasks"]),
    ..FOLDER
};

/// The files of a Python project that are named as settings are.
pub(crate) static PYTHON_SETTINGS: Scope = Scope {
    name: "Python",
    root: |folder, disk| {
        let marks = ["manage.py", "pyproject.toml", "setup.py", "requirements.txt", ".git/HEAD"];
        let is_package = |folder: &&Path| (disk.read)(&folder.join("__init__.py")).is_some();
        let package = folder.ancestors().take_while(is_package).last().unwrap_or(folder);
        marked_by(package, &marks, disk).or(Some(package.into()))
    },
    depth: 4,
    may_define: |file| {
        let words = ["celery", "settings", "conf", "app", "main", "worker", "beat"];
        let is_telling = words.iter().any(|word| file.made_name.contains(word));
        file.is_called(&["*.py"])
            && (is_telling || file.is_called(&["tasks.py"]) || is_under(file, &["settings"]))
            && !file.is_aside()
    },
    may_hold_values: |text| {
        let is_set = |rest: &str| rest.starts_with(['=', ':', ']']);
        ["timezone", "TIMEZONE", DJANGO_ZONE].iter().any(|key| after_each(text, key).any(is_set))
    },
    path_of: |trail, file| match trail.path() {
        path if is_celery_zone(&path, file) => Some(CELERY_ZONE.into()),
        path => (path == DJANGO_ZONE).then_some(path),
    },
    ..FOLDER
};

pub(crate) const CELERY_ZONE: &str = "celery.timezone";
pub(crate) const DJANGO_ZONE: &str = "TIME_ZONE";

/// Whether the value at `path` in a Python file sets the zone of a Celery app.
pub(crate) fn is_celery_zone(path: &str, file: &File) -> bool {
    let Some(owner) = path.strip_suffix("timezone") else {
        return path.ends_with("CELERY_TIMEZONE");
    };
    let owner = owner.to_ascii_lowercase();
    let is_celerys = || {
        let signs = ["celery", "CELERY", "broker_url", "beat_schedule"];
        file.name.contains("celery") || signs.iter().any(|sign| holds(file.text, sign))
    };
    let is_setting =
        owner.ends_with('.') && (owner.contains("conf") || owner.starts_with("celery"));
    (owner.is_empty() || is_setting) && is_celerys()
}

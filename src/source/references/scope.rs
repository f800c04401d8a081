//! The sets of files within which one can refer to the values of another.

use std::path::{Path, PathBuf};

use crate::source::file::Disk;
use crate::source::location::Location;

pub(crate) struct Scope {
    pub name: &'static str,
    /// The folder that the scope covers, given the folder of a file in it.
    pub root: fn(&Path, Disk) -> Option<PathBuf>,
    /// How far below that its files can be.
    pub depth: usize,
    pub may_define: fn(&Location) -> bool,
    pub may_refer: fn(&Location) -> bool,
    /// A file that refers to a schedule holds this.
    pub clue: &'static str,
}

pub(crate) static SCOPES: [&Scope; 4] = [&CHART, &MODULE, &APPLICATION, &SERVICE];

fn marked_by(folder: &Path, marks: &[&str], disk: Disk) -> Option<PathBuf> {
    let is_marked =
        |folder: &&Path| marks.iter().any(|mark| (disk.read)(&folder.join(mark)).is_some());
    folder.ancestors().take(4).find(is_marked).map(Path::to_owned)
}

pub(crate) static CHART: Scope = Scope {
    name: "Helm",
    root: |folder, disk| marked_by(folder, &["Chart.yaml"], disk),
    depth: 4,
    may_define: |file| file.is_called(&["values*.yaml", "values*.yml", "*values.yaml"]),
    may_refer: |file| {
        file.is_called(&["*.yaml", "*.yml"]) && file.path.iter().any(|part| part == "templates")
    },
    clue: ".Values.",
};

pub(crate) static MODULE: Scope = Scope {
    name: "Terraform",
    root: |folder, _| Some(folder.into()),
    depth: 1,
    may_define: |file| {
        file.is_called(&["*.tf", "*.tofu", "*.tf.json", "*.tfvars", "*.tfvars.json"])
    },
    may_refer: |file| file.is_called(&["*.tf", "*.tofu", "*.tf.json"]),
    clue: "schedule",
};

pub(crate) static APPLICATION: Scope = Scope {
    name: "JVM",
    root: |folder, _| {
        Some(
            folder.ancestors().find(|folder| folder.ends_with("src/main")).unwrap_or(folder).into(),
        )
    },
    depth: 16,
    may_define: |file| {
        file.is_called(&["application*.properties", "application*.yml", "application*.yaml"])
    },
    may_refer: |file| file.is_called(&["*.java", "*.kt"]),
    clue: "Scheduled",
};

pub(crate) static SERVICE: Scope = Scope {
    name: "Serverless",
    root: |folder, disk| marked_by(folder, &["serverless.yml", "serverless.yaml"], disk),
    depth: 3,
    may_define: |file| file.is_called(&["*.yml", "*.yaml", "*.json"]),
    may_refer: |file| file.is_called(&["*.yml", "*.yaml"]),
    clue: "${file(",
};

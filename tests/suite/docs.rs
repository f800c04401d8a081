//! Keeps the README and the docs true.

use std::path::{Path, PathBuf};

use crate::support::{command, finish, fixture, project};

fn page(name: &str) -> String {
    std::fs::read_to_string(project().join(name)).unwrap()
}

/// Whether `output` fits `shown`, in which a line of `...` stands for any lines.
fn fits(shown: &[&str], output: &[&str]) -> bool {
    match (shown, output) {
        ([], rest) => rest.is_empty(),
        ([gap, shown @ ..], _) if gap.trim() == "..." => {
            (0..=output.len()).any(|skipped| fits(shown, &output[skipped..]))
        }
        ([line, shown @ ..], [printed, output @ ..]) => line == printed && fits(shown, output),
        _ => false,
    }
}

/// Each `$` line of a `console` block is run in `fixtures/repository`.
#[test]
fn the_examples_print_what_they_show() {
    let docs =
        std::fs::read_dir(project().join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let pages: Vec<PathBuf> = docs.chain([project().join("README.md")]).collect();
    let mut examples = 0;
    for path in pages {
        let text = std::fs::read_to_string(&path).unwrap();
        let blocks =
            text.split("```console").skip(1).map(|rest| rest.split("\n```").next().unwrap());
        for example in blocks.flat_map(|block| block.split("\n$ ").skip(1)) {
            let lines: Vec<_> = example.trim_end().lines().collect();
            let script = format!("exec 2>&1; {}", lines[0]);
            let output =
                finish(command("sh", &fixture("repository")).args(["-c", &script]), b"").out;
            assert!(
                fits(&lines[1..], &output.lines().collect::<Vec<_>>()),
                "{}: {}\n{output}",
                path.display(),
                lines[0]
            );
            examples += 1;
        }
    }
    assert!(examples > 10);
}

fn sources_under(path: &Path) -> Vec<PathBuf> {
    match std::fs::read_dir(path) {
        Ok(entries) => entries.flat_map(|entry| sources_under(&entry.unwrap().path())).collect(),
        Err(_) => {
            vec![path.with_extension("rs")].into_iter().filter(|path| path.is_file()).collect()
        }
    }
}

#[test]
fn each_module_imports_only_from_the_rows_above_its_own() {
    let page = page("docs/architecture.md");
    let rows = page
        .lines()
        .skip_while(|line| !line.starts_with("| `"))
        .take_while(|line| line.starts_with("| `"));
    let rows: Vec<Vec<&str>> = rows
        .map(|row| row.split('|').nth(1).unwrap().split('`').skip(1).step_by(2).collect())
        .collect();
    let import = regex::Regex::new(r"\bcrate::(\w+)").unwrap();
    let mut imports = 0;
    for (index, row) in rows.iter().enumerate() {
        for module in row {
            let folder = project().join("src").join(module);
            for path in sources_under(&folder)
                .into_iter()
                .chain([folder.with_extension("rs")])
                .filter(|path| path.is_file())
            {
                for found in import.captures_iter(&std::fs::read_to_string(&path).unwrap()) {
                    let is_allowed = &found[1] == *module
                        || rows[..index].iter().any(|above| above.contains(&&found[1]));
                    assert!(is_allowed, "{} imports {}", path.display(), &found[1]);
                    imports += 1;
                }
            }
        }
    }
    assert!(imports > 300);
}

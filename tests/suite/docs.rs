//! Keeps the README and the docs true.

use std::path::PathBuf;

use cronx::dialect::DIALECTS;
use cronx::lint::RULES;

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

#[test]
fn every_rule_and_dialect_is_documented() {
    let (rules, dialects) = (page("docs/rules.md"), page("docs/dialects.md"));
    for rule in RULES {
        assert!(rules.contains(&format!("| `{}` |", rule.name)), "{}", rule.name);
    }
    for dialect in DIALECTS {
        assert!(dialects.contains(&format!("| `{}` |", dialect.name)), "{}", dialect.name);
    }
}

//! `check --fix` changes only what it must, in a file saved in any way, and settles.

use std::path::{Path, PathBuf};

use proptest::prelude::*;
use proptest::sample::select;

use super::fuzz::file;
use super::generate::for_all;
use super::support::{NOW, moment};
use crate::check::fix::{Reach, mend};
use crate::finding::Severity;
use crate::lint::Scenario;
use crate::scan::{Preferences, Scan};

/// What `--fix --unsafe-fixes --notes` would leave in the file, if it would change it.
fn mended(path: &Path, bytes: &[u8]) -> Option<Vec<u8>> {
    let folder = tempfile::tempdir().unwrap();
    let paths = [folder.path().join(path.strip_prefix("/").unwrap_or(path))];
    std::fs::create_dir_all(paths[0].parent().unwrap()).unwrap();
    std::fs::write(&paths[0], bytes).unwrap();
    let scan = Scan { paths: &paths, config: None, preferences: &Preferences::default() };
    let reach = Reach { guesses: true, least: Severity::Note };
    let (mut results, _) =
        scan.run_on_bytes(|file| mend(file, Scenario::at(moment(NOW)), reach)?.ok()).unwrap();
    results.pop().map(|mended| mended.bytes)
}

#[test]
fn fixing_twice_changes_nothing_more() {
    for_all(1_500, file(), |(path, text)| {
        if let Some(once) = mended(&path, text.as_bytes()) {
            prop_assert_ne!(&once, text.as_bytes());
            prop_assert_eq!(mended(&path, &once), None);
        }
        Ok(())
    });
}

/// Each has `§` where its schedule goes, and `¶` where any text may stand.
const FILES: [(&str, &str); 8] = [
    ("a.yaml", "# ¶\nkind: CronJob\nspec:\n  schedule: \"§\" # ¶\n"),
    (".github/workflows/a.yml", "on:\n  # ¶\n  schedule: [{cron: '§'}]\n"),
    ("vercel.json", "{\"x\": \"¶\",\n\"crons\": [{\"path\": \"/a\", \"schedule\": \"§\"}]}\n"),
    ("app.toml", "# ¶\n[sync]\nschedule = '§'\n"),
    ("Jenkinsfile", "// ¶\npipeline { triggers { cron('§') } }\n"),
    ("A.java", "class A { // ¶\n  @Scheduled(cron = \"0 §\") void a() {}\n}\n"),
    ("dag.py", "from airflow import DAG # ¶\nDAG('a', schedule=\"§\")\n"),
    (".env", "OTHER=¶\nSYNC_CRON=\"§\"\n"),
];

type Saving = fn(&str) -> Vec<u8>;

fn in_utf16(text: &str, bytes_of: fn(u16) -> [u8; 2]) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(bytes_of).collect()
}

const SAVINGS: [Saving; 6] = [
    |text| text.into(),
    |text| text.replace('\n', "\r\n").into(),
    |text| format!("\u{feff}{text}").into(),
    |text| text.chars().map(|character| u8::try_from(character).unwrap_or(b'?')).collect(),
    |text| in_utf16(text, u16::to_le_bytes),
    |text| in_utf16(&text.replace('\n', "\r\n"), u16::to_be_bytes),
];

#[test]
fn only_the_fixes_own_bytes_change() {
    let faults = vec![("* 5 * * *", "0 5 * * *"), ("*/120 * * * *", "0 */2 * * *")];
    let inputs = (select(FILES.to_vec()), select(faults), 0..SAVINGS.len(), "[a-cé€😀ñÿ]{1,8}");
    for_all(400, inputs, |((name, template), (wrong, right), saving, filler)| {
        let saved =
            |schedule| SAVINGS[saving](&template.replace('§', schedule).replace('¶', &filler));
        prop_assert_eq!(mended(&PathBuf::from(name), &saved(wrong)), Some(saved(right)));
        Ok(())
    });
}

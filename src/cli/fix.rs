//! `cronx check --fix` and `--diff`.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use super::console::{Console, Failure};
use crate::check::fix::{Mended, Reach, mend};
use crate::lint::Scenario;
use crate::report::patch;
use crate::scan::{STANDARD_INPUT, Scan, Unreadable, replace};
use crate::text::english::count;

struct Change {
    path: PathBuf,
    name: String,
    before: Vec<u8>,
    mended: Mended,
}

/// The files that can be mended, and those that could not be read. It names any that must be left alone.
fn changes(
    scan: &Scan,
    scenario: Scenario,
    reach: Reach,
    console: &mut Console,
) -> Result<(Vec<Change>, Vec<Unreadable>), Failure> {
    let (outcomes, failures) = scan.run_on_bytes(|file| {
        Some(match mend(file, scenario, reach)? {
            Ok(_) if file.leads_outside() => Err(Unreadable::new(
                file.path(),
                "it is a link to a file outside the folder; name it to mend it",
            )),
            Ok(mended) => Ok(Change {
                path: file.path().into(),
                name: file.real_name(),
                before: file.bytes.into(),
                mended,
            }),
            Err(reason) => Err(Unreadable::new(file.path(), reason)),
        })
    })?;
    let mut changes = Vec::new();
    for outcome in outcomes {
        match outcome {
            Ok(change) => changes.push(change),
            Err(refusal) => console.remark(&format!("Left alone: {refusal}."))?,
        }
    }
    let mut names = HashSet::new();
    changes.retain(|change| names.insert(change.name.clone()));
    Ok((changes, failures))
}

fn totals(changes: &[Change]) -> String {
    let fixes: usize = changes.iter().map(|change| change.mended.fixes).sum();
    format!("{} in {}", count(fixes, "finding"), count(changes.len(), "file"))
}

pub(crate) fn make(
    scan: &Scan,
    scenario: Scenario,
    reach: Reach,
    console: &mut Console,
) -> Result<(), Failure> {
    if scan.paths.iter().any(|path| path == Path::new(STANDARD_INPUT)) {
        return Err(Failure::Usage(
            "standard input cannot be mended in place; --diff shows its fixes".into(),
        ));
    }
    // The check that follows names whatever cannot be read.
    let mut made = Vec::new();
    for change in changes(scan, scenario, reach, console)?.0 {
        match replace(&change.path, &change.before, &change.mended.bytes) {
            Ok(()) => made.push(change),
            Err(error) => {
                console.complain(&Unreadable::new(&change.path, format!("not mended: {error}")))?
            }
        }
    }
    if made.is_empty() { Ok(()) } else { console.remark(&format!("Mended {}.", totals(&made))) }
}

pub(crate) fn show(
    scan: &Scan,
    scenario: Scenario,
    reach: Reach,
    console: &mut Console,
) -> Result<(), Failure> {
    let (changes, failures) = changes(scan, scenario, reach, console)?;
    console.negative_if(!changes.is_empty());
    failures.iter().try_for_each(|failure| console.complain(failure))?;
    for change in &changes {
        let versions = [&change.before[..], &change.mended.bytes];
        if patch::can_apply(&change.before) {
            patch::write(&mut console.out, &change.name, versions, console.paint)?;
        } else {
            let mut shown = Vec::new();
            patch::write(&mut shown, &change.name, versions, console.aside_paint)?;
            console.aside(&format!(
                "No patch can apply to UTF-16, so this is only shown:\n{}",
                String::from_utf8_lossy(&shown)
            ))?;
        }
    }
    console.remark(&if changes.is_empty() {
        "There is nothing to mend.".into()
    } else {
        format!("This would mend {}.", totals(&changes))
    })
}

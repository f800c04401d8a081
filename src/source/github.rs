//! GitHub Actions workflows.

use super::{Document, File, Kind, tree};
use crate::dialect::GITHUB;

pub static KIND: Kind = Kind { claims: tree::is_yaml, clues: &["cron"], read };

fn read<'a>(file: &File<'a>, document: &mut Document<'a>) {
    // Elsewhere GitHub would not run it, but a file that was asked for by name is read.
    let is_named_workflow = file.location.below_root.is_none() && file.text.contains("schedule");
    if !is_named_workflow && !file.location.is_in(".github/workflows") {
        return;
    }
    tree::each_root(file, document, (KIND.clues, &["cron"]), |root, document| {
        let name = root.text_at(&["name"]).unwrap_or(document.name);
        for trigger in root.get("on").map_or(&[][..], |events| events.each("schedule")) {
            if let Some(cron) = trigger.get("cron") {
                document.add_node(cron, &GITHUB, name, trigger.get("timezone"));
            }
        }
    });
}

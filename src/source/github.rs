//! GitHub Actions workflows.

use super::tree::{self, Node};
use super::{Document, File, Kind};
use crate::dialect::GITHUB;

pub static KIND: Kind = Kind { claims: tree::is_yaml, clues: &["schedule"], read };

const SHAPE: &str =
    "a workflow's schedule is a list under `on.schedule`, with `- cron: '...'` for each";

fn read<'a>(file: &File<'a>, document: &mut Document<'a>) {
    // Elsewhere GitHub would not run it, but a file that was asked for by name is read.
    let is_workflow = file.location.is_in(".github/workflows");
    if !is_workflow && (file.location.below_root.is_some() || !file.text.contains("cron:")) {
        return;
    }
    tree::each_root(file, document, (KIND.clues, &["schedule"]), |root, document| {
        let name = root.text_at(&["name"]).unwrap_or(document.name);
        let misplaced = root.get("schedule").filter(|_| is_workflow);
        let triggers = root.at(&["on", "schedule"]);
        if let Some(node) = misplaced.or(triggers.filter(|triggers| !triggers.is_list())) {
            return document.fault(node.span, SHAPE);
        }
        for trigger in triggers.map_or(&[][..], Node::one_or_many) {
            match trigger.get("cron") {
                Some(cron) if cron.text().is_some_and(|text| text.starts_with("$cron-")) => {
                    document.fault(
                        cron.span,
                        "this is a starter template's placeholder; write a schedule in its place",
                    );
                }
                Some(cron) => {
                    let zone = document.zone_in(trigger, Some("timezone"));
                    document.add_node(cron, &GITHUB, name, zone);
                }
                None => document.fault(trigger.span, SHAPE),
            }
        }
    });
}

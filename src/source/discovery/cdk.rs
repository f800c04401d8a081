//! Tells EC2 Auto Scaling's `Schedule`, which is Unix cron, from the others of that name in the CDK.

use crate::source::formats::Trail;
use crate::text::floor_boundary;

/// The module's name in TypeScript, Python, Go, Java and C#.
const MODULES: [&str; 5] = [
    "aws-autoscaling",
    "aws_autoscaling",
    "awsautoscaling",
    "services.autoscaling",
    "AWS.AutoScaling",
];

pub(crate) fn is_for_auto_scaling(trail: &Trail, code: &str) -> bool {
    let call = &*trail.member.key;
    let name = call.split('.').next().unwrap_or(call);
    let is_imported = |module: &&str| {
        let mut places = memchr::memmem::find_iter(code.as_bytes(), module).take(8);
        places.any(|at| binds(&code[..at], &code[at + module.len()..], name))
    };
    let is_usual_name = name == "autoscaling" && !code.contains("applicationautoscaling");
    is_usual_name || MODULES.iter().any(|module| call.contains(module) || is_imported(module))
}

/// Whether the import of a module, between these texts, gives the file this name.
fn binds(before: &str, after: &str, name: &str) -> bool {
    const LONGEST_IMPORT: usize = 400;
    let before = &before[floor_boundary(before, before.len().saturating_sub(LONGEST_IMPORT))..];
    let after = &after[..floor_boundary(after, LONGEST_IMPORT)];
    let names = if let Some(alias) = after.strip_prefix(" as ") {
        alias.split([',', '\n', '}', ')']).next()
    } else if let Some(names) = after.strip_prefix(" import ") {
        names.split(if names.starts_with('(') { ')' } else { '\n' }).next()
    } else if after.starts_with(['"', '\'']) {
        let start = ["import", "const"].iter().filter_map(|keyword| before.rfind(keyword)).max();
        start.map(|start| &before[start..])
    } else {
        return name == "Schedule"
            && [".Schedule;", ".*;", ";"].iter().any(|end| after.starts_with(end));
    };
    let is_break = |character: char| !character.is_alphanumeric() && character != '_';
    names.is_some_and(|names| names.split(is_break).any(|word| word == name))
}

//! The answer to `diff --since`.

use serde_json::{Value, json};

use super::paint::Paint;
use super::table::push_table;
use crate::analysis::Consequence;
use crate::diff::since::{Change, Changes, Version};
use crate::finding::Severity;
use crate::limits;
use crate::text::english::{capitalized, count, grouped, list};
use crate::text::{clip, printable};
use crate::zone::Zone;

const KINDS: [&str; 3] = ["added", "removed", "changed"];

fn kind(change: &Change) -> &'static str {
    match change {
        Change::Added(_) => KINDS[0],
        Change::Removed(_) => KINDS[1],
        Change::Changed(_) => KINDS[2],
    }
}

/// Its sentence, and then its clock and how often it runs.
fn meaning(version: &Version) -> [String; 2] {
    let zone = match (version.zone, version.consequence) {
        (Some(zone), _) => zone.name(),
        (None, Consequence::ZoneUnknown) => "a zone that is not known".into(),
        (None, _) => "the machine's zone".into(),
    };
    let runs = match (version.consequence, version.runs_in_year()) {
        (Consequence::Suspended, _) => "suspended".into(),
        (Consequence::FileIgnored, _) => "never runs: its file is ignored".into(),
        _ if !version.may_run() => "never runs: it has an error".into(),
        (_, Some(runs)) => format!("{} a year", count(runs, "run")),
        (_, None) => "not by the clock".into(),
    };
    [version.description.clone().unwrap_or("Not valid.".into()), format!("{zone}, {runs}")]
}

fn place(version: &Version) -> String {
    printable(&format!("{}:{}", version.path, version.line)).into()
}

pub(crate) fn short(text: &str) -> String {
    printable(&clip(text, 100)).into()
}

/// `show` makes users' text fit for the format.
fn totals(changes: &Changes, revision: &str, show: fn(&str) -> String) -> String {
    let counts =
        KINDS.map(|name| (changes.all.iter().filter(|change| kind(change) == name).count(), name));
    let parts = counts
        .iter()
        .filter(|(number, _)| *number > 0)
        .map(|(number, name)| format!("{} {name}", grouped(number)));
    let revision = show(revision);
    let line = match (changes.all.len(), changes.failures.len()) {
        (0, 0) => format!("No schedule has changed since {revision}.\n"),
        (0, _) => format!("No schedule that could be read has changed since {revision}.\n"),
        _ => format!("Schedules since {revision}: {}.\n", list(parts)),
    };
    line + &caveats(changes, show)
}

pub(crate) fn caveats(changes: &Changes, show: fn(&str) -> String) -> String {
    let doubt = |path: &String| {
        format!(
            "{} now has an error or a computed schedule, so its jobs may only seem removed.\n",
            show(path)
        )
    };
    let places = count(changes.not_compared, "schedule");
    let unread = (changes.not_compared > 0).then(|| {
        format!("Not compared: {places}, computed or in a form that cronx does not read.\n")
    });
    changes.doubtful.iter().map(doubt).chain(unread).collect()
}

pub(crate) fn text(changes: &Changes, revision: &str, paint: Paint) -> String {
    let mut out = String::new();
    for change in &changes.all {
        let label = match change {
            Change::Added(_) => paint.good(kind(change)),
            Change::Removed(_) => paint.severity(Severity::Error, kind(change)),
            Change::Changed(_) => paint.severity(Severity::Warning, kind(change)),
        };
        let heading = format!("{}  {}", place(change.latest()), short(&change.latest().name));
        out.extend([&label, " ", &paint.wrap(heading.trim_end(), kind(change).len() + 1, 4), "\n"]);
        let row = |(label, version): (&str, Option<&Version>)| {
            let [sentence, facts] = meaning(version?);
            Some([label.into(), short(&version?.expression), format!("{sentence} ({facts})")])
        };
        let rows: Vec<_> =
            ["before", "after"].into_iter().zip(change.sides()).filter_map(row).collect();
        push_table(&mut out, paint, &rows, |(_, column), cell| {
            if column == 1 { paint.literal(cell) } else { cell.into() }
        });
        out.push('\n');
    }
    out + &totals(changes, revision, short)
}

/// Users' text goes in a code span, where no link, mention or tag is acted on.
fn code(text: &str) -> String {
    let longest = text.split(|character| character != '`').map(str::len).max().unwrap_or(0);
    let (fence, gap) = ("`".repeat(longest + 1), if longest > 0 { " " } else { "" });
    if text.is_empty() {
        String::new()
    } else {
        [&fence, gap, &text.replace("\\|", "\\\u{200b}|").replace('|', "\\|"), gap, &fence].concat()
    }
}

pub(crate) fn markdown(changes: &Changes, revision: &str) -> String {
    let mut out = totals(changes, revision, |text| code(&short(text)));
    if !changes.all.is_empty() {
        out.push_str("\n| Change | Job | Before | After |\n|---|---|---|---|\n");
    }
    for change in &changes.all {
        let cell = |version: &Version| {
            format!("{}<br>{}", code(&short(&version.expression)), meaning(version).join("<br>"))
        };
        let [before, after] = change.sides().map(|side| side.map(cell).unwrap_or_default());
        let job = [place(change.latest()), short(&change.latest().name)]
            .map(|text| code(&text))
            .join("<br>");
        out += &format!(
            "| {} | {} | {before} | {after} |\n",
            capitalized(kind(change)),
            job.trim_end_matches("<br>")
        );
    }
    out
}

pub(crate) fn json(change: &Change) -> Value {
    let side = |version: &Version| {
        json!({
            "path": version.path,
            "line": version.line,
            "expression": clip(&version.expression, limits::EXPRESSION_BYTES),
            "dialect": version.dialect.name,
            "timezone": version.zone.map(Zone::name),
            "description": version.description,
            "consequence": version.consequence,
            "runs_in_year": version.runs_in_year(),
        })
    };
    let (latest, [before, after]) =
        (change.latest(), change.sides().map(|version| version.map(side)));
    json!({
        "path": latest.path,
        "line": latest.line,
        "name": clip(&latest.name, limits::ECHOED_CHARACTERS),
        "change": kind(change),
        "before": before,
        "after": after,
    })
}

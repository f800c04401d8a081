//! The agenda as text, and as JSON Lines.

use std::io::{self, Write};

use serde::Serialize;

use super::json::{self, OutcomeObject};
use super::paint::{Paint, columns, push_padded};
use super::phrases::{lateness_note, outcome_note};
use super::table::push_table;
use crate::agenda::{Absence, Agenda, Job, Place, Run, Window, runs_of};
use crate::analysis::Consequence;
use crate::describe::{clock_time, day_and_time, long_date, rfc3339};
use crate::finding::Severity;
use crate::fire::Outcome;
use crate::schedule::Duration;
use crate::text::english::{count, grouped};
use crate::text::{clip, printable};
use crate::zone::{Pass, Zone};

const BUSIEST_MOMENTS: usize = 5;
const NAMES_IN_A_MOMENT: usize = 3;
const NARROWEST_NAME: usize = 40;
const WIDEST_LOCATION: usize = 72;

pub(crate) fn write_json(
    out: &mut impl Write,
    agenda: &Agenda,
    window: Window,
    zone: Zone,
) -> io::Result<()> {
    #[derive(Serialize)]
    struct Object<'a> {
        time: &'a str,
        path: &'a str,
        line: usize,
        name: &'a str,
        #[serde(skip_serializing_if = "Option::is_none")]
        user: Option<&'a str>,
        skipped: bool,
        #[serde(skip_serializing_if = "std::ops::Not::not")]
        stand_in: bool,
        #[serde(skip_serializing_if = "std::ops::Not::not")]
        assumed: bool,
        consequence: Consequence,
        #[serde(skip_serializing_if = "Option::is_none")]
        window_seconds: Option<i64>,
        #[serde(flatten)]
        outcome: Option<OutcomeObject>,
    }
    let mut latest = (None, String::new());
    runs_of(agenda.jobs.iter(), window).try_for_each(|run| {
        if latest.0 != Some(run.time) {
            latest = (Some(run.time), rfc3339(run.time, zone));
        }
        let Place { path, line, name, is_stand_in, consequence, lateness, .. } = run.place;
        let (skipped, outcome) = (
            run.outcome == Some(Outcome::Skipped),
            run.outcome.map(|outcome| OutcomeObject::new(outcome, zone)),
        );
        json::write_line(
            out,
            &Object {
                time: &latest.1,
                path,
                line: *line,
                name,
                user: run.place.user.as_deref(),
                skipped,
                stand_in: *is_stand_in,
                assumed: run.place.is_assumed,
                consequence: *consequence,
                window_seconds: lateness.map(|lateness| lateness.whole(Duration::SECOND)),
                outcome,
            },
        )
    })
}

fn location(place: &Place) -> String {
    format!("{}:{}", printable(&place.path), place.line)
}

/// Its last part alone, if it is long.
fn short_location(place: &Place) -> String {
    let whole = location(place);
    if whole.len() > 32 { whole.rsplit('/').next().unwrap_or_default().into() } else { whole }
}

fn name(place: &Place, width: usize) -> String {
    let user = place.user.as_ref().map(|user| format!("[{}] ", clip(user, 32))).unwrap_or_default();
    printable(&(user + &clip(&place.name, width))).into()
}

pub(crate) fn write_text(
    out: &mut impl Write,
    agenda: &Agenda,
    window: Window,
    zone: Zone,
    paint: Paint,
) -> io::Result<()> {
    let (from, to) = (
        day_and_time(window.period.from, zone, false),
        day_and_time(window.period.to, zone, false),
    );
    let title = format!("Runs after {from}, up to {to} ({})", zone.name());
    writeln!(out, "{}", paint.strong(&paint.wrap(&title, 0, 0)))?;
    let (dense, sparse): (Vec<_>, Vec<_>) = agenda
        .jobs
        .iter()
        .map(|job| (job, job.count_if_dense(window.period)))
        .partition(|(_, runs)| runs.is_some());
    let sparse: Vec<_> = sparse.into_iter().map(|(job, _)| job).collect();
    if !write_timeline(out, &sparse, window, zone, paint)? && dense.is_empty() {
        writeln!(out, "\nNothing runs in this period.")?;
    }
    let mut text = String::new();
    let mut section = |title: &str, rows: Vec<[String; 4]>| {
        if !rows.is_empty() {
            text.extend(["\n", &paint.strong(title), "\n"]);
            push_table(&mut text, paint, &rows, |(_, column), cell| {
                if column == 1 { paint.faint(cell) } else { cell.into() }
            });
        }
    };
    let frequent = dense.into_iter().flat_map(|(job, runs)| {
        let mut total = dense_total(job, runs.unwrap_or(0), window);
        job.places.iter().map(move |place| {
            [
                std::mem::take(&mut total),
                location(place),
                name(place, 32),
                place.description.clone(),
            ]
        })
    });
    section("Too frequent to list", frequent.collect());
    let apart = agenda.apart.iter().map(|(place, why)| {
        [label(place, *why).into(), location(place), name(place, 32), place.description.clone()]
    });
    section("Not on the agenda", apart.collect());
    let unread = agenda.omissions.iter().map(|place| {
        [
            String::new(),
            format!("{}:{}", printable(&place.path), place.line),
            String::new(),
            place.reason.into(),
        ]
    });
    section("Not read", unread.collect());
    let busiest =
        agenda.busiest(window.period, BUSIEST_MOMENTS).into_iter().map(|(minute, places)| {
            let mut names: Vec<_> =
                places.iter().take(NAMES_IN_A_MOMENT).map(|place| short_location(place)).collect();
            names.extend(
                (places.len() > names.len())
                    .then(|| format!("{} more", grouped(places.len() - names.len()))),
            );
            [
                day_and_time(minute, zone, false),
                String::new(),
                count(places.len(), "job") + " due",
                crate::text::english::list(names),
            ]
        });
    let busiest: Vec<_> = busiest.collect();
    let is_uncrowded = busiest.is_empty() && !agenda.jobs.is_empty();
    section("Busiest moments", busiest);
    if is_uncrowded {
        text.extend(["\n", &paint.wrap("No two jobs start in the same minute.", 0, 0), "\n"]);
    }
    out.write_all(text.as_bytes())
}

fn label(place: &Place, absence: Absence) -> &'static str {
    match (absence, place.consequence) {
        (Absence::AtStartUp, _) => "at start-up",
        (Absence::OnEvent, _) => "on an event",
        (Absence::NeedsStart, _) => "needs --start",
        (_, Consequence::Suspended) => "suspended",
        (_, Consequence::ZoneUnknown) => "zone unknown",
        _ => "file ignored",
    }
}

/// Returns whether there was any run.
fn write_timeline(
    out: &mut impl Write,
    jobs: &[&Job],
    window: Window,
    zone: Zone,
    paint: Paint,
) -> io::Result<bool> {
    let places =
        jobs.iter().filter(|job| job.runs(window).next().is_some()).flat_map(|job| &job.places);
    let width =
        places.map(|place| columns(&location(place))).max().unwrap_or(0).min(WIDEST_LOCATION);
    // The time takes 9 columns, between two gaps.
    const PLACE_COLUMN: usize = 13;
    let is_stacked = paint.width.is_some_and(|room| PLACE_COLUMN + width + NARROWEST_NAME > room);
    let (mut day, mut row) = (None, String::new());
    for run in runs_of(jobs.iter().copied(), window) {
        let wall = zone.wall_at(run.time);
        if day.replace(wall.day()) != Some(wall.day()) {
            writeln!(out, "\n{}", paint.strong(&long_date(wall)))?;
        }
        let mut time = clock_time(wall);
        if matches!(zone.stretch_at(run.time.seconds()).pass, Pass::First | Pass::Second) {
            time.extend([" ", &zone.abbreviation_at(run.time)]);
        }
        let place = location(run.place);
        row.clear();
        row.push_str("  ");
        push_padded(&mut row, &time, 9);
        row.push_str("  ");
        let notes = notes(&run, zone);
        let notes_at =
            |column| paint.severity(Severity::Warning, &paint.wrap(&notes, column, PLACE_COLUMN));
        if is_stacked {
            // What runs matters more than where it is written.
            row.extend([&paint.shorten(&name(run.place, 200), PLACE_COLUMN), "\n"]);
            push_padded(&mut row, "", PLACE_COLUMN);
            row.push_str(&paint.faint(&paint.wrap(&place, PLACE_COLUMN, PLACE_COLUMN)));
            let fits = paint
                .width
                .is_some_and(|room| PLACE_COLUMN + columns(&place) + columns(&notes) <= room);
            if !fits && !notes.is_empty() {
                row.push('\n');
                push_padded(&mut row, "", PLACE_COLUMN - 2);
            }
            row.push_str(&notes_at(PLACE_COLUMN));
        } else {
            let (name, name_column) = (name(run.place, 60), PLACE_COLUMN + width + 2);
            let name = paint.shorten(&name, name_column + columns(&notes));
            row.push_str(&paint.faint(&place));
            push_padded(&mut row, "", width.saturating_sub(columns(&place)) + 2);
            row.extend([&*name, &notes_at(name_column + columns(&name))]);
        }
        writeln!(out, "{}", row.trim_end())?;
    }
    Ok(day.is_some())
}

/// What sets a run apart, each in brackets after a gap.
fn notes(run: &Run, zone: Zone) -> String {
    let notes = [
        run.place.is_stand_in.then(|| "stand-in time".to_owned()),
        run.place.is_assumed.then(|| "assumed".to_owned()),
        run.place.may_skip.then(|| "if its date test passes".to_owned()),
        (run.place.consequence == Consequence::RunsAnyway).then(|| "has an error".to_owned()),
        lateness_note(run.place.lateness),
        run.outcome.and_then(|outcome| outcome_note(outcome, zone)),
    ];
    notes.into_iter().flatten().map(|note| format!("  ({note})")).collect()
}

/// `288 runs`, and what `--duration` does to them.
fn dense_total(job: &Job, runs: u64, window: Window) -> String {
    const MOST_PLAYED: usize = 1_000_000;
    let mut total = count(runs, "run");
    let (mut skipped, mut late, mut replacing, mut most_at_once) = (0, 0, 0, 1);
    for outcome in job.runs(window).take(MOST_PLAYED).map_while(|run| run.outcome) {
        match outcome {
            Outcome::Starts { at_once } => most_at_once = at_once.max(most_at_once),
            Outcome::Waits { .. } => late += 1,
            Outcome::Skipped => skipped += 1,
            Outcome::Replaces => replacing += 1,
        }
    }
    let effects = [
        (skipped, "skipped"),
        (late, "late"),
        (replacing, "replacing the last"),
        (if most_at_once > 1 { most_at_once } else { 0 }, "at once"),
    ];
    let effects: Vec<_> = effects
        .iter()
        .filter(|(number, _)| *number > 0)
        .map(|(number, what)| format!("{} {what}", grouped(number)))
        .collect();
    if !effects.is_empty() {
        let scope = if runs > MOST_PLAYED as u64 { " in the first million" } else { "" };
        total.extend([", ", &effects.join(", "), scope]);
    }
    total
}

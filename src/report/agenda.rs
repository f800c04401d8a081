//! The agenda as text, and as JSON Lines.

use std::io::{self, Write};

use serde::Serialize;

use super::json::{self, OutcomeObject};
use super::paint::{Paint, columns, push_padded};
use super::phrases::{lateness_note, outcome_note};
use super::table::push_table;
use crate::agenda::{Absence, Agenda, Job, Place, Run, Window};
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
/// A longer table is lined up in parts, so that it is never all in memory.
const ROWS_LINED_UP: usize = 10_000;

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
        line: u32,
        name: &'a str,
        #[serde(skip_serializing_if = "Option::is_none")]
        user: Option<&'a str>,
        skipped: bool,
        #[serde(skip_serializing_if = "std::ops::Not::not")]
        stand_in: bool,
        #[serde(skip_serializing_if = "std::ops::Not::not")]
        assumed: bool,
        #[serde(skip_serializing_if = "std::ops::Not::not")]
        command_fails: bool,
        consequence: Consequence,
        #[serde(skip_serializing_if = "Option::is_none")]
        window_seconds: Option<i64>,
        #[serde(flatten)]
        outcome: Option<OutcomeObject>,
    }
    let mut latest = (None, String::new());
    agenda.runs(agenda.jobs(), window).try_for_each(|run| {
        if latest.0 != Some(run.time) {
            latest = (Some(run.time), rfc3339(run.time, zone));
        }
        let Place { path, line, name, user, shape, .. } = run.place;
        let (skipped, outcome) = (
            run.outcome == Some(Outcome::Skipped),
            run.outcome.map(|outcome| OutcomeObject::new(outcome, zone)),
        );
        json::write_line(
            out,
            &Object {
                time: &latest.1,
                path,
                line,
                name,
                user,
                skipped,
                stand_in: shape.is_stand_in,
                assumed: shape.is_assumed,
                command_fails: shape.has_broken_command,
                consequence: shape.consequence,
                window_seconds: shape.lateness.map(|lateness| lateness.whole(Duration::SECOND)),
                outcome,
            },
        )
    })
}

fn location(place: Place) -> String {
    format!("{}:{}", printable(place.path), place.line)
}

/// Its last part alone, if it is long.
fn short_location(place: Place) -> String {
    let whole = location(place);
    if whole.len() > 32 { whole.rsplit('/').next().unwrap_or_default().into() } else { whole }
}

fn name(place: Place, width: usize) -> String {
    let user = place.user.map(|user| format!("[{}] ", clip(user, 32))).unwrap_or_default();
    printable(&(user + &clip(place.name, width))).into()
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
    let (mut dense, mut sparse) = (Vec::new(), Vec::new());
    for job in agenda.jobs() {
        match job.count_if_dense(window.period) {
            Some(runs) => dense.push((job, runs)),
            None => sparse.push(job),
        }
    }
    if !write_timeline(out, agenda, &sparse, window, zone, paint)? && dense.is_empty() {
        writeln!(out, "\nNothing runs in this period.")?;
    }
    let row = |label: String, place: Place| {
        [label, location(place), name(place, 32), place.description()]
    };
    let frequent = dense.into_iter().flat_map(|(job, runs)| {
        let mut total = dense_total(job, runs, window);
        job.places_by_script().map(move |place| row(std::mem::take(&mut total), place))
    });
    write_section(out, "Too frequent to list", frequent, paint)?;
    let apart = agenda.apart().map(|(place, why)| row(label(place, why).into(), place));
    write_section(out, "Not on the agenda", apart, paint)?;
    let unread = agenda.omissions.iter().map(|place| {
        [
            String::new(),
            format!("{}:{}", printable(&place.path), place.line),
            String::new(),
            place.reason.into(),
        ]
    });
    write_section(out, "Not read", unread, paint)?;
    let crowds = agenda.busiest(window.period, BUSIEST_MOMENTS, NAMES_IN_A_MOMENT);
    if crowds.is_empty() && agenda.has_jobs() {
        writeln!(out, "\n{}", paint.wrap("No two jobs start in the same minute.", 0, 0))?;
    }
    let busiest = crowds.into_iter().map(|crowd| {
        let mut names: Vec<_> = crowd.places.into_iter().map(short_location).collect();
        let unnamed = (crowd.jobs as usize).saturating_sub(names.len());
        names.extend((unnamed > 0).then(|| format!("{} more", grouped(unnamed))));
        [
            day_and_time(crowd.minute, zone, false),
            String::new(),
            count(crowd.jobs, "job") + " due",
            crate::text::english::list(names),
        ]
    });
    write_section(out, "Busiest moments", busiest, paint)
}

/// Writes nothing if there are no rows.
fn write_section(
    out: &mut impl Write,
    title: &str,
    rows: impl Iterator<Item = [String; 4]>,
    paint: Paint,
) -> io::Result<()> {
    let mut rows = rows.peekable();
    if rows.peek().is_some() {
        writeln!(out, "\n{}", paint.strong(title))?;
    }
    while rows.peek().is_some() {
        let (part, mut text) = (Vec::from_iter(rows.by_ref().take(ROWS_LINED_UP)), String::new());
        push_table(&mut text, paint, &part, |(_, column), cell| {
            if column == 1 { paint.faint(cell) } else { cell.into() }
        });
        out.write_all(text.as_bytes())?;
    }
    Ok(())
}

fn label(place: Place, absence: Absence) -> &'static str {
    match (absence, place.shape.consequence) {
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
    agenda: &Agenda,
    jobs: &[Job],
    window: Window,
    zone: Zone,
    paint: Paint,
) -> io::Result<bool> {
    let places = jobs
        .iter()
        .filter(|job| job.first_to_run(window.period).is_some())
        .flat_map(|job| job.places());
    let width =
        places.map(|place| columns(&location(place))).max().unwrap_or(0).min(WIDEST_LOCATION);
    // The time takes 9 columns, between two gaps.
    const PLACE_COLUMN: usize = 13;
    let is_stacked = paint.width.is_some_and(|room| PLACE_COLUMN + width + NARROWEST_NAME > room);
    let (mut day, mut row) = (None, String::new());
    for run in agenda.runs(jobs.iter().copied(), window) {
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
        run.place.shape.is_stand_in.then(|| "stand-in time".to_owned()),
        run.place.shape.is_assumed.then(|| "assumed".to_owned()),
        run.place.shape.may_skip.then(|| "if its date test passes".to_owned()),
        match run.place.shape.consequence {
            _ if run.place.shape.has_broken_command => Some("its command cannot work".into()),
            Consequence::RunsAnyway => Some("has an error".into()),
            _ => None,
        },
        lateness_note(run.place.shape.lateness),
        run.outcome.and_then(|outcome| outcome_note(outcome, zone)),
    ];
    notes.into_iter().flatten().map(|note| format!("  ({note})")).collect()
}

/// `288 runs`, and what `--duration` does to them.
fn dense_total(job: Job, runs: u64, window: Window) -> String {
    const MOST_PLAYED: usize = 1_000_000;
    let mut total = count(runs, "run");
    let (mut skipped, mut late, mut replacing, mut most_at_once) = (0, 0, 0, 1);
    job.play(window, MOST_PLAYED, |outcome| match outcome {
        Outcome::Starts { at_once } => most_at_once = at_once.max(most_at_once),
        Outcome::Waits { .. } => late += 1,
        Outcome::Skipped => skipped += 1,
        Outcome::Replaces => replacing += 1,
    });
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

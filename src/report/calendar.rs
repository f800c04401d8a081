//! Month grids with the run days marked, and a strip of the hours.

use serde::Serialize;

use super::paint::{Paint, push_padded};
use crate::describe::{clock_change, long_date, push_date};
use crate::finding::Severity;
use crate::fire::Timetable;
use crate::schedule::{Bits, DAY, Duration, Moment, Month, Period, Wall};
use crate::text::english;
use crate::zone::{Change, Pass, Zone};

const CELL: usize = 5;
const GRID: usize = 7 * CELL;
const GRIDS_ACROSS: usize = 2;
/// The strip has three marks an hour.
const SLOT: i64 = 20 * 60;
const SLOTS: usize = (DAY / SLOT) as usize;

pub(crate) struct View {
    /// Each month, and its dates that have a run.
    months: Vec<(Month, Bits)>,
    changes: Vec<Change>,
    slots: [bool; SLOTS],
}

#[derive(Serialize)]
pub(crate) struct Object {
    days: Vec<String>,
    clock_changes: Vec<String>,
    hours: Vec<usize>,
}

impl View {
    /// `count` whole months, from the one that holds `now`.
    pub(crate) fn new(timetable: &Timetable, zone: Zone, now: Moment, count: u32) -> Self {
        let months =
            std::iter::successors(Some(Month::containing(zone.wall_at(now).day())), |month| {
                Some(month.next())
            });
        let mut months: Vec<_> =
            months.take(count as usize).map(|month| (month, Bits::EMPTY)).collect();
        let start_of = |day: i64| zone.start_of_day(day).just_before();
        let first = start_of(months[0].0.first_day);
        let end = start_of(months[months.len() - 1].0.next().first_day);
        let mut slots = [false; SLOTS];
        let mut cursor = first;
        // One run is enough to mark a slot, so the search goes on from the slot's end.
        while let Some(run) = timetable.next_after(cursor).filter(|&run| run <= end) {
            let wall = zone.wall_at(run);
            // A run made up after a gap is not one of the job's usual times.
            let is_made_up = zone.stretch_at(run.seconds()).pass == Pass::AfterGap
                && !timetable.tracks.iter().any(|track| {
                    track.schedule.calendar().is_none_or(|calendar| calendar.matches(wall))
                });
            slots[(i64::from(wall.second_of_day()) / SLOT) as usize] |= !is_made_up;
            for (month, dates) in &mut months {
                *dates |= month.date_of(wall.day()).into_iter().collect();
            }
            let slot_end = Moment::from_seconds(run.seconds() + SLOT - wall.0.rem_euclid(SLOT));
            cursor = if is_made_up { run } else { slot_end.just_before() };
        }
        if !slots.contains(&true)
            && let Some(later) = timetable.next_after(end)
        {
            for run in
                timetable.within(Period::starting(later, later + Duration::DAY)).take(100_000)
            {
                slots[(i64::from(zone.wall_at(run).second_of_day()) / SLOT) as usize] = true;
            }
        }
        Self { months, changes: zone.changes(Period::new(first, end)).collect(), slots }
    }

    pub(crate) fn object(&self) -> Object {
        let date = |day: i64| {
            let mut text = String::new();
            push_date(&mut text, Wall(day * DAY));
            text
        };
        Object {
            days: self
                .months
                .iter()
                .flat_map(|&(month, dates)| dates.iter().map(move |n| date(month.day_of(n))))
                .collect(),
            clock_changes: self
                .changes
                .iter()
                .map(|change| date(change.readings().0.day()))
                .collect(),
            hours: (0..)
                .zip(self.slots.chunks(3))
                .filter(|(_, slots)| slots.contains(&true))
                .map(|(hour, _)| hour)
                .collect(),
        }
    }

    pub(crate) fn push(&self, out: &mut String, paint: Paint) {
        for band in self.months.chunks(GRIDS_ACROSS) {
            let grids: Vec<_> =
                band.iter().map(|&(month, dates)| self.grid(month, dates, paint)).collect();
            for row in 0..grids.iter().map(Vec::len).max().unwrap_or(0) {
                let blank = " ".repeat(GRID);
                let cells: Vec<_> =
                    grids.iter().map(|grid| grid.get(row).unwrap_or(&blank).as_str()).collect();
                out.extend(["  ", cells.join("    ").trim_end(), "\n"]);
            }
            out.push('\n');
        }
        out.extend(["  ", &paint.good("[ ]"), " a day with a run\n"]);
        for change in &self.changes {
            let (mark, day) =
                (paint.severity(Severity::Warning, "!"), long_date(change.readings().0));
            out.push_str(&format!("   {mark}  {day}: the clocks {}\n", clock_change(*change)));
        }
        let hours: String = (0..24).map(|hour| format!("{hour:02} ")).collect();
        let strip: String = self
            .slots
            .iter()
            .map(|&has_run| if has_run { paint.good("#") } else { paint.faint(".") })
            .collect();
        out.extend([
            "\n",
            &paint.strong("Time of day"),
            " (each mark is 20 minutes)\n  ",
            hours.trim_end(),
            "\n  ",
            &strip,
            "\n",
        ]);
    }

    /// Rows that are each `GRID` columns wide, with weeks from Monday.
    fn grid(&self, month: Month, dates: Bits, paint: Paint) -> Vec<String> {
        let title = format!(" {} {}", english::month(month.number), month.year);
        let mut rows = vec![paint.strong(&title), String::new()];
        push_padded(&mut rows[0], "", GRID - title.len());
        rows[1] = paint.faint(
            &(1..=7).map(|day| format!(" {}  ", &english::weekday(day)[..2])).collect::<String>(),
        );
        let cell = |date: u32| {
            let is_change =
                self.changes.iter().any(|change| change.readings().0.day() == month.day_of(date));
            let day = if dates.contains(date) {
                paint.good(&format!("[{date:2}]"))
            } else {
                paint.faint(&format!(" {date:2}")) + " "
            };
            day + &if is_change { paint.severity(Severity::Warning, "!") } else { " ".into() }
        };
        let blanks =
            std::iter::repeat_n(" ".repeat(CELL), (month.first_weekday() as usize + 6) % 7);
        let mut cells: Vec<_> = blanks.chain((1..=month.length).map(cell)).collect();
        cells.resize(cells.len().next_multiple_of(7), " ".repeat(CELL));
        rows.extend(cells.chunks(7).map(<[String]>::concat));
        rows
    }
}

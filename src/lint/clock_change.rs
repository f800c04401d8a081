//! What `dst-gap` and `dst-fold` share: finding the first clock change that a schedule meets.

use super::subject::LineSubject;
use crate::describe::{clock_change, clock_time, short_date};
use crate::finding::{Finding, Fix, Severity};
use crate::fire::WallSearch;
use crate::grammar::Term;
use crate::schedule::{Bits, Calendar, Direction, Field, HOUR, Wall};
use crate::text::Edit;
use crate::text::english::count;
use crate::zone::{Change, Zone};

pub(crate) struct Encounter {
    pub zone: Zone,
    pub change: Change,
    /// The calendar with the policy that is in force for this change.
    pub calendar: Calendar,
    /// How many runs fall in the skipped or repeated time.
    pub runs: u32,
    /// False if it takes an unlucky `H` or `~`.
    pub is_certain: bool,
    is_stand_in: bool,
}

pub(crate) fn first_encounter(
    subject: &LineSubject,
    is_wanted: fn(Change) -> bool,
) -> Option<Encounter> {
    let zone = subject.dialect.zone_of(subject.line, subject.zones)?;
    let mut changes = zone.changes(subject.year).filter(|&change| is_wanted(change)).peekable();
    changes.peek()?;
    let calendar = *subject.track().schedule.calendar()?;
    let widest = subject.line.drawn.as_ref().map_or(calendar, |drawn| drawn.widest);
    let runs_in = |calendar: &Calendar, change: Change| {
        calendar.count_between(change.readings().0, change.readings().1)
    };
    let change = changes.find(|&change| runs_in(&widest, change) > 0)?;
    let calendar = Calendar { clock: change.policy_for(&calendar), ..calendar };
    let (first, end) = change.readings();
    let is_whole_hours = first.0 % HOUR == 0 && end.0 % HOUR == 0;
    let mut same_hours = widest;
    same_hours.times.minutes = calendar.times.minutes;
    let is_certain = widest.times.minutes == calendar.times.minutes || is_whole_hours;
    let is_certain = is_certain
        && (same_hours.times, same_hours.days, same_hours.months)
            == (calendar.times, calendar.days, calendar.months);
    Some(Encounter {
        zone,
        change,
        calendar,
        runs: runs_in(&calendar, change),
        is_certain,
        is_stand_in: subject.line.drawn.is_some(),
    })
}

impl Encounter {
    /// `the 02:30 run`, or `4 runs`.
    pub(crate) fn affected(&self) -> String {
        let first =
            WallSearch::new(&self.calendar, Direction::Forward).seek(self.change.readings().0);
        match first {
            _ if !self.is_certain => "any run drawn for that time".into(),
            _ if self.runs == 1 && self.is_stand_in => "the run in that time".into(),
            Some(wall) if self.runs == 1 => format!("the {} run", clock_time(wall)),
            _ => format!("the {} in that time", count(self.runs, "run")),
        }
    }

    /// Reports the change, followed by what the scheduler does.
    /// `is_harmful` is whether that would harm a job at set times.
    pub(crate) fn finding(
        &self,
        subject: &LineSubject,
        outcome: &str,
        is_harmful: bool,
    ) -> Finding {
        let (first, end) = self.change.readings();
        let (day, zone, change) = (short_date(first), self.zone.name(), clock_change(self.change));
        let message = format!(
            "on {day} the clocks in {zone} {change}; {} {outcome}",
            subject.dialect.scheduler
        );
        let hours = self.calendar.times.hours;
        let is_round_the_clock = hours.cyclic_step(24).is_some_and(|step| step <= 6);
        let severity = Severity::warning_if(is_harmful && self.is_certain && !is_round_the_clock);
        let finding = Finding::new(severity, subject.place(Field::Hour), message);
        if severity == Severity::Note {
            return finding;
        }
        let window = format!("{} to {}", clock_time(first), clock_time(Wall(end.0 - 60)));
        finding
            .help(format!("choose a time outside {window}, or run the scheduler in UTC"))
            .fix(self.safe_hour(subject).map(|edit| Fix::guess([edit])))
    }

    /// Moves a job at one hour to the nearest that no change in the year touches.
    fn safe_hour(&self, subject: &LineSubject) -> Option<Edit> {
        let hour = self.calendar.times.hours.only()?;
        subject.items_of(Field::Hour).next().filter(|item| matches!(item.term, Term::Value(_)))?;
        let touched = self.zone.changes(subject.year).flat_map(|change| {
            let (first, end) = change.readings();
            (first.0..end.0).step_by(900).map(|second| Wall(second).second_of_day() / HOUR as u32)
        });
        let safe = Field::Hour.all() - touched.collect::<Bits>();
        let nearest =
            safe.seek(hour, Direction::Forward).or(safe.seek(hour, Direction::Backward))?;
        subject.edit_to(Field::Hour, Bits::one(nearest))
    }
}

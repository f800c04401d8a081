//! When anacron's jobs start on a machine that stays on.

use chrono::{Datelike, Days, Months, NaiveDate, NaiveTime};

use super::commands::PassedOver;
use super::machine::Machine;
use crate::dialect::ParseContext;
use crate::schedule::{
    self, Bits, Calendar, DAY, Duration, Event, Field, HOUR, Interval, Lapse, Moment, Schedule,
    Times, Wall,
};
use crate::shell::Script;
use crate::source::Document;
use crate::source::crontab::Assignment;
use crate::text::words;

pub(crate) fn install(
    machine: &Machine,
    document: &mut Document,
    now: Moment,
    passed_over: &mut PassedOver,
) {
    let text = document.text;
    let is_extended = machine.daemon.has_extended_anacron;
    // Without the program, Debian's crontab runs the same folders.
    let is_absent = !is_extended
        && machine.root.status("/usr/sbin/anacron").is_none_or(|status| !status.is_executable());
    let number = |name: &str| {
        let assignment = text
            .lines()
            .filter_map(Assignment::read)
            .rfind(|assignment| assignment.name == name)?;
        assignment.value.split('-').next()?.parse::<u16>().ok().map(i64::from)
    };
    // cronie's is started at :01 of each hour, and Debian's by a timer from 07:30.
    let (earliest, lateness) = match is_extended {
        true => (
            number("PREFERRED_HOUR").or(number("START_HOURS_RANGE")).unwrap_or(0) * HOUR + 60,
            number("RANDOM_DELAY").unwrap_or(0),
        ),
        false => (7 * HOUR + 30 * 60, if machine.has_systemd { 5 } else { 0 }),
    };
    for entry in &mut document.entries {
        let mut installed =
            machine.install(&Script::read(entry.name.to_string()), "root", passed_over);
        installed.stands_down |= is_absent;
        let spec = entry.dialect.parse(&entry.text, &ParseContext::default());
        if let Some(Schedule::After(Event::Overdue(lapse), delay)) =
            spec.lines.first().map(|line| line.schedule)
        {
            let second = (earliest + delay.whole(Duration::SECOND)) % DAY;
            let name = words(entry.extent.of(text)).nth(2).unwrap_or_default();
            let due = due_day(machine, name, lapse, second, now);
            installed.schedule = Some(schedule(lapse, due, second as u32));
            installed.lateness = Some(Duration::MINUTE * lateness);
            entry.start = Some(
                machine.zone.moment_at(Wall(Wall::from(due.and_time(NaiveTime::MIN)).0 + second)),
            );
        }
        entry.installed = Some(installed.into());
    }
}

/// The first day on which a job is due, going by the stamp that its last run left.
fn due_day(machine: &Machine, name: &str, lapse: Lapse, second: i64, now: Moment) -> NaiveDate {
    let wall = machine.zone.wall_at(now);
    let next_start =
        wall.civil().date() + Days::new(u64::from(i64::from(wall.second_of_day()) >= second));
    let stamp = machine.root.peek(&format!("/var/spool/anacron/{name}"));
    let last = stamp
        .and_then(|stamp| NaiveDate::parse_from_str(stamp.trim(), "%Y%m%d").ok())
        .filter(|last| *last <= wall.civil().date());
    let due = last.map(|last| match lapse {
        Lapse::Days(days) => last + Days::new(days.into()),
        Lapse::Month => last + Months::new(1),
        Lapse::Year => last + Months::new(12),
    });
    due.map_or(next_start, |due| due.max(next_start))
}

fn schedule(lapse: Lapse, first: NaiveDate, second: u32) -> Schedule {
    let mut calendar = Calendar::daily(Times::at(second / 3_600, second / 60 % 60, 0));
    // If the clocks skip one start of anacron, the next does its work.
    calendar.clock = schedule::ClockPolicy::COMPENSATE;
    match lapse {
        Lapse::Days(0 | 1) => {}
        Lapse::Days(7) => {
            calendar.set(Field::Weekday, Bits::one(first.weekday().num_days_from_sunday()))
        }
        Lapse::Days(days) => {
            return Schedule::Interval(Interval {
                length: Duration::DAY * days.into(),
                runs_at_start: true,
            });
        }
        Lapse::Month => calendar.set(Field::Date, Bits::one(first.day())),
        Lapse::Year => {
            calendar.set(Field::Date, Bits::one(first.day()));
            calendar.set(Field::Month, Bits::one(first.month()));
        }
    }
    Schedule::Calendar(calendar)
}

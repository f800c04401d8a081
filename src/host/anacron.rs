//! When anacron's jobs start on a machine that stays on.

use chrono::{Datelike, Days, Months, NaiveDate, NaiveTime};

use super::machine::Machine;
use super::scripts::PassedOver;
use crate::dialect::ParseContext;
use crate::schedule::{
    self, Bits, Calendar, DAY, Duration, Event, Field, HOUR, Interval, Lapse, Moment, Schedule,
    Times, Wall,
};
use crate::shell::Script;
use crate::source::Document;
use crate::source::crontab::Assignment;
use crate::text::{Span, words};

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
    let assignments: Vec<_> = text.lines().filter_map(Assignment::read).collect();
    // The value that a variable has at an offset in the file.
    let number_at = |name: &str, offset: usize| {
        let above = assignments
            .partition_point(|assignment| Span::locate(assignment.line, text).start() < offset);
        let assignment = assignments[..above].iter().rfind(|assignment| assignment.name == name)?;
        assignment.value.split('-').next()?.parse::<u16>().ok().map(i64::from)
    };
    // cronie's is started at :01 of each hour, and Debian's by a timer from 07:30.
    let earliest = match is_extended {
        true => {
            let hour = |name| number_at(name, text.len());
            hour("PREFERRED_HOUR").or(hour("START_HOURS_RANGE")).unwrap_or(0) * HOUR + 60
        }
        false => 7 * HOUR + 30 * 60,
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
            let last = stamp(machine, name, now);
            let due = due_day(machine.zone.wall_at(now), last, lapse, second);
            let start_on = |day: NaiveDate| {
                machine.zone.moment_at(Wall(Wall::from(day.and_time(NaiveTime::MIN)).0 + second))
            };
            let minutes_late = match is_extended {
                true => number_at("RANDOM_DELAY", entry.extent.start()).unwrap_or(0),
                false if machine.has_systemd => 5,
                false => 0,
            };
            installed.schedule = Some(schedule(lapse, due, second as u32));
            installed.lateness = Some(Duration::MINUTE * minutes_late);
            installed.last_run = last.map(|day| start_on(day).min(now));
            entry.extras_mut().start = Some(start_on(due));
        }
        entry.extras_mut().installed = Some(installed.into());
    }
}

/// The day of a job's last run. anacron takes no notice of one that is yet to come.
fn stamp(machine: &Machine, name: &str, now: Moment) -> Option<NaiveDate> {
    let stamp = machine.root.peek(&format!("/var/spool/anacron/{name}"))?;
    let last = NaiveDate::parse_from_str(stamp.trim(), "%Y%m%d").ok()?;
    (last <= machine.zone.wall_at(now).civil().date()).then_some(last)
}

/// The first day on which a job is due.
fn due_day(now: Wall, last: Option<NaiveDate>, lapse: Lapse, second: i64) -> NaiveDate {
    let next_start =
        now.civil().date() + Days::new(u64::from(i64::from(now.second_of_day()) >= second));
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

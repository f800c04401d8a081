//! Why a job does or does not run at a given time.

use crate::describe::{self, clock_change, clock_time};
use crate::dialect::Line;
use crate::fire::{Timetable, Track};
use crate::lint::Subject;
use crate::schedule::{
    Calendar, DayRule, Direction, Field, FoldPolicy, GapPolicy, Moment, Schedule, Wall,
};
use crate::text::english;
use crate::zone::{Occurrence, Pass, Zone};

/// A time as it was given: an instant, or a reading of the scheduler's clock.
#[derive(Clone, Copy, Debug)]
pub enum When {
    Instant(Moment),
    Reading(Wall),
}

impl When {
    pub fn moment_in(self, zone: Zone) -> Moment {
        match self {
            Self::Instant(moment) => moment,
            Self::Reading(wall) => zone.moment_at(wall),
        }
    }
}

pub struct Inquiry {
    pub zone: Zone,
    pub wall: Wall,
    /// The instants asked about: none in a gap, and two for a reading in a fold.
    pub instants: Vec<Moment>,
    /// The runs at those instants.
    pub starts: Vec<Moment>,
    /// Whether the answer hangs on an interval's start, or on what is drawn for `H` or `~`.
    pub is_uncertain: bool,
    pub schedules: Vec<ScheduleVerdict>,
    pub previous: Option<Moment>,
    pub next: Option<Moment>,
}

pub struct ScheduleVerdict {
    pub description: String,
    pub fields: Vec<FieldVerdict>,
    /// How the day fields combine, and why.
    pub day_rule: Option<(DayRule, String)>,
    /// What a clock change does here, or else anything that the fields do not show.
    pub remark: Option<String>,
    pub is_at_clock_change: bool,
}

pub struct FieldVerdict {
    pub field: Field,
    /// The time's own value in this field.
    pub value: String,
    pub allowed: String,
    pub matches: bool,
}

pub fn inquire(subject: &Subject, zone: Zone, when: When) -> Inquiry {
    let timetable = subject.timetable();
    // A log shows a minutely scheduler's job a few seconds after its minute.
    let counts_seconds = |track: &Track| {
        subject.dialect.grammar.has(Field::Second)
            || track.schedule.calendar().is_none_or(|calendar| calendar.times.seconds.last() > 0)
    };
    let when = match when {
        _ if timetable.tracks.iter().any(counts_seconds)
            || subject.dialect.grammar.fields.is_empty() =>
        {
            when
        }
        When::Instant(moment) => When::Instant(moment.plus_millis(-moment.0.rem_euclid(60_000))),
        When::Reading(wall) => When::Reading(Wall(wall.0 - wall.0.rem_euclid(60))),
    };
    let (wall, instants) = match when {
        When::Instant(moment) => (zone.wall_at(moment), vec![moment]),
        When::Reading(wall) => match zone.occurrence(wall) {
            Occurrence::Once(moment) => (wall, vec![moment]),
            Occurrence::Twice(first, second) => (wall, vec![first, second]),
            Occurrence::Skipped(_) => (wall, Vec::new()),
        },
    };
    let moment = when.moment_in(zone);
    let starts: Vec<_> =
        instants.iter().flat_map(|&at| timetable.between(at.plus_millis(-1), at)).collect();
    let verdict = |track: &Track| {
        let wall = if track.zone == zone { wall } else { track.zone.wall_at(moment) };
        judge(subject, track, wall, moment)
    };
    let could_match = |line: &Line| {
        line.stand_in.is_some()
            && line.widest(subject.dialect, subject.text).is_some_and(|widest| widest.matches(wall))
    };
    Inquiry {
        zone,
        wall,
        is_uncertain: !timetable.is_datable() || subject.spec.lines.iter().any(could_match),
        schedules: timetable.tracks.iter().map(verdict).collect(),
        previous: timetable
            .runs(
                starts.first().copied().unwrap_or(moment.plus_millis(instants.is_empty().into())),
                Direction::Backward,
            )
            .next(),
        next: timetable.next_after(starts.last().copied().unwrap_or(moment)),
        instants,
        starts,
    }
}

fn judge(subject: &Subject, track: &Track, wall: Wall, moment: Moment) -> ScheduleVerdict {
    let description = describe::sentence(&track.schedule);
    let Some(calendar) = track.schedule.calendar() else {
        let remark = match track.schedule {
            Schedule::AtBoot => "It has no times: it runs when the machine starts.",
            _ if track.is_datable() => {
                "An interval counts from its start, whatever the clock says."
            }
            _ => "An interval's times depend on when it began; give that with --start.",
        };
        return ScheduleVerdict {
            description,
            fields: Vec::new(),
            day_rule: None,
            remark: Some(remark.into()),
            is_at_clock_change: false,
        };
    };
    let is_shown = |field: &Field| match field {
        Field::Second => {
            subject.dialect.grammar.has(*field)
                || wall.0 % 60 != 0
                || calendar.times.seconds.last() > 0
        }
        Field::Year => !calendar.is_open(*field),
        _ => true,
    };
    let fields = Field::ALL.into_iter().filter(is_shown).map(|field| FieldVerdict {
        field,
        value: value_of(field, wall),
        allowed: describe::field(calendar, field),
        matches: calendar.field_matches(field, wall),
    });
    let remark = clock_effect(subject.dialect.scheduler, track, calendar, wall, moment);
    ScheduleVerdict {
        description,
        fields: fields.collect(),
        day_rule: Some((calendar.days.rule, day_rule(subject, calendar))),
        is_at_clock_change: remark.is_some(),
        remark,
    }
}

fn value_of(field: Field, wall: Wall) -> String {
    use chrono::{Datelike, Timelike};
    let time = wall.civil();
    match field {
        Field::Second => format!("{:02}", time.second()),
        Field::Minute => format!(":{:02}", time.minute()),
        Field::Hour => format!("{:02}", time.hour()),
        Field::Date => english::ordinal(time.day()),
        Field::Month => english::month(time.month()).into(),
        Field::Weekday => english::weekday(time.weekday().num_days_from_sunday()).into(),
        Field::Year => time.year().to_string(),
    }
}

fn day_rule(subject: &Subject, calendar: &Calendar) -> String {
    match (calendar.days.rule, calendar.is_open(Field::Date), calendar.is_open(Field::Weekday)) {
        (DayRule::Either, ..) => "Either day field is enough, because both are restricted.".into(),
        (_, true, true) => "Neither day field is restricted.".into(),
        (_, true, false) => "Only the day of week is restricted, so it must match.".into(),
        (_, false, true) => "Only the day of month is restricted, so it must match.".into(),
        _ if subject.dialect.grammar.has_star_rule() => {
            "Both day fields must match, because one begins with a star.".into()
        }
        _ => format!("Both day fields must match, as always on {}.", subject.dialect.scheduler),
    }
}

fn clock_effect(
    scheduler: &str,
    track: &Track,
    calendar: &Calendar,
    wall: Wall,
    moment: Moment,
) -> Option<String> {
    let matches = calendar.matches(wall);
    let is_paused = || {
        matches
            && track
                .paused_by
                .is_some_and(|host| host.stretch_at(moment.seconds()).pass == Pass::Second)
    };
    match track.zone.occurrence(wall) {
        Occurrence::Skipped(gap) => {
            let outcome = match calendar.clock.for_shift(gap.shift()).gap {
                _ if !matches => String::new(),
                GapPolicy::Skip => format!(", and {scheduler} skips the run"),
                _ => format!(", and {scheduler} moves the run to {}", clock_time(gap.readings().1)),
            };
            Some(format!("This time does not occur: the clocks {}{outcome}.", clock_change(gap)))
        }
        Occurrence::Twice(first, second) => {
            let outcome = match calendar.clock.for_shift(second.seconds() - first.seconds()).fold {
                _ if !matches => String::new(),
                FoldPolicy::Both => format!(", and {scheduler} runs the job both times"),
                FoldPolicy::First => format!(", and {scheduler} runs the job the first time only"),
                FoldPolicy::Second => {
                    format!(", and {scheduler} runs the job the second time only")
                }
            };
            Some(format!("This time occurs twice, as the clocks go back{outcome}."))
        }
        Occurrence::Once(_) if is_paused() => Some(format!(
            "The host's own clocks are repeating an hour, in which {scheduler} starts no \
             fixed-time job."
        )),
        Occurrence::Once(at) => {
            let gap = track.zone.stretch_at(at.seconds()).opening_change()?;
            let starts = Timetable::coalescing([*track]).between(at.plus_millis(-1), at).count();
            let made_up = starts.checked_sub(matches.into()).filter(|&runs| runs > 0)?;
            Some(format!(
                "Just before this the clocks {}, and {scheduler} now makes up {}.",
                clock_change(gap),
                english::count(made_up, "skipped run")
            ))
        }
    }
}

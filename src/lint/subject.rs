//! What the rules are given to look at.

use std::ops::Deref;

use super::guard::{self, Guard};
use crate::dialect::{Detection, Dialect, Form, ParseContext, Spec, Zones};
use crate::fire::{Timetable, Track};
use crate::grammar::{Grammar, Item, Line};
use crate::schedule::{
    Bits, Calendar, Days, Duration, Field, Moment, Month, OverlapPolicy, Period, Schedule, Times,
};
use crate::source::crontab::{Columns, Command, Crontab};
use crate::source::{Document, Entry};
use crate::text::english::list;
use crate::text::{Edit, Span};
use crate::zone::{GivenTime, Zone};

/// What a command supposes of every job, beyond what the files say.
#[derive(Clone, Copy)]
pub(crate) struct Scenario<'a> {
    /// The real time, and what stands in for it.
    pub present: Moment,
    pub now: GivenTime,
    /// When intervals began.
    pub start: Option<GivenTime>,
    /// The clock that those two are read on. Without one, each job reads them on its own.
    pub reading_zone: Option<Zone>,
    /// A Jenkins job's full name.
    pub job_name: Option<&'a str>,
    /// How long one run takes.
    pub run_length: Option<Duration>,
    /// Whether the question is about the past, so that the schedules must exist already.
    pub looks_back: bool,
}

impl Scenario<'_> {
    pub(crate) fn at(now: Moment) -> Self {
        Self {
            present: now,
            now: GivenTime::FromNow(Duration::ZERO),
            start: None,
            reading_zone: None,
            job_name: None,
            run_length: None,
            looks_back: false,
        }
    }

    pub(crate) fn now_in(&self, zone: Zone) -> Moment {
        self.now.resolve(self.present, zone).moment_in(zone)
    }
}

/// Whether a job's command tests the date before it does its work.
#[derive(Clone)]
pub(crate) enum DateTest {
    None,
    /// The test is part of the job's runs. This is the line as its fields alone give it.
    Applied(Box<Line>),
    /// It may stop some of the runs that are listed.
    Unread,
}

/// An expression or spec, parsed, with all that bears on it.
pub(crate) struct Subject<'a> {
    pub document: &'a Document<'a>,
    pub entry: &'a Entry<'a>,
    /// The entry's place among the document's.
    pub index: usize,
    pub text: &'a str,
    pub dialect: &'static Dialect,
    pub zones: Zones,
    pub context: ParseContext<'a>,
    /// Without the days on which a test of the date stops its command.
    pub spec: Spec,
    pub command: Option<Command>,
    pub date_test: DateTest,
    /// The twelve months from now.
    pub year: Period,
    /// When an interval began.
    pub start: Option<Moment>,
    pub run_length: Option<Duration>,
}

impl<'a> Subject<'a> {
    pub(crate) fn new(document: &'a Document<'a>, index: usize, scenario: &Scenario<'a>) -> Self {
        let entry = &document.entries[index];
        let Entry { dialect, zones, .. } = *entry;
        let created_in = (!scenario.looks_back).then(|| scenario.now_in(Zone::UTC).year());
        let context = ParseContext { job_name: scenario.job_name, created_in };
        let spec = dialect.parse(&entry.text, &context);
        let zone =
            scenario.reading_zone.or(dialect.zone_of_spec(&spec, zones)).unwrap_or(Zone::UTC);
        let now = scenario.now_in(zone);
        let command =
            document.crontab_line(index).map(|(crontab, job)| Command::read(crontab, job));
        let mut subject = Self {
            command,
            date_test: DateTest::None,
            document,
            entry,
            index,
            text: &entry.text,
            dialect,
            zones,
            context,
            spec,
            year: Period::year_after(now),
            start: entry
                .extras()
                .start
                .or(scenario.start.map(|start| start.resolve(now, zone).moment_in(zone))),
            run_length: scenario.run_length,
        };
        subject.date_test = subject.apply_guard();
        subject
    }

    fn apply_guard(&mut self) -> DateTest {
        let (Some(CommandSubject { job, command, .. }), [line]) =
            (self.command_subject(), &self.spec.lines[..])
        else {
            return DateTest::None;
        };
        let setting = guard::Setting { job, zone_setting: self.zones.setting, zone: self.zone() };
        let restrictions = match (guard::read(&command.script, &setting), line.schedule) {
            (Some(Guard::Days(restrictions)), Schedule::Calendar(_)) if line.drawn.is_none() => {
                restrictions
            }
            (Some(_), _) => return DateTest::Unread,
            (None, _) => return DateTest::None,
        };
        let narrowed = line.schedule.calendar().and_then(|calendar| {
            restrictions
                .iter()
                .try_fold(*calendar, |calendar, restriction| restriction.narrow(&calendar))
        });
        let (Some(narrowed), written) = (narrowed, Box::new(line.clone())) else {
            return DateTest::Unread;
        };
        self.spec.lines[0].schedule = Schedule::Calendar(narrowed);
        DateTest::Applied(written)
    }

    /// Its lines as their fields alone give them.
    pub(crate) fn written_lines(&self) -> &[Line] {
        match &self.date_test {
            DateTest::Applied(line) => std::slice::from_ref(line),
            DateTest::None | DateTest::Unread => &self.spec.lines,
        }
    }

    pub(super) fn command_subject(&self) -> Option<CommandSubject<'_>> {
        let ((crontab, job), command) = self.crontab_line().zip(self.command.as_ref())?;
        Some(CommandSubject { crontab, job, command })
    }

    /// The same text in the same place, as another scheduler would read it.
    pub(crate) fn read_as(&self, dialect: &'static Dialect) -> Self {
        Self {
            dialect,
            spec: dialect.parse(self.text, &self.context),
            command: None,
            date_test: DateTest::None,
            ..*self
        }
    }

    pub(crate) fn now(&self) -> Moment {
        self.year.from
    }

    /// The clock that it is on, if that is known.
    pub(crate) fn zone(&self) -> Option<Zone> {
        self.dialect.zone_of_spec(&self.spec, self.zones)
    }

    pub(crate) fn overlap(&self) -> OverlapPolicy {
        self.entry.extras().overlap.or(self.spec.overlap).unwrap_or(self.dialect.overlap)
    }

    /// How long after its time a run may start, if the file says.
    pub(crate) fn lateness(&self) -> Option<Duration> {
        let installed =
            self.entry.extras().installed.as_ref().and_then(|installed| installed.lateness);
        installed.or(self.document.timer.as_ref().map(|timer| timer.lateness()))
    }

    /// The account that it runs as, if that is known.
    pub(crate) fn user(&self) -> Option<&'a str> {
        let installed = self.entry.extras().installed.as_ref().map(|installed| &*installed.user);
        installed
            .or(self.crontab_line().map(|(crontab, job)| job.user.of(crontab.text)))
            .filter(|user| !user.is_empty())
    }

    /// How the dialect was chosen, if it was not given.
    pub(crate) fn detection(&self) -> Option<Detection> {
        self.document.pasting.as_ref()?.detection
    }

    pub(crate) fn crontab_line(&self) -> Option<(&'a Crontab<'a>, &'a Columns)> {
        self.document.crontab_line(self.index)
    }

    /// Whether a crontab's line has a field too many, so that the others are not the ones meant.
    pub(crate) fn is_misaligned(&self) -> bool {
        self.crontab_line().is_some_and(|(_, job)| job.extra_field.is_some())
    }

    /// Whether its text is a schedule as it stands.
    pub(crate) fn is_valid(&self) -> bool {
        self.spec.is_valid() && !self.is_misaligned()
    }

    /// The runs that its text gives it, whether or not anything stops the job.
    pub(crate) fn timetable(&self) -> Timetable {
        self.timetable_from(self.start)
    }

    /// The same, had an interval begun at `start`.
    pub(crate) fn timetable_from(&self, start: Option<Moment>) -> Timetable {
        let mut timetable = self.dialect.timetable(&self.spec, self.zones, start);
        if let Some(schedule) =
            self.entry.extras().installed.as_ref().and_then(|installed| installed.schedule)
        {
            timetable.tracks.iter_mut().for_each(|track| track.schedule = schedule);
        }
        // A one-off takes no notice of start and end dates.
        if self.spec.lines.iter().any(|line| matches!(line.schedule, Schedule::Once(_))) {
            return timetable;
        }
        let from = self.entry.extras().start.map_or(Period::ALWAYS.from, Moment::just_before);
        Timetable {
            lifetime: Period::new(from, self.entry.extras().end.unwrap_or(Period::ALWAYS.to)),
            ..timetable
        }
    }

    /// The one schedule that `edit` touches, with the edit made.
    pub(crate) fn fixed_schedule(&self, edit: &Edit) -> String {
        let scope = match (self.dialect.syntax.form, self.spec.line_around(edit.span)) {
            (Form::Expression, _) => Span::all(self.text),
            (_, Some(line)) => line.span,
            (_, None) => edit.span,
        };
        edit.apply_within(scope, self.text)
    }

    pub(super) fn lines(&'a self) -> impl Iterator<Item = LineSubject<'a>> {
        self.written_lines().iter().filter_map(|line| {
            Some(LineSubject { job: self, line, calendar: line.schedule.calendar()? })
        })
    }
}

/// A crontab's line, with its command as the shell receives it.
pub(crate) struct CommandSubject<'a> {
    pub crontab: &'a Crontab<'a>,
    pub job: &'a Columns,
    pub command: &'a Command,
}

/// One calendar of a subject.
pub(crate) struct LineSubject<'a> {
    job: &'a Subject<'a>,
    pub line: &'a Line,
    pub calendar: &'a Calendar,
}

impl<'a> Deref for LineSubject<'a> {
    type Target = Subject<'a>;
    fn deref(&self) -> &Subject<'a> {
        self.job
    }
}

impl LineSubject<'_> {
    pub(crate) fn grammar(&self) -> &'static Grammar {
        &self.dialect.grammar
    }

    pub(crate) fn items_of(&self, field: Field) -> impl Iterator<Item = &Item> + Clone {
        self.line.items_of(field)
    }

    /// Where a field is written, or the whole line if it is not.
    pub(crate) fn place(&self, field: Field) -> Span {
        self.line.field(field).unwrap_or(self.line.span)
    }

    pub(crate) fn written(&self, field: Field) -> &str {
        self.place(field).of(self.text)
    }

    /// The edit that gives a field these values, in the dialect's own syntax.
    pub(crate) fn edit_to(&self, field: Field, values: Bits) -> Option<Edit> {
        let mut meant = *self.calendar;
        meant.set(field, values);
        (self.dialect.syntax.edit_field)(self.grammar(), self.line, field, &meant)
    }

    /// Advice on the few expressions that between them run every so many minutes, round the clock.
    pub(crate) fn equal_gaps(&self, item: &Item) -> Option<String> {
        let is_all_day = item.field == Field::Minute
            && self.calendar.is_open(Field::Hour)
            && item.span == self.place(item.field);
        let first = Times::join(
            0,
            self.calendar.times.minutes.iter().next()?,
            self.calendar.times.seconds.only()?,
        );
        let all = Times::evenly_spaced(item.step?.checked_mul(60)?, first)
            .filter(|all| is_all_day && all.len() <= 3 && self.line.drawn.is_none())?;
        let write = |times| {
            (self.dialect.syntax.write)(
                self.dialect,
                &Schedule::Calendar(Calendar { times, ..*self.calendar }),
                "job",
            )
            .ok()
        };
        let expressions = all.into_iter().map(write).collect::<Option<Vec<_>>>()?.concat();
        Some(format!(
            "for equal gaps, use {}",
            list(expressions.iter().map(|text| format!("`{text}`")))
        ))
    }

    /// Whether the line would have just the same runs with `edit` made, even when the clocks change.
    pub(crate) fn keeps_runs(&self, edit: &Edit) -> bool {
        let fixed = self.dialect.parse(&self.fixed_schedule(edit), &self.context);
        fixed.lines.first().is_some_and(|line| line.schedule == self.line.schedule)
    }

    pub(crate) fn track(&self) -> Track {
        let line = if matches!(self.date_test, DateTest::Applied(_)) {
            &self.spec.lines[0]
        } else {
            self.line
        };
        self.dialect.track(line, self.zones, None)
    }

    /// Whether a leading star is used on purpose, to pick a weekday in one week of the month.
    pub(crate) fn is_nth_weekday_idiom(&self) -> bool {
        self.grammar().has_star_rule() && !self.calendar.simplified().days.weekdays.is_plain()
    }

    /// On how many days of the next twelve months the calendar would match with these `days`.
    pub(crate) fn days_in_year(&self, days: Days) -> u32 {
        let zone = self.track().zone;
        let (first, last) = (zone.wall_at(self.now()).day() + 1, zone.wall_at(self.year.to).day());
        let calendar = Calendar { days, ..*self.calendar };
        let months =
            std::iter::successors(Some(Month::containing(first)), |month| Some(month.next()));
        let count = |month: Month| {
            let in_year =
                Bits::range(month.date_of(first).unwrap_or(1), month.date_of(last).unwrap_or(31));
            (calendar.dates_in(month) & in_year).len()
        };
        months.take_while(|month| month.first_day <= last).map(count).sum()
    }
}

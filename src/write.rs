//! Turns a phrase into expressions, by converting it.

use crate::convert::{Conversion, Nearest, Request, convert};
use crate::dialect::{DefaultZone, Dialect, ENGLISH, ZoneLine, calendars_of_phrase};
use crate::lint::Subject;
use crate::phrase::{self, Cycle};
use crate::schedule::{Duration, Field};
use crate::zone::Zone;

/// A phrase that has been understood.
pub(crate) struct Phrase<'a> {
    /// With a `cycle` that is not plain, it has the runs that the cycle picks from.
    subject: Subject<'a>,
    cycle: Option<Cycle>,
    zone: Option<Zone>,
    pub assumptions: Vec<String>,
}

impl<'a> Phrase<'a> {
    pub(crate) fn read(job: &Subject<'a>) -> Option<Self> {
        let mut subject = job.read_as(&ENGLISH);
        let reading = phrase::read(job.text).ok()?;
        let cycle = reading.cycle;
        if cycle.is_some_and(|cycle| !cycle.is_plain) {
            subject.spec = calendars_of_phrase(&reading, job.text);
        }
        subject.spec.is_valid().then_some(Self {
            subject,
            cycle,
            zone: reading.zone,
            assumptions: reading.assumptions,
        })
    }

    pub(crate) fn description(&self) -> String {
        let sentence = self.subject.spec.describe();
        match self.cycle {
            Some(cycle) if !cycle.is_plain => {
                format!("{}, but only {}.", sentence.trim_end_matches('.'), cycle.in_words())
            }
            _ => sentence,
        }
    }

    /// `machine` is the clock that the scheduler is on, and `is_named` whether the user said so.
    pub(crate) fn write(
        &self,
        dialect: &'static Dialect,
        machine: Zone,
        is_named: bool,
    ) -> (Request<'_>, Conversion) {
        let timekeeping = &dialect.timekeeping;
        let is_hosted = timekeeping.default_zone != DefaultZone::Host;
        let zone = self.zone.unwrap_or(if is_hosted && !is_named { Zone::UTC } else { machine });
        let attempt = |to_zone| {
            let request = Request {
                source: &self.subject,
                zone,
                is_zone_named: is_named || self.zone.is_some(),
                to_dialect: dialect,
                to_zone,
            };
            let mut conversion = convert(&request);
            if let Some(cycle) = self.cycle {
                if !cycle.is_plain {
                    conversion.nearest =
                        thin_out(&request, std::mem::take(&mut conversion.expressions), cycle);
                }
                if conversion.expressions.is_empty() {
                    conversion.refusal = Some(format!("no calendar can run {}", cycle.in_words()));
                }
            }

            (request, conversion)
        };
        let has_setting = timekeeping.zone_setting.is_some();
        let is_setting_doubtful =
            dialect.daemon.is_some_and(|daemon| daemon.cron_tz == ZoneLine::SetsOnSome);
        if is_hosted || !(is_named && (zone == machine || is_setting_doubtful) || !has_setting) {
            return attempt(None);
        }
        match attempt(Some(machine)) {
            (_, moved) if has_setting && !moved.seasons.is_empty() => attempt(None),
            (request, mut moved) => {
                let remark =
                    format!("The times were moved from {} to {}.", zone.name(), machine.name());
                moved
                    .remarks
                    .extend((zone != machine && moved.seasons.is_empty()).then_some(remark));
                (request, moved)
            }
        }
    }
}

/// The expressions with the test that keeps one day or week in each cycle, counted from the next run.
fn thin_out(request: &Request, expressions: Vec<String>, cycle: Cycle) -> Option<Nearest> {
    let (unit, days, name) =
        if cycle.is_weekly { (Field::Weekday, 7, "week") } else { (Field::Date, 1, "day") };
    // The days are those of the phrase's clock, whichever the expression is on.
    let mut shell = request.shell();
    if request.zone != request.target_zone() {
        shell.zone = Some(request.zone);
    }
    let first_day = request.zone.wall_at(request.next_run(&expressions)?).day();
    let guard = shell.keep_one_in(cycle.length.whole(Duration::DAY * days), unit, first_day);
    Some(Nearest { guard: Some(guard), ..Nearest::new(expressions, format!("it skips no {name}")) })
}

//! Rewrites a job for another dialect or clock, and proves the result before giving it.

mod day_set;
mod nearest;
mod regroup;
mod remarks;
mod rewrite;

use crate::dialect::{DefaultZone, Dialect, Inexpressible};
use crate::lint::Subject;
use crate::schedule::{Calendar, DAY, Direction, HOUR, Moment, Schedule};

use crate::zone::Zone;
pub use nearest::Nearest;
use rewrite::Target;

pub struct Request<'a> {
    /// A valid expression.
    pub source: &'a Subject<'a>,
    /// The clock that it is on.
    pub zone: Zone,
    /// Whether that clock was named, and is not just a default.
    pub is_zone_named: bool,
    pub to_dialect: &'static Dialect,
    pub to_zone: Option<Zone>,
}

#[derive(Default)]
pub struct Conversion {
    /// Exact between them, and never firing together. Empty if there is no exact equivalent.
    pub expressions: Vec<String>,
    /// Why there is none.
    pub refusal: Option<String>,
    pub nearest: Option<Nearest>,
    pub seasons: Vec<Season>,
    pub remarks: Vec<String>,
}

/// Part of the next twelve months, in which the two clocks are a fixed distance apart.
pub struct Season {
    pub from: Moment,
    pub until: Moment,
    pub expressions: Result<Vec<String>, Inexpressible>,
}

impl Conversion {
    fn refused(reason: String) -> Self {
        Self { refusal: Some(reason), ..Self::default() }
    }
}

impl Request<'_> {
    /// The clock that the result is for.
    pub fn target_zone(&self) -> Zone {
        let is_utc_only = self.to_dialect.clock.default_zone == DefaultZone::AlwaysUtc;
        self.to_zone.unwrap_or(if is_utc_only && self.is_zone_named {
            Zone::UTC
        } else {
            self.zone
        })
    }
}

pub fn convert(request: &Request) -> Conversion {
    let (source, dialect, to_zone) = (request.source, request.to_dialect, request.target_zone());
    if dialect.clock.default_zone == DefaultZone::AlwaysUtc
        && request.to_zone.is_some_and(|zone| zone != Zone::UTC)
    {
        return Conversion::refused(format!("{} is always on UTC", dialect.scheduler));
    }
    let tracks = source.timetable().tracks;
    if dialect == source.dialect && to_zone == request.zone && source.spec.stand_in().is_some() {
        return Conversion { expressions: vec![source.text.into()], ..Conversion::default() };
    }
    if tracks.iter().any(|track| track.zone != request.zone) {
        return Conversion::refused(
            "its lines are on different clocks; convert them one at a time".into(),
        );
    }
    let schedules: Vec<_> = tracks.iter().map(|track| track.schedule).collect();
    let name =
        source.spec.lines.first().and_then(|line| line.name).filter(|_| source.dialect == dialect);
    let target = Target { dialect, name: name.map_or("job", |name| name.of(source.text)) };
    let (seasons, shift) = seasons(request, &schedules, target);
    let is_all_year = seasons.iter().all(|season| season.expressions == seasons[0].expressions);
    let mut conversion = match &seasons[0].expressions {
        _ if !is_all_year => Conversion {
            seasons,
            ..Conversion::refused(format!(
                "the gap between {} and {} changes in the next 12 months",
                request.zone.name(),
                to_zone.name()
            ))
        },
        Ok(expressions) if source.spec.stand_in().is_some() => Conversion {
            nearest: Some(Nearest {
                expressions: expressions.clone(),
                difference: "each drawn value is at the bottom of its range".into(),
            }),
            ..Conversion::refused(
                "the values drawn for `H` or `~` are not known; for `H`, give `--job`".into(),
            )
        },
        Ok(expressions) => Conversion {
            expressions: remarks::keep_clock_policy(request, expressions),
            ..Conversion::default()
        },
        Err(lack) => Conversion {
            nearest: nearest::nearest(&schedules, shift, target),
            ..Conversion::refused(format!("{} cannot express {lack}", dialect.scheduler))
        },
    };
    // A scheduler may refuse a schedule for reasons of the day, such as years that have passed.
    if let Some(error) = conversion
        .expressions
        .iter()
        .flat_map(|text| dialect.parse(text, &source.options).errors)
        .next()
    {
        return Conversion::refused(error.to_string());
    }
    conversion.remarks = remarks::remarks(request, &conversion);
    conversion
}

/// Each season with its expressions, and how far ahead the target's clock is in the first.
fn seasons(request: &Request, schedules: &[Schedule], target: Target) -> (Vec<Season>, i64) {
    let (from_zone, to_zone) = (request.zone, request.target_zone());
    let (mut now, mut year_end) = request.source.year;
    // A one-off meets only the offsets of its own instant.
    if let [Schedule::Once(_)] = schedules
        && let Some(only) =
            request.source.timetable().runs(Moment::FIRST, Direction::Forward).next()
    {
        (now, year_end) = (only, only);
    }
    let shift_at = |moment| to_zone.offset_at(moment) - from_zone.offset_at(moment);
    let changes = [from_zone, to_zone].into_iter().flat_map(|zone| zone.changes(now, year_end));
    let mut starts: Vec<_> = [now].into_iter().chain(changes.map(|change| change.at)).collect();
    starts.sort();
    // Neighbouring zones change an hour or two apart, which matters only to a job that runs then.
    let (timetable, margin) = (request.source.timetable(), 3 * HOUR * 1_000);
    let is_idle_blip = |pair: &[Moment]| {
        pair[1].0 - pair[0].0 < DAY * 1_000
            && timetable
                .between(pair[0].plus_millis(-margin), pair[1].plus_millis(margin))
                .next()
                .is_none()
    };
    let blips: Vec<_> =
        starts.windows(2).skip(1).filter(|pair| is_idle_blip(pair)).map(|pair| pair[0]).collect();
    starts.retain(|start| !blips.contains(start));
    starts.dedup_by_key(|start| shift_at(*start));
    let ends = starts.iter().skip(1).copied().chain([year_end]);
    let mut written: Vec<(i64, _)> = Vec::new();
    let season = |(&from, until)| {
        let shift = shift_at(from);
        let known = written.iter().position(|(known, _)| *known == shift).unwrap_or_else(|| {
            written.push((shift, rewrite::rewrite(schedules, shift, target)));
            written.len() - 1
        });
        Season { from, until, expressions: written[known].1.clone() }
    };
    (starts.iter().zip(ends).map(season).collect(), shift_at(now))
}

fn calendars(schedules: &[Schedule]) -> impl Iterator<Item = &Calendar> {
    schedules.iter().filter_map(Schedule::calendar)
}

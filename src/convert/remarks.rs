//! What differs between source and target, beyond the times on the clock.

use super::{Conversion, Request};
use crate::describe::day_and_time;
use crate::dialect::{Clock, DefaultZone, Dialect, Line, Options};
use crate::fire::{Difference, Timetable, differences_between};
use crate::lint::{Subject, lint_job};
use crate::schedule::{Bits, ClockPolicy, FoldPolicy, GapPolicy, Schedule};
use crate::text::english::capitalized;
use crate::zone::Zone;

fn parse(request: &Request, expressions: &[String]) -> Vec<Line> {
    expressions
        .iter()
        .flat_map(|text| request.to_dialect.parse(text, &Options::default()).lines)
        .collect()
}

/// The first pair of policies, the source's and the result's, that differ.
fn differing_policies(request: &Request, result: &[Line]) -> Option<(ClockPolicy, ClockPolicy)> {
    let source = request.source.timetable().tracks.first()?.schedule.calendar()?.clock;
    let mut policies = result.iter().filter_map(|line| Some(line.schedule.calendar()?.clock));
    policies.find(|policy| *policy != source).map(|policy| (source, policy))
}

/// Between crontab dialects a star changes what a clock change does, so the author's own spelling
/// is kept where only that preserves it.
pub fn keep_clock_policy(request: &Request, expressions: &[String]) -> Vec<String> {
    let original = [request.source.text.to_owned()];
    let is_same_clock = request.target_zone() == request.zone;
    let is_identical = || {
        let schedules = |lines: &[Line]| lines.iter().map(|line| line.schedule).collect::<Vec<_>>();
        schedules(&parse(request, &original)) == schedules(&request.source.spec.lines)
    };
    let is_needed = differing_policies(request, &parse(request, expressions)).is_some();
    if is_needed && is_same_clock && request.source.spec.lines.len() == 1 && is_identical() {
        original.into()
    } else {
        expressions.into()
    }
}

pub fn remarks(request: &Request, conversion: &Conversion) -> Vec<String> {
    let (target, scheduler) =
        (&request.to_dialect.clock, capitalized(request.to_dialect.scheduler));
    let result = parse(request, &conversion.expressions);
    let has_calendar = result.iter().any(|line| line.schedule.calendar().is_some());
    let setting =
        |zone: Zone| target.zone_setting.map(|setting| setting.replace("ZONE", zone.name()));
    let mut remarks = Vec::new();
    if !conversion.seasons.is_empty() {
        remarks.extend(setting(request.zone).map(|setting| {
            format!("To be right all year, keep the times as they are and set {setting}.")
        }));
    }
    if target.default_zone == DefaultZone::AlwaysUtc {
        if has_calendar && request.zone != Zone::UTC {
            remarks.push(if request.is_zone_named {
                format!(
                    "{scheduler} is always on UTC, so the times were moved from {}.",
                    request.zone.name()
                )
            } else {
                format!(
                    "{scheduler} is always on UTC; if the source is not, name its zone with --tz."
                )
            });
        }
    } else if has_calendar {
        let is_own_zone = request.source.spec.lines.iter().any(|line| line.zone.is_some())
            || request.source.clock.setting.is_some();
        let zone = request.target_zone();
        let is_hosted = |dialect: &Dialect| dialect.clock.default_zone != DefaultZone::Host;
        let needs_saying = if is_hosted(request.to_dialect) {
            zone != Zone::UTC
        } else {
            is_own_zone || is_hosted(request.source.dialect) && request.to_zone.is_none()
        };
        if needs_saying {
            let how = setting(zone).map_or("run the scheduler in that zone".into(), |setting| {
                format!("set {setting}")
            });
            remarks.push(format!("These times are on {}; {how}.", zone.name()));
        }
        remarks.extend(clock_changes(request, &result));
    }
    if let ([source], [result]) = (&request.source.spec.lines[..], &result[..])
        && let (Schedule::Interval(source), Schedule::Interval(result)) =
            (source.schedule, result.schedule)
        && source.runs_at_start != result.runs_at_start
    {
        let first = if result.runs_at_start {
            "as soon as the schedule starts"
        } else {
            "one period after the schedule starts"
        };
        remarks.push(format!("{scheduler} first runs {first}, unlike the source."));
    }
    remarks.extend(conversion.expressions.iter().flat_map(|text| obstacles(request, text)).take(1));
    if conversion.expressions.len() > 1 && request.to_dialect.syntax.is_multi_line {
        remarks.push("These are the lines of one spec.".into());
    }
    remarks
}

/// Findings that mean that the result will not run as it reads.
fn obstacles(request: &Request, text: &str) -> Vec<String> {
    let spec = request.to_dialect.parse(text, &Options::default());
    let findings = lint_job(&Subject::new(text, request.to_dialect, &spec, request.source.year));
    let obstacles =
        findings.iter().filter(|finding| ["never-runs", "too-frequent"].contains(&finding.rule));
    obstacles.map(|finding| capitalized(&finding.message) + ".").collect()
}

fn clock_changes(request: &Request, result: &[Line]) -> Option<String> {
    let (dialect, zone, (now, year_end)) =
        (request.to_dialect, request.target_zone(), request.source.year);
    let policies = differing_policies(request, result)
        .filter(|_| request.source.dialect.clock.default_zone != DefaultZone::AlwaysUtc);
    let converted = Timetable::independent(
        result.iter().map(|line| line.track(dialect, Clock::of_host(zone), None)),
    );
    let may_differ =
        [request.zone, zone].iter().any(|zone| zone.changes(now, year_end).next().is_some());

    let difference = if may_differ {
        differences_between(&request.source.timetable(), &converted, (now, year_end), 1)
    } else {
        Difference::default()
    };
    let first = difference.gained.first.iter().chain(&difference.lost.first).min();
    // With no zone to go by, any job in the hours when clocks change somewhere may be touched.
    let at_night = |line: &Line| {
        line.schedule.calendar().is_some_and(|calendar| {
            calendar.times.hours.meets(Bits::range(0, 3) | Bits::range(22, 23))
        })
    };
    if first.is_none() && (request.is_zone_named || !result.iter().any(at_night)) {
        return None;
    }
    let shows =
        first.map(|&run| format!(" The runs first differ at {}.", day_and_time(run, zone, false)));
    let cause = policies.map(|(source, target)| {
        let conduct = |policy: ClockPolicy| {
            let gap = (source.gap != target.gap).then_some(match policy.gap {
                GapPolicy::Skip => "drops a skipped time",
                GapPolicy::RunEachAfter => "makes up a skipped time",
                GapPolicy::RunOnceAfter => "runs once for all skipped times",
            });
            let fold = (source.fold != target.fold).then_some(match policy.fold {
                FoldPolicy::Both => "runs a repeated time twice",
                FoldPolicy::First => "runs a repeated time on its first pass",
                FoldPolicy::Second => "runs a repeated time on its second pass",
            });
            crate::text::english::list(gap.into_iter().chain(fold))
        };
        format!(
            "When the clocks change, {} {}; the source {}.",
            dialect.scheduler,
            conduct(target),
            conduct(source)
        )
    });
    let cause = cause.or(shows
        .as_ref()
        .map(|_| "The two zones' clock changes fall differently on this job.".into()))?;
    Some(cause + &shows.unwrap_or_default())
}

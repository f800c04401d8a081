//! What differs between source and target, beyond the times on the clock.

use super::request::{Conversion, Request};
use crate::describe::day_and_time;
use crate::dialect::{DefaultZone, Dialect, Family, Form, Pasted};
use crate::fire::{differences_between, first_differences, have_same_runs};
use crate::grammar::Line;
use crate::lint::{OF_CLOCK_CHANGES, OF_LOST_RUNS, Rule, Scenario, Subject, lint_expression};
use crate::schedule::{
    Bits, Calendar, ClockPolicy, FoldPolicy, GapPolicy, HOUR, Moment, Schedule, Wall,
};
use crate::source::pasted::Paste;
use crate::text::english::{capitalized, list};
use crate::zone::Zone;

/// What a calendar does at the commonest change, when the hour from 01:00 is repeated.
fn usual_policy(calendar: &Calendar) -> ClockPolicy {
    calendar.clock.in_force(calendar.times.hours, HOUR, Wall(2 * HOUR))
}

/// The first pair of policies, the source's and the result's, that differ.
fn differing_policies(request: &Request, result: &[Line]) -> Option<(ClockPolicy, ClockPolicy)> {
    let source =
        request.source.timetable().tracks.first()?.schedule.calendar().map(usual_policy)?;
    let mut policies =
        result.iter().filter_map(|line| Some(usual_policy(line.schedule.calendar()?)));
    policies.find(|policy| *policy != source).map(|policy| (source, policy))
}

/// Between crontab dialects a star changes what a clock change does, so the author's own spelling
/// is kept where only that preserves it.
pub(crate) fn keep_clock_policy(request: &Request, expressions: Vec<String>) -> Vec<String> {
    let original = [request.source.text.to_owned()];
    let is_same_clock = request.target_zone() == request.zone;
    let is_identical = || {
        let schedules = |lines: &[Line]| lines.iter().map(|line| line.schedule).collect::<Vec<_>>();
        schedules(&request.parse(&original)) == schedules(&request.source.spec.lines)
    };
    let is_needed = differing_policies(request, &request.parse(&expressions)).is_some();
    if is_needed && is_same_clock && request.source.spec.lines.len() == 1 && is_identical() {
        original.into()
    } else {
        expressions
    }
}

/// Adds the remarks, and says whether the result is exact.
pub(crate) fn add(request: &Request, conversion: &mut Conversion) {
    let (target, scheduler) =
        (&request.to_dialect.timekeeping, capitalized(request.to_dialect.scheduler));
    let offered =
        conversion.nearest.as_ref().map_or(&conversion.expressions, |nearest| &nearest.expressions);
    let result = request.parse(offered);
    let has_calendar = result.iter().any(|line| line.schedule.calendar().is_some());
    let setting = |zone: Zone| target.setting_for(&zone.name());
    let is_written = conversion.refusal.is_none();
    let is_phrase = request.source.dialect.family == Family::Words;
    let was_interval =
        request.source.spec.lines.iter().any(|line| matches!(line.schedule, Schedule::Interval(_)));
    // A phrase says nothing of clock changes, and an interval has no times to compare.
    let is_comparable = is_written && has_calendar && !is_phrase && !was_interval;
    let difference = if is_comparable { first_difference(request, &result) } else { None };
    conversion.is_exact = is_written && difference.is_none();
    let is_zone_unsaid = has_calendar
        && target.default_zone != DefaultZone::AlwaysUtc
        && request.needs_zone_setting()
        && !spell_zone(request, conversion);
    let remarks = &mut conversion.remarks;
    if was_interval && is_written && has_calendar && !is_phrase {
        conversion.is_exact = false;
        let origin = if request.source.start.is_some() { "its start" } else { "midnight" };
        remarks.push(format!(
            "The gaps are the interval's, but they are counted on the clock, from {origin}."
        ));
    }
    if !conversion.seasons.is_empty() {
        remarks.extend(setting(request.zone).map(|setting| {
            format!("To be right all year, keep the times as they are and set {setting}.")
        }));
    }
    if target.default_zone == DefaultZone::AlwaysUtc {
        if has_calendar && !request.zone.is_utc_in(request.source.year) {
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
    } else if is_zone_unsaid {
        let zone = request.target_zone();
        let how = setting(zone)
            .map_or("run the scheduler in that zone".into(), |setting| format!("set {setting}"));
        remarks.push(format!("These times are on {}; {how}.", zone.name()));
    }
    if is_comparable && (request.is_zone_named || target.default_zone != DefaultZone::AlwaysUtc) {
        remarks.extend(clock_changes(request, &result, difference));
    } else if is_phrase {
        remarks.extend(
            conversion
                .expressions
                .iter()
                .map(|text| findings(request, text, OF_CLOCK_CHANGES))
                .find(|found| !found.is_empty())
                .unwrap_or_default(),
        );
    }
    if let ([source], [result]) = (&request.source.spec.lines[..], &result[..])
        && let (Schedule::Interval(source), Schedule::Interval(result)) =
            (source.schedule, result.schedule)
        && source.runs_at_start != result.runs_at_start
        && !is_phrase
    {
        conversion.is_exact = false;
        let first = if result.runs_at_start {
            "as soon as the schedule starts"
        } else {
            "one period after the schedule starts"
        };
        remarks.push(format!("{scheduler} first runs {first}, unlike the source."));
    }
    if let [only] = &result[..]
        && matches!(only.schedule, Schedule::Interval(_))
    {
        remarks.extend(request.to_dialect.syntax.interval_remark.map(String::from));
    }
    remarks.extend(
        conversion
            .expressions
            .iter()
            .flat_map(|text| findings(request, text, OF_LOST_RUNS))
            .take(1),
    );
    if conversion.expressions.len() > 1 && matches!(request.to_dialect.syntax.form, Form::Lines) {
        remarks.push("These are the lines of one spec.".into());
    }
}

/// Puts the zone after each expression, and says whether the dialect takes it there.
fn spell_zone(request: &Request, conversion: &mut Conversion) -> bool {
    let zone = request.target_zone();
    let offered = conversion
        .nearest
        .as_mut()
        .map_or(&mut conversion.expressions, |nearest| &mut nearest.expressions);
    let spelled: Vec<_> = offered.iter().map(|text| format!("{text} {}", zone.name())).collect();
    let is_taken = request.parse(&spelled).iter().filter(|line| line.zone == Some(zone)).count()
        == spelled.len();
    if is_taken {
        *offered = spelled;
    }
    is_taken
}

/// What some rules say of a result, as sentences.
fn findings(request: &Request, text: &str, rules: &[&Rule]) -> Vec<String> {
    let paste = Paste::new(Pasted::exactly(text), &[], Some(request.to_dialect));
    let document = paste.document(Some(request.target_zone()), false);
    let findings =
        lint_expression(&Subject::new(&document, 0, &Scenario::at(request.source.now())), rules);
    findings.iter().map(|finding| capitalized(&finding.message) + ".").collect()
}

/// The first run that only one of source and result has, each under its own scheduler.
fn first_difference(request: &Request, result: &[Line]) -> Option<Moment> {
    let (source, now) = (request.source.timetable(), request.source.now());
    let converted = request.timetable_of(result);
    // On clocks that never change, the proof of the rewrite has covered it.
    let is_steady = source
        .tracks
        .iter()
        .chain(&converted.tracks)
        .all(|track| track.zone.fixed_offset().is_some() && track.paused_by.is_none());
    if is_steady && converted.tracks.iter().all(|track| track.zone == request.target_zone()) {
        return None;
    }
    let mut difference = differences_between(&source, &converted, request.source.year, 1);
    if difference.is_empty() && !have_same_runs(&source, &converted, now) {
        difference = first_differences(&source, &converted, now, 1);
    }
    difference.gained.first.into_iter().chain(difference.lost.first).min()
}

fn clock_changes(request: &Request, result: &[Line], first: Option<Moment>) -> Option<String> {
    let (dialect, zone) = (request.to_dialect, request.target_zone());
    let has_changes =
        |dialect: &Dialect| dialect.timekeeping.default_zone != DefaultZone::AlwaysUtc;
    let policies = if has_changes(request.source.dialect) && has_changes(dialect) {
        differing_policies(request, result)
    } else {
        None
    };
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
        first.map(|run| format!(" The runs first differ at {}.", day_and_time(run, zone, false)));
    let cause = policies.map(|(source, target)| {
        let conduct = |policy: ClockPolicy| {
            let gap = (source.gap != target.gap).then_some(match policy.gap {
                GapPolicy::Skip => "drops a skipped time",
                GapPolicy::RunEachAfter => "makes up a skipped time",
                GapPolicy::ShiftFirst => "runs the first skipped time an hour late",
                GapPolicy::RunOnceAfter => "runs once for all skipped times",
            });
            let fold = (source.fold != target.fold).then_some(match policy.fold {
                FoldPolicy::Both => "runs a repeated time twice",
                FoldPolicy::First => "runs a repeated time on its first pass",
                FoldPolicy::Second => "runs a repeated time on its second pass",
            });
            list(gap.into_iter().chain(fold))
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

use crate::dialect::{DefaultZone, ZoneSetting};
use crate::finding::{Finding, Severity};
use crate::grammar::Line;
use crate::lint::{Check, DateTest, Findings, Rule, Subject};
use crate::phrase::{Claims, StatedTime, Unit};
use crate::schedule::{
    Bits, Calendar, DAY, DayRule, Days, Duration, Field, HOUR, Schedule, Times, Weekdays,
};
use crate::source::{comment_above, is_env_file, trailing_comment};
use crate::text::{Span, clip};

pub(crate) static RULE: Rule = Rule {
    name: "wrong-comment",
    severity: Severity::Warning,
    summary: "The comment beside a schedule states another time, day or frequency",
    explanation: "A schedule is often changed, or copied, without its comment, and people believe the comment. The rule reads the comment on the schedule's line, or else just above it. It allows for the writer's own zone and for summer time, and keeps quiet on a comment that hedges, or that heads several schedules.",
    example: "printf '# every weekday at 06:30\\n30 6 * * * job\\n' | cronx check -",
    checks: &[Check::Job(check)],
};

const LONGEST_COMMENT: usize = 240;

fn check(subject: &Subject, findings: &mut Findings) {
    let ([line], DateTest::None | DateTest::Applied(_)) =
        (&subject.spec.lines[..], &subject.date_test)
    else {
        return;
    };
    let Some(comment) =
        comment(subject).filter(|comment| comment.len() <= LONGEST_COMMENT && subject.is_valid())
    else {
        return;
    };
    let Some(topic) = disagreement(&Claims::of(&comment), subject, line) else { return };
    let message = format!(
        "the comment gives {topic}: it says \"{}\", and the schedule is \"{}\"",
        clip(&comment, 100),
        line.describe().trim_end_matches('.')
    );
    findings.push(Finding::warning(line.span, message).help("correct whichever is wrong"));
}

/// The comment that is this schedule's alone.
fn comment(subject: &Subject) -> Option<String> {
    let Subject { document, entry, index, .. } = *subject;
    let (text, place) = (document.text, entry.span_in_file(Span::all(subject.text)));
    if document.timer.is_some() && document.entries.len() > 1 || entry.is_file_name() {
        return None;
    }
    let lines_to = |other: usize| {
        let other = document.entries.get(other)?.offset_in_file(0);
        let between = &text[other.min(place.start())..other.max(place.start())];
        Some(between.matches(if between.contains('\n') { '\n' } else { '\r' }).take(2).count())
    };
    // The lines above a setting may hold secrets.
    let above = || {
        comment_above(text, place.start())
            .filter(|_| lines_to(index + 1) != Some(1) && !is_env_file(document.name))
    };
    let found = trailing_comment(text, place).map(String::from).or_else(above)?;
    (lines_to(index + 1) != Some(0) && lines_to(index.wrapping_sub(1)) != Some(0)).then_some(found)
}

fn disagreement(claims: &Claims, subject: &Subject, line: &Line) -> Option<&'static str> {
    let calendar = match line.schedule {
        Schedule::Calendar(calendar) if !calendar.is_empty() => calendar,
        Schedule::Interval(interval) => {
            let is_other = |gap: &u32| Duration::from_seconds((*gap).into()) != interval.length;
            return (!claims.gaps.is_empty() && claims.gaps.iter().all(is_other))
                .then_some("another frequency");
        }
        _ => return None,
    };
    if has_other_gap(claims, calendar.times) || has_other_period(claims, &calendar) {
        Some("another frequency")
    } else if line.drawn.is_some() {
        None
    } else if has_other_days(claims, &calendar, subject) {
        Some("other days")
    } else {
        has_other_time(claims, subject, calendar.times).then_some("another time")
    }
}

fn has_other_gap(claims: &Claims, times: Times) -> bool {
    let gaps = || {
        times
            .iter()
            .zip(times.iter().skip(1).chain(times.iter().take(1).map(|first| first + DAY as u32)))
            .map(|(one, next)| next - one)
    };
    !claims.gaps.is_empty() && !gaps().any(|gap| claims.gaps.contains(&gap))
}

/// `every day` or `weekly`, with nothing to narrow it, and the schedule is plainly of another kind.
fn has_other_period(claims: &Claims, calendar: &Calendar) -> bool {
    let Days { dates, weekdays, .. } = calendar.simplified().days;
    let is_hourly =
        calendar.is_open(Field::Hour) && claims.gaps.is_empty() && !claims.has_other_times;
    let is_narrowed = claims.weekdays.is_some() || claims.dates.is_some() || claims.has_other_days;
    match claims.periods[..] {
        _ if is_narrowed => false,
        [Unit::Day] => is_hourly || !weekdays.is_all() || dates.len() <= 2,
        [Unit::Week] => weekdays.is_all() && (dates.is_all() || dates.len() == 1),
        [Unit::Month] => dates.is_all() && weekdays.is_plain() && calendar.is_open(Field::Month),
        _ => false,
    }
}

/// The writer's zone may put each day one off, unless the times show that it is the job's.
fn has_other_days(claims: &Claims, calendar: &Calendar, subject: &Subject) -> bool {
    // A day's midnight may be its end.
    let is_as_written = |time: &StatedTime| {
        time.second > 0
            && calendar.times.contains(time.second)
            && time.zone.is_none_or(|zone| Some(zone) == subject.zone())
    };
    let is_one_clock = !claims.times.is_empty()
        && !claims.has_other_times
        && calendar.times.len() < 4
        && claims.times.iter().all(is_as_written);
    let moves: &[u32] = if is_one_clock { &[0] } else { &[0, 1, 6] };
    let days @ Days { dates, weekdays, rule } = calendar.simplified().days;
    match (claims.weekdays, claims.dates) {
        _ if claims.has_other_days => false,
        (Some(_), None) | (None, Some(_)) if rule == DayRule::Either => true,
        (Some(stated), None) if stated.is_plain() => {
            let moved = |by: u32| stated.every.iter().map(|day| (day + by) % 7).collect::<Bits>();
            let actual = weekdays.every | weekdays.placed().map(|(_, day)| day).collect();
            let spans_midnight =
                |by| calendar.times.hours.len() > 1 && actual == moved(0) | moved(by);
            // A week of dates is one of each weekday, and the job may pick its own.
            (dates.len() != 7 || !weekdays.is_all())
                && !moves.iter().any(|&by| actual == moved(by) || spans_midnight(by))
        }
        // The job may pick its week from more runs, but cannot from too few.
        (Some(stated), None) => {
            let named = Weekdays::every(stated.placed().map(|(_, day)| day).collect());
            weekdays == named
                && (0..7).any(|first| !days.in_month(31, first).covers(stated.in_month(31, first)))
        }
        (None, Some(stated)) => {
            let near = stated
                | Bits(stated.0 << 1)
                | Bits(stated.0 >> 1)
                | if stated.contains(1) { Bits::range(28, 31) } else { Bits::EMPTY };
            dates.is_plain() && weekdays.is_plain() && (dates.is_all() || !dates.fixed.meets(near))
        }
        _ => false,
    }
}

/// None of the stated times is a run. Those on the job's own clock count before any others.
fn has_other_time(claims: &Claims, subject: &Subject, times: Times) -> bool {
    let own = |time: &&StatedTime| time.zone.is_some() && time.zone == subject.zone();
    let has_own = claims.times.iter().any(|time| own(&time));
    let mut stated = claims.times.iter().filter(|time| !has_own || own(time)).peekable();
    !claims.has_other_times
        && stated.peek().is_some()
        && !stated.any(|time| may_be_run(*time, subject, times))
}

fn may_be_run(time: StatedTime, subject: &Subject, times: Times) -> bool {
    let stated = i64::from(time.second);
    // People round to the hour.
    let grace = if stated % HOUR == 0 { HOUR / 2 } else { 59 };
    let is_run = |shift: i64| {
        let is_near = |second: i64| {
            times.iter().any(|run| (i64::from(run) - second + grace).rem_euclid(DAY) <= 2 * grace)
        };
        is_near(stated + shift) || !time.is_certain && is_near(stated + shift + DAY / 2)
    };
    let Some((theirs, ours)) = time.zone.zip(subject.zone()) else {
        // It may be on the writer's own clock, but few are twelve hours out.
        let is_half_day_out = times.contains(((stated + DAY / 2) % DAY) as u32) && times.len() == 1;
        return is_run(0) || !is_half_day_out && (1..48).any(|halves| is_run(halves * HOUR / 2));
    };
    let is_zone_sure = matches!(subject.zones.setting, ZoneSetting::Set(_))
        || !subject.entry.is_assumed
            && matches!(
                subject.dialect.timekeeping.default_zone,
                DefaultZone::Utc | DefaultZone::AlwaysUtc
            );
    let seasons = (0..12).map(|month| subject.now() + Duration::DAY * 30 * month);
    seasons.map(|moment| ours.offset_at(moment) - theirs.offset_at(moment)).any(is_run)
        || !is_zone_sure && is_run(0)
}

//! The answer to `why`.

use serde_json::{Value, json};

use super::json::FindingObject;
use super::paint::Paint;
use super::phrases::{lateness_note, why_no_runs};
use super::table::push_table;
use crate::analysis::Job;
use crate::describe::{clock_time, day_and_time, long_date, rfc3339, rough_duration};
use crate::finding::Severity;
use crate::host::Idle;
use crate::schedule::{DayRule, Duration, Moment};
use crate::text::english::{list, times};
use crate::text::printable;
use crate::why::{Answer, Asked, FieldVerdict, Fit, Inquiry, ScheduleVerdict};
use crate::zone::Pass;

const LISTED_STARTS: usize = 6;

/// `via` is where the job is, if what was asked about is a script or a variable that leads there.
pub(crate) fn text(job: &Job, inquiry: &Inquiry, via: Option<&str>, paint: Paint) -> String {
    let mut out = verdict(job, inquiry, paint) + "\n";
    if let Some(place) = via {
        out.extend([&paint.wrap(&format!("Its schedule is at {}.", printable(place)), 0, 0), "\n"]);
    }
    for schedule in &inquiry.schedules {
        push_schedule(&mut out, schedule, paint);
    }
    if let (Answer::No, Some(lateness)) = (inquiry.answer, lateness_note(job.lateness())) {
        out.extend([&paint.wrap(&format!("A run may start {lateness}."), 0, 0), "\n"]);
    }
    let Some([previous, next]) = inquiry.neighbours else { return out };
    let neighbour = |title: &str, run: Option<Moment>, word: &str| {
        let distance = match (run, inquiry.asked.instants.first()) {
            (Some(run), Some(&at)) if !inquiry.asked.is_whole_day => {
                format!("{} {word}", rough_duration((run - at).abs()))
            }
            _ => String::new(),
        };
        [
            title.into(),
            run.map_or("none".into(), |run| day_and_time(run, inquiry.asked.zone, false)),
            distance,
        ]
    };
    out.push('\n');
    if job.spec.draw().is_some() {
        out.push_str("These times are stand-ins, from the bottom of each range.\n");
    }
    let mut rows =
        [neighbour("Run before", previous, "earlier"), neighbour("Run after", next, "later")];
    if inquiry.has_lost_past {
        rows[0][1] = "not recorded".into();
    }
    push_table(
        &mut out,
        paint,
        &rows,
        |(_, column), cell| if column == 2 { paint.faint(cell) } else { cell.into() },
    );
    out
}

fn verdict(job: &Job, inquiry: &Inquiry, paint: Paint) -> String {
    let Inquiry { asked: Asked { zone, wall, .. }, ref starts, .. } = *inquiry;
    let time_of = |run: Moment| match zone.stretch_at(run.seconds()).pass {
        Pass::First | Pass::Second => {
            format!("{} {}", clock_time(zone.wall_at(run)), zone.abbreviation_at(run))
        }
        _ => clock_time(zone.wall_at(run)),
    };
    let day = format!("on {}", long_date(wall))
        + &job.zone().map(|_| format!(" ({})", zone.name())).unwrap_or_default();
    let how_often = if starts.len() > 1 { times(starts.len() as u64) + " " } else { String::new() };
    let when = match (&inquiry.asked.instants[..], &starts[..]) {
        (_, []) if inquiry.asked.is_whole_day => day,
        (_, [first, .., last]) if inquiry.asked.is_whole_day && starts.len() > LISTED_STARTS => {
            format!("{how_often}{day}, from {} to {}", time_of(*first), time_of(*last))
        }
        _ if inquiry.asked.is_whole_day => {
            format!("at {} {day}", list(starts.iter().map(|&run| time_of(run))))
        }
        (&[only], _) => format!("{how_often}at {} {day}", time_of(only)),
        _ => format!("{how_often}at {} {day}", clock_time(wall)),
    };
    let cause = match inquiry.answer {
        _ if !job.consequence.has_known_runs() => why_no_runs(job),
        Answer::Unknown if inquiry.has_lost_past => {
            Some(format!("{} records only a job's last run", job.dialect.scheduler))
        }
        _ => None,
    };
    let time_and_other_day = |run: Moment| match zone.wall_at(run).day() == wall.day() {
        true => time_of(run),
        false => day_and_time(run, zone, false),
    };
    let rest = match (inquiry.answer, inquiry.window) {
        (Answer::Yes, _) => match lateness_note(job.lateness()) {
            Some(lateness) => format!("it runs {when}, {lateness}"),
            None => format!("it runs {when}"),
        },
        (Answer::Fails, _) => {
            format!("it is started {when}, but its command cannot work as written")
        }
        (Answer::Maybe, Some(window)) => format!(
            "it may run {when}; it starts at some time from {} to {}",
            time_and_other_day(window.due),
            time_and_other_day(window.latest)
        ),
        (Answer::Maybe, None) if job.spec.draw().is_some() => {
            format!("it may run {when}; that depends on what is drawn for `H` or `~`")
        }
        (Answer::Maybe, None) => {
            format!("it is started {when}, and its command's test of the date decides the rest")
        }
        (Answer::No | Answer::Unknown, _) => denial(inquiry.answer, &when, cause.as_deref()),
    };
    labelled(inquiry.answer, &rest, paint)
}

fn denial(answer: Answer, when: &str, cause: Option<&str>) -> String {
    let cause = cause.map(|cause| format!(": {cause}")).unwrap_or_default();
    match answer {
        Answer::Unknown => format!("there is no telling whether it runs {when}{cause}"),
        _ => format!("it does not run {when}{cause}"),
    }
}

fn labelled(answer: Answer, rest: &str, paint: Paint) -> String {
    let (word, severity) = match answer {
        Answer::Yes => ("Yes:", None),
        Answer::No | Answer::Fails => ("No:", Some(Severity::Error)),
        Answer::Maybe => ("Maybe:", Some(Severity::Warning)),
        Answer::Unknown => ("Unknown:", Some(Severity::Warning)),
    };
    let label = severity.map_or(paint.good(word), |severity| paint.severity(severity, word));
    format!("{label} {}.", paint.wrap(rest, word.len() + 2, 0))
}

/// Why a place that has no job does not run, or may.
pub(crate) enum NoJob {
    Idle(Idle),
    Fault,
    /// Why its schedule was not read.
    Unread(&'static str),
}

impl NoJob {
    pub(crate) fn answer(&self) -> Answer {
        match self {
            Self::Idle(Idle::WithoutStarter) | Self::Unread(_) => Answer::Unknown,
            Self::Idle(_) | Self::Fault => Answer::No,
        }
    }

    fn cause(&self) -> String {
        let idle = match self {
            Self::Idle(idle) => idle,
            Self::Fault => &Idle::Faulty,
            Self::Unread(reason) => return format!("its schedule was not read, because {reason}"),
        };
        match idle {
            Idle::WithoutSystemd => "systemd is not running".into(),
            Idle::Masked => "the timer is masked".into(),
            Idle::NotEnabled => "the timer is not enabled".into(),
            Idle::Hidden(path) => format!("this file is replaced by {}", printable(path)),
            Idle::Cleared(path, line) => format!(
                "this is replaced by {}, where line {line} clears the triggers before it",
                printable(path)
            ),
            Idle::Barred => "its folder's `jobs.deny` or `jobs.allow` keeps it out".into(),
            Idle::LeavesAtOnce => {
                "it has nothing to do on this machine, and exits after its first test".into()
            }
            Idle::Faulty => "its fault keeps it from running".into(),
            Idle::WithoutStarter => "cronx finds no job that starts its folder's scripts".into(),
        }
    }

    pub(crate) fn text(&self, asked: &Asked, paint: Paint) -> String {
        let day = format!("on {}", long_date(asked.wall));
        let when =
            if asked.is_whole_day { day } else { format!("at {} {day}", clock_time(asked.wall)) };
        labelled(self.answer(), &denial(self.answer(), &when, Some(&self.cause())), paint) + "\n"
    }

    pub(crate) fn json(&self, asked: &Asked, findings: &[FindingObject]) -> Value {
        json!({
            "time": asked.instants.first().map(|moment| rfc3339(*moment, asked.zone)),
            "runs": false,
            "starts": [],
            "certain": self.answer() == Answer::No,
            "reason": self.cause(),
            "schedules": [],
            "previous": null,
            "next": null,
            "findings": findings,
        })
    }
}

fn push_schedule(out: &mut String, schedule: &ScheduleVerdict, paint: Paint) {
    out.extend(["\n", &paint.strong(&paint.wrap(&schedule.description, 0, 0)), "\n"]);
    let row = |verdict: &FieldVerdict| {
        let mark = match verdict.fit {
            Fit::Matches => "matches",
            Fit::MayMatch => "may match",
            Fit::Differs => "does not match",
        };
        [verdict.field.name().into(), verdict.value.clone(), mark.into(), verdict.allowed.clone()]
    };
    let rows: Vec<_> = schedule.fields.iter().map(row).collect();
    push_table(out, paint, &rows, |(row, column), cell| match (column, schedule.fields[row].fit) {
        (2, Fit::Matches) => paint.good(cell),
        (2, Fit::MayMatch) => paint.severity(Severity::Warning, cell),
        (2, Fit::Differs) => paint.severity(Severity::Error, cell),
        _ => cell.into(),
    });
    out.push('\n');
    let day_rule = schedule.day_rule.as_ref().map(|(_, words)| words.as_str());
    for remark in [day_rule, schedule.clock_change.as_deref(), schedule.remark.as_deref()]
        .into_iter()
        .flatten()
    {
        out.extend([&paint.wrap(remark, 0, 0), "\n"]);
    }
}

pub(crate) fn json(
    job: &Job,
    inquiry: &Inquiry,
    via: Option<&str>,
    findings: &[FindingObject],
) -> Value {
    let time = |moment: &Moment| rfc3339(*moment, inquiry.asked.zone);
    let rule_name = |rule| if rule == DayRule::Both { "both" } else { "either" };
    let schedules = inquiry.schedules.iter().map(|schedule| {
        let fields = schedule.fields.iter().map(|verdict| {
            json!({
                "field": verdict.field.name(),
                "value": verdict.value,
                "allowed": verdict.allowed,
                "matches": verdict.fit != Fit::Differs,
            })
        });
        json!({
            "description": schedule.description,
            "fields": fields.collect::<Value>(),
            "day_rule": schedule.day_rule.as_ref().map(|(rule, _)| rule_name(*rule)),
            "clock_change": schedule.clock_change,
        })
    });
    let [previous, next] = inquiry.neighbours.unwrap_or_default();
    let mut object = json!({
        "expression": job.text,
        "valid": job.is_valid(),
        "dialect": job.dialect.name,
        "timezone": job.zone().map(|zone| zone.name()),
        "time": inquiry.asked.instants.first().map(time),
        "runs": inquiry.answer == Answer::Yes,
        "starts": inquiry.starts.iter().map(time).collect::<Value>(),
        "certain": !matches!(inquiry.answer, Answer::Maybe | Answer::Unknown),
        "stand_in": job.spec.draw().is_some(),
        "consequence": job.consequence,
        "schedules": schedules.collect::<Value>(),
        "previous": previous.as_ref().map(time),
        "next": next.as_ref().map(time),
        "findings": findings,
    });
    if let Some(lateness) = job.lateness() {
        object["window_seconds"] = lateness.whole(Duration::SECOND).into();
    }
    if let Some(window) = inquiry.window {
        object["window"] = json!({ "from": time(&window.due), "to": time(&window.latest) });
    }
    if let Some(place) = via {
        object["schedule_at"] = place.into();
    }
    object
}

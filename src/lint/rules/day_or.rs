use crate::dialect::ZoneSetting;
use crate::finding::{Finding, Fix, Severity};
use crate::grammar::write_calendar;
use crate::lint::{Check, Findings, LineSubject, Rule};
use crate::schedule::{Calendar, DayRule, Days, Field};
use crate::text::english::{self, count};
use crate::text::{Edit, quote};

pub(crate) static RULE: Rule = Rule {
    name: "day-or",
    severity: Severity::Warning,
    summary: "Both day fields are restricted, and either is enough",
    explanation: "`0 0 13 * 5` looks like Friday the 13th, but it runs on every 13th and on every \
                  Friday. Jenkins and Spring need both fields to match, so the rule does not \
                  apply there.",
    example: "cronx '0 0 13 * 5'",
    checks: &[Check::Line(check)],
};

fn check(subject: &LineSubject, findings: &mut Findings) {
    let days = subject.calendar.days;
    let is_moot = days.dates.is_all() && days.weekdays.is_all()
        || days.dates.is_empty()
        || days.weekdays.is_empty();
    if days.rule != DayRule::Either || is_moot {
        return;
    }
    let both = Days { rule: DayRule::Both, ..days };
    let message = format!(
        "this runs when either day field matches, not only when both do: on {} in the next 12 \
         months, and both match on {}",
        count(subject.days_in_year(days), "day"),
        subject.days_in_year(both),
    );
    let (date, weekday) = (subject.place(Field::Date), subject.place(Field::Weekday));

    let finding = Finding::warning(date, message).also_at(weekday);
    let meant = Calendar { days: both, ..*subject.calendar };
    let idiom = (!meant.is_empty() && !meant.simplified().days.weekdays.is_plain())
        .then(|| write_calendar(subject.grammar(), &meant).ok());
    findings.push(if days.dates.is_all() || days.weekdays.is_all() {
        let full = if days.dates.is_all() { date } else { weekday };
        finding
            .help(format!(
                "{} matches every day; write `*` to leave it open",
                quote(full.of(subject.text))
            ))
            .fix(Fix::guess([Edit::new(full, "*")]))
    } else if let Some(Some(idiom)) = idiom {
        finding
            .help("a leading star in a day field makes both required")
            .fix(Fix::guess([Edit::new(subject.line.span, idiom)]))
    } else {
        finding.help(guard(subject))
    });
}

fn guard(subject: &LineSubject) -> String {
    let dates_only =
        Edit::new(subject.place(Field::Weekday), "*").apply_within(subject.line.span, subject.text);
    let dates_only = quote(&dates_only);
    let (Some(day), Some(daemon)) =
        (subject.calendar.days.weekdays.every.only(), subject.dialect.daemon)
    else {
        return format!("to need both, use {dates_only} and test the weekday in the job");
    };
    // `date` must read the clock that the schedule is on, which the job's own need not be.
    let clock = match subject.zones.setting {
        ZoneSetting::Set(zone) => format!("TZ={} ", zone.as_variable()),
        ZoneSetting::Unknown => "TZ=$CRON_TZ ".into(),
        ZoneSetting::Unset if has_own_zone(subject) => "unset TZ; ".into(),
        ZoneSetting::Unset => String::new(),
    };
    let percent = if daemon.cuts_at_percent { "\\%" } else { "%" };
    // `&&` would cover only the first of several commands.
    format!(
        "to run only on a {}, use {dates_only} and start the command with `[ \"$({clock}date +{percent}w)\" = {day} ] || exit 0;`",
        english::weekday(day),
    )
}

fn has_own_zone(subject: &LineSubject) -> bool {
    let mut pasted = subject.document.pasting.iter().flat_map(|pasting| &pasting.zone_lines);
    subject.crontab_line().is_some_and(|(_, job)| job.has_own_zone)
        || pasted.any(|line| line.name == "TZ")
}

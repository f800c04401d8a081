//! Picks out what a comment plainly says of when a job runs. Where there is any doubt, it says nothing.

use super::part::{Form, Part, Placed, Unit};
use super::parts::scattered_parts;
use crate::schedule::{Bits, Weekdays};
use crate::text::Span;
use crate::zone::Zone;

/// Words that show a comment to be about something else, or about what might be.
#[rustfmt::skip]
const HEDGES: &[&str] = &[
    "after", "before", "not", "no", "never", "except", "excluding", "should", "would", "could", "may",
    "might", "can", "was", "were", "used", "previously", "originally", "formerly", "old", "instead",
    "unless", "until", "but", "if", "when", "or", "e", "eg", "example", "examples", "todo", "fixme",
    "format", "later", "earlier", "prior", "since", "because", "so", "avoid", "than", "skip", "skips",
    "t", "change", "changed", "temporarily", "temporary", "disabled", "uncomment", "least", "most",
    "while", "previous", "yesterday", "tomorrow", "otherwise", "also", "which", "whose",
    "offset", "ahead", "by", "within", "default", "defaults", "production", "prod",
    "max", "maximum", "minimum", "roughly", "about", "approximately", "into", "local", "that", "they",
];

/// Verbs that tell the job what to do, so that a plural after one is its object.
#[rustfmt::skip]
const COMMANDS: &[&str] = &[
    "run", "execute", "trigger", "schedule", "check", "update", "clean", "sync", "build", "rebuild",
    "send", "delete", "remove", "refresh", "rotate", "close", "scan", "fetch", "generate", "publish",
    "purge", "prune", "renew", "restart", "import", "export", "collect", "verify", "upload",
];

#[derive(Clone, Copy)]
pub(crate) struct StatedTime {
    pub second: u32,
    pub zone: Option<Zone>,
    /// Whether it says which half of the day it is in.
    pub is_certain: bool,
}

#[derive(Default)]
pub(crate) struct Claims {
    pub times: Vec<StatedTime>,
    /// The seconds between runs.
    pub gaps: Vec<u32>,
    /// From `every day`, `weekly` and `once a month`.
    pub periods: Vec<Unit>,
    pub weekdays: Option<Weekdays>,
    pub dates: Option<Bits>,
    /// Whether it speaks of days, or of several runs in a day, in a way that is not among these.
    pub has_other_days: bool,
    pub has_other_times: bool,
}

impl Claims {
    pub(crate) fn of(comment: &str) -> Self {
        let mut claims = Self::default();
        let is_hedge = |word: &str| HEDGES.iter().any(|hedge| hedge.eq_ignore_ascii_case(word));
        // A star belongs to a legend, or to a schedule that is commented out.
        if comment.contains(['*', '?', '`'])
            || comment.split(|character: char| !character.is_alphabetic()).any(is_hedge)
        {
            return claims;
        }
        let (parts, others) = scattered_parts(comment);
        let has_month = parts.iter().any(|one| {
            matches!(
                one.part,
                Part::Scope(Unit::Month) | Part::Period(1, Unit::Month) | Part::Months(_)
            )
        });
        let (mut is_stated, mut lead) = (true, Vec::new());
        for (index, one) in parts.iter().enumerate() {
            let since_last = Span::new(
                index.checked_sub(1).map_or(0, |last| parts[last].span.end()),
                one.span.start(),
            );
            // A part is stated if `every` or `at` leads up to it, or nothing parts it from one that is.
            is_stated = one.is_introduced
                || is_stated && !others.iter().any(|other| since_last.covers(*other));
            let gap = since_last.of(comment);
            let (has_break, words) = gap
                .rsplit_once([',', ';', ':', '.', '(', '-'])
                .map_or((false, gap), |(_, words)| (true, words));
            lead.retain(|_| !has_break);
            lead.extend(words.split_whitespace().map(str::to_ascii_lowercase));
            if !is_about_job(&lead) {
                (claims.has_other_days, claims.has_other_times) = (true, true);
                continue;
            }
            lead.clear();
            let is_adjective = is_before_noun(one, &others, comment);
            let is_share = ["for", "of", "in", "from"].contains(
                &comment[..one.span.start()].split_whitespace().next_back().unwrap_or_default(),
            );
            match &one.part {
                Part::Times(times) if is_stated && !is_before_place(one, &others, comment) => {
                    let zone = [index + 1, index.wrapping_sub(1)]
                        .into_iter()
                        .find_map(|at| zone_of(parts.get(at)?, comment))
                        .or_else(|| only_zone(&parts, comment));
                    let stated = times.iter().map(|time| StatedTime {
                        second: time.second % 86_400,
                        zone,
                        is_certain: matches!(time.form, Form::WithHalf | Form::Certain),
                    });
                    claims.times.extend(stated);
                }
                Part::Step(gap, _) if !is_adjective && !is_share => claims.gaps.push(*gap),
                Part::Period(1, unit) if !is_adjective && !is_share => claims.periods.push(*unit),
                Part::Weekdays(days) if is_stated && (one.is_introduced || !is_adjective) => {
                    claims.weekdays = Some(claims.weekdays.unwrap_or_default().or(*days))
                }
                Part::Dates(dates) if has_month && is_stated && dates.is_plain() => {
                    *claims.dates.get_or_insert_default() |= dates.fixed
                }
                Part::Period(1, _) | Part::Scope(_) | Part::Zone(_) | Part::DayPart(_) => {}
                Part::Times(_)
                | Part::Windows(_)
                | Part::Start(_)
                | Part::End(_)
                | Part::Step(..)
                | Part::Values(..) => claims.has_other_times = true,
                Part::Count(..) | Part::Unclear(..) => {
                    (claims.has_other_days, claims.has_other_times) = (true, true)
                }
                _ => claims.has_other_days = true,
            }
        }
        // In `every hour at minute 0 and 30`, the hour is no gap.
        if parts.iter().any(|one| {
            matches!(one.part, Part::Values(_, values) if values.len() > 1)
                || matches!(one.part, Part::Count(..))
        }) {
            claims.gaps.clear();
        }
        claims
    }
}

/// Whether the words before a part leave the job as its subject, as `Clean up` does and `Tokens expire` does not.
fn is_about_job(lead: &[String]) -> bool {
    let lead: Vec<_> = lead
        .iter()
        .map(String::as_str)
        .filter(|word| !["the", "this", "at", "on", "every", "each"].contains(word))
        .collect();
    let is_inflected =
        |word: &&str| word.ends_with('s') && !word.ends_with("ss") || word.ends_with("ed");
    match lead[..] {
        [.., "triggered" | "scheduled" | "executed" | "called"] => true,
        ["runs" | "triggers" | "executes" | "fires", ..]
        | ["job" | "cron" | "workflow" | "task" | "dag" | "it", "runs", ..] => true,
        [first, ..] if COMMANDS.contains(&first) => true,
        _ => !lead.iter().any(is_inflected),
    }
}

/// These name more than one zone.
const VAGUE_ZONES: [&str; 3] = ["cst", "ist", "ast"];

fn zone_of(placed: &Placed, comment: &str) -> Option<Zone> {
    let is_vague =
        VAGUE_ZONES.iter().any(|name| name.eq_ignore_ascii_case(placed.span.of(comment)));
    if let Part::Zone(zone) = placed.part
        && !is_vague
    {
        Some(zone)
    } else {
        None
    }
}

/// As in `noon in Auckland`, where a word that cronx does not know may be the zone.
fn is_before_place(placed: &Placed, others: &[Span], comment: &str) -> bool {
    others.iter().filter(|other| other.start() >= placed.span.end()).take(1).any(|other| {
        ["", "in", "("].contains(&comment[placed.span.end()..other.start()].trim())
            && other.of(comment).starts_with(char::is_uppercase)
    })
}

fn only_zone(parts: &[Placed], comment: &str) -> Option<Zone> {
    let mut zones = parts.iter().filter_map(|one| zone_of(one, comment));
    zones.next().filter(|_| zones.next().is_none())
}

/// As in `daily backup` and `Monday report`, which name a job and do not say when it runs.
fn is_before_noun(placed: &Placed, others: &[Span], comment: &str) -> bool {
    let is_next = |other: &Span| {
        other.start() >= placed.span.end()
            && ["", " ", "-", "_"].contains(&&comment[placed.span.end()..other.start()])
    };
    let is_noun = |other: &Span| {
        other.of(comment).starts_with(char::is_alphabetic)
            && !["to", "against", "with"].contains(&other.of(comment))
    };
    !placed.span.of(comment).contains(' ')
        && others.iter().any(|other| is_next(other) && is_noun(other))
}

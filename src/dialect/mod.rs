//! The dialects: what each scheduler accepts, and how it behaves.
//!
//! A dialect is data. Everything after parsing asks about these properties, never about a name.

mod daemon;
mod detect;
mod error;
mod fields;
mod grammar;
mod hash;
mod item;
mod paste;
mod repair;
mod spec;
mod write;

mod busybox;
mod cron_js;
mod cronhoster;
mod cronie;
mod eventbridge;
mod github;
mod jenkins;
mod kubernetes;
mod quartz;
mod spring;
mod vixie;

pub use busybox::BUSYBOX;
pub use cron_js::{CRON_JS, base_name, is_near_miss};
pub use cronhoster::{CRONHOSTER, SETTINGS_FILE};
pub use cronie::CRONIE;
pub use daemon::{Daemon, ZoneLine};
pub use detect::{Detection, detect};
pub use error::{ErrorKind, SyntaxError};
pub use eventbridge::{EVENTBRIDGE, EVENTBRIDGE_RULES, EVENTBRIDGE_SCHEDULER};
pub use github::GITHUB;
pub use grammar::{Grammar, Numbering};
pub use hash::Draws;
pub use item::{Item, Term};
pub use jenkins::JENKINS;
pub use kubernetes::KUBERNETES;
pub use paste::{Pasted, is_field_like, unwrap};
pub use quartz::QUARTZ;
pub use spec::{Clock, Line, Spec};
pub use spring::SPRING;
pub use vixie::{DEBIAN, VIXIE};
pub use write::{Inexpressible, write_calendar, write_values};

use crate::limits;
use crate::schedule::{ClockPolicy, OverlapPolicy, Schedule};
use crate::text::english::grouped;
use crate::text::{Span, nearest, quote};

pub static DIALECTS: [&Dialect; 14] = [
    &VIXIE,
    &DEBIAN,
    &CRONIE,
    &BUSYBOX,
    &QUARTZ,
    &SPRING,
    &JENKINS,
    &KUBERNETES,
    &GITHUB,
    &EVENTBRIDGE,
    &EVENTBRIDGE_RULES,
    &EVENTBRIDGE_SCHEDULER,
    &CRON_JS,
    &CRONHOSTER,
];

pub struct Dialect {
    pub name: &'static str,
    /// What messages call the scheduler.
    pub scheduler: &'static str,
    pub summary: &'static str,
    pub example: &'static str,
    pub grammar: Grammar,
    pub syntax: Syntax,
    pub clock: Clocks,
    pub overlap: OverlapPolicy,
    /// One line on missed and overlapping runs.
    pub conduct: &'static str,
    /// The least time between runs that the platform honours, in seconds.
    pub shortest_gap: Option<i64>,
    /// How it reads a crontab file, if it does.
    pub daemon: Option<Daemon>,
}

/// The text around and beyond the fields.
pub struct Syntax {
    /// Adds the text's schedules, or its errors, to the spec.
    parse: fn(&'static Dialect, &str, &Options, &mut Spec),
    /// Writes one schedule as one or more expressions.
    pub write: Writer,
    /// Joins the expressions of one job into a single text, if the dialect has such a form.
    pub bundle: Option<fn(&[String]) -> String>,
    /// Whether the text may hold several schedules over several lines.
    pub is_multi_line: bool,
}

/// The last argument is the job's name, for dialects that need one.
pub type Writer = fn(&Dialect, &Schedule, &str) -> Result<Vec<String>, Inexpressible>;

impl Syntax {
    /// Fields or a macro, and nothing else.
    const FIELDS: Self = Self {
        parse: |dialect, text, options, spec| {
            fields::parse_into(spec, dialect, text, Span::all(text), &mut options.draws());
        },
        write: write::fields,
        bundle: None,
        is_multi_line: false,
    };
}

pub struct Clocks {
    pub default_zone: DefaultZone,
    /// How to give a schedule a zone; `ZONE` stands for the name.
    pub zone_setting: Option<&'static str>,
    /// For a job whose minute or hour field begins with a star.
    pub wildcard: ClockPolicy,
    pub fixed: ClockPolicy,
    /// False where the fold policy is an assumption.
    pub is_fold_known: bool,
}

impl Clocks {
    const fn uniform(default_zone: DefaultZone, policy: ClockPolicy) -> Self {
        Self {
            default_zone,
            zone_setting: None,
            wildcard: policy,
            fixed: policy,
            is_fold_known: true,
        }
    }

    const fn set_by(self, zone_setting: &'static str) -> Self {
        Self { zone_setting: Some(zone_setting), ..self }
    }
}

/// The clock of a schedule that names none.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DefaultZone {
    /// That of the machine that runs the scheduler.
    Host,
    /// That of a controller, which is nearly always UTC.
    Controller,
    Utc,
    /// UTC, with no way to choose another.
    AlwaysUtc,
}

/// What a parser needs to know beyond the text.
#[derive(Clone, Copy, Default)]
pub struct Options<'a> {
    /// A Jenkins job's full name.
    pub job: Option<&'a str>,
    /// For schedulers that refuse a schedule whose years have all passed.
    pub this_year: Option<i32>,
}

impl Options<'_> {
    fn draws(&self) -> Draws {
        self.job.map_or(Draws::Lowest, Draws::for_job)
    }
}

#[derive(Debug, thiserror::Error)]
#[error("{} is not a dialect; {advice}", quote(name))]
pub struct UnknownDialect {
    name: String,
    advice: String,
}

impl Dialect {
    pub fn named(name: &str) -> Result<&'static Self, UnknownDialect> {
        let found = DIALECTS.into_iter().find(|dialect| dialect.name.eq_ignore_ascii_case(name));
        found.ok_or_else(|| {
            let names = DIALECTS.map(|dialect| dialect.name);
            let advice = match nearest(name, names).or((name == "k8s").then_some(KUBERNETES.name)) {
                Some(meant) => format!("did you mean `{meant}`?"),
                None => format!("choose from {}", names.join(", ")),
            };
            UnknownDialect { name: name.into(), advice }
        })
    }

    /// Reads exactly `text`, as the scheduler would.
    #[inline]
    pub fn parse(&'static self, text: &str, options: &Options) -> Spec {
        let mut spec = Spec::default();
        let limit =
            if self.syntax.is_multi_line { limits::LINE_BYTES } else { limits::EXPRESSION_BYTES };
        if text.len() > limit {
            spec.errors.push(too_long(Span::all(text), limit));
        } else {
            (self.syntax.parse)(self, text, options, &mut spec);
        }
        spec
    }

    pub fn accepts(&'static self, text: &str) -> bool {
        self.parse(text, &Options::default()).is_valid()
    }
}

fn too_long(span: Span, limit: usize) -> SyntaxError {
    let start = Span::new(span.start(), span.start());
    SyntaxError::new(start, format!("this is longer than the limit of {} bytes", grouped(limit)))
        .certain()
}

impl PartialEq for Dialect {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

impl std::fmt::Debug for Dialect {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.write_str(self.name)
    }
}

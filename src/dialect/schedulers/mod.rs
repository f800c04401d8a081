//! A file for each scheduler, and the list of them.

mod airflow;
mod anacron;
mod azure;
mod busybox;
mod celery;
mod cloudflare;
mod cron_parser;
mod fugit;
mod library;
mod node_cron;
mod npm_cron;
pub(crate) mod systemd;
mod vercel;

mod cron_js;
mod cronhoster;
mod cronie;
mod english;
mod eventbridge;
mod github;
mod jenkins;
mod kubernetes;
mod quartz;
mod spring;
mod vixie;

pub(crate) use airflow::AIRFLOW;
pub(crate) use anacron::ANACRON;
pub(crate) use azure::AZURE;
pub(crate) use busybox::BUSYBOX;
pub(crate) use celery::CELERY;
pub(crate) use cloudflare::CLOUDFLARE;
pub(crate) use cron_js::{CRON_JS, base_name, is_near_miss};
pub(crate) use cron_parser::CRON_PARSER;
pub(crate) use cronhoster::{CRONHOSTER, SETTINGS_FILE};
pub(crate) use cronie::CRONIE;
pub(crate) use english::{ENGLISH, calendars_of as calendars_of_phrase};
pub(crate) use eventbridge::{EVENTBRIDGE, EVENTBRIDGE_RULES, EVENTBRIDGE_SCHEDULER};
pub(crate) use fugit::{FUGIT, trailing_zone};
pub(crate) use github::GITHUB;
pub(crate) use jenkins::{JENKINS, has_hash};
pub(crate) use kubernetes::KUBERNETES;
pub(crate) use node_cron::NODE_CRON;
pub(crate) use npm_cron::NPM_CRON;
pub(crate) use quartz::QUARTZ;
pub(crate) use spring::SPRING;
pub(crate) use systemd::SYSTEMD;
pub(crate) use vercel::VERCEL;
pub(crate) use vixie::{DEBIAN, VIXIE};

use super::definition::Dialect;
use crate::text::{nearest, quote};

pub(crate) static DIALECTS: [&Dialect; 25] = [
    &VIXIE,
    &DEBIAN,
    &CRONIE,
    &BUSYBOX,
    &SYSTEMD,
    &QUARTZ,
    &SPRING,
    &JENKINS,
    &KUBERNETES,
    &GITHUB,
    &EVENTBRIDGE,
    &EVENTBRIDGE_RULES,
    &EVENTBRIDGE_SCHEDULER,
    &CLOUDFLARE,
    &AZURE,
    &VERCEL,
    &AIRFLOW,
    &CELERY,
    &FUGIT,
    &NODE_CRON,
    &NPM_CRON,
    &CRON_PARSER,
    &CRON_JS,
    &CRONHOSTER,
    &ENGLISH,
];

/// A name that no dialect has.
#[derive(Debug, thiserror::Error)]
#[error("{} is not a dialect; {advice}", quote(name))]
pub struct UnknownDialect {
    name: String,
    advice: String,
}

impl Dialect {
    pub(crate) fn names(&self) -> impl Iterator<Item = &'static str> {
        [self.name].into_iter().chain(self.aliases.iter().copied())
    }

    /// The dialect with this name, in any case.
    pub fn named(name: &str) -> Result<&'static Self, UnknownDialect> {
        let found = DIALECTS
            .into_iter()
            .find(|dialect| dialect.names().any(|known| known.eq_ignore_ascii_case(name)));
        found.ok_or_else(|| {
            let advice = match nearest(name, DIALECTS.into_iter().flat_map(Self::names)) {
                Some(meant) => format!("did you mean `{meant}`?"),
                None => "`cronx dialects` lists them".into(),
            };
            UnknownDialect { name: name.into(), advice }
        })
    }
}

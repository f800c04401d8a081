//! A file for each scheduler, and the list of them.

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

pub(crate) use busybox::BUSYBOX;
pub(crate) use cron_js::{CRON_JS, base_name, is_near_miss};
pub(crate) use cronhoster::{CRONHOSTER, SETTINGS_FILE};
pub(crate) use cronie::CRONIE;
pub(crate) use eventbridge::{EVENTBRIDGE, EVENTBRIDGE_RULES, EVENTBRIDGE_SCHEDULER};
pub(crate) use github::GITHUB;
pub(crate) use jenkins::JENKINS;
pub(crate) use kubernetes::KUBERNETES;
pub(crate) use quartz::QUARTZ;
pub(crate) use spring::SPRING;
pub(crate) use vixie::{DEBIAN, VIXIE};

use super::definition::Dialect;
use crate::text::{nearest, quote};

pub(crate) static DIALECTS: [&Dialect; 14] = [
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

/// A name that no dialect has.
#[derive(Debug, thiserror::Error)]
#[error("{} is not a dialect; {advice}", quote(name))]
pub struct UnknownDialect {
    name: String,
    advice: String,
}

impl Dialect {
    /// The dialect with this name, in any case.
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
}

//! What a platform says about a schedule, apart from its text.

use super::file::Deployment;
use super::templates::is_templated;
use crate::dialect::{DefaultZone, Dialect, ZoneSetting, Zones};
use crate::schedule::{Moment, OverlapPolicy};
use crate::text::clip;

/// It is apart from the text because that may be elsewhere, behind a variable.
#[derive(Clone)]
pub(crate) struct Role {
    pub dialect: &'static Dialect,
    /// Whether the dialect is only the likeliest.
    pub is_assumed: bool,
    pub zones: Zones,
    pub name: String,
    /// What tells it from a job of the same name.
    pub namespace: String,
    pub overlap: Option<OverlapPolicy>,
    pub start: Option<Moment>,
    pub end: Option<Moment>,
    pub is_suspended: bool,
    /// Whether each line may end in `%` and parameters, as for Jenkins's `parameterizedCron`.
    pub has_parameters: bool,
    /// The name that the job puts around the text, as in `cron(${fields})`.
    pub function: Option<&'static str>,
    /// Whether it is on its machine's clock, though its dialect's schedulers usually are not.
    pub follows_machine: bool,
}

impl Role {
    pub(crate) fn new(
        dialect: &'static Dialect,
        name: &str,
        setting: ZoneSetting,
        deployment: &Deployment,
    ) -> Self {
        let host = if dialect.timekeeping.default_zone == DefaultZone::Host {
            deployment.host
        } else {
            deployment.own_zone
        };
        Self {
            dialect,
            is_assumed: false,
            zones: Zones { host, setting },
            name: if is_templated(name) { String::new() } else { clip(name, 200).into() },
            namespace: String::new(),
            overlap: None,
            start: None,
            end: None,
            is_suspended: false,
            has_parameters: false,
            function: None,
            follows_machine: false,
        }
    }
}
